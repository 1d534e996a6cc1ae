#include "layout/roads/irregular.hpp"

#include <algorithm>
#include <cmath>

#include "core/span.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kLongestOverlap = 60;
constexpr double kShortestStrip = 10;  // A street that is shorter goes on as another.
constexpr double kClearRun = 4;
constexpr double kInLine = 0.87;     // The cosine of 30 degrees.
constexpr double kParallel = 0.985;  // Of 10 degrees.
constexpr double kLongestGore = 20;
constexpr double kBrush = 0.4;  // Arms that lie side by side may overlap by this much.
constexpr double kLongestTaper = 15;
constexpr double kLeastTaper = 4;  // Metres of run for each metre sideways.
constexpr double kMostTaper = 12;
constexpr double kWidestSwerve = 6;
constexpr double kMostStagger = 10;
constexpr double kWidestMedian = 30;

double reach_of(const Arm& arm) {
  const Street& street = *arm.street;
  return std::min(kLongestOverlap, street.axis.length() / (street.start.junction == street.end.junction ? 2.1 : 1));
}

/// An arm's carriageway near its junction.
struct Strip {
  Path axis;
  Span along;
  Span across;

  /// As a station and an offset to the left.
  [[nodiscard]] Vec2 place_of(Vec2 point) const {
    const double station = axis.project(point);
    const Vec2 heading = axis.direction_at(station);
    const Vec2 miss = point - axis.at(station).xy();
    const bool is_beyond = station <= 0 || station >= axis.length() - 1e-6;
    const double left = cross(heading, miss);
    return {station + dot(heading, miss), is_beyond ? left : std::copysign(norm(miss), left)};
  }

  [[nodiscard]] bool meets(Vec2 from, Vec2 to) const {
    const Vec2 a = place_of(from);
    const Vec2 b = place_of(to);
    Span inside{.from = 0, .to = 1};
    const auto clip = [&](double start, double end, Span limits) {
      const double rate = std::abs(end - start) < 1e-9 ? 1e9 : 1 / (end - start);
      const double first = (limits.from - start) * rate;
      const double second = (limits.to - start) * rate;
      inside = {.from = std::max(inside.from, std::min(first, second)),
                .to = std::min(inside.to, std::max(first, second))};
    };
    clip(a.x, b.x, along);
    clip(a.y, b.y, across);
    return inside.from < inside.to;
  }
};

/// How far behind an arm's start the furthest of the others starts.
double depth_behind(const Node& node, const Arm& arm) {
  const Vec2 start = arm.at(0, 0).point.xy();
  double depth = 0;
  for (const Arm* other : node.arms) depth = std::max(depth, dot(start - other->at(0, 0).point.xy(), arm.heading()));
  return depth;
}

/// Where a way's lanes lie at the start of an arm, to the left of a line through the origin.
Span lanes_across(const Arm& arm, const Way& way, Vec2 direction) {
  const double sign = &way == &arm.way_out() ? 1 : -1;
  Span span{.from = kForever, .to = -kForever};
  for (const double offset : way.offsets) {
    const double left = cross(direction, arm.at(0, sign * offset).point.xy());
    span = {.from = std::min(span.from, left), .to = std::max(span.to, left)};
  }
  return span;
}

void make_room_between(Arm& in, Arm& out, double most_taper) {
  const Vec2 direction = unit(out.heading() - in.heading());
  const Span from = lanes_across(in, in.way_in(), direction);
  const Span to = lanes_across(out, out.way_out(), direction);
  const auto sticks_out = [](Span a, Span b) { return std::max({0.0, b.from - a.from, a.to - b.to}); };
  const double sideways = std::min({sticks_out(from, to), sticks_out(to, from), kWidestSwerve});
  const double gap = dot(out.at(0, 0).point.xy() - in.at(0, 0).point.xy(), direction);
  const double speed = std::min(in.way_in().road->speed_limit, out.way_out().road->speed_limit);
  const double taper = std::clamp(speed / 2, kLeastTaper, most_taper);
  for (Arm* arm : {&in, &out}) {
    arm->least = std::max(arm->least, (sideways - gap) / 2);
    arm->clear = std::max(arm->clear, ((taper * sideways) - gap) / 2);
  }
}

void level_pair(const Corner& corner, double Arm::* station) {
  Arm& first = *corner.first;
  Arm& second = *corner.second;
  const Pose a = first.at(first.*station, first.left.offset());
  const Pose b = second.at(second.*station, second.right.offset());
  const Vec2 between = b.point.xy() - a.point.xy();
  const double ahead = dot(between, unit(a.heading + b.heading));
  if (std::abs(ahead) > kMostStagger || norm(between) > kWidestMedian) return;
  (ahead > 0 ? first : second).*station += std::abs(ahead);
}

}  // namespace

double overlap_end(const Node& node, const Arm& arm, const Arm& other) {
  const double cosine = dot(arm.heading(), other.heading());
  const double brush = cosine > kInLine ? kBrush : 0;
  const Strip strip{.axis = Path(other.line(0, reach_of(other), 0)),
                    .along = {.from = std::abs(cosine) < kInLine ? -depth_behind(node, other) : 0,
                              .to = std::max(kShortestStrip, reach_of(other))},
                    .across = {.from = brush - other.right.kerb, .to = other.left.kerb - brush}};
  const auto overlaps = [&](double station) {
    const Pose pose = arm.at(station, 0);
    return strip.meets(pose.moved(0, arm.left.offset()).point.xy(), pose.moved(0, arm.right.offset()).point.xy());
  };
  const double reach = std::max(kShortestStrip, reach_of(arm));
  double last = -1;
  for (int metre = 0; metre < std::max(last, node.spread) + kClearRun; ++metre) {
    // Those that are slow to part, or never do, are left to their conflict zones.
    if (metre > reach) return last + 1 > reach && cosine > kInLine ? 0 : std::max(0.0, last);
    if (overlaps(metre + 0.01)) last = metre;
  }
  if (last < 0) return 0;
  if (cosine > kParallel && last > node.spread + kLongestGore) return 0;
  double step = 1;
  for (int i = 0; i < 5; ++i) {
    step /= 2;
    if (overlaps(last + step)) last += step;
  }
  return last + step;
}

double kerb_taper(const Corner& corner, double taper) {
  const Arm& first = *corner.first;
  const Arm& second = *corner.second;
  if (dot(first.heading(), second.heading()) > 0) return 0;
  const Vec2 direction = unit(second.heading() - first.heading());
  const Vec2 between = second.at(0, second.right.offset()).point.xy() - first.at(0, first.left.offset()).point.xy();
  return std::clamp((taper * std::abs(cross(direction, between))) - (dot(direction, between) / 2), 0.0, kLongestTaper);
}

void make_room_to_swerve(const Node& node) {
  // Where roads cross, a longer way over costs more than a sharper swerve.
  const double most_taper = node.arms.size() > 3 ? kLeastTaper : kMostTaper;
  for (Arm* in : node.arms) {
    for (Arm* out : node.arms) {
      const bool is_way = in->way_in().carries_vehicles() && out->way_out().carries_vehicles();
      if (is_way && dot(in->heading(), out->heading()) < -kInLine) make_room_between(*in, *out, most_taper);
    }
  }
}

void level_neighbours(const Node& node) {
  // Twice round, for three or more in a row.
  for (std::size_t i = 0; i < 2 * node.arms.size(); ++i) {
    const Corner corner = corner_after(node, i % node.arms.size());
    if (!corner.is_nose()) continue;
    level_pair(corner, &Arm::clear);
    for (Arm* arm : {corner.first, corner.second}) arm->turn_from = std::max(arm->turn_from, arm->clear);
    level_pair(corner, &Arm::turn_from);
  }
}

}  // namespace crossway::layout::roads
