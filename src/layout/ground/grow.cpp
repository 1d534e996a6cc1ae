// A terrain grows by whole cells round the land that it has, which stays as it is.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "layout/ground/samples.hpp"

namespace crossway::layout::ground {
namespace {

constexpr double kLeastMargin = 20;
/// It grows by multiples of this, so that most edits leave its size alone.
constexpr double kStride = 50;
/// New land levels out over this many times the range of heights along the old edge, as the drawn country does.
constexpr double kEasing = 6;

void hold_line(Extent& extent, std::span<const Vec3> points) {
  for (const Vec3 point : points) extent.hold(point.xy());
}

void hold_area(Extent& extent, const scenario::Area& area) {
  hold_line(extent, area.outline);
  for (const Vec2 point : area.points) extent.hold(point, area.radius);
  if (area.radius > 0 && area.points.empty() && area.course.empty()) extent.hold(area.centre, area.radius);
}

Extent extent_of(const Site& site) {
  Extent extent;
  for (const Track& track : site.tracks) hold_line(extent, track.path.points());
  for (const Pavement& pavement : site.pavements) hold_line(extent, pavement.path.points());
  for (const Pavement& footpath : site.footpaths) hold_line(extent, footpath.path.points());
  for (const PavedArea& area : site.paved_areas) hold_line(extent, area.outline);
  for (const Building& building : site.buildings) hold_line(extent, building.outline);
  for (const Obstacle& obstacle : site.obstacles) extent.hold(obstacle.box.centre, obstacle.box.half_length);
  return extent;
}

Extent extent_of(const Work& work) {
  Extent extent = extent_of(*work.site);
  for (const Course& course : work.made.courses) hold_line(extent, course.path.points());
  for (const scenario::Prop& prop : work.given->props) {
    if (prop.points.empty()) extent.hold(prop.position, norm(prop.size.xy()) / 2);
    hold_line(extent, prop.points);
  }
  for (const scenario::Car& car : work.given->cars) extent.hold(car.position.value_or(Vec2{}));
  for (const scenario::Patch& patch : work.given->patches) hold_area(extent, patch.area);
  for (const scenario::Scatter& scatter : work.given->scatters) {
    if (scatter.makes != scenario::Scatter::Makes::Clearing) hold_area(extent, scatter.area);
  }
  for (const scenario::Sculpt& stroke : work.given->terrain->sculpts) {
    for (const Vec2 point : stroke.points) extent.hold(point, stroke.radius);
  }
  return extent;
}

/// In order of height.
std::vector<float> rim_of(const Terrain& terrain) {
  std::vector<float> rim;
  rim.reserve(2 * (terrain.columns + terrain.rows));
  for (std::size_t column = 0; column < terrain.columns; ++column) {
    rim.insert(rim.end(), {terrain.heights[column], terrain.heights[terrain.heights.size() - 1 - column]});
  }
  for (std::size_t first = 0; first < terrain.heights.size(); first += terrain.columns) {
    rim.insert(rim.end(), {terrain.heights[first], terrain.heights[first + terrain.columns - 1]});
  }
  std::ranges::sort(rim);
  return rim;
}

/// A grid over `extent`, as fine as the old one unless that takes too many samples.
void set_grid(Terrain& terrain, const Extent& extent, double most_samples) {
  const Vec2 size = extent.high - extent.low;
  const Vec2 cells{std::round(size.x / terrain.spacing.x), std::round(size.y / terrain.spacing.y)};
  const double thinning = std::max(1.0, std::sqrt(cells.x * cells.y / most_samples));
  const Vec2 kept{std::ceil(cells.x / thinning), std::ceil(cells.y / thinning)};
  terrain.origin = extent.low;
  terrain.spacing = {size.x / kept.x, size.y / kept.y};
  terrain.columns = static_cast<std::size_t>(kept.x) + 1;
  terrain.rows = static_cast<std::size_t>(kept.y) + 1;
  terrain.heights.resize(terrain.columns * terrain.rows);
}

}  // namespace

void grow_terrain(Work& work) {
  Terrain& terrain = work.made.terrain;
  const Extent needed = extent_of(work);
  const Vec2 low = terrain.origin;
  const Vec2 high = terrain.far_corner();
  const auto added = [&](Vec2 beyond) {
    const auto along = [](double metres, double spacing) {
      return spacing * std::ceil(kStride * std::ceil(std::max(0.0, metres + kLeastMargin) / kStride) / spacing);
    };
    return Vec2{along(beyond.x, terrain.spacing.x), along(beyond.y, terrain.spacing.y)};
  };
  const Extent grown{.low = low - added(low - needed.low), .high = high + added(needed.high - high)};
  if (grown.low == low && grown.high == high) return;

  const Terrain old = terrain;
  const std::vector<float> rim = rim_of(old);
  const double plain = rim[rim.size() / 2];
  const double easing = std::max(1.0, kEasing * (rim.back() - rim.front()));
  set_grid(terrain, grown, std::max(kMostWorkedSamples, static_cast<double>(old.heights.size())));
  const Window whole(terrain, Extent().hold({}, kForever));
  for_samples_in(terrain, whole, [&](const Sample& sample) {
    const Vec2 edge{std::clamp(sample.place.x, low.x, high.x), std::clamp(sample.place.y, low.y, high.y)};
    terrain.heights[sample.index] =
        static_cast<float>(std::lerp(old.height_at(edge), plain, ease(distance(sample.place, edge) / easing)));
  });
}

}  // namespace crossway::layout::ground
