// From what a log's phases showed to what a signal's groups show.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <format>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

#include "layout/field/log.hpp"
#include "layout/signals/approaches.hpp"
#include "scenario/names.hpp"
#include "signals/interlock.hpp"
#include "site/playback.hpp"

namespace crossway::layout {
namespace {

using scenario::EventLog;
using Output = EventLog::Output;

constexpr double kLeastWalk = 4;
constexpr double kNearlyAlways = 0.9;

Aspect aspect_at(const Output& output, double time) {
  return (std::ranges::upper_bound(output.changes, time, {}, &EventLog::Change::time) - 1)->aspect;
}

/// A log does not say which phases an overlap goes with, but it is green whenever they are.
std::vector<int> parents_of(const Output& overlap, const EventLog& log) {
  std::vector<int> parents;
  for (const Output& phase : log.phases) {
    double greens = 0;
    double shared = 0;
    for (std::size_t i = 0; i < phase.changes.size(); ++i) {
      if (phase.changes[i].aspect != Aspect::Green) continue;
      const double end = i + 1 < phase.changes.size() ? phase.changes[i + 1].time : log.duration;
      const auto is_green = [&](double share) {
        return aspect_at(overlap, std::lerp(phase.changes[i].time, end, share)) == Aspect::Green;
      };
      ++greens;
      if (is_green(0.1) && is_green(0.9)) ++shared;
    }
    if (shared >= kNearlyAlways * greens) parents.push_back(phase.number);
  }
  return parents;
}

/// For a crosswalk that the log says nothing of: it walks in each green for as long as leaves time to cross.
Output walk_beside(const Output& phase, double flashing, double log_end, int number) {
  Output walk{.number = number};
  for (std::size_t i = 0; i < phase.changes.size(); ++i) {
    const auto [time, aspect] = phase.changes[i];
    if (aspect != Aspect::Yellow || i == 0) walk.changes.push_back({time, aspect});
    if (aspect != Aspect::Green) continue;
    const double end = i + 1 < phase.changes.size() ? phase.changes[i + 1].time : log_end;
    walk.changes.push_back({std::min(end, std::max(time + kLeastWalk, end - flashing)), Aspect::Yellow});
  }
  return walk;
}

/// Of two greens that conflict, one gives way if it can. Otherwise a walk ends, or else the older green, whose end the
/// log has most likely lost. Returns whether there were any.
bool settle_conflicts(const SignalPlan& plan, std::span<const double> since, std::vector<Aspect>& aspects) {
  bool found = false;
  for (const bool stops : {false, true}) {
    for (std::size_t group = 0; group < aspects.size(); ++group) {
      const bool walkers = plan.groups[group].walkers;
      for (const SignalGroup::Conflict& conflict : plan.groups[group].conflicts) {
        const auto other = static_cast<std::size_t>(conflict.group);
        if (can_show_together(plan, group, aspects[group], conflict, aspects[other])) continue;
        found = true;
        if (!stops && !walkers && conflict.gives_way) aspects[group] = Aspect::Permitted;
        if (stops && (walkers || (!plan.groups[other].walkers && since[group] <= since[other]))) {
          aspects[group] = Aspect::Red;
        }
      }
    }
  }
  return found;
}

class Writer {
 public:
  Writer(const Draft& draft, const LoggedJunction& logged)
      : site_(&draft.site),
        logged_(&logged),
        signal_(logged.signal(*site_)),
        plan_(&site_->signals[signal_]),
        wiring_(logged.wiring(*site_)),
        vehicles_(logged.log().phases),
        walks_(logged.log().walks) {}

  Playback::Script write(const Scenario& scenario, Warnings& warnings) {
    const EventLog& log = logged_->log();
    Playback::Script script{.signal = signal_,
                            .end = logged_->shift + log.duration,
                            .tally = {.events = log.tally.events,
                                      .unpaired = log.tally.unpaired,
                                      .unknown = log.tally.unknown,
                                      .repeated = log.tally.repeated,
                                      .unreadable = log.tally.unreadable,
                                      .vehicles = logged_->vehicles}};
    for (const std::vector<nema::Wire>& wires : wiring_) script.phases.push_back(nema::main_phase(wires));
    if (log.phases.empty()) {
      warnings.push_back(logged_->file->path + " has no events of phases, so the signal runs its own plan");
      return script;
    }
    warn_of_idle_phases(warnings);
    for (const Output& overlap : log.overlaps) wire_overlap(overlap, warnings);
    if (has_own_walkers(scenario)) wire_unlogged_walks();
    add_changes(script);
    if (script.tally.conflicts > 0) {
      warnings.push_back(std::format(
          "{} shows greens that conflict at this junction ({} times), and one gives way or stops; if no events are "
          "missing, give the signal phases with the controller's numbers",
          logged_->file->path, script.tally.conflicts));
    }
    return script;
  }

 private:
  [[nodiscard]] bool has_own_walkers(const Scenario& scenario) const {
    const auto is_own = [&](const scenario::Walk& walk) { return walk.source.file != logged_->file->path; };
    return std::ranges::any_of(scenario.spawners, [](const scenario::Spawner& each) { return each.count > 0; }) ||
           std::ranges::any_of(scenario.walks, is_own);
  }

  void warn_of_idle_phases(Warnings& warnings) const {
    const std::vector<int> of_vehicles = nema::phases_in(*plan_, wiring_);
    const std::vector<int> of_walkers = nema::phases_in(*plan_, wiring_, true);
    for (const Output& phase : vehicles_) {
      if (std::ranges::contains(of_vehicles, phase.number) || std::ranges::contains(of_walkers, phase.number)) continue;
      warnings.push_back(std::format("phase {} of {} drives no light; give signal {} a phase with number = {}",
                                     phase.number, logged_->file->path, in_quotes(plan_->name), phase.number));
    }
  }

  [[nodiscard]] bool turns_at_the_kerb(std::size_t group) const {
    return std::ranges::all_of(site_->junctions[logged_->legs.junction].movements, [&](TrackId id) {
      return std::cmp_not_equal(site_->tracks[id].signal_group, group) || is_near_turn(*site_, id);
    });
  }

  /// A group follows an overlap that goes with all its phases, and with no other but the cross street's arrow that a
  /// turn at the kerb can run beside.
  [[nodiscard]] bool follows(std::size_t group, const std::vector<int>& parents) const {
    const std::vector<nema::Wire>& wires = wiring_[group];
    const bool is_at_kerb = turns_at_the_kerb(group);
    if (plan_->groups[group].walkers || wires.empty() || (wires.size() == 1 && !is_at_kerb)) return false;
    const int beside = is_at_kerb ? (nema::main_phase(wires) % 8) + 1 : 0;
    const auto is_parent = [&](const nema::Wire& wire) { return std::ranges::contains(parents, wire.phase); };
    std::vector<int> allowed{beside};
    for (const Output& phase : logged_->log().phases) {
      if (!std::ranges::contains(wires, phase.number, &nema::Wire::phase)) continue;
      allowed.push_back(phase.number);
      // A phase of the other ring that is green only with this one passes for a parent too.
      if (wires.size() > 1 || std::ranges::contains(parents, beside)) {
        allowed.append_range(parents_of(phase, logged_->log()));
      }
    }
    return std::ranges::all_of(wires, is_parent) &&
           std::ranges::all_of(parents, [&](int parent) { return std::ranges::contains(allowed, parent); });
  }

  /// Numbers below zero are for lights that are not the log's phases.
  void wire_overlap(const Output& overlap, Warnings& warnings) {
    const std::vector<int> parents = parents_of(overlap, logged_->log());
    bool is_used = false;
    for (std::size_t group = 0; group < wiring_.size(); ++group) {
      if (!follows(group, parents)) continue;
      const auto weakest = std::ranges::max(wiring_[group], {}, &nema::Wire::aspect).aspect;
      wiring_[group] = {{.phase = -overlap.number, .aspect = weakest}};
      is_used = true;
    }
    vehicles_.push_back({-overlap.number, overlap.changes});
    if (is_used) return;
    warnings.push_back(std::format("overlap {} of {} goes with the phases of no turn here, so it drives no light",
                                   overlap.number, logged_->file->path));
  }

  void wire_unlogged_walks() {
    for (std::size_t group = 0; group < wiring_.size(); ++group) {
      if (!plan_->groups[group].walkers) continue;
      for (nema::Wire& wire : wiring_[group]) {
        const auto phase = std::ranges::find(vehicles_, wire.phase, &Output::number);
        if (phase == vehicles_.end() || std::ranges::contains(walks_, wire.phase, &Output::number)) continue;
        wire.phase = -1 - static_cast<int>(walks_.size());
        walks_.push_back(walk_beside(*phase, plan_->groups[group].yellow, logged_->log().duration, wire.phase));
      }
    }
  }

  [[nodiscard]] std::vector<double> times() const {
    std::vector<double> all;
    for (const auto* outputs : {&vehicles_, &walks_}) {
      for (const Output& output : *outputs) {
        all.append_range(output.changes | std::views::transform(&EventLog::Change::time));
      }
    }
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
  }

  void add_changes(Playback::Script& script) const {
    nema::Phases states;
    std::vector<double> since(wiring_.size(), kForever);
    bool was_in_conflict = false;
    for (const double time : times()) {
      for (const Output& output : vehicles_) states.vehicles[output.number] = aspect_at(output, time);
      for (const Output& output : walks_) states.walks[output.number] = aspect_at(output, time);
      std::vector<Aspect> aspects = nema::aspects_for(*plan_, wiring_, states);
      for (std::size_t group = 0; group < aspects.size(); ++group) {
        since[group] = is_go(aspects[group]) ? std::min(since[group], time) : kForever;
      }
      const bool is_in_conflict = settle_conflicts(*plan_, since, aspects);
      if (is_in_conflict && !was_in_conflict) ++script.tally.conflicts;
      was_in_conflict = is_in_conflict;
      if (!script.changes.empty() && script.changes.back().aspects == aspects) continue;
      script.changes.push_back({logged_->shift + time, std::move(aspects)});
    }
  }

  const Site* site_;
  const LoggedJunction* logged_;
  SignalId signal_;
  const SignalPlan* plan_;
  nema::Wiring wiring_;
  std::vector<Output> vehicles_;
  std::vector<Output> walks_;
};

}  // namespace

void plan_playback(Draft& draft, const std::vector<LoggedJunction>& all) {
  if (all.empty()) return;
  Playback playback;
  for (const LoggedJunction& logged : all) {
    if (std::ranges::contains(playback.scripts, logged.signal(draft.site), &Playback::Script::signal)) {
      throw InputError(logged.file->named_at, "another event log drives this junction's signal", "keep one of them");
    }
    playback.scripts.push_back(Writer(draft, logged).write(*draft.scenario, draft.site.warnings));
  }
  draft.site.playback = std::make_shared<const Playback>(std::move(playback));
}

}  // namespace crossway::layout
