#include "layout/roads/mapped_lines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include "core/angle.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kNoise = 0.15;  // A point this near to the line between its neighbours is no corner.
constexpr double kSpike = 172 * kDegree;
constexpr double kMostCut = 1;      // How far inside a corner its curve passes,
constexpr double kLeastRadius = 6;  // unless it would then be tighter than this.
constexpr double kCoarsestStep = 8 * kDegree;
constexpr double kFinestStep = 0.7 * kDegree;
constexpr double kEasingStep = 1.5;
constexpr double kTolerance = 1.1;
constexpr int kMostEasings = 40;
constexpr int kSweeps = 10;

struct Bend {
  Vec2 point;
  double station = 0;  ///< On the mapped line.
  double angle = 0;
  double tangent = 0;  ///< From the point to either end of its arc.

  [[nodiscard]] double tangent_per_radius() const { return std::tan(std::abs(angle) / 2); }
};

/// Douglas and Peucker's choice of the points that give a line its shape in plan.
std::vector<bool> shaping_points(const Points& points) {
  std::vector<bool> kept(points.size());
  kept.front() = kept.back() = true;
  std::vector<std::pair<std::size_t, std::size_t>> open{{0, points.size() - 1}};
  while (!open.empty()) {
    const auto [first, last] = open.back();
    open.pop_back();
    const Vec2 chord = points[last].xy() - points[first].xy();
    std::pair furthest(kNoise, first);
    for (std::size_t i = first + 1; i < last; ++i) {
      const Vec2 way = points[i].xy() - points[first].xy();
      const double along = std::clamp(dot(way, unit(chord)), 0.0, norm(chord));
      furthest = std::max(furthest, {distance(way, unit(chord) * along), i});
    }
    if (furthest.second == first) continue;
    kept[furthest.second] = true;
    open.emplace_back(first, furthest.second);
    open.emplace_back(furthest.second, last);
  }
  return kept;
}

std::vector<Bend> find_bends(const Path& line) {
  const std::vector<bool> shapes = shaping_points(line.points());
  std::vector<Bend> bends;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!shapes[i]) continue;
    const Vec2 point = line.points()[i].xy();
    while (bends.size() > 1) {
      Bend& last = bends.back();
      last.angle = turn_between(last.point - bends[bends.size() - 2].point, point - last.point);
      if (std::abs(last.angle) < kSpike) break;
      bends.pop_back();
    }
    bends.push_back({.point = point, .station = line.stations()[i]});
  }
  return bends;
}

/// Neighbours share the straight between them so as to get equal radii, and then take what the other leaves.
void share_straights(std::vector<Bend>& bends) {
  for (const bool takes_rest : {false, true}) {
    for (std::size_t i = 1; i + 1 < bends.size(); ++i) {
      Bend& bend = bends[i];
      const double own = bend.tangent_per_radius();
      if (own < 1e-9) continue;
      bend.tangent = std::max(kMostCut / std::tan(std::abs(bend.angle) / 4), kLeastRadius * own);
      for (const Bend* other : {&bends[i - 1], &bends[i + 1]}) {
        const double length = distance(bend.point, other->point);
        const double share = takes_rest ? length - other->tangent : length * own / (own + other->tangent_per_radius());
        bend.tangent = std::clamp(share, 0.0, bend.tangent);
      }
    }
  }
}

void add_arc(Points& points, const Path& line, const Bend& bend, Vec2 heading) {
  const double angle = std::abs(bend.angle);
  const int pieces =
      static_cast<int>(std::ceil(std::max({1.0, angle / kCoarsestStep, std::min(bend.tangent, angle / kFinestStep)})));
  const Vec2 start = bend.point - (heading * bend.tangent);
  const double radius = bend.tangent > 0 ? bend.tangent / bend.tangent_per_radius() : 0;
  const auto add = [&](double share, double height) {
    const Vec2 aside = left_of(heading) * std::copysign(1 - std::cos(angle * share), bend.angle);
    points.push_back(at_height(start + (((heading * std::sin(angle * share)) + aside) * radius), height));
  };
  for (int i = 0; i <= pieces; ++i) {
    const double share = static_cast<double>(i) / pieces;
    add(share, line.at(bend.station + (bend.tangent * ((2 * share) - 1))).z);
  }
}

/// The points between two arcs, which are there for their heights.
void add_straight(Points& points, const Path& line, const Bend& from, const Bend& to) {
  const double length = distance(from.point, to.point);
  for (std::size_t i = line.segment_at(from.station) + 1; line.stations()[i] < to.station; ++i) {
    const double along = length * (line.stations()[i] - from.station) / (to.station - from.station);
    if (along <= from.tangent + kNoise || along >= length - to.tangent - kNoise) continue;
    points.push_back(at_height(from.point + (unit(to.point - from.point) * along), line.points()[i].z));
  }
}

Points resampled(const Path& line) {
  const int pieces = std::max(2, static_cast<int>(std::ceil(line.length() / kEasingStep)));
  Points points;
  points.reserve(static_cast<std::size_t>(pieces) + 1);
  for (int i = 0; i <= pieces; ++i) points.push_back(line.at(line.length() * i / pieces));
  return points;
}

/// Passes the excess of each bend on to its neighbours. Says whether there was any.
bool spread_bends(Points& points, double radius) {
  bool found = false;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const Vec2 before = points[i].xy() - points[i - 1].xy();
    const Vec2 after = points[i + 1].xy() - points[i].xy();
    const double bend = distance(unit(before), unit(after));
    const double allowed = (norm(before) + norm(after)) / (2 * radius);
    if (bend <= allowed * kTolerance) continue;
    found = true;
    const Vec3 step = at_height((after - before) * ((1 - (allowed / bend)) / 6), 0);
    points[i] = points[i] + (step * 2);
    if (i > 1) points[i - 1] = points[i - 1] - step;
    if (i + 2 < points.size()) points[i + 1] = points[i + 1] - step;
  }
  return found;
}

}  // namespace

Points rounded(const Path& line) {
  if (line.points().size() < 3) return line.points();
  std::vector<Bend> bends = find_bends(line);
  share_straights(bends);
  Points points{line.points().front()};
  for (std::size_t i = 1; i < bends.size(); ++i) {
    add_straight(points, line, bends[i - 1], bends[i]);
    if (i + 1 < bends.size()) add_arc(points, line, bends[i], unit(bends[i].point - bends[i - 1].point));
  }
  points.push_back(line.points().back());
  return simplified(points);
}

Path eased(const Path& line, double radius) {
  if (line.points().size() < 3) return line;
  Points points = resampled(line);
  if (!spread_bends(points, radius)) return line;
  for (int round = 0; round < kMostEasings; ++round) {
    int sweep = 0;
    while (sweep < kSweeps && spread_bends(points, radius)) ++sweep;
    if (sweep < kSweeps) break;
    points = resampled(Path(points));
  }
  // A loop that is too small to open shrinks instead.
  const Path result(simplified(points));
  return result.length() > line.length() / 2 ? result : line;
}

Points unfolded(std::span<const Vec3> points) {
  Points kept;
  kept.reserve(points.size());
  const auto turns_back = [&](Vec3 next) {
    return dot(kept.back().xy() - kept[kept.size() - 2].xy(), next.xy() - kept.back().xy()) < 0;
  };
  for (const Vec3& point : points) {
    while (kept.size() > 1 && turns_back(point)) kept.pop_back();
    kept.push_back(point);
  }
  return kept;
}

}  // namespace crossway::layout::roads
