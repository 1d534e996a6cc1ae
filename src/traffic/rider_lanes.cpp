#include "traffic/rider_lanes.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>

#include "site/lane_changes.hpp"
#include "traffic/files.hpp"
#include "traffic/gap.hpp"
#include "traffic/lane_costs.hpp"

namespace crossway::traffic {
namespace {

// A rider looks for a gap over this distance before the last place at which it can change, and more for each lane.
constexpr double kSeekFrom = 35;
constexpr double kSeekForEachLane = 22;
constexpr double kPushFrom = 15;
constexpr double kWorthGoingHome = 80;
constexpr double kQueueSpeed = 3;

double seeking_distance(int changes) { return kSeekFrom + (kSeekForEachLane * std::abs(changes)); }

/// How far it is to the nearest queue in the lanes that the route has it cross. A rider that has not crossed by then
/// must wait for the queue to move, and is in everyone's way when it does.
double to_queue(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Leg& leg = vehicle.leg();
  const std::vector<TrackId>& lanes = traffic.site->links[traffic.track(leg.track).link].lanes;
  double nearest = kForever;
  for (int step = 1; step <= std::abs(leg.changes); ++step) {
    for (const Slot& other : traffic.tracks[lanes[leg.lane_index + (leg.changes > 0 ? step : -step)]].slots) {
      if (other.position > slot.position && other.speed < kQueueSpeed && !other.halting)
        nearest = std::min(nearest, other.position - other.tail - slot.position);
    }
  }
  return nearest;
}

/// How far it can go on, and still make this many changes before its next queue, stop or junction.
double room_to_cross(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, int changes) {
  const double until = vehicle.halt_at - vehicle.origin;
  return std::min(last_chance(*traffic.site, vehicle.track, vehicle.size, changes, until) - slot.position,
                  to_queue(traffic, vehicle, slot) - (changes * traffic.size(vehicle).shortest_lane_change()));
}

}  // namespace

int home_lane(const Traffic& traffic, const Vehicle& vehicle, LinkId link) {
  const TrackId home = std::ranges::min(traffic.site->links[link].lanes, {}, [&](TrackId id) {
    const Track& lane = traffic.track(id);
    return std::tuple(!may_use(traffic, vehicle, id), lane.opens_at > 0, lane.allowed.allows(VehicleClass::Car),
                      lane.index);
  });
  const int index = traffic.track(home).index;
  // A bus lane in the middle of the road is no place for a rider who may use the kerb lane.
  const TrackId kerb = traffic.site->links[link].lanes.front();
  const bool for_buses = traffic.track(home).allowed.allows(VehicleClass::Bus);
  return for_buses && may_use(traffic, vehicle, kerb) && traffic.track(kerb).opens_at == 0 ? 0 : index;
}

bool needs_next_lane(const Vehicle& vehicle, const Slot& slot) {
  return slot.must_change &&
         vehicle.plan_end - vehicle.origin - slot.position < seeking_distance(vehicle.leg().changes);
}

bool is_time_to_change(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Leg& leg = vehicle.leg();
  const int to_home = home_lane(traffic, vehicle, traffic.track(leg.track).link) - leg.lane_index;
  if (leg.changes == 0) return false;
  return leg.changes * to_home > 0 || needs_next_lane(vehicle, slot) ||
         room_to_cross(traffic, vehicle, slot, std::abs(leg.changes)) < seeking_distance(leg.changes);
}

bool must_push_across(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  return std::min(vehicle.plan_end - vehicle.origin - slot.position,
                  room_to_cross(traffic, vehicle, slot, std::abs(vehicle.leg().changes))) < kPushFrom;
}

TrackId lane_towards_home(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Leg& leg = vehicle.leg();
  const int to_home = home_lane(traffic, vehicle, traffic.track(leg.track).link) - leg.lane_index;
  const int changes = std::abs(leg.changes) + 1;
  if (to_home == 0 || room_to_cross(traffic, vehicle, slot, changes) < seeking_distance(changes) + kWorthGoingHome)
    return {};
  const TrackId next = to_home > 0 ? traffic.tracks[leg.track].outward : traffic.tracks[leg.track].inward;
  return may_use(traffic, vehicle, next) ? next : TrackId{};
}

bool is_alone(const Traffic& traffic, Vehicle& vehicle, const Slot& slot) {
  if (slot.files == 0) return true;
  const Ref beside = in_the_way_of(traffic, vehicle, slot, 0);
  if (beside && vehicle.horizon >= vehicle.plan_end) vehicle.blocker = beside;
  return !beside && (!is_rider(slot) || std::has_single_bit(slot.files));
}

void leave_files(const Traffic& traffic, Vehicle& vehicle, Slot& slot, TrackId to, double position, double swerve) {
  if (slot.files != 0) fill_lane(vehicle, slot);
  if (!rides_in_files(*traffic.site, vehicle.size)) return;
  const RiderFiles& files = files_of(traffic);
  const bool inwards = to == traffic.tracks[vehicle.track].inward;
  vehicle.riding = {.file = inwards ? files.count(reach_at(*traffic.site, files, to, position)) - 1 : 0,
                    .from_file = vehicle.riding.file,
                    .start = vehicle.origin + slot.position,
                    .swerve = swerve};
}

Seen one_to_drop_behind(const Traffic& traffic, Seen me, TrackId lane) {
  Seen leader = leader_at(traffic, lane, me.position);
  if (!is_rider(*me.slot)) return leader;
  for (const Slot& slot : traffic.tracks[lane].slots) {
    const Seen seen{.slot = &slot, .position = slot.position};
    const bool alongside = seen.position < me.position && seen.front() + kLeastGap + me.slot->slack > me.rear();
    if (alongside && slot.files == 0 && !slot.ghost && !slot.seeking && !traffic[slot.vehicle].lets_in) leader = seen;
  }
  return leader;
}

}  // namespace crossway::traffic
