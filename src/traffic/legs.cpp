#include "traffic/legs.hpp"

#include <algorithm>

#include "traffic/discharge.hpp"
#include "traffic/files.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/pose.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {
// Followers must have dropped back by the time that a vehicle reaches a tight place.
constexpr double kSlackNotice = 25;
// A short swerve adds to the curve of the road, so the driver does not speed up through it.
constexpr double kSwerveSecondsOnBend = 2.2;
}  // namespace

Slot make_slot(const Traffic& traffic, const Vehicle& vehicle, double position) {
  const VehicleType& type = traffic.site->types[vehicle.type];
  const double nose = traffic.size(vehicle).nose();
  return {.position = position,
          .vehicle = vehicle.self,
          .nose = static_cast<float>(nose),
          .tail = static_cast<float>(type.length - nose),
          .min_gap = static_cast<float>(type.min_gap),
          .headway = static_cast<float>(type.headway),
          .acceleration = static_cast<float>(type.acceleration),
          .braking = static_cast<float>(std::min(type.braking, 0.9 * kHardBraking))};
}

double release_mile(const Vehicle& vehicle, const Slot& slot) {
  const Leg& oldest = vehicle.legs.front();
  return oldest.start + std::max<double>(oldest.settled_at, oldest.length + slot.tail + slot.slack + slot.min_gap);
}

void claim(Traffic& traffic, const Vehicle& vehicle, Leg& leg) {
  if (leg.claimed) return;
  traffic.tracks[leg.track].claims.push_back({.vehicle = vehicle.self, .start = leg.start});
  traffic.note_claims(leg.track);
  leg.claimed = true;
}

void unclaim(Traffic& traffic, const Vehicle& vehicle, Leg& leg) {
  if (!leg.claimed) return;
  std::erase_if(traffic.tracks[leg.track].claims,
                [&](const Claim& held) { return held.vehicle == vehicle.self && held.start == leg.start; });
  traffic.note_claims(leg.track);
  leg.claimed = false;
}

void release_oldest_leg(Traffic& traffic, Vehicle& vehicle) {
  Leg& leg = vehicle.legs.front();
  unclaim(traffic, vehicle, leg);
  Claim& last_out = traffic.tracks[leg.track].last_out;
  if (last_out.vehicle == vehicle.self && last_out.start == leg.start) last_out = {};
  leave_behind(traffic, vehicle, leg.end());
  vehicle.legs.erase(vehicle.legs.begin());
  --vehicle.at;
}

void note_legs(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const Leg& here = vehicle.leg();
  double slack = 0;
  for (const Leg& leg : vehicle.legs) {
    if (leg.start <= here.end() + kSlackNotice) slack = std::max<double>(slack, leg.slack);
  }
  if (vehicle.change.from) slack = std::max<double>(slack, traffic.slot_on(vehicle.change.from, vehicle.self).slack);
  if (slot.files != 0) {
    // A short rider may be level with the longest.
    slack += vehicle.riding.cover + std::max(0.0, SizeClass{.length = files_of(traffic).length}.tail() - slot.tail);
  }
  slot.slack = static_cast<float>(slack);
  slot.release = vehicle.at > 0 ? static_cast<float>(release_mile(vehicle, slot) - here.start + 0.01) : Slot::kFar;
  slot.holding = std::ranges::any_of(vehicle.legs, &Leg::claimed);
}

void refresh(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const Leg& here = vehicle.leg();
  if (rides_in_files(*traffic.site, vehicle.size) && slot.files == 0 && !vehicle.change.from)
    slot.files = files_taken(traffic, vehicle, here.start + slot.position);
  note_legs(traffic, vehicle, slot);
  slot.wish = here.wish;
  if (here.saturation_headway > 0 || slot.spacing_time > 0) adopt_headway(traffic, vehicle, slot);
  if (vehicle.change.from) {
    double seconds = here.has_bends ? kSwerveSecondsOnBend : 0;
    if (rides_in_files(*traffic.site, vehicle.size))
      seconds = std::max(seconds, seconds_to_cross(traffic.track(vehicle.change.from), traffic.track(here.track)));
    if (seconds > 0)
      slot.wish = std::min(slot.wish, static_cast<float>(std::max(slot.speed, vehicle.change.swerve / seconds)));
  }
  slot.seeking = here.changes != 0;
  slot.must_change = slot.seeking && vehicle.plan_end <= here.end();
  slot.wake();
}

void take_off(Traffic& traffic, Vehicle& vehicle) {
  while (vehicle.at > 0) release_oldest_leg(traffic, vehicle);
  for (Leg& leg : vehicle.legs) unclaim(traffic, vehicle, leg);
  if (vehicle.change.from) traffic.erase(vehicle.change.from, vehicle.self);
  traffic.erase(vehicle.leg().track, vehicle.self);
  traffic.destroy(vehicle);
}

}  // namespace crossway::traffic
