// Which numbered phases serve each group: as the scenario says, or else by the convention.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "signals/controller.hpp"
#include "signals/nema.hpp"

namespace crossway::nema {
namespace {

/// Counter-clockwise from eastbound.
using Compass = std::array<int, 4>;
/// The through phase of each quarter. The usual one comes first, and the last four number the other way round.
constexpr std::array<Compass, 8> kCompasses{
    {{4, 2, 8, 6}, {2, 8, 6, 4}, {8, 6, 4, 2}, {6, 4, 2, 8}, {8, 2, 4, 6}, {2, 4, 6, 8}, {4, 6, 8, 2}, {6, 8, 2, 4}}};
constexpr int kRingSize = 4;

int turn_phase_of(int through) { return through > kRingSize ? through - 5 : through + 3; }
int opposite_of(int through) { return through > kRingSize ? through - kRingSize : through + kRingSize; }

const SignalTiming* numbered_timing(const SignalPlan& plan) {
  const auto found = std::ranges::find_if(plan.timings, [](const SignalTiming& timing) {
    return std::ranges::any_of(timing.phases, [](const TimedPhase& phase) { return phase.number > 0; });
  });
  return found == plan.timings.end() ? nullptr : &*found;
}

Wiring as_numbered(const SignalPlan& plan, const SignalTiming& timing, const std::set<int>& known) {
  Wiring wiring(plan.groups.size());
  for (const TimedPhase& phase : timing.phases) {
    if (!known.empty() && !known.contains(phase.number)) continue;
    for (std::size_t group = 0; group < wiring.size(); ++group) {
      // A waiting area stays shut, as nobody knows whether its arrow comes next.
      if (!is_go(phase.aspects[group])) continue;
      wiring[group].push_back({.phase = phase.number,
                               .aspect = phase.aspects[group],
                               .own = std::ranges::contains(phase.callers, static_cast<int>(group))});
    }
  }
  for (std::vector<Wire>& wires : wiring) {
    if (!wires.empty() && std::ranges::none_of(wires, &Wire::own)) wires.front().own = true;
  }
  return wiring;
}

/// What the convention needs to know of a group.
struct Head {
  Vec2 direction;  ///< Of its traffic, or of the traffic that has its crosswalk on the kerb side.
  bool is_placed = false;
  bool turns_across = true;  ///< All its movements do.
  bool shares_a_lane = false;
  bool has_cars = false;
};

void add_movement(const Site& site, const Track& movement, Head& head) {
  const Turn far = site.driving_side == DrivingSide::Right ? Turn::Left : Turn::Right;
  const auto crosses = [&](const Track& track) { return track.turn == far || track.turn == Turn::Back; };
  const Track& lane = site.tracks[movement.from];
  if (!head.is_placed) head.direction = lane.path.direction_at(lane.length());
  head.is_placed = true;
  head.turns_across = head.turns_across && crosses(movement);
  head.has_cars = head.has_cars || lane.allowed.allows(VehicleClass::Car);
  if (!lane.allowed.allows(VehicleClass::Car)) return;
  head.shares_a_lane =
      head.shares_a_lane || !std::ranges::all_of(lane.exits, [&](TrackId exit) { return crosses(site.tracks[exit]); });
}

void add_crosswalk(const Site& site, const Junction& junction, const Crosswalk& crosswalk, Head& head) {
  const Vec2 along = unit(crosswalk.to.xy() - crosswalk.from.xy());
  const bool is_on_the_right = cross(along, crosswalk.from.xy() - junction.position.xy()) < 0;
  head.direction = along * (is_on_the_right == (site.driving_side == DrivingSide::Right) ? 1.0 : -1.0);
  head.is_placed = true;
}

std::vector<Head> heads_of(const Site& site, SignalId signal) {
  const SignalPlan& plan = site.signals[signal];
  std::vector<Head> heads(plan.groups.size());
  if (heads.empty()) return heads;
  for (const Track& track : site.tracks) {
    if (track.signal == signal && track.role == Track::Role::Movement) {
      add_movement(site, track, heads[track.signal_group]);
    }
  }
  for (const Junction& junction : site.junctions) {
    for (const Crosswalk& crosswalk : junction.crosswalks) {
      if (crosswalk.signal != signal || !plan.groups[crosswalk.signal_group].walkers) continue;
      add_crosswalk(site, junction, crosswalk, heads[crosswalk.signal_group]);
    }
  }
  return heads;
}

/// How far the roads are turned from the compass, so that those of a diagonal junction fall in four quarters.
double skew_of(const SignalPlan& plan, const std::vector<Head>& heads) {
  Vec2 sum;
  for (std::size_t group = 0; group < heads.size(); ++group) {
    if (!heads[group].is_placed || plan.groups[group].walkers) continue;
    const double angle = 4 * std::atan2(heads[group].direction.y, heads[group].direction.x);
    sum = sum + Vec2{std::cos(angle), std::sin(angle)};
  }
  return std::atan2(sum.y, sum.x) / 4;
}

class Convention {
 public:
  Convention(const Site& site, SignalId signal, const std::set<int>& known)
      : plan_(&site.signals[signal]), known_(&known), heads_(heads_of(site, signal)), skew_(skew_of(*plan_, heads_)) {}

  [[nodiscard]] Wiring best_wiring() const {
    Wiring best = wiring_by(kCompasses.front());
    for (const Compass& compass : kCompasses) {
      Wiring other = wiring_by(compass);
      if (!known_->empty() && fit_of(other) > fit_of(best)) best = std::move(other);
    }
    return best;
  }

 private:
  /// The controller's phase for one of the usual eight, or zero. With one ring, a phase serves both directions.
  [[nodiscard]] int actual(int usual) const {
    if (known_->empty()) return usual;
    const int phase = *known_->rbegin() <= kRingSize && usual > kRingSize ? usual - kRingSize : usual;
    return known_->contains(phase) ? phase : 0;
  }

  [[nodiscard]] bool ever_shows(std::size_t group, Aspect aspect) const {
    return std::ranges::any_of(plan_->stages, [&](const Stage& stage) { return stage.aspects[group] == aspect; });
  }

  [[nodiscard]] std::vector<Wire> wires_of_turn(std::size_t group, int through) const {
    const bool flashes = ever_shows(group, Aspect::Flashing);
    const Head& head = heads_[group];
    const int arrow = actual(turn_phase_of(through));
    const bool is_permitted =
        head.shares_a_lane || (head.has_cars && (flashes || ever_shows(group, Aspect::Permitted)));
    std::vector<Wire> wires;
    // Riders who turn from the kerb find their own way among the cars.
    if (arrow > 0) wires.push_back({.phase = arrow, .aspect = head.has_cars ? Aspect::Green : Aspect::Permitted});
    if (actual(through) > 0 && (arrow == 0 || is_permitted)) {
      wires.push_back(
          {.phase = actual(through), .aspect = flashes ? Aspect::Flashing : Aspect::Permitted, .own = arrow == 0});
    }
    return wires;
  }

  [[nodiscard]] std::vector<Wire> wires_of(std::size_t group, int through) const {
    const bool walkers = plan_->groups[group].walkers;
    if (!walkers && heads_[group].turns_across) return wires_of_turn(group, through);
    int phase = actual(through);
    // Where approaches take turns, the phase of a turn may serve its whole approach.
    if (phase == 0) phase = actual(turn_phase_of(through));
    if (phase == 0 && walkers) phase = actual(opposite_of(through));
    if (phase == 0) return {};
    const bool gives_way = !walkers && (ever_shows(group, Aspect::Permitted) || !ever_shows(group, Aspect::Green));
    return {{.phase = phase, .aspect = gives_way ? Aspect::Permitted : Aspect::Green}};
  }

  [[nodiscard]] Wiring wiring_by(const Compass& compass) const {
    Wiring wiring(heads_.size());
    for (std::size_t group = 0; group < heads_.size(); ++group) {
      if (!heads_[group].is_placed) continue;
      const Vec2 direction = heads_[group].direction;
      const long quarter = std::lround((std::atan2(direction.y, direction.x) - skew_) / (std::numbers::pi / 2));
      wiring[group] = wires_of(group, compass.at(static_cast<std::size_t>((quarter + 4) % 4)));
    }
    return wiring;
  }

  /// The number of the controller's phases that drive a light. Phases 2 and 6 weigh most.
  [[nodiscard]] int fit_of(const Wiring& wiring) const {
    int fit = 0;
    for (const int phase : phases_in(*plan_, wiring)) fit += phase % kRingSize == 2 ? 3 : 2 - (phase % 2);
    return fit;
  }

  const SignalPlan* plan_;
  const std::set<int>* known_;  ///< Empty if it may have any.
  std::vector<Head> heads_;
  double skew_;
};

}  // namespace

bool has_numbers(const SignalPlan& plan) { return numbered_timing(plan) != nullptr; }

Wiring wiring_of(const Site& site, SignalId signal) { return wiring_of(site, signal, {}); }

Wiring wiring_of(const Site& site, SignalId signal, const std::set<int>& phases) {
  const SignalPlan& plan = site.signals[signal];
  if (const SignalTiming* timing = numbered_timing(plan)) return as_numbered(plan, *timing, phases);
  return Convention(site, signal, phases).best_wiring();
}

}  // namespace crossway::nema
