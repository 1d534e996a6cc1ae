#include "traffic/rider_lanes.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "site/lane_changes.hpp"
#include "traffic/lane_costs.hpp"

namespace crossway::traffic {
namespace {

// A rider looks for a gap over this distance before the last place at which it can change.
constexpr double kSeekFrom = 50;
constexpr double kWorthGoingHome = 80;

/// How far it is to the last place from which the vehicle can make this many changes before its next stop or junction.
double to_last_chance(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, int changes) {
  const double until = vehicle.halt_at - vehicle.origin;
  return last_chance(*traffic.site, vehicle.track, vehicle.size, changes, until) - slot.position;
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
  return slot.must_change && vehicle.plan_end - vehicle.origin - slot.position < kSeekFrom;
}

bool is_time_to_change(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Leg& leg = vehicle.leg();
  const int to_home = home_lane(traffic, vehicle, traffic.track(leg.track).link) - leg.lane_index;
  return leg.changes * to_home > 0 || needs_next_lane(vehicle, slot) ||
         (leg.changes != 0 && to_last_chance(traffic, vehicle, slot, std::abs(leg.changes)) < kSeekFrom);
}

TrackId lane_towards_home(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Leg& leg = vehicle.leg();
  const int to_home = home_lane(traffic, vehicle, traffic.track(leg.track).link) - leg.lane_index;
  if (to_home == 0 || to_last_chance(traffic, vehicle, slot, std::abs(leg.changes) + 1) < kSeekFrom + kWorthGoingHome)
    return {};
  const TrackId next = to_home > 0 ? traffic.tracks[leg.track].outward : traffic.tracks[leg.track].inward;
  return may_use(traffic, vehicle, next) ? next : TrackId{};
}

}  // namespace crossway::traffic
