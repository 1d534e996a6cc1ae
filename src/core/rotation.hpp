#pragma once

#include <cmath>

#include "core/vec.hpp"

namespace crossway {

constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr double dot(Vec3 a, Vec3 b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

/// A unit quaternion. It takes a body's own axes (x ahead, y to its left, z up) to the site's.
struct Rotation {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  [[nodiscard]] constexpr Vec3 turn(Vec3 own) const {
    const Vec3 axis{x, y, z};
    const Vec3 twice = cross(axis, own) * 2;
    return own + (twice * w) + cross(axis, twice);
  }
  [[nodiscard]] constexpr Rotation inverse() const { return {-x, -y, -z, w}; }
  [[nodiscard]] constexpr Vec3 ahead() const { return turn({1, 0, 0}); }
  [[nodiscard]] constexpr Vec3 left() const { return turn({0, 1, 0}); }
  [[nodiscard]] constexpr Vec3 up() const { return turn({0, 0, 1}); }

  /// `other` first, then this.
  constexpr Rotation operator*(const Rotation& other) const {
    const Vec3 a{x, y, z};
    const Vec3 b{other.x, other.y, other.z};
    const Vec3 axis = (b * w) + (a * other.w) + cross(a, b);
    return {axis.x, axis.y, axis.z, (w * other.w) - dot(a, b)};
  }

  /// Level, along a unit vector.
  static Rotation facing(Vec2 heading);
  /// Along a unit vector, and tilted to stand on ground with this unit normal.
  static Rotation standing(Vec2 heading, Vec3 normal);
};

/// For outputs: a step may not use these, as they need the library's trigonometry.
struct Attitude {
  double heading = 0;
  double pitch = 0;  ///< Nose up.
  double roll = 0;   ///< Left side up.
};
Attitude attitude_of(const Rotation& rotation);

// Named apart from those of Vec2, so that a braced list still means a Vec2.
inline double length_of(Vec3 a) { return std::sqrt(dot(a, a)); }
/// Up for a zero vector.
inline Vec3 direction_of(Vec3 a) {
  const double size = length_of(a);
  return size > 0 ? a * (1 / size) : Vec3{0, 0, 1};
}

}  // namespace crossway
