#include <algorithm>

#include "traffic/attention.hpp"
#include "traffic/files.hpp"
#include "traffic/legs.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/timekeeping.hpp"

namespace crossway::traffic {
namespace {

constexpr double kBrakeLight = 0.7;

/// Moves the first vehicle of a track to its next, and says whether it is beyond the end of that too.
bool hand_over(Traffic& traffic, Vehicle& vehicle, Errands& errands) {
  TrackState& from = traffic.tracks[vehicle.track];
  Slot slot = from.slots.front();
  traffic.erase(vehicle.track, vehicle.self);
  keep_time(traffic, vehicle, vehicle.leg(), slot, errands);
  from.last_out = {.vehicle = vehicle.self, .start = vehicle.leg().start};
  slot.position -= vehicle.leg().length;
  if (slot.files == kBesideRiders) fill_lane(vehicle, slot);

  vehicle.stand_on(vehicle.at + 1);
  Slot& moved = traffic.insert(vehicle.track, slot);
  extend_plan(traffic, vehicle, vehicle.leg().end() + kPlanAhead);
  refresh(traffic, vehicle, moved);
  if (moved.files == 0) summarise(traffic, vehicle, moved);
  return moved.position > vehicle.leg().length;
}

/// A step may carry a vehicle over several short tracks. Each is cleared in driving order.
void clear_overrun(Traffic& traffic, TrackId id, Errands& errands) {
  const TrackState& track = traffic.tracks[id];
  while (!track.slots.empty() && !track.slots.front().ghost && track.slots.front().position > track.length) {
    Vehicle& vehicle = traffic[track.slots.front().vehicle];
    if (vehicle.at + 1 == vehicle.legs.size()) return;
    if (hand_over(traffic, vehicle, errands)) clear_overrun(traffic, vehicle.track, errands);
  }
}

void end_change(Traffic& traffic, Vehicle& vehicle) {
  traffic.erase(vehicle.change.from, vehicle.self);
  vehicle.change = {};
  Slot& slot = traffic.slot(vehicle);
  refresh(traffic, vehicle, slot);
  if (slot.files == 0) summarise(traffic, vehicle, slot);
}

void move_ghost(const Traffic& traffic, const Vehicle& vehicle, Slot& ghost, Errands& errands) {
  const Slot& slot = traffic.slot(vehicle);
  const double mile = vehicle.origin + slot.position;
  const LaneChange& change = vehicle.change;
  if (mile >= change.end) errands.changed.push_back(vehicle.self);
  const double before = ghost.position;
  ghost.position = change.old_position(mile);
  ghost.speed = slot.speed * std::min(1.0, change.from_scale);
  // The vehicle may draw level with the one ahead in the old lane. Its ghost stays behind that one, so that whoever
  // follows the ghost is safe when it goes.
  if (const Seen leader = ahead_on_track(traffic, change.from, ghost)) {
    const double limit = rearmost(leader) - ghost.nose - kLeastGap;
    ghost.position = std::max(before, std::min(ghost.position, limit));
    const double room = std::max(0.0, limit + stopping_distance(leader.slot->speed) - ghost.position);
    ghost.speed = std::min(ghost.speed, std::sqrt(2 * kHardBraking * room));
  }
  ghost.still = slot.still;
}

}  // namespace

void move_vehicles(Traffic& traffic, std::size_t block) {
  constexpr std::size_t kAhead = 16;
  std::vector<Slot*>& movers = traffic.errands[block].movers;
  const double step = traffic.step;
  for (std::size_t i = 0; i < movers.size(); ++i) {
    __builtin_prefetch(movers[std::min(i + kAhead, movers.size() - 1)], 1);
    Slot& slot = *movers[i];
    // Who stands is too random for a branch to be foreseen, so this is done by arithmetic.
    const int moves = static_cast<int>(slot.next_speed > 0);
    slot.position += slot.advance;
    slot.braked = static_cast<int>(slot.next_speed >= slot.speed - (kBrakeLight * step)) * moves == 0;
    slot.still = (slot.still + static_cast<float>(step)) * static_cast<float>(1 - moves);
    slot.speed = slot.next_speed;
    count_stops(slot);
  }
  movers.clear();
}

void move_ghosts(Traffic& traffic, std::size_t block) {
  Errands& errands = traffic.errands[block];
  traffic.visit_vehicles<Traffic::Reading::Change>(
      errands.ghosts, &Errands::Seat::vehicle,
      [&](const Errands::Seat& each) { move_ghost(traffic, traffic[each.vehicle], *each.slot, errands); });
  errands.ghosts.clear();
}

void cross_track_ends(Traffic& traffic, District district) {
  for (Errands& errands : traffic.errands_of(district)) {
    traffic.visit_vehicles<Traffic::Reading::Driving>(errands.changed, std::identity(),
                                                      [&](Ref ref) { end_change(traffic, traffic[ref]); });
    errands.changed.clear();
  }
  for (Errands& errands : traffic.errands_of(district)) {
    traffic.visit_vehicles<Traffic::Reading::Plan>(
        errands.overrun, &Errands::Overrun::vehicle,
        [&](const Errands::Overrun& each) { clear_overrun(traffic, each.track, errands); });
    errands.overrun.clear();
  }
}

}  // namespace crossway::traffic
