#pragma once

#include <cmath>

namespace crossway::crowd {

/// A compact vector in the plane. Positions are measured from the middle of the walk graph.
struct Point {
  float x = 0;
  float y = 0;

  constexpr bool operator==(const Point&) const = default;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("x", self.x);
    visit("y", self.y);
  }
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
constexpr Point operator*(Point a, float k) { return {a.x * k, a.y * k}; }
constexpr float dot(Point a, Point b) { return (a.x * b.x) + (a.y * b.y); }
constexpr float cross(Point a, Point b) { return (a.x * b.y) - (a.y * b.x); }
constexpr Point right_of(Point a) { return {a.y, -a.x}; }
constexpr float square(float a) { return a * a; }
constexpr float square(Point a) { return dot(a, a); }
inline float norm(Point a) { return std::sqrt(square(a)); }
/// `otherwise` for a vector too short to have a direction.
inline Point unit(Point a, Point otherwise) {
  const float size = norm(a);
  return size > 1e-5F ? a * (1 / size) : otherwise;
}

}  // namespace crossway::crowd
