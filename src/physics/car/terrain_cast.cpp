// Seen along its axle a wheel is a circle, and the part of a triangle between its two sides is a polygon. The circle
// comes to rest on one of that polygon's edges. All is worked out in the wheel's axes: x ahead, y along the axle, z up.

#include "physics/car/terrain_cast.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace crossway::physics {
namespace {

constexpr double kShoulder = 0.04;  // The tyre's edges are rounded by this, as `Space` has them.

constexpr double kFlattening = 0.004;  // A tyre also bears on a face that it misses by less than this.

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

  /// In a hollow it is a blend of both sides', or a parked car would rock from one to the other.
  [[nodiscard]] Vec3 normal() const {
    Vec3 sum = on_face_ ? Vec3{} : normal_;
    for (const Face& face : std::span(faces_).first(face_count_)) {
      sum = sum + (face.normal * std::max(0.0, 1 - ((height - face.height) / kFlattening)));
    }
    return direction_of(sum);
  }

  double height = -kForever;  ///< Of its centre.
  Vec3 point;

 private:
  struct Face {
    double height = 0;
    Vec3 normal;
  };

  /// Where one side of the wheel cuts the triangle. The ends of the cut are left to the edges.
  void onto_cut(const std::array<Vec3, 3>& corners, double side, double camber) {
    std::array<Vec3, 2> ends;
    std::size_t count = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[(i + 1) % corners.size()];
      if ((from.y < side) != (to.y < side)) ends[count++] = mix(from, to, (side - from.y) / (to.y - from.y));
    }
    if (count < 2) return;
    const double share = tangent_share(ends[0], ends[1]);
    if (share <= 0 || share >= 1) return;
    const Vec3 touch = mix(ends[0], ends[1], share);
    const double above = height_over(touch);
    const Face face{touch.z + above, {-touch.x, camber * above, above}};
    if (face.height <= height - kFlattening) return;
    const bool listed = face_count_ < faces_.size();
    if (listed) faces_[face_count_++] = face;
    rest_on(touch, face, listed);
  }

  void onto_edge(Vec3 from, Vec3 to) {
    if (from.y > to.y) std::swap(from, to);
    if (from.y > half_width_ || to.y < -half_width_) return;
    const Vec3 along = to - from;
    const double first = from.y < -half_width_ ? (-half_width_ - from.y) / along.y : 0;
    const double last = to.y > half_width_ ? (half_width_ - from.y) / along.y : 1;
    const double share = std::min(std::max(tangent_share(from, to), first), last);
    const Vec3 touch = mix(from, to, share);
    if (std::abs(touch.x) >= radius_) return;
    const double above = height_over(touch);
    // The normal is square to the edge, unless the wheel rests on a corner.
    const bool between = share > 0 && share < 1 && along.y > 1e-6;
    const double across = between ? ((touch.x * along.x) - (above * along.z)) / along.y : 0;
    rest_on(touch, {touch.z + above, {-touch.x, across, above}}, false);
  }

  /// How far from one point to the other the circle would touch the endless line through them.
  [[nodiscard]] double tangent_share(Vec3 from, Vec3 to) const {
    const Vec3 along = to - from;
    if (std::abs(along.x) < 1e-9) return along.z > 0 ? 1 : 0;
    const double slope = along.z / along.x;
    return ((radius_ * slope / std::sqrt(1 + (slope * slope))) - from.x) / along.x;
  }

  [[nodiscard]] double height_over(Vec3 touch) const {
    return std::sqrt(std::max(0.0, (radius_ * radius_) - (touch.x * touch.x)));
  }

  void rest_on(Vec3 touch, const Face& face, bool listed) {
    if (face.height <= height) return;
    height = face.height;
    point = touch;
    normal_ = face.normal;
    on_face_ = listed;
  }

  double radius_;
  double half_width_;
  Vec3 normal_;  ///< At the highest touch. No normal here is of unit length.
  bool on_face_ = false;
  std::array<Face, 8> faces_;
  std::size_t face_count_ = 0;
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
  const Vec3 normal = drop.normal();
  const double distance = -drop.height - (shoulder / std::max(0.1, normal.z));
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
