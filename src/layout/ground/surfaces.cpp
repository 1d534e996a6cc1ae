#include <algorithm>
#include <cmath>
#include <format>

#include "layout/ground/region.hpp"
#include "layout/ground/samples.hpp"

namespace crossway::layout::ground {
namespace {

using scenario::Landform;

/// The rise in a metre from which ground is bare: about 27 degrees.
constexpr double kRockSlope = 0.5;
constexpr double kBeachHeight = 1;

Vec2 place_of(const Terrain& terrain, std::size_t column, std::size_t row) {
  return terrain.origin + Vec2{terrain.spacing.x * column, terrain.spacing.y * row};
}

Surface natural_surface(const Terrain& terrain, Vec2 point) {
  // Over a metre at least, so that small bumps do not count as cliffs.
  const Vec2 east{std::max(terrain.spacing.x, 0.5), 0};
  const Vec2 north{0, std::max(terrain.spacing.y, 0.5)};
  const auto slope = [&](Vec2 step) {
    return (terrain.height_at(point + step) - terrain.height_at(point - step)) / (2 * norm(step));
  };
  if (norm({slope(east), slope(north)}) > kRockSlope) return Surface::Rock;
  const bool is_low = terrain.water_level && terrain.height_at(point) < *terrain.water_level + kBeachHeight;
  return is_low ? Surface::Sand : Surface::Grass;
}

/// Each of these two says whether it reached any sample.
bool paint_stroke(Terrain& terrain, const scenario::Patch& patch) {
  bool painted = false;
  for_samples_near(terrain, patch.area.points, patch.area.radius, [&](const Sample& sample, double) {
    terrain.surfaces[sample.index] = patch.surface;
    painted = true;
  });
  return painted;
}

bool paint_region(Work& work, const scenario::Patch& patch) {
  Terrain& terrain = work.made.terrain;
  const Region region(patch.area, work, patch.source);
  const Vec2 from = region.south_west() - terrain.origin;
  const Vec2 to = region.north_east() - terrain.origin;
  const auto nearest = [](double metres, double spacing) {
    return static_cast<std::size_t>(std::round(metres / spacing));
  };
  bool painted = false;
  for (std::size_t row = nearest(from.y, terrain.spacing.y); row <= nearest(to.y, terrain.spacing.y); ++row) {
    for (std::size_t column = nearest(from.x, terrain.spacing.x); column <= nearest(to.x, terrain.spacing.x);
         ++column) {
      if (!region.contains(place_of(terrain, column, row))) continue;
      terrain.surfaces[(row * terrain.columns) + column] = patch.surface;
      painted = true;
    }
  }
  return painted;
}

void paint(Work& work, const scenario::Patch& patch) {
  Terrain& terrain = work.made.terrain;
  if (patch.area.points.empty() ? paint_region(work, patch) : paint_stroke(terrain, patch)) return;
  work.warn(patch.source,
            std::format("the patch has no effect: it is off the terrain, or between samples {:.2g} m apart",
                        std::max(terrain.spacing.x, terrain.spacing.y)));
}

}  // namespace

void cover_terrain(Work& work) {
  const scenario::Terrain& given = *work.given->terrain;
  Terrain& terrain = work.made.terrain;
  terrain.surfaces.assign(terrain.heights.size(), given.surface.value_or(Surface::Tarmac));
  if (!given.surface && (given.heightmap || given.form == Landform::Hills || given.form == Landform::Island)) {
    for (std::size_t i = 0; i < terrain.surfaces.size(); ++i) {
      terrain.surfaces[i] = natural_surface(terrain, place_of(terrain, i % terrain.columns, i / terrain.columns));
    }
  }
  for (const scenario::Patch& patch : work.given->patches) paint(work, patch);
}

}  // namespace crossway::layout::ground
