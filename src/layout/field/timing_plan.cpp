// A timing sheet knows nothing of the paths through our junction, nor of the lengths of its crosswalks. So its plan is
// tried, and mended as little as will do.

#include "layout/field/timing_plan.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>

#include "layout/field/timing_streams.hpp"
#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/coordination.hpp"
#include "layout/signals/trial.hpp"

namespace crossway::layout {
namespace {

using std::ranges::contains;

constexpr double kSlowestWalk = 1;
constexpr double kUsualWalk = 1.2;
constexpr double kFastestWalk = 3;
constexpr double kShortestWalk = 1;

class Fitter {
 public:
  Fitter(Draft& draft, JunctionId junction, const scenario::TimingSheet& sheet, const scenario::Signal& plan)
      : site_(&draft.site), junction_(junction), sheet_(&sheet), has_walkers_(draft.scenario->has_walkers()) {
    fitted_.signal = plan;
    fitted_.signal.id = fitted_.signal.junction = site_->junctions[junction].name;
    streams_ = streams_of(draft, junction, sheet, fitted_.notes);
  }

  FittedPlan fit() {
    list_movements();
    name_walk_only_phases();
    Phases phases = settle();
    for (const SignalledCrosswalk& crosswalk : surveyed_.crosswalks) name_in_a_phase(crosswalk, phases);
    phases = settle();
    fit_times(phases);
    try {
      try_out();
    } catch (const InputError&) {
      if (!signal().cycle) throw;
      run_free();
      try_out();
    }
    return std::move(fitted_);
  }

 private:
  scenario::Signal& signal() { return fitted_.signal; }
  scenario::Phase* numbered(int number) {
    const auto found = std::ranges::find(signal().phases, number, &scenario::Phase::number);
    return found == signal().phases.end() ? nullptr : &*found;
  }
  [[nodiscard]] const Stream& stream_of(TrackId id) const {
    return *std::ranges::find_if(streams_, [&](const Stream& stream) { return contains(stream.movements, id); });
  }
  [[nodiscard]] double length_of(const SignalledCrosswalk& crosswalk) const {
    const Crosswalk& own = site_->junctions[junction_].crosswalks[crosswalk.index];
    return distance(own.from.xy(), own.to.xy());
  }
  void note(const std::string& what, std::string reason) {
    fitted_.notes.push_back(
        {ImportNote::Kind::Guessed, what.empty() ? sheet_->node : what + " at " + sheet_->node, std::move(reason)});
  }

  void list_movements() {
    for (const Stream& stream : streams_) {
      const bool has_arrow = is_far_turn(*site_, stream.movements.front());
      for (scenario::Phase& phase : signal().phases) {
        if (contains(stream.control.protected_in, phase.number)) {
          (has_arrow ? phase.protected_movements : phase.movements).push_back(stream.name);
        } else if (contains(stream.control.permitted_in, phase.number)) {
          phase.permitted_movements.push_back(stream.name);
        }
      }
      if (stream.control.is_free) {
        signal().free_arrows.push_back({.approach = stream.name, .count = 1});
      } else if (stream.control.turns_on_red) {
        signal().turns_on_red.push_back({.approach = stream.name, .count = 1});
      }
    }
  }

  void name_walk_only_phases() {
    if (survey_junction(*site_, junction_, signal(), volumes_, true).crosswalks.empty()) return;
    for (const int number : sheet_->walk_only_phases) {
      if (scenario::Phase* phase = numbered(number)) phase->crosswalks = {"all"};
    }
  }

  [[nodiscard]] bool run_together(int a, int b) const {
    const auto place_of = [&](int number) {
      const std::vector<scenario::RingOrder>& rings = fitted_.signal.rings;
      for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const auto side = std::ranges::find_if(rings[ring], [&](const auto& run) { return contains(run, number); });
        if (side != rings[ring].end()) return std::pair(ring, side - rings[ring].begin());
      }
      return std::pair(rings.size(), std::ptrdiff_t{0});
    };
    return a == b || (place_of(a).first != place_of(b).first && place_of(a).second == place_of(b).second);
  }

  /// Makes a stream give way in the phases that can run with one that `meets` it. False if it does already.
  bool permit(const Stream& stream, const std::function<bool(const scenario::Phase&)>& meets) {
    bool has_changed = false;
    for (scenario::Phase& phase : signal().phases) {
      const auto runs_with = [&](const scenario::Phase& other) {
        return meets(other) && run_together(phase.number, other.number);
      };
      if (std::ranges::none_of(signal().phases, runs_with)) continue;
      if (std::erase(phase.movements, stream.name) + std::erase(phase.protected_movements, stream.name) == 0) continue;
      phase.permitted_movements.push_back(stream.name);
      has_changed = true;
    }
    if (has_changed) note(stream.name, "the movement meets a green or a walk, and gives way to it");
    return has_changed;
  }

  bool give_way(TrackId id, TrackId other) {
    const std::string& name = stream_of(other).name;
    return gives_way(*site_, id, other) && permit(stream_of(id), [&](const scenario::Phase& phase) {
             return contains(phase.movements, name) || contains(phase.protected_movements, name) ||
                    contains(phase.permitted_movements, name);
           });
  }

  bool mend(const PhaseConflict::Parties& parties) {
    if (parties.other) return give_way(parties.movement, parties.other) || give_way(parties.other, parties.movement);
    // A phase for people that runs beside traffic is not for every crosswalk.
    for (scenario::Phase& phase : signal().phases) {
      if (std::erase(phase.crosswalks, "all") > 0) return true;
    }
    const auto crosswalk = std::ranges::find(surveyed_.crosswalks, parties.crosswalk, &SignalledCrosswalk::index);
    return permit(stream_of(parties.movement), [&](const scenario::Phase& phase) {
      return std::ranges::find_first_of(phase.crosswalks, crosswalk->names) != phase.crosswalks.end();
    });
  }

  /// The phases, which point into `surveyed_`.
  Phases settle() {
    while (true) {
      surveyed_ = survey_junction(*site_, junction_, signal(), volumes_, true);
      try {
        return make_phases(surveyed_, signal());
      } catch (const PhaseConflict& conflict) {
        if (!mend(conflict.parties)) throw;
      }
    }
  }

  /// That of its road if no other has it, or else its id.
  [[nodiscard]] std::string own_name(const SignalledCrosswalk& crosswalk) const {
    const std::string& id = site_->junctions[junction_].crosswalks[crosswalk.index].name;
    const auto found = std::ranges::find_if(crosswalk.names, [&](const std::string& name) {
      const auto has_it = [&](const SignalledCrosswalk& each) { return contains(each.names, name); };
      return name != id && std::ranges::count_if(surveyed_.crosswalks, has_it) == 1;
    });
    return found == crosswalk.names.end() ? id : *found;
  }

  /// Of the phases that send nobody straight over it: one with a walk time, and then the one that layout chose.
  void name_in_a_phase(const SignalledCrosswalk& crosswalk, const Phases& phases) {
    const auto is_open = [&](const PlacedPhase& phase) {
      return phase.timing.number > 0 && std::ranges::none_of(phases, [&](const PlacedPhase& other) {
               return phase.runs_with(other) &&
                      std::ranges::find_first_of(other.green, crosswalk.head_on) != other.green.end();
             });
    };
    const auto merit = [&](const PlacedPhase& phase) {
      return std::tuple(is_open(phase), sheet_->flashing.contains(phase.timing.number),
                        contains(phase.walks, &crosswalk));
    };
    const PlacedPhase& best = *std::ranges::max_element(phases, {}, merit);
    const std::string name = own_name(crosswalk);
    if (!is_open(best) || !sheet_->flashing.contains(best.timing.number)) fitted_.untimed_crosswalks.push_back(name);
    if (is_open(best) && !name.empty() && !contains(best.timing.crosswalks, "all")) {
      numbered(best.timing.number)->crosswalks.push_back(name);
    }
  }

  /// The speed at which the longest of a phase's crosswalks is cleared in the sheet's time, and within `room`.
  double fit_walk(const PlacedPhase& placed, scenario::Phase& phase, double room) {
    double length = 0;
    for (const SignalledCrosswalk* crosswalk : placed.walks) {
      length = std::max(length, length_of(*crosswalk));
      if (std::ceil(length_of(*crosswalk) / kFastestWalk) + kShortestWalk > room) {
        fitted_.untimed_crosswalks.push_back(own_name(*crosswalk));
      }
    }
    const auto given = sheet_->flashing.find(phase.number);
    const double usual = std::ceil(length / kUsualWalk);
    const double flashing = given != sheet_->flashing.end() ? given->second : usual;
    if (phase.walk + flashing > room + 1e-6) {
      note(std::format("phase {}", phase.number), "the split is too short for the walk, which is cut to fit");
    }
    phase.walk = std::clamp(std::floor(room - std::ceil(length / kFastestWalk)), kShortestWalk, phase.walk);
    return length / std::max(1.0, std::floor(std::min(flashing, room - phase.walk) + 1e-6));
  }

  void fit_times(Phases& phases) {
    for (PlacedPhase& placed : phases) {
      placed.timed.yellow = placed.timing.yellow;
      placed.timed.all_red = placed.timing.all_red;
    }
    double speed = 0;
    for (const PlacedPhase& placed : phases) {
      scenario::Phase* phase = numbered(placed.timing.number);
      if (phase == nullptr) continue;
      const double room = phase->split.value_or(kForever) - change_time(phases, placed);
      phase->green = std::clamp(std::floor((room * 10) + 1e-6) / 10, 1.0, phase->green);
      if (!placed.walks.empty()) speed = std::max(speed, fit_walk(placed, *phase, room));
    }
    if (speed > 0) signal().walk_speed = std::clamp(std::ceil(speed * 100) / 100, kSlowestWalk, kFastestWalk);
  }

  void try_out() { plan_phases(*site_, junction_, site_->signals.add({}), signal(), volumes_, has_walkers_); }

  void run_free() {
    note("", "the phases and walks do not fit the cycle, so the signal runs free, with its splits as maximums");
    signal().cycle.reset();
    signal().coordinated.clear();
    signal().offset = 0;
    for (scenario::Phase& phase : signal().phases) {
      phase.max_green = std::max(phase.green, phase.split.value_or(0) - phase.yellow - phase.all_red);
      phase.auto_max_green = false;
      phase.split.reset();
    }
  }

  Site* site_;
  JunctionId junction_;
  const scenario::TimingSheet* sheet_;
  bool has_walkers_;
  Volumes volumes_;
  std::vector<Stream> streams_;
  SignalledJunction surveyed_;
  FittedPlan fitted_;
};

}  // namespace

FittedPlan fit_plan(Draft& draft, JunctionId junction, const scenario::TimingSheet& sheet) {
  if (!sheet.plan || draft.site.junctions[junction].movements.empty()) {
    throw InputError(sheet.source, "no vehicle can pass the signal of " + sheet.node, "choose another junction");
  }
  return Fitter(draft, junction, sheet, *sheet.plan).fit();
}

}  // namespace crossway::layout
