// Which commands a world takes, and what each does.

#include "world/commands.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "traffic/closures.hpp"
#include "traffic/demand.hpp"
#include "traffic/feed.hpp"
#include "traffic/mix.hpp"
#include "world/driving/driving.hpp"

namespace crossway {
namespace {

constexpr double kFurthest = 1e5;
constexpr double kMostFlowScale = 1000;

void carry_out(WorldState& state, const SetDemandScale& action) {
  state.traffic.demand_scale = std::max(0.0, action.scale);
}
void carry_out(WorldState& state, const ControlSignal& action) { state.signals.control(action); }
void carry_out(WorldState& state, const ControlCar& action) { state.physics.control(action); }
void carry_out(WorldState& state, const SetMix& action) { set_mix(state.traffic, action.kind, action.factor); }
void carry_out(WorldState& state, const SetWalkerScale& action) { state.walker_scale = action.scale; }
void carry_out(WorldState& state, const SetGreen& action) {
  state.signals.set_green(action.signal, action.phase, action.seconds);
}
void carry_out(WorldState& state, const TakeWheel& action) { driving::obey(state, action); }
void carry_out(WorldState& state, const Play& action) { state.game.obey(action); }
void carry_out(WorldState& state, const RequestVehicles& action) { expect_vehicles(state.traffic, action); }
void carry_out(WorldState& state, const SetFlowScale& action) {
  set_flow_scale(state.traffic, action.flow, action.scale);
}
void carry_out(WorldState& state, const CloseLane& action) { set_closed(state.traffic, action.lane, action.closed); }
void carry_out(WorldState& state, const TripDetector& action) { state.signals.trip(action); }
void carry_out(WorldState& state, const PlaceBody& action) { driving::obey(state, action); }

bool is_factor(double value) { return std::isfinite(value) && value >= 0; }

// A snapshot could not name a car or a signal that does not exist.
bool makes_sense(const WorldState& state, const ControlCar& action) {
  return action.car.index < (state.site->physical ? state.site->physical->cars.size() : 0) + physics::kMostGuests;
}
bool makes_sense(const WorldState& /*state*/, const TakeWheel& action) {
  return action.driver != 0 && norm(action.near) < kFurthest;
}
bool makes_sense(const WorldState& state, const SetGreen& action) {
  return action.signal.index < state.site->signals.size();
}
bool makes_sense(const WorldState& /*state*/, const SetMix& action) {
  return is_factor(action.factor) && std::to_underlying(action.kind) < kKindNames.size();
}
bool makes_sense(const WorldState& /*state*/, const SetWalkerScale& action) { return is_factor(action.scale); }
bool makes_sense(const WorldState& state, const RequestVehicles& action) {
  const Site& site = *state.site;
  const auto is_none_or_in = [](auto id, const auto& table) { return !id || id.index < table.size(); };
  return action.from.index < site.links.size() && is_none_or_in(action.to, site.links) &&
         is_none_or_in(action.lane, site.tracks) && is_none_or_in(action.type, site.types);
}
bool makes_sense(const WorldState& state, const SetFlowScale& action) {
  return action.flow.index < state.site->flows.size() && action.scale >= 0 && action.scale <= kMostFlowScale;
}
bool makes_sense(const WorldState& state, const CloseLane& action) {
  return action.lane.index < state.site->tracks.size() && state.site->tracks[action.lane].is_lane();
}
bool makes_sense(const WorldState& state, const TripDetector& action) {
  return action.signal.index < state.site->signals.size();
}
bool makes_sense(const WorldState& /*state*/, const PlaceBody& action) {
  const auto is_size = [](double metres) { return metres >= 0.1 && metres <= 30; };
  return action.id < PlaceBody::kMost && length_of(action.centre) < kFurthest && std::isfinite(norm(action.facing)) &&
         norm(action.velocity) <= 150 && std::abs(action.turn_rate) <= 100 && is_size(action.length) &&
         is_size(action.width);
}
bool makes_sense(const WorldState& /*state*/, const auto& /*action*/) { return true; }

std::string fault_of(const WorldState& state, const RequestVehicles& action) {
  return makes_sense(state, action) ? fault_in(state.traffic, action) : "the site has no such link, lane or type";
}
std::string fault_of(const WorldState& state, const SetFlowScale& action) {
  if (makes_sense(state, action)) return {};
  if (action.flow.index >= state.site->flows.size()) return "the site has no such flow";
  return std::format("a flow's scale must be from 0 to {}", kMostFlowScale);
}
std::string fault_of(const WorldState& state, const CloseLane& action) {
  return makes_sense(state, action) ? "" : "the site has no such lane";
}
std::string fault_of(const WorldState& state, const TripDetector& action) {
  if (!makes_sense(state, action)) return "the site has no such signal";
  const SignalPlan& plan = state.site->signals[action.signal];
  if (action.group >= 0 && std::cmp_less(action.group, plan.groups.size())) return {};
  return std::format("signal '{}' has no group {} to call", plan.name, action.group);
}
std::string fault_of(const WorldState& state, const ControlSignal& action) { return state.signals.fault_in(action); }
std::string fault_of(const WorldState& state, const PlaceBody& action) {
  if (makes_sense(state, action)) return {};
  return "a body needs an id under 64, a place within 100 km, a length and a width from 0.1 to 30 m, a speed of at "
         "most "
         "150 m/s and a turn rate of at most 100 rad/s";
}
std::string fault_of(const WorldState& state, const auto& action) {
  return makes_sense(state, action) ? "" : "it names something that the site lacks, or has a value out of range";
}

}  // namespace

void apply_commands(WorldState& state) {
  std::erase_if(state.commands, [&](const Command& command) {
    if (std::pair(command.tick, command.substep) > std::pair(state.tick(), state.substep)) return false;
    std::visit([&](const auto& action) { carry_out(state, action); }, command.action);
    return true;
  });
}

void World::submit(const Command& command) {
  if (std::visit([&](const auto& action) { return makes_sense(*state_, action); }, command.action)) {
    state_->commands.push_back(command);
  }
}

std::string World::fault_in(const Command& command) const {
  return std::visit([&](const auto& action) { return fault_of(*state_, action); }, command.action);
}

}  // namespace crossway
