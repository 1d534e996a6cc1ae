#include "traffic/dependence.hpp"

#include <algorithm>

#include "traffic/crossings.hpp"
#include "traffic/intruders.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {
namespace {

// A deadlock is local to a junction or two.
constexpr std::size_t kMostVehicles = 48;
constexpr double kNear = 40;

bool is_free_passage(const Traffic& traffic, const Vehicle& vehicle, const Leg& leg) {
  return !leg.has_keep_clear && leg.light == kNoLight && !leg.gives_way &&
         (leg.lane || !traffic.facts(vehicle, leg.track).must_stop);
}

}  // namespace

bool depends_on(const Traffic& traffic, Ref from, Ref on) {
  thread_local std::vector<Ref> found;
  found.clear();
  const auto is_local = [&, place = traffic[on].track](Ref ref) { return traffic.is_about(ref, place, 1); };
  const auto add = [&](Ref ref) {
    if (is_local(ref) && !std::ranges::contains(found, ref)) found.push_back(ref);
  };
  add(from);
  for (std::size_t i = 0; i < found.size() && i < kMostVehicles && found[i] != on; ++i) {
    const Vehicle& vehicle = traffic[found[i]];
    for (const Wait& wait : vehicle.waits) {
      if (is_local(wait.foe) && traffic.mile(traffic[wait.foe]) <= wait.foe_end) add(wait.foe);
    }
    const double until = std::min(vehicle.horizon, traffic.mile(vehicle) + kNear);
    const Slot& slot = traffic.slot(vehicle);
    const Seen leader = leader_of(traffic, vehicle, slot, until);
    if (leader && leader.rear() - slot.nose - slot.min_gap < until) add(leader.slot->vehicle);
  }
  return std::ranges::contains(found, on);
}

double assured_horizon(const Traffic& traffic, const Vehicle& vehicle, int depth) {
  const double nose = traffic.size(vehicle).nose();
  double horizon = vehicle.horizon;
  for (std::size_t i = vehicle.at; i < vehicle.legs.size() && vehicle.hold == Hold::None; ++i) {
    const Leg& leg = vehicle.legs[i];
    if (leg.end() < vehicle.horizon) continue;
    if (!is_free_passage(traffic, vehicle, leg)) {
      horizon = std::max(vehicle.horizon, std::min(horizon, leg.start - nose - kStopLineGap));
      break;
    }
    horizon = std::max(horizon, leg.end() - nose - kStopLineGap);
  }
  horizon = std::min({horizon, vehicle.plan_end, vehicle.halt_at});
  if (!traffic.cautions.empty()) horizon = std::min(horizon, stopped_at(traffic, vehicle));
  if (!traffic.crossing_uses.empty() && vehicle.yielding_since < kForever)
    horizon = std::min(horizon, crossing_gate(traffic, vehicle, traffic.mile(vehicle)));
  for (const Wait& wait : vehicle.waits) {
    // A foe that is further off has long passed.
    if (depth == 0 || wait.start >= horizon || !traffic.is_about(wait.foe, vehicle.track, 2)) continue;
    const double foe_reach = assured_horizon(traffic, traffic[wait.foe], depth - 1);
    if (foe_reach < wait.foe_end) horizon = std::min(horizon, std::max(wait.start, foe_reach + wait.lead));
  }
  return horizon;
}

}  // namespace crossway::traffic
