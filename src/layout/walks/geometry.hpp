#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/box.hpp"
#include "core/span.hpp"

namespace crossway::layout::walks {

struct Segment {
  Vec3 from;
  Vec3 to;

  [[nodiscard]] double length() const { return distance(from.xy(), to.xy()); }
  [[nodiscard]] Vec2 direction() const { return unit(to.xy() - from.xy()); }
  [[nodiscard]] Vec3 at(double share) const { return mix(from, to, share); }
  /// Of the way to its nearest point to `point`.
  [[nodiscard]] double share_nearest(Vec2 point) const;
  [[nodiscard]] double distance_to(Vec2 point) const { return distance(at(share_nearest(point)).xy(), point); }
};

/// The share of `a` at which `b` crosses it.
std::optional<double> crossing_share(const Segment& a, const Segment& b);

// Gaps are in plan view, and are zero where two things overlap.
double gap_between(Vec2 point, const Box& box);
/// Any value from `limit` up stands for a gap of at least that.
double gap_between(const Segment& segment, const Box& box, double limit);
double gap_between(const Segment& segment, std::span<const Vec3> outline);

bool is_inside(Vec2 point, std::span<const Vec3> outline);
Segment side_of(std::span<const Vec3> outline, std::size_t index);
Vec3 nearest_on_outline(Vec2 point, std::span<const Vec3> outline);
/// Positive if the outline runs counter-clockwise.
double signed_area(std::span<const Vec3> outline);
std::array<Vec3, 4> corners_of(const Box& box, double height = 0);
Box box_along(const Segment& segment, double width);

inline double size_of(Span span) { return span.to - span.from; }
inline Span hull(Span a, Span b) { return {.from = std::min(a.from, b.from), .to = std::max(a.to, b.to)}; }
inline bool are_within(Span a, Span b, double gap) { return a.from < b.to + gap && b.from < a.to + gap; }
/// From where to where a box reaches along a line.
inline Span shadow_of(const Box& box, Vec2 origin, Vec2 direction) {
  const double middle = dot(box.centre - origin, direction);
  return {.from = middle - box.reach(direction), .to = middle + box.reach(direction)};
}

/// Measures along a line, and to the left of it.
struct Frame {
  Vec2 origin;
  Vec2 axis;

  [[nodiscard]] Vec2 at(double along, double left) const { return origin + (axis * along) + (left_of(axis) * left); }
  /// How far along the part of an outline reaches that lies in the strip `left`.
  [[nodiscard]] std::optional<Span> along(std::span<const Vec3> outline, Span left) const;
  /// How far to the left the part of an outline reaches that lies in the stretch `along`.
  [[nodiscard]] std::optional<Span> across(std::span<const Vec3> outline, Span along) const;
};

}  // namespace crossway::layout::walks
