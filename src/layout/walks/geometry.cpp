#include "layout/walks/geometry.hpp"

#include <algorithm>
#include <cmath>

#include "core/vocabulary.hpp"

namespace crossway::layout::walks {
namespace {

/// The extent along `measure` of the part of an outline whose distance along `limit` is within `range`.
std::optional<Span> extent(std::span<const Vec3> outline, Vec2 origin, Vec2 measure, Vec2 limit, Span range) {
  Span found{.from = kForever, .to = -kForever};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    Vec2 low = outline[i].xy() - origin;
    Vec2 high = outline[(i + 1) % outline.size()].xy() - origin;
    if (dot(low, limit) > dot(high, limit)) std::swap(low, high);
    const Span side{.from = dot(low, limit), .to = dot(high, limit)};
    if (side.to < range.from || side.from > range.to) continue;
    const double first = side.from < range.from ? (range.from - side.from) / size_of(side) : 0;
    const double last = side.to > range.to ? (range.to - side.from) / size_of(side) : 1;
    for (const double share : {first, last}) {
      const double value = dot(low + ((high - low) * share), measure);
      found = hull(found, {.from = value, .to = value});
    }
  }
  return found.from <= found.to ? std::optional(found) : std::nullopt;
}

}  // namespace

double Segment::share_nearest(Vec2 point) const {
  const Vec2 step = to.xy() - from.xy();
  const double square = dot(step, step);
  return square > 0 ? std::clamp(dot(point - from.xy(), step) / square, 0.0, 1.0) : 0;
}

std::optional<double> crossing_share(const Segment& a, const Segment& b) {
  const Vec2 first = (a.to - a.from).xy();
  const Vec2 second = (b.to - b.from).xy();
  const Vec2 between = (b.from - a.from).xy();
  const double area = cross(first, second);
  if (std::abs(area) < 1e-9) return std::nullopt;
  const auto within = [](double share) { return share > -1e-9 && share < 1 + 1e-9; };
  const double share = cross(between, second) / area;
  if (!within(share) || !within(cross(between, first) / area)) return std::nullopt;
  return std::clamp(share, 0.0, 1.0);
}

double gap_between(Vec2 point, const Box& box) {
  const Vec2 offset = point - box.centre;
  return norm({std::max(0.0, std::abs(dot(box.axis, offset)) - box.half_length),
               std::max(0.0, std::abs(cross(box.axis, offset)) - box.half_width)});
}

double gap_between(const Segment& segment, const Box& box, double limit) {
  if (segment.from.xy() == segment.to.xy()) return gap_between(segment.from.xy(), box);
  const double at_least = -overlap_depth(box_along(segment, 0), box);
  if (at_least <= 0 || at_least >= limit) return std::max(0.0, at_least);
  double gap = std::min(gap_between(segment.from.xy(), box), gap_between(segment.to.xy(), box));
  for (const Vec3& corner : corners_of(box)) gap = std::min(gap, segment.distance_to(corner.xy()));
  return gap;
}

double gap_between(const Segment& segment, std::span<const Vec3> outline) {
  if (is_inside(segment.from.xy(), outline)) return 0;
  double gap = kForever;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Segment side = side_of(outline, i);
    if (crossing_share(segment, side)) return 0;
    gap = std::min({gap, side.distance_to(segment.from.xy()), side.distance_to(segment.to.xy()),
                    segment.distance_to(side.from.xy())});
  }
  return gap;
}

bool is_inside(Vec2 point, std::span<const Vec3> outline) {
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const auto [a, b] = side_of(outline, i);
    if ((a.y > point.y) != (b.y > point.y) && point.x < mix(a, b, (point.y - a.y) / (b.y - a.y)).x) inside = !inside;
  }
  return inside;
}

Segment side_of(std::span<const Vec3> outline, std::size_t index) {
  return {.from = outline[index], .to = outline[(index + 1) % outline.size()]};
}

Vec3 nearest_on_outline(Vec2 point, std::span<const Vec3> outline) {
  Vec3 nearest = outline.front();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Segment side = side_of(outline, i);
    const Vec3 candidate = side.at(side.share_nearest(point));
    if (distance(candidate.xy(), point) < distance(nearest.xy(), point)) nearest = candidate;
  }
  return nearest;
}

double signed_area(std::span<const Vec3> outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += cross((outline[i - 1] - outline[0]).xy(), (outline[i] - outline[0]).xy());
  }
  return twice / 2;
}

std::array<Vec3, 4> corners_of(const Box& box, double height) {
  const Vec2 along = box.axis * box.half_length;
  const Vec2 across = left_of(box.axis) * box.half_width;
  return {at_height(box.centre - along - across, height), at_height(box.centre + along - across, height),
          at_height(box.centre + along + across, height), at_height(box.centre - along + across, height)};
}

Box box_along(const Segment& segment, double width) {
  return {.centre = segment.at(0.5).xy(),
          .axis = segment.direction(),
          .half_length = segment.length() / 2,
          .half_width = width / 2};
}

std::optional<Span> Frame::along(std::span<const Vec3> outline, Span left) const {
  return extent(outline, origin, axis, left_of(axis), left);
}

std::optional<Span> Frame::across(std::span<const Vec3> outline, Span along) const {
  return extent(outline, origin, left_of(axis), axis, along);
}

}  // namespace crossway::layout::walks
