// Which ways people walk on, and how wide each is.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>

#include "import/osm/street_values.hpp"
#include "import/osm/walks/footways.hpp"

namespace crossway::osm::walks {
namespace {

/// Two streams of walkers jam on less.
constexpr double kNarrowest = 1.8;
constexpr double kWidest = 10;
constexpr double kRimWidth = 3;
constexpr double kMostLayers = 5;

struct Kind {
  std::string_view highway;
  double width = 0;
};
constexpr std::array<Kind, 7> kKinds{{{"footway", 2.2},
                                      {"path", 2},
                                      {"pedestrian", 5},
                                      {"steps", 2.2},
                                      {"cycleway", 2.5},
                                      {"track", 3},
                                      {"bridleway", 2.5}}};

bool is_closed(std::string_view access) { return is_among(access, {"no", "private", "use_sidepath"}); }

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const bool is_read = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
  return is_read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Empty if people walk there. The paths of a private site are kept, as its roads are.
std::string_view reason_to_drop(const Way& way) {
  const Tags& tags = way.tags;
  if (is_set(tags["indoor"])) return "a footway indoors";
  if (tags["public_transport"] == "platform" || tags["railway"] == "platform") return "a platform";
  if (tags.has("foot") ? is_closed(tags["foot"]) : tags["access"] == "no") return "closed to people on foot";
  if (way.runs.empty()) return "a footway outside the map's bounds";
  return {};
}

Footway footway_of(const Way& way, const Tags& tags, double usual_width, bool is_area) {
  Footway footway{
      .way = &way,
      .width = is_area ? kRimWidth : std::clamp(read_width(tags["width"]).value_or(usual_width), kNarrowest, kWidest),
      .is_bridge = is_set(tags["bridge"]),
      .is_tunnel = is_set(tags["tunnel"]) && tags["tunnel"] != "building_passage",
      .is_steps = tags["highway"] == "steps",
      .is_sidewalk = tags["footway"] == "sidewalk",
      .is_area = is_area};
  footway.layer = static_cast<int>(std::clamp(number_in(tags["layer"]).value_or(0), -kMostLayers, kMostLayers));
  if (footway.layer == 0) footway.layer = static_cast<int>(footway.is_bridge) - static_cast<int>(footway.is_tunnel);
  return footway;
}

/// The outer ways of squares that are mapped as multipolygons.
void add_rims(const Map& map, std::vector<Footway>& footways) {
  std::set<Id> taken;
  for (const Relation& relation : map.relations) {
    const std::string_view highway = relation.tags["highway"];
    if ((highway != "pedestrian" && highway != "footway") || is_set(relation.tags["indoor"])) continue;
    for (const Member& member : relation.members) {
      const Way* way = member.type == Member::Type::Way && member.role == "outer" ? map.way(member.id) : nullptr;
      if (way == nullptr || way->tags.has("highway") || !taken.insert(way->id).second) continue;
      footways.push_back(footway_of(*way, relation.tags, kRimWidth, true));
    }
  }
}

}  // namespace

std::vector<Footway> read_footways(Import& import) {
  std::set<std::pair<NodeIndex, NodeIndex>> driven;
  for (const RoadOrigin& road : import.roads) {
    for (std::size_t i = 1; i < road.nodes.size(); ++i) driven.insert(std::minmax(road.nodes[i - 1], road.nodes[i]));
  }
  const auto is_driven = [&](const std::vector<NodeIndex>& run) {
    return std::ranges::adjacent_find(
               run, [&](NodeIndex a, NodeIndex b) { return !driven.contains(std::minmax(a, b)); }) == run.end();
  };
  std::vector<Footway> footways;
  for (const Way& way : import.map->ways) {
    const auto* const kind = std::ranges::find(kKinds, way.tags["highway"], &Kind::highway);
    if (kind == kKinds.end() || (!way.runs.empty() && std::ranges::all_of(way.runs, is_driven))) continue;
    if (const std::string_view reason = reason_to_drop(way); !reason.empty()) {
      import.note(ImportNote::Kind::Dropped, way, reason);
    } else {
      footways.push_back(footway_of(way, way.tags, kind->width, way.tags["area"] == "yes"));
    }
  }
  add_rims(*import.map, footways);
  std::ranges::stable_sort(footways, {}, [](const Footway& footway) { return footway.way->id; });
  return footways;
}

}  // namespace crossway::osm::walks
