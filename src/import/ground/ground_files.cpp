#include "import/ground/ground_files.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <utility>

#include "import/ground/gpx.hpp"
#include "import/ground/heightmap.hpp"
#include "scenario/names.hpp"

namespace crossway::ground {
namespace {

Place middle_of(const std::vector<Place>& places) {
  // Longitudes are taken from the first, as a track may cross the 180th meridian.
  const double first = places.front().longitude;
  const auto east_of_first = [&](Place place) { return std::remainder(place.longitude - first, 360); };
  const auto [west, east] = std::ranges::minmax(places | std::views::transform(east_of_first));
  const auto [south, north] = std::ranges::minmax(places, {}, &Place::latitude);
  return {.latitude = (south.latitude + north.latitude) / 2, .longitude = first + ((west + east) / 2)};
}

/// Nothing unless the map covers them all.
std::vector<Vec2> on_map(const std::vector<Place>& places, const Locator& locate) {
  std::vector<Vec2> points;
  for (const Place place : places) {
    const std::optional<Vec2> point = locate ? locate(place) : std::nullopt;
    if (!point) return {};
    points.push_back(*point);
  }
  return points;
}

}  // namespace

void read_ground_files(Scenario& scenario) {
  if (!scenario.physical) return;
  scenario::Physical physical = *scenario.physical;
  Locator locate;
  // A map's terrain has its heights already.
  if (physical.terrain && physical.terrain->heightmap && physical.terrain->heightmap->grid.heights.empty()) {
    locate = read_heightmap(*physical.terrain, scenario.warnings);
  }
  // Tracks that are on no map share the middle of the first, and so keep their places beside one another.
  std::optional<Place> origin;
  for (scenario::Course& course : physical.courses) {
    if (course.gpx.empty()) continue;
    const std::vector<Place> places = read_gpx(course, scenario.warnings);
    std::vector<Vec2> fixes = on_map(places, locate);
    if (fixes.empty()) {
      if (!origin) origin = middle_of(places);
      for (const Place place : places) fixes.push_back(offset_from(*origin, place));
      if (locate) {
        scenario.warnings.push_back(scenario::describe_source(course.source) +
                                    ": the heightmap does not cover all of course " + in_quotes(course.id) +
                                    ", which is moved to the middle of the terrain");
      }
    }
    course.points = tidy_track(fixes);
  }
  scenario.physical = std::make_shared<const scenario::Physical>(std::move(physical));
}

}  // namespace crossway::ground
