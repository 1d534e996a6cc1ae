#include "import/sumo/signals.hpp"

#include <format>
#include <set>
#include <utility>

namespace crossway::sumo {
namespace {

/// The number of groups of a signal, which is added when it is first met. Zero if it is switched off.
std::size_t groups_of(const std::string& id, const Programs& programs, ByName<std::size_t>& known, Scenario& scenario) {
  if (const auto found = known.find(id); found != known.end()) return found->second;
  scenario::Signal signal = programs.signal(id);
  const std::size_t groups = signal.stages.empty() ? 0 : signal.stages.front().aspects.size();
  if (groups > 0) scenario.signals.push_back(std::move(signal));
  return known[id] = groups;
}

std::size_t groups_of(const scenario::Movement& movement, const Programs& programs, ByName<std::size_t>& known,
                      Scenario& scenario) {
  if (!programs.defines(movement.signal)) {
    throw InputError(movement.source, std::format("the signal '{}' has no program", movement.signal),
                     "add its <tlLogic> to the network or to an additional file");
  }
  return groups_of(movement.signal, programs, known, scenario);
}

void check_group(const scenario::Movement& movement, std::size_t groups, const Programs& programs) {
  if (std::cmp_less(movement.signal_group, groups)) return;
  throw InputError(programs.signal(movement.signal).source,
                   std::format("tlLogic '{}' has states for {} links, but the connection from '{}' to '{}' is link {}",
                               movement.signal, groups, movement.from_road, movement.to_road, movement.signal_group),
                   "give every state a letter for each link, counting from 0");
}

void add_crosswalk_signal(scenario::Crosswalk& crosswalk, bool is_off, const Programs& programs,
                          ByName<std::size_t>& known, Scenario& scenario, Skipped& skipped) {
  if (crosswalk.signal.empty()) return;
  const bool has_program = !is_off && programs.defines(crosswalk.signal);
  const std::size_t groups = has_program ? groups_of(crosswalk.signal, programs, known, scenario) : 0;
  if (std::cmp_less(crosswalk.signal_group, groups)) return;
  if (groups > 0 && scenario.has_walkers()) skipped.add("signals of crossings that their program has no state for");
  crosswalk.signal.clear();
}

void count_two_way_signals(const Network& network, Skipped& skipped) {
  for (const Edge& edge : network.edges) {
    const bool is_crossing = edge.function == Edge::Function::Crossing;
    for (const Connection& connection : edge.lanes.front().connections) {
      if ((is_crossing ? connection.signal_group : connection.return_group) < 0) continue;
      skipped.add_simplified("crossings with a linkIndex2 on their first signal both ways");
    }
  }
}

}  // namespace

void add_signals(const Network& network, const Programs& programs, bool all_off, Scenario& scenario, Skipped& skipped) {
  std::set<std::string_view> for_trains;
  for (const Node& node : network.nodes) {
    if (!node.type.starts_with("rail_")) continue;
    for_trains.insert(node.id);
    skipped.add("rail signals and level crossings");
  }
  ByName<std::size_t> known;
  for (scenario::Junction& junction : scenario.junctions) {
    if (!junction.movements) continue;
    const bool is_off = all_off || for_trains.contains(junction.id);
    for (scenario::Movement& movement : *junction.movements) {
      if (movement.signal.empty()) continue;
      if (const std::size_t groups = is_off ? 0 : groups_of(movement, programs, known, scenario); groups > 0) {
        check_group(movement, groups, programs);
        junction.control = scenario::Control::Signal;
      } else {
        movement.signal.clear();
      }
    }
  }
  for (scenario::Junction& junction : scenario.junctions) {
    const bool is_off = all_off || for_trains.contains(junction.id);
    for (auto& each : junction.crosswalks) add_crosswalk_signal(each, is_off, programs, known, scenario, skipped);
  }
  if (scenario.has_walkers()) count_two_way_signals(network, skipped);
}

}  // namespace crossway::sumo
