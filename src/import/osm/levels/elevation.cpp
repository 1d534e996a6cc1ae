#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "import/ground/site_heights.hpp"
#include "import/osm/import.hpp"
#include "import/osm/levels/sea.hpp"
#include "scenario/physical.hpp"

namespace crossway::osm {
namespace {

constexpr double kMargin = 100;
constexpr double kFinestSpacing = 2;
/// All of this many are drawn. Of more, some would be left out, and the drawn land could cover a road.
constexpr double kMostSamples = 1e6;
constexpr double kSteepestStreet = 0.15;

/// A terrain is centred on the origin. Buildings may reach beyond the map's bounds.
Vec2 size_for(const Import& import) {
  Vec2 reach;
  const auto hold = [&](Vec2 point) {
    reach = {std::max(reach.x, std::abs(point.x)), std::max(reach.y, std::abs(point.y))};
  };
  hold(import.map->low);
  hold(import.map->high);
  for (const scenario::Building& building : import.scenario.buildings) {
    for (const Vec3 corner : building.outline) hold(corner.xy());
  }
  return Vec2{std::ceil(reach.x + kMargin), std::ceil(reach.y + kMargin)} * 2;
}

}  // namespace

void add_elevation(Import& import) {
  const Options& options = import.options;
  if (options.elevation.empty()) return;
  const Vec2 size = size_for(import);
  const Source source = options.source.file.empty() ? Source{.file = import.map->file} : options.source;
  ground::SiteHeights heights =
      ground::read_site_heights({.file = options.elevation,
                                 .source = source,
                                 .origin = import.map->origin,
                                 .size = size,
                                 .spacing = std::max(kFinestSpacing, std::sqrt(size.x * size.y / kMostSamples)),
                                 .low = import.map->low,
                                 .high = import.map->high},
                                import.scenario.warnings);

  scenario::Terrain terrain{.source = source, .size = size, .drape = true, .max_grade = kSteepestStreet};
  if (carve_sea(import.sheet, size, heights.file_spacing, heights.grid)) {
    terrain.water_level = 0;
    import.note(ImportNote::Kind::Guessed, "", "the shore follows the map's coastline, with quays 2 m above the sea");
  }
  terrain.heightmap = {.file = options.elevation, .source = source, .grid = std::move(heights.grid)};
  import.scenario.physical =
      std::make_shared<const scenario::Physical>(scenario::Physical{.terrain = std::move(terrain)});
}

}  // namespace crossway::osm
