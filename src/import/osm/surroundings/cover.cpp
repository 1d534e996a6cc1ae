#include <algorithm>

#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {
namespace {

using Kind = LandCover::Kind;
using shapes::Region;

constexpr double kTolerance = 0.15;
constexpr double kLeastArea = 1;
constexpr double kWidestStrip = 500;

struct Patch {
  Kind kind = Kind::Grass;
  Region region;
};

bool is_water(const Tags& tags) {
  return tags["natural"] == "water" || is_among(tags["waterway"], {"riverbank", "dock"}) ||
         tags["landuse"] == "reservoir" || tags["leisure"] == "swimming_pool" || tags["amenity"] == "fountain";
}

bool is_paved(const Tags& tags) {
  const bool is_car_park = tags["amenity"] == "parking" && !is_among(tags["parking"], {"multi-storey", "rooftop"});
  const bool is_square = tags.has("highway") && (tags["area"] == "yes" || tags["type"] == "multipolygon");
  return is_car_park || is_square || tags["place"] == "square" || is_among(tags["man_made"], {"pier", "breakwater"});
}

bool is_green(const Tags& tags) {
  return is_among(tags["leisure"], {"park", "garden", "pitch", "common", "golf_course", "dog_park"}) ||
         is_among(tags["natural"], {"grassland", "scrub", "heath", "wetland"}) ||
         is_among(tags["landuse"], {"grass", "meadow", "village_green", "recreation_ground", "cemetery", "allotments",
                                    "flowerbed", "vineyard"});
}

std::optional<Kind> kind_of(const Tags& tags) {
  if (is_underground(tags) || (tags.has("building") && tags["building"] != "no")) return std::nullopt;
  if (is_among(tags["location"], {"indoor", "roof", "rooftop"})) return std::nullopt;
  if (is_water(tags)) return Kind::Water;
  if (tags["natural"] == "wood" || is_among(tags["landuse"], {"forest", "orchard"})) return Kind::Wood;
  if (is_among(tags["natural"], {"sand", "beach", "shingle"}) || tags["leisure"] == "playground" ||
      is_among(tags["landuse"], {"construction", "brownfield", "quarry"}))
    return Kind::Sand;
  if (is_paved(tags)) return Kind::Paving;
  if (!is_green(tags)) return std::nullopt;
  if (is_among(tags["surface"], {"sand", "clay", "dirt"})) return Kind::Sand;
  return is_among(tags["surface"], {"asphalt", "concrete", "paved", "acrylic"}) ? Kind::Paving : Kind::Grass;
}

/// Of a waterway or a pier that is mapped as a line. Zero for any other way.
double usual_width(const Tags& tags) {
  if (is_underground(tags) || tags["covered"] == "yes") return 0;
  const std::string_view waterway = tags["waterway"];
  if (waterway == "river") return 12;
  if (waterway == "canal") return 6;
  if (waterway == "stream") return 2.5;
  if (is_among(waterway, {"ditch", "drain"})) return 1.2;
  return is_among(tags["man_made"], {"pier", "breakwater"}) ? 3 : 0;
}

void add_strips(const Map& map, Kind kind, std::vector<Patch>& patches) {
  for (const Way& way : map.ways) {
    const double usual = usual_width(way.tags);
    if (usual == 0 || way.tags.has("waterway") != (kind == Kind::Water)) continue;
    if (kind == Kind::Paving && (way.nodes.empty() || way.nodes.front() == way.nodes.back())) continue;
    const double width = std::min(read_width(way.tags["width"]).value_or(usual), kWidestStrip);
    for (const Chain& run : way.runs) patches.push_back({kind, Region::along(points_of(map, run), width)});
  }
}

}  // namespace

void add_cover(Import& import) {
  const Map& map = *import.map;
  const Region bounds(shapes::Extent{.low = map.low, .high = map.high});
  std::vector<Patch> patches;
  for (const Area& area : areas_of(import, [](const Tags& tags) { return kind_of(tags).has_value(); }))
    patches.push_back({kind_of(*area.tags).value_or(Kind::Grass), area.region});
  // What lies within another is the smaller, so it comes later.
  std::ranges::stable_sort(patches, std::greater(), [](const Patch& patch) { return patch.region.area(); });
  add_strips(map, Kind::Water, patches);
  add_strips(map, Kind::Paving, patches);
  for (Patch& patch : patches) patch.region = patch.region.simplified(kTolerance) & bounds;
  patches.insert(patches.begin(), {Kind::Water, sea_of(import)});
  for (const auto& [kind, region] : patches) {
    for (auto& [outline, holes] : region.polygons()) {
      if (shapes::signed_area(outline) < kLeastArea) continue;
      import.sheet.cover.push_back({.kind = kind, .outline = std::move(outline), .holes = std::move(holes)});
    }
  }
}

}  // namespace crossway::osm
