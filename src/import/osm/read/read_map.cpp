#include <array>
#include <cmath>
#include <format>
#include <ranges>
#include <string>
#include <unordered_set>
#include <utility>

#include "import/osm/osm.hpp"
#include "import/osm/read/extract.hpp"
#include "import/osm/read/runs.hpp"

namespace crossway::osm {
namespace {

/// Metres from the origin. A plane shortens distances there by a part in two thousand.
constexpr double kFurthest = 200'000;

std::string in_words(const Extent& extent) {
  const ground::Place low = extent.low.place();
  const ground::Place high = extent.high.place();
  return std::format("{},{},{},{}", low.longitude, low.latitude, high.longitude, high.latitude);
}

Extent extent_of(const std::vector<Id>& nodes, const Extract& extract, Extent extent = {}) {
  for (const Id node : nodes) {
    if (const auto spot = extract.spot(node)) extent.add(*spot);
  }
  return extent;
}

[[noreturn]] void refuse_without_roads(const Extract& extract, const Options& options, bool has_highways) {
  const Source source{.file = options.file};
  if (options.bbox && !extract.all_nodes.is_empty()) {
    throw InputError(source, "the map has no roads within the bbox",
                     "give west,south,east,north in degrees, within " + in_words(extract.all_nodes));
  }
  if (has_highways) throw InputError(source, "the map has no roads within its bounds", "give others with --bbox");
  if (std::ranges::any_of(extract.ways, [](const auto& way) { return way.second.tags.has("highway"); })) {
    throw InputError(source, "the map has no roads: its ways come without their nodes",
                     "end an Overpass query with `out geom;` or `(._;>;); out body;`");
  }
  throw InputError(source, "the map has no roads: no way in it has a `highway` tag",
                   "export an area with a street in it");
}

Extent stated_extent(const Extract& extract, const Options& options) {
  if (!options.bbox) return extract.stated_bounds;
  return {Spot::of(options.bbox->south_west), Spot::of(options.bbox->north_east)};
}

void set_origin(const Extent& bounds, const Options& options, Map& map) {
  const Spot middle{(bounds.low.latitude + bounds.high.latitude) / 2,
                    (bounds.low.longitude + bounds.high.longitude) / 2};
  const auto is_near = [&](ground::Place origin) {
    // A plane also has the far side of the globe near its middle.
    return std::ranges::all_of(std::array{bounds.low.place(), bounds.high.place()}, [&](ground::Place corner) {
      return std::abs(corner.latitude - origin.latitude) < 5 && std::abs(corner.longitude - origin.longitude) < 45 &&
             norm(ground::offset_from(origin, corner)) < kFurthest;
    });
  };
  if (!is_near(middle.place())) {
    throw InputError({.file = options.file}, "the map is more than 400 km across",
                     "cut a part out with --bbox west,south,east,north, within " + in_words(bounds));
  }
  map.origin = options.origin.value_or(middle.place());
  if (!is_near(map.origin)) {
    throw InputError(options.source, "the origin is more than 200 km from the map",
                     std::format("write origin = [{}, {}], latitude first, or leave it out", middle.place().latitude,
                                 middle.place().longitude));
  }
}

/// Returns the bounds in degrees.
Extent set_bounds(const Extract& extract, const Options& options, Map& map) {
  const auto is_highway = [](const auto& way) { return way.tags.has("highway"); };
  auto highways = extract.ways | std::views::values | std::views::filter(is_highway);
  Extent of_highways;
  for (const auto& way : highways) of_highways = extent_of(way.shape, extract, of_highways);
  if (of_highways.is_empty()) refuse_without_roads(extract, options, false);

  const Extent stated = stated_extent(extract, options);
  // Some tools state the whole world.
  const Extent bounds = stated.is_empty() ? of_highways : stated.within(of_highways.grown(kMargin));
  if (bounds.is_empty()) refuse_without_roads(extract, options, true);
  set_origin(bounds, options, map);
  map.low = ground::offset_from(map.origin, bounds.low.place());
  map.high = ground::offset_from(map.origin, bounds.high.place());
  if (!stated.is_empty()) return bounds;
  // Meridians are not parallel, so the corners alone would cut the outermost roads.
  map.low = {kFurthest, kFurthest};
  map.high = -map.low;
  for (const auto& way : highways) {
    for (const Id node : way.shape) {
      const auto spot = extract.spot(node);
      if (!spot) continue;
      const Vec2 at = ground::offset_from(map.origin, spot->place());
      map.low = {std::min(map.low.x, at.x), std::min(map.low.y, at.y)};
      map.high = {std::max(map.high.x, at.x), std::max(map.high.y, at.y)};
    }
  }
  return bounds;
}

/// Returns the ways that the relations' outlines are made of.
std::unordered_set<Id> add_relations(Extract& extract, Map& map) {
  std::unordered_set<Id> outlines;
  for (auto& [id, relation] : extract.relations) {
    if (relation.shape.empty()) continue;
    for (const Member& member : relation.shape) {
      if (member.type == Member::Type::Way && relation.tags["type"] == "multipolygon") outlines.insert(member.id);
    }
    map.relations.push_back({id, std::move(relation.tags), std::move(relation.shape)});
  }
  std::ranges::sort(map.relations, {}, &Relation::id);
  return outlines;
}

void add_nodes(Extract& extract, const std::optional<Extent>& only_within, Map& map) {
  std::vector<Id> ids;
  for (const Way& way : map.ways) ids.append_range(extract.ways.at(way.id).shape);
  for (const auto& [id, node] : extract.nodes) {
    if (node.shape && matters(node.tags) && (!only_within || only_within->holds(*node.shape))) ids.push_back(id);
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  map.nodes.reserve(ids.size());
  for (const Id id : ids) {
    const auto spot = extract.spot(id);
    if (!spot) continue;
    map.nodes.push_back({id, ground::offset_from(map.origin, spot->place()), std::move(extract.nodes.at(id).tags)});
  }
}

void trace(const std::vector<Id>& nodes, Way& way, Map& map) {
  std::vector<std::optional<NodeIndex>> course;
  course.reserve(nodes.size());
  way.nodes.reserve(nodes.size());
  for (const Id id : nodes) {
    std::optional<NodeIndex>& index = course.emplace_back();
    const Node* node = map.node(id);
    way.is_whole = way.is_whole && node != nullptr;
    if (node == nullptr) continue;
    index = static_cast<NodeIndex>(node - map.nodes.data());
    if (way.nodes.empty() || way.nodes.back() != *index) way.nodes.push_back(*index);
  }
  cut_runs(course, way, map);
}

}  // namespace

Map read_map(const Options& options) {
  Extract extract = read_extract(options);
  Map map{.file = options.file};
  const Extent bounds = set_bounds(extract, options, map);
  const std::unordered_set<Id> outlines = add_relations(extract, map);
  for (auto& [id, way] : extract.ways) {
    const bool is_outside = options.bbox && extent_of(way.shape, extract).within(bounds).is_empty();
    if (outlines.contains(id) ? way.shape.empty() : (is_outside || !matters(way.tags))) continue;
    map.ways.push_back({.id = id, .tags = std::move(way.tags)});
  }
  std::ranges::sort(map.ways, {}, &Way::id);
  add_nodes(extract, options.bbox ? std::optional(bounds) : std::nullopt, map);
  for (Way& way : map.ways) trace(extract.ways.at(way.id).shape, way, map);
  if (std::ranges::none_of(map.ways, [](const Way& way) { return way.tags.has("highway") && !way.runs.empty(); })) {
    refuse_without_roads(extract, options, true);
  }
  return map;
}

}  // namespace crossway::osm
