#include "live/translate.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "signals/interlock.hpp"
#include "world/state.hpp"

namespace crossway::live {
namespace {

using Order = ControlSignal::Order;

/// Of the plan that is running, counted as HoldPhase does.
int phase_to_hold(const World& world, SignalId signal, int phase) {
  const SignalPlan& plan = world.site().signals[signal];
  if (plan.timings.empty()) return phase;
  const auto& phases = plan.timings[world.state().signals.controllers()[signal].supervision().timing].phases;
  if (std::ranges::all_of(phases, [](const TimedPhase& each) { return each.number == 0; })) return phase;
  const auto found = std::ranges::find(phases, phase, &TimedPhase::number);
  if (found == phases.end()) throw Refused(std::format("the plan that is running has no phase numbered {}", phase));
  return static_cast<int>(found - phases.begin());
}

/// Two movements may share a light here and not on the road. Neither is then held back, and neither is protected.
Aspect shared_aspect(Aspect a, Aspect b) {
  if (a == b) return a;
  if (is_go(a) || is_go(b)) return Aspect::Permitted;
  return a == Aspect::Yellow || b == Aspect::Yellow ? Aspect::Yellow : Aspect::Red;
}

class Translator {
 public:
  Translator(const Directory& directory, const World& world, const std::string& junction)
      : directory_(&directory), site_(&directory.site()), world_(&world), junction_(&junction) {}

  std::vector<Action> operator()(const Heartbeat& /*beat*/) const { return {}; }

  std::vector<Action> operator()(const SignalState& state) const {
    ControlSignal command{.signal = directory_->signal(*junction_), .order = state.order, .plan = state.plan};
    if (state.order == Order::HoldPhase) command.phase = phase_to_hold(*world_, command.signal, state.phase);
    if (state.order == Order::Mirror) command.aspects = aspects_of(command.signal, state);
    return {command};
  }

  std::vector<Action> operator()(const Count& count) const {
    const JunctionId junction = directory_->junction(*junction_);
    std::vector<Action> actions;
    for (const auto& [name, vehicles] : count.vehicles) {
      // Counters report every turn, also those that the junction does not allow.
      if (vehicles == 0) continue;
      RequestVehicles request = request_for(junction, name);
      request.type = directory_->type(count.vehicle_class);
      request.count = vehicles;
      request.within = count.interval;
      actions.emplace_back(request);
    }
    return actions;
  }

  std::vector<Action> operator()(const DetectorHit& hit) const {
    std::vector<Action> actions;
    const bool brings_by_name = hit.vehicle && !hit.name.empty();
    if (brings_by_name) {
      const JunctionId junction = directory_->junction(*junction_);
      actions.emplace_back(placed(request_for(junction, hit.name), hit));
      const auto has_light = [](const Movement* movement) { return movement->signalled; };
      if (std::ranges::none_of(directory_->movements(junction, hit.name), has_light)) return actions;
    }
    const SignalId signal = directory_->signal(*junction_);
    const std::vector<int> groups =
        hit.phase ? groups_in(signal, *hit.phase, hit.pedestrian) : directory_->groups(signal, *junction_, hit.name);
    if (hit.vehicle && !brings_by_name) actions.emplace_back(placed(request_for(signal, groups, hit.lane), hit));
    for (const int group : groups) {
      if (hit.call) actions.emplace_back(TripDetector{.signal = signal, .group = group});
    }
    return actions;
  }

  std::vector<Action> operator()(const Demand& demand) const {
    if (demand.flow.empty()) return {SetDemandScale{demand.scale}};
    return {SetFlowScale{.flow = directory_->flow(demand.flow), .scale = demand.scale}};
  }

  std::vector<Action> operator()(const Closure& closure) const {
    const LinkId road = directory_->road(closure.road);
    if (closure.lane) return {CloseLane{.lane = directory_->lane(road, *closure.lane), .closed = closure.closed}};
    std::vector<Action> actions;
    actions.reserve(site_->links[road].lanes.size());
    for (const TrackId lane : site_->links[road].lanes) actions.emplace_back(CloseLane{lane, closure.closed});
    return actions;
  }

 private:
  [[nodiscard]] Refused lacks_phase(SignalId signal, int phase, bool walkers) const {
    std::string known;
    for (const int each : nema::phases_in(site_->signals[signal], directory_->wiring(signal), walkers)) {
      known += std::format("{}{}", known.empty() ? "" : ", ", each);
    }
    return Refused(std::format(R"(signal "{}" has no {}phase {}; it has {})", directory_->name_of(signal),
                               walkers ? "pedestrian " : "", phase, known.empty() ? "none" : known));
  }

  [[nodiscard]] std::vector<int> groups_in(SignalId signal, int phase, bool walkers) const {
    std::vector<int> groups = nema::groups_of(site_->signals[signal], directory_->wiring(signal), phase, walkers);
    if (groups.empty()) throw lacks_phase(signal, phase, walkers);
    return groups;
  }

  [[nodiscard]] std::vector<Aspect> aspects_of(SignalId signal, const SignalState& state) const {
    const SignalPlan& plan = site_->signals[signal];
    const nema::Wiring& wiring = directory_->wiring(signal);
    const nema::Phases phases{.vehicles = state.phases.value_or(std::map<int, Aspect>()),
                              .walks = state.walks.value_or(std::map<int, Aspect>()),
                              .walks_follow_vehicles = !state.walks};
    std::vector<Aspect> aspects = nema::aspects_for(plan, wiring, phases);
    if (!state.groups.empty()) show_groups(signal, state.groups, aspects);
    return aspects;
  }

  void show_groups(SignalId signal, const std::map<std::string, Aspect>& named, std::vector<Aspect>& aspects) const {
    const SignalPlan& plan = site_->signals[signal];
    struct Claim {
      bool is_exact = false;  ///< It names more than an approach.
      Aspect aspect = Aspect::Red;
    };
    std::map<int, Claim> claims;
    for (const auto& [name, aspect] : named) {
      const Claim claim{.is_exact = !name.ends_with('B') && !name.ends_with('b'), .aspect = aspect};
      for (const int group : directory_->groups(signal, *junction_, name)) {
        Claim& best = claims.try_emplace(group, claim).first->second;
        if (claim.is_exact && !best.is_exact) best = claim;
        if (claim.is_exact == best.is_exact) best.aspect = shared_aspect(best.aspect, claim.aspect);
      }
    }
    for (const auto& [group, claim] : claims) {
      aspects[group] = plan.groups[group].walkers && claim.aspect == Aspect::Flashing ? Aspect::Yellow : claim.aspect;
    }
    // A green ball is a permitted green to a turn that must give way.
    const std::vector<Aspect> given = aspects;
    for (int group = 0; std::cmp_less(group, given.size()); ++group) {
      if (given[group] == Aspect::Green && turn_gives_way(signal, group, given)) aspects[group] = Aspect::Permitted;
    }
  }

  [[nodiscard]] bool turn_gives_way(SignalId signal, int group, const std::vector<Aspect>& aspects) const {
    const SignalPlan& plan = site_->signals[signal];
    const SignalGroup& own = plan.groups[group];
    const bool only_turns = std::ranges::none_of(world_->state().signals.movements(signal), [&](TrackId id) {
      return site_->tracks[id].signal_group == group && site_->tracks[id].turn == Turn::Straight;
    });
    return !own.walkers && std::ranges::any_of(own.conflicts, [&](const SignalGroup::Conflict& other) {
      const bool is_turn =
          only_turns || plan.groups[other.group].walkers || std::ranges::contains(own.oncoming, other.group);
      return is_turn && other.gives_way && is_go(aspects[other.group]);
    });
  }

  [[nodiscard]] RequestVehicles request_for(JunctionId junction, const std::string& name) const {
    const std::vector<const Movement*> movements = directory_->movements(junction, name);
    if (movements.empty()) throw directory_->lacks(junction, name);
    return {.from = movements.front()->from, .to = movements.size() == 1 ? movements.front()->to : LinkId()};
  }

  /// The vehicle goes straight on if the phase and its lane let it.
  [[nodiscard]] RequestVehicles request_for(SignalId signal, const std::vector<int>& groups,
                                            std::optional<int> lane) const {
    const Track* best = nullptr;
    for (const TrackId id : world_->state().signals.movements(signal)) {
      const Track& track = site_->tracks[id];
      if (!track.from || !std::ranges::contains(groups, track.signal_group)) continue;
      if (lane && site_->tracks[track.from].index != *lane) continue;
      if (best != nullptr && site_->tracks[best->from].link != site_->tracks[track.from].link) {
        throw Refused(R"(the phase serves several roads; give the vehicle's "movement")");
      }
      if (best == nullptr || track.turn < best->turn) best = &track;
    }
    if (best == nullptr) throw Refused("the phase serves no vehicles in that lane");
    return {.from = site_->tracks[best->from].link, .to = site_->tracks[best->to].link};
  }

  [[nodiscard]] RequestVehicles placed(RequestVehicles request, const DetectorHit& hit) const {
    if (hit.lane) request.lane = directory_->lane(request.from, *hit.lane);
    request.type = directory_->type(hit.vehicle_class);
    return request;
  }

  const Directory* directory_;
  const Site* site_;
  const World* world_;
  const std::string* junction_;
};

}  // namespace

std::vector<Action> actions_for(const Message& message, const Directory& directory, const World& world) {
  std::vector<Action> actions = std::visit(Translator(directory, world, message.junction), message.body);
  for (const Action& action : actions) {
    const std::string fault = world.fault_in({.tick = world.tick(), .action = action});
    if (!fault.empty()) throw Refused(fault);
  }
  return actions;
}

std::string remark_on(const Message& message, const Directory& directory) {
  const auto* state = std::get_if<SignalState>(&message.body);
  if (state == nullptr || !state->phases) return {};
  const SignalId signal = directory.signal(message.junction);
  const auto serves = [&](int phase) {
    return std::ranges::any_of(directory.wiring(signal), [&](const std::vector<nema::Wire>& wires) {
      return std::ranges::contains(wires, phase, &nema::Wire::phase);
    });
  };
  for (const auto& [phase, aspect] : *state->phases) {
    if (aspect == Aspect::Red || serves(phase)) continue;
    return std::format(R"(signal "{}" has no phase {}, so that shows nowhere)", directory.name_of(signal), phase);
  }
  return {};
}

}  // namespace crossway::live
