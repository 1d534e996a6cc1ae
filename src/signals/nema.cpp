#include "signals/nema.hpp"

#include <algorithm>
#include <cstddef>

#include "signals/controller.hpp"

namespace crossway::nema {
namespace {

Aspect state_of(const std::map<int, Aspect>& states, int phase) {
  const auto found = states.find(phase);
  return found == states.end() ? Aspect::Red : found->second;
}

/// Of what a group's phases ask for, the strongest is shown. An arrow ends through yellow before the turn is permitted.
int strength(const Wire& wire, Aspect state) {
  const bool is_protected = wire.aspect == Aspect::Green;
  if (is_go(state)) return is_protected ? 4 : 2;
  if (state == Aspect::Yellow) return is_protected && wire.own ? 3 : 1;
  return 0;
}

Aspect aspect_of(const SignalGroup& group, const std::vector<Wire>& wires, const std::map<int, Aspect>& states) {
  Aspect shown = group.idle;
  int strongest = 0;
  for (const Wire& wire : wires) {
    const Aspect state = state_of(states, wire.phase);
    // A turn that may always go has no yellow.
    if (strength(wire, state) <= strongest || (!is_go(state) && is_go(group.idle))) continue;
    strongest = strength(wire, state);
    shown = is_go(state) ? wire.aspect : Aspect::Yellow;
  }
  return shown;
}

void give_way_to_walkers(const SignalPlan& plan, std::vector<Aspect>& aspects) {
  for (std::size_t group = 0; group < aspects.size(); ++group) {
    if (plan.groups[group].walkers || aspects[group] != Aspect::Green) continue;
    for (const SignalGroup::Conflict& conflict : plan.groups[group].conflicts) {
      if (conflict.gives_way && plan.groups[conflict.group].walkers && aspects[conflict.group] == Aspect::Green) {
        aspects[group] = Aspect::Permitted;
      }
    }
  }
}

}  // namespace

int main_phase(const std::vector<Wire>& wires) {
  if (wires.empty()) return 0;
  const auto own = std::ranges::find_if(wires, &Wire::own);
  return own == wires.end() ? wires.front().phase : own->phase;
}

std::vector<int> phases_in(const SignalPlan& plan, const Wiring& wiring, bool walkers) {
  std::set<int> numbers;
  for (std::size_t group = 0; group < wiring.size(); ++group) {
    if (plan.groups[group].walkers != walkers) continue;
    for (const Wire& wire : wiring[group]) numbers.insert(wire.phase);
  }
  return {numbers.begin(), numbers.end()};
}

std::vector<int> groups_of(const SignalPlan& plan, const Wiring& wiring, int phase, bool walkers) {
  std::vector<int> groups;
  const auto is_main = [&](const Wire& wire) { return wire.phase == phase && wire.own; };
  for (std::size_t group = 0; group < wiring.size(); ++group) {
    if (plan.groups[group].walkers == walkers && std::ranges::any_of(wiring[group], is_main)) {
      groups.push_back(static_cast<int>(group));
    }
  }
  return groups;
}

std::vector<Aspect> aspects_for(const SignalPlan& plan, const Wiring& wiring, const Phases& phases) {
  std::vector<Aspect> aspects;
  aspects.reserve(wiring.size());
  for (std::size_t index = 0; index < wiring.size(); ++index) {
    const SignalGroup& group = plan.groups[index];
    const bool has_own_states = group.walkers && !phases.walks_follow_vehicles;
    aspects.push_back(aspect_of(group, wiring[index], has_own_states ? phases.walks : phases.vehicles));
  }
  give_way_to_walkers(plan, aspects);
  return aspects;
}

}  // namespace crossway::nema
