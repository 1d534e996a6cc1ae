#include "traffic/lane_choice.hpp"

#include <algorithm>

#include "traffic/closures.hpp"
#include "traffic/files.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/outlook.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

constexpr double kEasyDetour = 2.2;
constexpr double kSlowerLane = 5;
constexpr double kCostOfQueueMetre = 0.25;
constexpr double kRoomToReturn = 100;
constexpr double kQueueSpeed = 4;

/// Whether the route allows a detour into a faster lane.
bool route_allows(Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Seen leader, int other, double gain) {
  const Leg& leg = vehicle.leg();
  const LaneCosts costs(traffic, vehicle, leg.route_index);
  const LaneAdvice own = costs.advise(leg.lane_index, slot.position);
  const double change = std::max(traffic.size(vehicle).shortest_swerve(), kEasySwerveSeconds * slot.speed) +
                        traffic.size(vehicle).swerve_lag();
  if (leader && leader.slot->halting && !slot.halting) {
    return costs.advise(other, std::max(leader.front(), slot.position + change) + slot.tail).cost <
           own.cost + kDetourRoundStop;
  }
  if (own.until < kForever) return false;
  if (costs.from_end_of(other) <= own.cost + kEasyDetour + (gain * kCostOfQueueMetre)) return true;
  // A driver who would have to come back does not do it to jump a queue, or near the junction.
  const double back_by = slot.position + change + kRoomToReturn;
  return leader && leader.slot->speed > kQueueSpeed && costs.advise(other, back_by).cost <= own.cost + kEasyDetour;
}

/// What `may_use` says of a lane of the vehicle's own link.
bool may_change_to(const Traffic& traffic, const Vehicle& vehicle, TrackId lane) {
  const LaneChart& chart = traffic.atlas.charts(vehicle.type)[vehicle.route[vehicle.leg().route_index].index];
  return chart.permits(traffic.facts(vehicle, lane).lane_index) && !is_closed(traffic, lane);
}

/// A lane alongside that is clearly faster, if there is one.
TrackId faster_lane(Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const TrackState& own = traffic.tracks[vehicle.leg().track];
  const Seen leader = ahead_on_track(traffic, vehicle.leg().track, slot);
  TrackId faster;
  double best = 0;
  for (const TrackId other : {own.outward, own.inward}) {
    const double gain = gain_in(traffic, own, slot, leader, other);
    if (gain > best && may_change_to(traffic, vehicle, other) &&
        route_allows(traffic, vehicle, slot, leader, traffic.facts(vehicle, other).lane_index, gain)) {
      best = gain;
      faster = other;
    }
  }
  return faster;
}

/// The next lane on the route's side. A change that could as well be made later is not made into a slower lane.
TrackId lane_for_route(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const TrackState& own = traffic.tracks[vehicle.leg().track];
  const TrackId other = vehicle.leg().changes > 0 ? own.outward : own.inward;
  if (slot.must_change) return other;
  const double there = outlook(slot, leader_at(traffic, other, slot.position), slot.position);
  return there + kSlowerLane < outlook(slot, ahead_on_track(traffic, vehicle.leg().track, slot), slot.position)
             ? TrackId{}
             : other;
}

/// A rider leaves its own lane for its route, or to get round a vehicle at a stop, but never for speed.
TrackId lane_for_rider(Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  if (is_time_to_change(traffic, vehicle, slot)) return lane_for_route(traffic, vehicle, slot);
  const Seen leader = ahead_on_track(traffic, vehicle.track, slot);
  if (leader && leader.slot->halting && !are_apart(slot.files, leader.slot->files))
    return faster_lane(traffic, vehicle, slot);
  return lane_towards_home(traffic, vehicle, slot);
}

}  // namespace

TrackId wanted_lane(Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  if (keeps_to_kerb(traffic, vehicle)) return lane_for_rider(traffic, vehicle, slot);
  return vehicle.leg().changes != 0 ? lane_for_route(traffic, vehicle, slot) : faster_lane(traffic, vehicle, slot);
}

}  // namespace crossway::traffic
