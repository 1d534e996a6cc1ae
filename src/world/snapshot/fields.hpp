#pragma once

// The one list of what a snapshot holds. Hashing, writing and reading are visitors over it.

#include <array>
#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "crowd/people.hpp"
#include "game/state.hpp"
#include "physics/bodies.hpp"
#include "world/state.hpp"

namespace crossway::snapshot {

template <class Value, class Plain>
concept Is = std::same_as<std::remove_const_t<Value>, Plain>;

using Action = decltype(Command::action);
constexpr auto kActionNames = std::to_array<std::string_view>(
    {"set_demand_scale", "control_signal", "control_car", "set_mix", "set_walker_scale", "set_green", "take_wheel",
     "play", "request_vehicles", "set_flow_scale", "close_lane", "trip_detector", "place_body"});
static_assert(kActionNames.size() == std::variant_size_v<Action>);

template <class Value, class Visit>
  requires requires(Value& value, Visit& visit) { value.fields(visit); }
void visit_fields(Value& value, Visit& visit) {
  value.fields(visit);
}

// Types of the public interface have no list of their own. The bindings stop compiling when one gains a member.

void visit_fields(Is<Vec2> auto& point, auto& visit) {
  visit("x", point.x);
  visit("y", point.y);
}

void visit_fields(Is<Vec3> auto& point, auto& visit) {
  visit("x", point.x);
  visit("y", point.y);
  visit("z", point.z);
}

void visit_fields(Is<Rotation> auto& rotation, auto& visit) {
  visit("x", rotation.x);
  visit("y", rotation.y);
  visit("z", rotation.z);
  visit("w", rotation.w);
}

void visit_fields(Is<SetDemandScale> auto& action, auto& visit) {
  auto& [scale] = action;
  visit("scale", scale);
}

void visit_fields(Is<SetMix> auto& action, auto& visit) {
  auto& [kind, factor] = action;
  visit("vehicle_kind", kind);
  visit("factor", factor);
}

void visit_fields(Is<SetWalkerScale> auto& action, auto& visit) {
  auto& [scale] = action;
  visit("scale", scale);
}

void visit_fields(Is<SetGreen> auto& action, auto& visit) {
  auto& [signal, phase, seconds] = action;
  visit("signal", signal);
  visit("phase", phase);
  visit("seconds", seconds);
}

void visit_fields(Is<Command> auto& command, auto& visit) {
  auto& [tick, action, substep] = command;
  visit("tick", tick);
  visit("substep", substep);
  visit("action", action);
}

void visit_fields(Is<Totals> auto& totals, auto& visit) {
  auto& [requested, waiting, running, arrived, removed, off_route, updates, trip, depart_delay, route] = totals;
  visit("requested", requested);
  visit("waiting_to_enter", waiting);
  visit("running", running);
  visit("arrived", arrived);
  visit("removed", removed);
  visit("off_route", off_route);
  visit("vehicle_updates", updates);
  visit("trip_seconds", trip);
  visit("depart_delay_seconds", depart_delay);
  visit("route_metres", route);
}

void visit_fields(Is<WorldState> auto& state, auto& visit) {
  auto& traffic = state.traffic;
  // First, since the rest refers to them.
  visit("vehicles", traffic);
  visit("tick", traffic.tick);
  visit("demand_scale", traffic.demand_scale);
  visit("mix", traffic.mix.factors);
  visit("walker_scale", state.walker_scale);
  visit("singles_owed", traffic.singles_owed);
  visit("flows_begun", traffic.flows_begun);
  visit("last_serial", traffic.last_serial);
  visit("totals", traffic.totals);
  visit("flows", traffic.flows);
  visit("waiting", traffic.waiting);
  visit("flow_scales", traffic.flow_scales);
  visit("expected", traffic.expected);
  visit("fed", traffic.fed);
  visit("closed", traffic.closed);
  visit("closure_waited_at", traffic.closure_waited_at);
  visit("loops", traffic.loops);
  visit("tracks", traffic.tracks);
  visit("passing", traffic.passing);
  visit("turns", traffic.turns);
  visit("signals", state.signals.controllers());
  visit("greens", state.signals.changed_greens());
  visit("commands", state.commands);
  visit("people", state.crowd.people());
  visit("rigid_bodies", state.physics.bodies());
  visit("driving", state.driving);
  visit("game", state.game.state());
  visit("substep", state.substep);
  if constexpr (std::is_const_v<std::remove_reference_t<decltype(state)>>) {
    visit("solver", state.physics.solver_memory());
  } else {
    visit("solver", state.physics.bodies().solver_memory);
  }
}

/// The table that gives an id its name.
inline const auto& table_of(const Site& site, TrackId /*kind*/) { return site.tracks; }
inline const auto& table_of(const Site& site, LinkId /*kind*/) { return site.links; }
inline const auto& table_of(const Site& site, FlowId /*kind*/) { return site.flows; }
inline const auto& table_of(const Site& site, TypeId /*kind*/) { return site.types; }
inline const auto& table_of(const Site& site, SignalId /*kind*/) { return site.signals; }
inline const auto& table_of(const Site& site, JunctionId /*kind*/) { return site.junctions; }
inline const auto& table_of(const Site& site, WaypointId /*kind*/) { return site.waypoints; }
inline const auto& table_of(const Site& site, WalkwayId /*kind*/) { return site.walkways; }
inline const auto& table_of(const Site& site, CrossingId /*kind*/) { return site.crossings; }
inline const auto& table_of(const Site& site, WalkerGroupId /*kind*/) { return site.walker_groups; }
inline const Physical& physical_of(const Site& site) {
  static const Physical kNone;
  return site.physical ? *site.physical : kNone;
}
inline const auto& table_of(const Site& site, CarId /*kind*/) { return physical_of(site).cars; }
inline const auto& table_of(const Site& site, PropId /*kind*/) { return physical_of(site).props; }

/// A guest goes by its place after this. No car of a site has a comma in its name.
constexpr std::string_view kGuestPrefix = "guest,";

template <class Key>
std::string name_in(const Site& site, Key key) {
  const auto& table = table_of(site, key);
  return key.index < table.size() ? table[key].name
                                  : std::string(kGuestPrefix) + std::to_string(key.index - table.size());
}

}  // namespace crossway::snapshot
