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

/// Those who hold zones that a vehicle, stopped half way, has yet to be granted.
void for_each_later_foe(const Traffic& traffic, const Vehicle& vehicle, const auto& visit) {
  for (const Leg& leg : vehicle.legs) {
    if (!leg.claimed || !leg.has_zones) continue;
    for (const Zone& zone : traffic.passage(vehicle, leg.track).zones) {
      if (leg.start + zone.start < vehicle.horizon || traffic.claims_on(zone.other) == 0) continue;
      for (const Claim& claim : traffic.tracks[zone.other].claims) {
        const Vehicle& foe = traffic[claim.vehicle];
        const bool holds_it = foe.size == zone.other_size && claim.start + zone.other_start < foe.horizon;
        if (holds_it && locate(traffic, claim).position <= zone.other_end) visit(foe.self);
      }
    }
  }
}

}  // namespace

bool depends_on(const Traffic& traffic, Ref from, Ref on, Dependence kind) {
  thread_local std::vector<Ref> found;
  found.clear();
  const auto is_local = [&, place = traffic[on].track](Ref ref) { return traffic.is_about(ref, place, 1); };
  const auto add = [&](Ref ref) {
    if (is_local(ref) && !std::ranges::contains(found, ref)) found.push_back(ref);
  };
  const auto is_inside = [&, place = traffic[on].track](Ref ref) { return traffic.is_about(ref, place, 0); };
  add(from);
  for (std::size_t i = 0; i < found.size() && i < kMostVehicles && found[i] != on; ++i) {
    const Vehicle& vehicle = traffic[found[i]];
    for (const Wait& wait : vehicle.waits) {
      if (is_local(wait.foe) && traffic.mile(traffic[wait.foe]) <= wait.foe_end) add(wait.foe);
    }
    if (kind == Dependence::Eventual && vehicle.partial && is_inside(vehicle.self))
      for_each_later_foe(traffic, vehicle, add);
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
