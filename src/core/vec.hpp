#pragma once

#include <cmath>

namespace crossway {

/// Metres: x east, y north.
struct Vec2 {
  double x = 0;
  double y = 0;
  constexpr bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
constexpr double dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
/// Positive when `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return norm(a - b); }
/// East for a zero vector.
inline Vec2 unit(Vec2 a) {
  const double size = norm(a);
  return size > 0 ? a * (1 / size) : Vec2{1, 0};
}

/// Metres: x east, y north, z up.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }
  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 at_height(Vec2 a, double z) { return {a.x, a.y, z}; }
constexpr Vec3 mix(Vec3 a, Vec3 b, double share) { return a + (b - a) * share; }

}  // namespace crossway
