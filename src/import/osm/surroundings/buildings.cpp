#include <algorithm>
#include <format>

#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {
namespace {

using Kind = ImportNote::Kind;

constexpr double kStorey = 3.2;
constexpr double kRoofStorey = 2;
/// A plinth, and a parapet or the eaves.
constexpr double kBeyondStoreys = 0.8;
constexpr double kLowest = 1;
constexpr double kTallest = 1000;
constexpr double kLeastFloor = 2;
constexpr double kWidest = 3000;
/// Corners that matter less than this are left out.
constexpr double kTolerance = 0.15;

bool says(const Tags& tags, std::string_view key) { return tags.has(key) && tags[key] != "no"; }
std::string_view type_of(const Tags& tags) { return tags[says(tags, "building") ? "building" : "building:part"]; }

/// A count reads as a length without a unit does.
std::optional<double> mapped_height(const Tags& tags) {
  if (const auto height = read_width(tags["height"]); height && *height <= kTallest) return std::max(kLowest, *height);
  const std::optional<double> storeys = read_width(tags["building:levels"]);
  if (!storeys) return std::nullopt;
  const double height =
      (*storeys * kStorey) + (read_width(tags["roof:levels"]).value_or(0) * kRoofStorey) + kBeyondStoreys;
  return height <= kTallest ? std::optional(height) : std::nullopt;
}

double guessed_storeys(std::string_view type, double floor) {
  if (is_among(type, {"garage", "garages", "shed", "hut", "kiosk", "cabin", "bungalow", "greenhouse", "service",
                      "toilets", "static_caravan", "container", "ruins"}))
    return 1;
  if (is_among(type, {"retail", "supermarket", "industrial", "warehouse", "barn", "farm_auxiliary"})) return 1.4;
  if (is_among(type, {"house", "detached", "semidetached_house", "terrace", "farm", "school"})) return 2;
  if (is_among(type, {"church", "cathedral", "mosque", "temple", "stadium", "parking"})) return 4;
  if (floor < 40) return 1;
  if (is_among(type, {"apartments", "dormitory", "hotel", "office", "hospital"})) return floor < 250 ? 4 : 5;
  if (floor < 200) return 2;
  return floor < 700 ? 3 : 4;
}

/// Empty for one that stands on the ground.
std::string_view why_left_out(const Tags& tags) {
  const bool is_sunk = tags["layer"].starts_with('-') && !mapped_height(tags);
  if (is_underground(tags) || is_sunk || tags["building:levels"] == "0") return "the building is underground";
  const double above =
      read_width(tags["min_height"]).value_or(read_width(tags["building:min_level"]).value_or(0) * kStorey);
  if (is_among(type_of(tags), {"roof", "canopy", "carport", "bridge"}) || above > mapped_height(tags).value_or(0) / 3)
    return "a roof or a raised building, which is open below";
  return {};
}

/// Parts that lie mostly within a building's outline are drawn by that.
void drop_parts_within_outlines(std::vector<Area>& areas) {
  std::vector<shapes::Region> outlines;
  std::vector<shapes::Extent> extents;
  for (const Area& area : areas) {
    if (!says(*area.tags, "building")) continue;
    outlines.push_back(area.region);
    extents.push_back(area.region.extent());
  }
  const shapes::Finder finder(extents);
  std::erase_if(areas, [&](const Area& part) {
    return !says(*part.tags, "building") && std::ranges::any_of(finder.near(part.region.extent()), [&](std::size_t i) {
      return (outlines[i] & part.region).area() > part.region.area() / 2;
    });
  });
}

void add_building(const Area& area, Import& import) {
  std::vector<shapes::Ring> outlines = area.region.simplified(kTolerance).outlines();
  std::erase_if(outlines, [](const shapes::Ring& ring) {
    const auto [low, high] = shapes::extent_of(ring);
    return shapes::signed_area(ring) < kLeastFloor || distance(low, high) > kWidest;
  });
  if (outlines.empty()) {
    import.note(Kind::Dropped, area.subject, "too small or too large for a building");
    return;
  }
  const std::optional<double> height = mapped_height(*area.tags);
  if (!height) import.note(Kind::Guessed, area.subject, "a building's height, from its type and size");
  for (int number = 0; const shapes::Ring& ring : outlines) {
    scenario::Building& building = import.scenario.buildings.emplace_back();
    // Layout numbers the pieces that it cuts with a dot.
    building.id = ++number == 1 ? area.id : std::format("{}_{}", area.id, number);
    building.source = {.file = import.map->file};
    building.height =
        height.value_or((guessed_storeys(type_of(*area.tags), shapes::signed_area(ring)) * kStorey) + kBeyondStoreys);
    building.outline.reserve(ring.size());
    for (const Vec2 corner : ring) building.outline.push_back(at_height(corner, 0));
  }
}

}  // namespace

void add_buildings(Import& import) {
  std::vector<Area> areas =
      areas_of(import, [](const Tags& tags) { return says(tags, "building") || says(tags, "building:part"); });
  drop_parts_within_outlines(areas);
  for (const Area& area : areas) {
    if (const std::string_view reason = why_left_out(*area.tags); reason.empty()) {
      add_building(area, import);
    } else {
      import.note(Kind::Dropped, area.subject, reason);
    }
  }
}

}  // namespace crossway::osm
