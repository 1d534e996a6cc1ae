#pragma once

// The nodes that are imported, and the roads between them. A road runs through any bends that change nothing.

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "import/utdf/lanes.hpp"
#include "scenario/scenario.hpp"

namespace crossway::utdf {

/// One direction of a road, if it has lanes.
struct Way {
  std::string name;
  std::vector<const Node*> nodes;  ///< In the direction of travel.
  const Approach* approach = nullptr;
  std::vector<GroupedLane> lanes;
  bool ends_at_edge = false;

  [[nodiscard]] const Node& end() const { return *nodes.back(); }
};

struct Network {
  std::map<int, Node> nodes;       ///< All of the file's.
  std::vector<const Node*> inner;  ///< Those that become junctions with roads on: not the edges of the site.
  std::vector<Way> ways;
  std::map<std::pair<int, int>, std::size_t> ways_out;  ///< By its first two nodes.
  std::map<int, std::vector<std::size_t>> ways_in;      ///< To each inner node.

  [[nodiscard]] std::optional<std::size_t> way_out(int node, int towards) const {
    const auto found = ways_out.find({node, towards});
    return found == ways_out.end() ? std::nullopt : std::optional(found->second);
  }
};

inline std::string junction_id(const Node& node) { return "n" + std::to_string(node.id); }

/// Adds the roads round the `chosen` junctions to the scenario, with the edges of the site.
void trace_roads(Network& network, std::span<const int> chosen, Scenario& scenario, Notes& notes);
/// Adds flows whose routes give every movement its volume.
void route_volumes(const Network& network, Scenario& scenario, Notes& notes);

}  // namespace crossway::utdf
