#include "import/sumo/signals.hpp"

#include <format>
#include <set>
#include <utility>

namespace crossway::sumo {
namespace {

/// The number of groups of the movement's signal, which is added when it is first met. Zero if it is switched off.
std::size_t groups_of(const scenario::Movement& movement, const Programs& programs, ByName<std::size_t>& known,
                      Scenario& scenario) {
  if (const auto found = known.find(movement.signal); found != known.end()) return found->second;
  if (!programs.defines(movement.signal)) {
    throw InputError(movement.source, std::format("the signal '{}' has no program", movement.signal),
                     "add its <tlLogic> to the network or to an additional file");
  }
  scenario::Signal signal = programs.signal(movement.signal);
  const std::size_t groups = signal.stages.empty() ? 0 : signal.stages.front().aspects.size();
  if (groups > 0) scenario.signals.push_back(std::move(signal));
  return known[movement.signal] = groups;
}

void check_group(const scenario::Movement& movement, std::size_t groups, const Programs& programs) {
  if (std::cmp_less(movement.signal_group, groups)) return;
  throw InputError(programs.signal(movement.signal).source,
                   std::format("tlLogic '{}' has states for {} links, but the connection from '{}' to '{}' is link {}",
                               movement.signal, groups, movement.from_road, movement.to_road, movement.signal_group),
                   "give every state a letter for each link, counting from 0");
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
}

}  // namespace crossway::sumo
