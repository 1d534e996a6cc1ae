// Seen along its axle a wheel is a circle, and the part of a triangle between its two sides is a polygon. The circle
// comes to rest on one of that polygon's edges. All is worked out in the wheel's axes: x ahead, y along the axle, z up.

#include "physics/car/terrain_cast.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace crossway::physics {
namespace {

constexpr double kShoulder = 0.04;  // The tyre's edges are rounded by this, as `Space` has them.

/// The wheel without its rounding, lowered onto one triangle after another.
class Drop {
 public:
  Drop(double radius, double half_width) : radius_(radius), half_width_(half_width) {}

  /// The corners run anticlockwise.
  void onto(const std::array<Vec3, 3>& corners) {
    const auto& [a, b, c] = corners;
    if (std::min({a.y, b.y, c.y}) > half_width_ || std::max({a.y, b.y, c.y}) < -half_width_) return;
    const Vec3 face = cross(b - a, c - a);
    if (face.z <= 0) return;
    for (const double side : {half_width_, -half_width_}) onto_cut(corners, side, face.y / face.z);
    onto_edge(a, b);
    onto_edge(b, c);
    onto_edge(c, a);
  }

  std::optional<double> height;  ///< Of its centre.
  Vec3 point;
  Vec3 normal;  ///< Not of unit length.

 private:
  /// Where one side of the wheel cuts the triangle.
  void onto_cut(const std::array<Vec3, 3>& corners, double side, double camber) {
    std::optional<Vec3> first;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[(i + 1) % corners.size()];
      if ((from.y < side) == (to.y < side)) continue;
      const Vec3 crossing = mix(from, to, (side - from.y) / (to.y - from.y));
      if (first) onto_line(*first, crossing, camber, 0);
      first = crossing;
    }
  }

  void onto_edge(Vec3 from, Vec3 to) {
    // Each edge is met from both of its triangles, once each way.
    if (from.y > to.y || from.y > half_width_ || to.y < -half_width_) return;
    const auto clipped = [&](Vec3 end) {
      const double y = std::clamp(end.y, -half_width_, half_width_);
      return y == end.y ? end : mix(from, to, (y - from.y) / (to.y - from.y));
    };
    // Where an edge ends at the wheel's side, the cut there is as high and knows the camber.
    onto_line(clipped(from), clipped(to), 0, 1e-7);
  }

  void onto_line(Vec3 from, Vec3 to, double camber, double handicap) {
    if (from.x > to.x) std::swap(from, to);
    if (from.x >= radius_ || to.x <= -radius_) return;
    const Vec3 along = to - from;
    Vec3 touch = from.z > to.z ? from : to;
    if (along.x > 1e-9) {
      const double tangent_at = radius_ * along.z / std::sqrt((along.x * along.x) + (along.z * along.z));
      touch = mix(from, to, std::clamp((tangent_at - from.x) / along.x, 0.0, 1.0));
    }
    const double above = std::sqrt(std::max(0.0, (radius_ * radius_) - (touch.x * touch.x)));
    if (height && touch.z + above - handicap <= *height) return;
    height = touch.z + above - handicap;
    point = touch;
    normal = {-touch.x, camber * above, above};
  }

  double radius_;
  double half_width_;
};

/// The cells from `first` up to `end`, along one side of the grid.
struct Cells {
  std::size_t first = 0;
  std::size_t end = 0;
};

Cells cells_near(double middle, double reach, double spacing, std::size_t samples) {
  const auto cell = [&](double place) {
    return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(samples - 1)));
  };
  return {cell((middle - reach) / spacing), cell(((middle + reach) / spacing) + 1)};
}

}  // namespace

std::optional<Hit> cast_wheel_on_terrain(const Terrain& terrain, const Wheel& wheel, Vec3 up, double length) {
  const double shoulder = std::min(kShoulder, wheel.width / 4);
  const Vec3 ahead = cross(wheel.axle, up);
  const Vec2 middle = (wheel.centre - (up * ((length + wheel.radius) / 2))).xy() - terrain.origin;
  const auto reach = [&](double Vec3::* axis) {
    return (std::abs(ahead.*axis) * wheel.radius) + (std::abs(wheel.axle.*axis) * wheel.width / 2) +
           (std::abs(up.*axis) * (length + wheel.radius) / 2);
  };
  const Cells columns = cells_near(middle.x, reach(&Vec3::x), terrain.spacing.x, terrain.columns);
  const Cells rows = cells_near(middle.y, reach(&Vec3::y), terrain.spacing.y, terrain.rows);
  const auto sample = [&](std::size_t column, std::size_t row) {
    const Vec2 place{terrain.spacing.x * static_cast<double>(column), terrain.spacing.y * static_cast<double>(row)};
    const Vec3 offset =
        at_height(terrain.origin + place, terrain.heights[(row * terrain.columns) + column]) - wheel.centre;
    return Vec3{dot(offset, ahead), dot(offset, wheel.axle), dot(offset, up)};
  };

  Drop drop(wheel.radius - shoulder, (wheel.width / 2) - shoulder);
  for (std::size_t row = rows.first; row < rows.end; ++row) {
    for (std::size_t column = columns.first; column < columns.end; ++column) {
      const Vec3 south_west = sample(column, row);
      const Vec3 north_east = sample(column + 1, row + 1);
      drop.onto({south_west, sample(column + 1, row), north_east});
      drop.onto({south_west, north_east, sample(column, row + 1)});
    }
  }
  if (!drop.height) return {};
  const Vec3 normal = direction_of(drop.normal);
  const double distance = -*drop.height - (shoulder / std::max(0.1, normal.z));
  if (distance > length) return {};
  const auto in_site = [&](Vec3 own) { return (ahead * own.x) + (wheel.axle * own.y) + (up * own.z); };
  const Vec3 point = wheel.centre + in_site(drop.point);
  return Hit{.distance = distance,
             .point = point,
             .normal = in_site(normal),
             .owner = {.ground = true},
             .surface = terrain.surface_at(point.xy())};
}

}  // namespace crossway::physics
