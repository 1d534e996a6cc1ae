#include <algorithm>
#include <cmath>

#include "core/path.hpp"
#include "import/osm/import.hpp"
#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {
namespace {

constexpr double kRowSpacing = 8;
constexpr double kTallestTree = 60;

double tree_height(const Tags& tags) { return std::min(read_width(tags["height"]).value_or(0), kTallestTree); }

void add_row(const Way& way, const Chain& run, Import& import) {
  std::vector<Vec3> points;
  points.reserve(run.size());
  for (const NodeIndex node : run) points.push_back(at_height(import.map->nodes[node].at, 0));
  const Path row(points);
  const int gaps = std::max(1, static_cast<int>(std::round(row.length() / kRowSpacing)));
  for (int i = 0; i <= gaps; ++i)
    import.sheet.trees.push_back({.position = row.at(row.length() * i / gaps).xy(), .height = tree_height(way.tags)});
}

void add_trees(Import& import) {
  const Map& map = *import.map;
  for (const Node& node : map.nodes) {
    const auto [x, y] = node.at;
    if (node.tags["natural"] != "tree" || x < map.low.x || y < map.low.y || x > map.high.x || y > map.high.y) continue;
    import.sheet.trees.push_back({.position = node.at, .height = tree_height(node.tags)});
  }
  for (const Way& way : map.ways) {
    if (way.tags["natural"] != "tree_row") continue;
    for (const Chain& run : way.runs) add_row(way, run, import);
  }
}

}  // namespace

void add_surroundings(Import& import) {
  add_buildings(import);
  add_cover(import);
  add_trees(import);
}

}  // namespace crossway::osm
