// Paths and railways keep their own level, and the road that crosses one gives it room.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

#include "import/osm/levels/passes.hpp"

namespace crossway::osm {
namespace {

using Names = std::array<std::string_view, 7>;
constexpr Names kPaths{"footway", "path", "cycleway", "pedestrian", "steps", "bridleway", "track"};
constexpr Names kRailways{"rail", "light_rail", "tram", "subway", "narrow_gauge", "funicular", "preserved"};
constexpr int kMostStoreys = 3;

bool is_path_or_railway(const Way& way) {
  return way.tags["area"] != "yes" &&
         (std::ranges::contains(kPaths, way.tags["highway"]) || std::ranges::contains(kRailways, way.tags["railway"]));
}

Layer layer_of(const Way& way) {
  const auto is = [&](std::string_view key) {
    return way.tags.has(key) && way.tags[key] != "no" && way.tags[key] != "building_passage";
  };
  Layer layer{.is_bridge = is("bridge"), .is_tunnel = is("tunnel")};
  const std::string_view number = way.tags["layer"];
  std::from_chars(number.data(), number.data() + number.size(), layer.number);
  layer.number = std::clamp(layer.number, -kMostStoreys, kMostStoreys);
  return layer;
}

/// Zero where the path is the one to give way, by a footbridge or a subway.
double clearance_between(const Layer& road, const Layer& path) {
  if (path.is_sunk()) return 0;
  if (road.is_sunk()) return path.storey() == 0 ? -kHeadroom : 0;
  return road.storey() > path.storey() ? kHeadroom * (path.storey() + 1) : 0;
}

struct Leg {
  NodeIndex from = 0;
  NodeIndex to = 0;
  Layer layer;
};

void clear_leg(const Stations& stations, const Import& import, const Leg& leg, std::vector<double>& clearances) {
  const Vec2 from = import.map->nodes[leg.from].at;
  const Vec2 to = import.map->nodes[leg.to].at;
  const int pieces = 1 + static_cast<int>(distance(from, to) / (2 * Stations::kSpacing));
  for (int piece = 0; piece < pieces; ++piece) {
    const Vec2 middle = from + ((to - from) * ((piece + 0.5) / pieces));
    for (const std::size_t i : stations.near(middle, 2 * Stations::kSpacing)) {
      const Line& line = stations.line_of(i);
      const double clearance = clearance_between(line.layer, leg.layer);
      const std::optional<Vec2> point = clearance != 0 ? stations.crossing(i, from, to) : std::nullopt;
      const std::vector<NodeIndex>& own = import.roads[stations[i].line].nodes;
      if (!point || std::ranges::contains(own, leg.from) || std::ranges::contains(own, leg.to)) continue;
      for (const std::size_t k : stations.near(*point, Stations::kSpacing)) {
        double& held = clearances[stations[k].place];
        if (stations[k].line == stations[i].line && std::abs(clearance) > std::abs(held)) held = clearance;
      }
    }
  }
}

}  // namespace

std::vector<double> clearances_of_paths(const Stations& stations, const Import& import) {
  std::vector<double> clearances(stations.places());
  if (std::ranges::all_of(stations.lines(), [](const Line& line) { return line.layer.order() == 0; }))
    return clearances;
  for (const Way& way : import.map->ways) {
    if (!is_path_or_railway(way)) continue;
    const Layer layer = layer_of(way);
    for (const std::vector<NodeIndex>& run : way.runs) {
      for (std::size_t i = 1; i < run.size(); ++i) {
        clear_leg(stations, import, {.from = run[i - 1], .to = run[i], .layer = layer}, clearances);
      }
    }
  }
  return clearances;
}

}  // namespace crossway::osm
