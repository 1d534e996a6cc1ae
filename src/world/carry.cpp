#include "world/carry.hpp"

#include "crowd/transplant.hpp"
#include "signals/supervisor.hpp"
#include "traffic/closures.hpp"
#include "traffic/mix.hpp"
#include "traffic/transplant.hpp"
#include "world/carry/bodies.hpp"
#include "world/carry/matching.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

bool can_go_on(const World& from, const World& to) {
  const RunSettings& was = from.settings();
  const RunSettings& is = to.settings();
  const bool is_same_run = was.step == is.step && was.seed == is.seed && was.clock_start == is.clock_start &&
                           from.site().driving_side == to.site().driving_side;
  const bool has_time_left = !from.finished() && from.time() + is.step < is.duration.value_or(kForever);
  return is_same_run && has_time_left && from.tick() > 0 && !from.site().game && !to.site().game;
}

void carry_scales(const WorldState& from, WorldState& to, const Counterparts& same) {
  // An edit of the scenario's own scale wins.
  if (from.settings.demand_scale == to.settings.demand_scale) to.traffic.demand_scale = from.traffic.demand_scale;
  to.walker_scale = from.walker_scale;
  to.traffic.mix.factors = from.traffic.mix.factors;
  weigh_flows(to.traffic);
  for (const auto& [flow, scale] : from.traffic.flow_scales) {
    if (same.flows(flow)) to.traffic.flow_scales[same.flows(flow)] = scale;
  }
}

/// The lane in the same place of the same link, even if its shape has changed.
TrackId lane_like(const Site& before, const Site& after, const Counterparts& same, TrackId lane) {
  const LinkId link = same.links(before.tracks[lane].link);
  const int index = before.tracks[lane].index;
  return link && std::cmp_less(index, after.links[link].lanes.size()) ? after.links[link].lanes[index] : TrackId();
}

/// After the vehicles, so that those who are on a closed lane stay there.
void carry_closures(const WorldState& from, WorldState& to, const Counterparts& same) {
  for (const TrackId was : from.traffic.closed) {
    if (const TrackId is = lane_like(*from.site, *to.site, same, was)) set_closed(to.traffic, is, true);
  }
}

/// A plan that is new starts where its schedule and its offset would have it by now.
void join_at(WorldState& state, SignalId id, double now) {
  const SignalPlan& plan = state.site->signals[id];
  Controller& controller = state.signals.controllers()[id];
  controller = Controller(plan);
  controller.advance(plan, now);
  if (plan.timings.empty()) {
    controller.join(plan, 0);
  } else {
    Supervisor(plan, controller, state.settings.clock_start + now).switch_on();
  }
}

void carry_signals(const WorldState& from, WorldState& to, const Counterparts& same) {
  for (const SignalId id : to.site->signals.ids()) join_at(to, id, from.traffic.now());
  for (const SignalId id : from.site->signals.ids()) {
    if (same.signals(id)) to.signals.controllers()[same.signals(id)] = from.signals.controllers()[id];
  }
  for (ChangedGreen green : from.signals.changed_greens()) {
    green.signal = same.signals(green.signal);
    if (green.signal) to.signals.changed_greens().push_back(green);
  }
  to.signals.retime_all();
  to.signals.show_all();
}

template <class Key>
bool still_applies(const Renumbering<Key>& same, Key& id) {
  id = id.index < same.ids.size() ? same(id) : Key();
  return static_cast<bool>(id);
}

bool still_applies(const Counterparts& same, RequestVehicles& request) {
  request.lane = same.tracks(request.lane);
  return still_applies(same.links, request.from) && (!request.to || still_applies(same.links, request.to)) &&
         (!request.type || still_applies(same.types, request.type));
}

/// Those that were given while the run was paused. Drivers lose their seats with their connections.
void carry_commands(const WorldState& from, WorldState& to, const Counterparts& same) {
  for (Command command : from.commands) {
    auto& action = command.action;
    bool applies = std::holds_alternative<SetDemandScale>(action) || std::holds_alternative<SetMix>(action) ||
                   std::holds_alternative<SetWalkerScale>(action) || std::holds_alternative<PlaceBody>(action);
    if (auto* control = std::get_if<ControlSignal>(&action)) applies = still_applies(same.signals, control->signal);
    if (auto* green = std::get_if<SetGreen>(&action)) applies = still_applies(same.signals, green->signal);
    if (auto* trip = std::get_if<TripDetector>(&action)) applies = still_applies(same.signals, trip->signal);
    if (auto* scale = std::get_if<SetFlowScale>(&action)) applies = still_applies(same.flows, scale->flow);
    if (auto* request = std::get_if<RequestVehicles>(&action)) applies = still_applies(same, *request);
    if (auto* closure = std::get_if<CloseLane>(&action)) {
      closure->lane = lane_like(*from.site, *to.site, same, closure->lane);
      applies = static_cast<bool>(closure->lane);
    }
    if (command.tick <= from.tick()) command.tick = to.tick();
    if (applies) to.commands.push_back(command);
  }
}

/// Of the vehicles that had become rigid bodies.
std::vector<traffic::Request> suspended_trips(const WorldState& state) {
  std::vector<traffic::Request> requests;
  for (const driving::Ward& ward : state.driving.wards) {
    if (ward.trip.is_counted && !ward.escort) requests.push_back(ward.trip.request);
  }
  return requests;
}

}  // namespace

void carry_over(const World& from, World& to) {
  const WorldState& before = from.state();
  // The state itself is not constant: a world only shows it so to tools.
  auto& after = const_cast<WorldState&>(to.state());
  const Counterparts same = carry::match(from.site(), to.site());
  carry_scales(before, after, same);
  if (can_go_on(from, to)) {
    after.traffic.tick = before.traffic.tick;
    after.traffic.closure_waited_at = before.traffic.closure_waited_at;
    after.driving.totals = before.driving.totals;
    carry_signals(before, after, same);
    // Each kind makes way for those before it.
    const std::vector<Taken> taken = carry::carry_bodies(before, after);
    crowd::transplant(before.crowd, after.crowd, same, after.traffic.tick, taken);
    after.crowd.restored(after.signals, after.traffic.crossing_uses);
    traffic::transplant_demand(before.traffic, after.traffic, same);
    for (const traffic::Request& request : suspended_trips(before)) traffic::start_again(after.traffic, same, request);
    traffic::transplant_vehicles(before.traffic, after.traffic, same, taken);
  }
  after.driving.hosted = before.driving.hosted;
  carry_closures(before, after, same);
  carry_commands(before, after, same);
}

}  // namespace crossway
