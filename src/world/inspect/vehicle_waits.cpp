// A vehicle's `hold` is only why it was last refused a gate, and may be old. So the driver looks ahead once more, to
// find which limit binds: a gate, a crossing or another vehicle.

#include <algorithm>
#include <ranges>

#include "traffic/crossings.hpp"
#include "traffic/demand.hpp"
#include "traffic/driver.hpp"
#include "traffic/gates.hpp"
#include "traffic/intruders.hpp"
#include "world/inspect/waits.hpp"

namespace crossway {
namespace {

using traffic::Hold;
using traffic::Leg;
using traffic::Pass;
using traffic::Ref;
using traffic::Slot;
using traffic::Traffic;
using traffic::Vehicle;

/// A driver who goes and would go more slowly than this is waiting.
constexpr double kCrawl = 0.8;
constexpr double kAtGate = 1;
/// A crossing beyond this is not the one that it stands for.
constexpr double kCrossingInSight = 45;
/// A rigid-body car that stops it within this distance leaves no room beyond the crossing.
constexpr double kBlockedCrossing = 12;

std::optional<Waiting> for_light(const Traffic& traffic, const Vehicle& vehicle, double until) {
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at)) {
    const double line = line_of(leg, traffic.size(vehicle));
    if (line > until) break;
    const Aspect aspect = traffic.signals->aspect(leg.light);
    // A line that is behind it holds it only in a waiting area.
    if (aspect == Aspect::Advance || (is_red(aspect) && line >= vehicle.horizon)) return Waiting{WaitReason::RedLight};
    if (aspect == Aspect::Yellow && line >= vehicle.horizon) return Waiting{WaitReason::YellowLight};
  }
  return std::nullopt;
}

std::optional<Party> walker_ahead(const WorldState& state, const Vehicle& vehicle) {
  std::optional<Party> found;
  const double mile = state.traffic.mile(vehicle);
  for_each_untaken(state.traffic, vehicle, mile, [&](const Pass& pass) {
    if (!found && pass.start < mile + kCrossingInSight) found = walker_in_the_way(state, pass);
  });
  return found;
}

std::optional<Waiting> at_crossing(const WorldState& state, const Vehicle& vehicle) {
  const Traffic& traffic = state.traffic;
  if (vehicle.yielding_since == kForever) return std::nullopt;
  if (stopped_at(traffic, vehicle) < traffic.mile(vehicle) + kBlockedCrossing) return Waiting{WaitReason::RigidCar};
  const std::optional<Party> walker = walker_ahead(state, vehicle);
  // For want of room it is refused afresh in each step.
  const bool lacks_room = vehicle.yielding_since >= traffic.now() && (traffic.alive(vehicle.blocker) || !walker);
  if (lacks_room) return Waiting{WaitReason::NoRoom, party_of(traffic, vehicle.blocker)};
  return walker ? std::optional(Waiting{WaitReason::Walkers, walker}) : std::nullopt;
}

std::optional<Waiting> at_gate(const WorldState& state, const Vehicle& vehicle) {
  const Traffic& traffic = state.traffic;
  const std::optional<Party> blocker = party_of(traffic, vehicle.blocker);
  if (vehicle.horizon >= vehicle.plan_end) {
    return vehicle.legs.back().changes != 0 ? Waiting{WaitReason::LaneChange, blocker} : Waiting{WaitReason::NoWay};
  }
  const double sight = vehicle.hold == Hold::Signal ? kForever : vehicle.horizon + kAtGate;
  if (auto light = for_light(traffic, vehicle, sight)) return light;
  switch (vehicle.hold) {
    case Hold::StopSign:
      return Waiting{WaitReason::StopSign};
    case Hold::Leader:
      return Waiting{WaitReason::Queue, blocker};
    case Hold::NoRoom:
      return Waiting{WaitReason::NoRoom, blocker};
    case Hold::Blocked:
      return Waiting{WaitReason::CrossingTraffic, blocker};
    case Hold::GiveWay:
      return Waiting{WaitReason::GivingWay, blocker};
    case Hold::RigidCar:
      return Waiting{WaitReason::RigidCar};
    case Hold::Walkers:
      if (auto walker = walker_ahead(state, vehicle)) return Waiting{WaitReason::Walkers, walker};
      return at_crossing(state, vehicle);
    default:
      return std::nullopt;
  }
}

Waiting behind(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Ref other) {
  WaitReason reason = WaitReason::Queue;
  const traffic::Seen leader = leader_of(traffic, vehicle, slot, vehicle.horizon);
  if (!leader || leader.slot->vehicle != other) {
    if (std::ranges::contains(vehicle.waits, other, &traffic::Wait::foe)) reason = WaitReason::CrossingTraffic;
    if (other == vehicle.lets_in) reason = slot.must_change ? WaitReason::LaneChange : WaitReason::LettingIn;
  }
  return {reason, party_of(traffic, other)};
}

std::optional<Waiting> cause_of(const WorldState& state, const Vehicle& vehicle, const Slot& slot) {
  const Traffic& traffic = state.traffic;
  if (vehicle.dwelling) return Waiting{WaitReason::AtStop};
  traffic::Choice choice;
  look_ahead(traffic, vehicle, slot, choice);
  if (slot.speed >= kCrawl || choice.wish >= kCrawl) return std::nullopt;
  if (is_held_by_intruder(traffic, vehicle)) return Waiting{WaitReason::RigidCar};
  const double mile = traffic.mile(vehicle);
  const double crossing = crossing_gate(traffic, vehicle, mile);
  const double gate = std::min(crossing, vehicle.horizon);
  if (gate - mile < kAtGate || (!choice.held_by && traffic.now() >= vehicle.resume_at)) {
    if (vehicle.halt_at < gate) return Waiting{WaitReason::AtStop};
    if (auto found = crossing < vehicle.horizon ? at_crossing(state, vehicle) : at_gate(state, vehicle)) return found;
  }
  if (choice.held_by) return behind(traffic, vehicle, slot, choice.held_by);
  // One who lets another in does not ask for its gate.
  if (traffic.alive(vehicle.lets_in)) return behind(traffic, vehicle, slot, vehicle.lets_in);
  return std::nullopt;
}

}  // namespace

std::optional<Party> party_of(const Traffic& traffic, Ref vehicle) {
  if (!traffic.alive(vehicle)) return std::nullopt;
  const traffic::Request& request = traffic[vehicle].request;
  return Party{.kind = traffic.site->types[traffic[vehicle].type].kind,
               .serial = vehicle.serial,
               .name = traffic::name_of(*traffic.site, request.flow, request.number)};
}

std::optional<Waiting> wait_of(const WorldState& state, const Vehicle& vehicle) {
  const Slot& slot = state.traffic.slot(vehicle);
  std::optional<Waiting> wait = cause_of(state, vehicle, slot);
  if (wait) wait->seconds = slot.still;
  return wait;
}

}  // namespace crossway
