#include <algorithm>
#include <format>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm {
namespace roads {
namespace {

/// Each merge changes what there is room for, so the small repairs come round again.
void form_junctions(Network& network) {
  collapse_tiny_roundabouts(network);
  claim_signals(network);
  merge_across_medians(network);
  for (int round = 0; round < 3; ++round) {
    zip_sausages(network);
    drop_stubs(network);
    join_pieces(network);
    claim_signals(network);
    merge_short_links(network);
  }
  drop_stubs(network);
  claim_signals(network);
  add_crossing_signals(network);
  pair_signals(network);
  join_pieces(network);
}

/// A user names a merged junction, so only a trial shows which knots that means.
void keep_apart(Network& network) {
  if (network.import->options.keep_apart.empty()) return;
  Import unheard{.map = network.import->map};
  unheard.scenario.driving_side = network.import->scenario.driving_side;
  Network trial = network;
  trial.import = &unheard;
  form_junctions(trial);

  std::unordered_set<NodeIndex> apart;
  for (const std::string& id : network.import->options.keep_apart) {
    const auto is_named = [&](NodeIndex index) { return std::format("n{}", network.node(index).id) == id; };
    const auto found = std::ranges::find_if(trial.knots, [&](const Knot& knot) {
      return !knot.arms.empty() && knot.is_merged() && std::ranges::any_of(knot.nodes, is_named);
    });
    if (found != trial.knots.end()) {
      apart.insert(found->nodes.begin(), found->nodes.end());
    } else {
      network.import->scenario.warnings.push_back(
          std::format(R"("keep_apart" names "{}", which is no merged junction of this map)", id));
    }
  }
  for (Knot& knot : network.knots) knot.is_apart = apart.contains(knot.nodes.front());
}

}  // namespace
}  // namespace roads

void add_roads(Import& import) {
  roads::Network network{.import = &import};
  split_ways(network);
  drop_fragments(network);
  join_pieces(network);
  drop_stubs(network);
  join_pieces(network);
  roads::keep_apart(network);
  roads::form_junctions(network);
  split_loops(network);
  if (network.roads().empty()) {
    throw InputError({.file = import.map->file}, "the map has no roads that a vehicle could drive on",
                     "export an area with a street in it");
  }
  claim_signs(network);
  ban_turns(network);
  publish(network);
}

}  // namespace crossway::osm
