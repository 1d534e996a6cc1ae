#include <algorithm>

#include "traffic/driver.hpp"
#include "traffic/files.hpp"
#include "traffic/legs.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/timekeeping.hpp"

namespace crossway::traffic {
namespace {

constexpr double kBrakeLight = 0.7;

/// Moves the first vehicle of a track to its next, and says which that is.
TrackId hand_over(Traffic& traffic, TrackId from) {
  Slot slot = traffic.tracks[from].slots.front();
  Vehicle& vehicle = traffic[slot.vehicle];
  traffic.erase(from, vehicle.self);
  keep_time(traffic, vehicle, vehicle.leg(), slot);
  traffic.tracks[from].last_out = {.vehicle = vehicle.self, .start = vehicle.leg().start};
  slot.position -= vehicle.leg().length;
  if (slot.files == kBesideRiders) fill_lane(vehicle, slot);

  vehicle.stand_on(vehicle.at + 1);
  Slot& moved = traffic.insert(vehicle.leg().track, slot);
  extend_plan(traffic, vehicle, vehicle.leg().end() + kPlanAhead);
  refresh(traffic, vehicle, moved);
  return vehicle.leg().track;
}

bool has_overrun(const Traffic& traffic, TrackId track) {
  const std::vector<Slot>& slots = traffic.tracks[track].slots;
  if (slots.empty() || slots.front().ghost || slots.front().position <= traffic.tracks[track].length) return false;
  const Vehicle& vehicle = traffic[slots.front().vehicle];
  return vehicle.at + 1 < vehicle.legs.size();
}

/// A step may carry a vehicle over several short tracks. Each is cleared in driving order.
void clear_overrun(Traffic& traffic, TrackId track) {
  while (has_overrun(traffic, track)) clear_overrun(traffic, hand_over(traffic, track));
}

void move_ghost(Traffic& traffic, Vehicle& vehicle) {
  Slot& slot = traffic.slot(vehicle);
  const double mile = vehicle.leg().start + slot.position;
  LaneChange& change = vehicle.change;
  if (mile >= change.end) {
    traffic.erase(change.from, vehicle.self);
    change = {};
    refresh(traffic, vehicle, slot);
    return;
  }
  Slot& ghost = traffic.slot_on(change.from, vehicle.self);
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
  traffic.for_each_occupied(block, [&](TrackId id) {
    const double length = traffic.tracks[id].length;
    std::vector<Slot>& slots = traffic.tracks[id].slots;
    for (Slot& slot : slots) {
      if (slot.ghost) continue;

      slot.position += slot.advance;
      slot.braked = slot.next_speed == 0 || slot.next_speed < slot.speed - (kBrakeLight * traffic.step);
      slot.still = slot.next_speed == 0 ? slot.still + static_cast<float>(traffic.step) : 0;
      slot.speed = slot.next_speed;
      count_stops(slot);
      if (slot.position > length) traffic.errands[block].overrun.push_back(slot.vehicle);
    }
  });
}

void cross_track_ends(Traffic& traffic) {
  keep_order_in_files(traffic);
  traffic.visit_vehicles(traffic.changing, std::identity(), [&](Ref ref) { move_ghost(traffic, traffic[ref]); });
  std::erase_if(traffic.changing, [&](Ref ref) { return !traffic[ref].change.from; });
  for (Errands& errands : traffic.errands) {
    traffic.events.crossed.insert(traffic.events.crossed.end(), errands.crossed.begin(), errands.crossed.end());
    errands.crossed.clear();
    traffic.visit_vehicles(errands.overrun, std::identity(),
                           [&](Ref ref) { clear_overrun(traffic, traffic[ref].leg().track); });
    errands.overrun.clear();
  }
}

}  // namespace crossway::traffic
