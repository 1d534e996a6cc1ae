#include "edit/roads/lines.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/angle.hpp"
#include "layout/roads/curves.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kTolerance = 0.3;
constexpr double kLeastSpacing = 5;
constexpr int kMostPoints = 60;
constexpr int kMostEasings = 40;

double deviation(const Path& line, const Points& via) {
  const Path fitted = line_through(line.points().front(), via, line.points().back());
  double worst = 0;
  const auto compare = [&](const Path& from, const Path& to) {
    for (const Vec3& point : from.points()) {
      const Vec3 miss = nearest_on(to, point.xy()) - point;
      worst = std::max(worst, std::hypot(miss.x, miss.y, miss.z));
    }
  };
  compare(line, fitted);
  compare(fitted, line);
  return worst;
}

std::optional<Vec2> tight_place(const Path& line, double radius) {
  for (const double station : line.stations()) {
    const double angle = turn_between(line.direction_at(station - 1), line.direction_at(station + 1));
    if (std::abs(angle) * radius > 2) return line.at(station).xy();
  }
  return std::nullopt;
}

}  // namespace

Path line_through(Vec3 from, std::span<const Vec3> via, Vec3 to) {
  Points points{from};
  points.append_range(via);
  points.push_back(to);
  return Path(layout::roads::curve_through(Path(points).points()));
}

Path ring_through(std::span<const Vec3> points) {
  Points round(points.begin(), points.end());
  round.push_back(points[0]);
  round.push_back(points[1]);
  round.insert(round.begin(), points.back());
  Points curve;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Path piece(layout::roads::curve_through(std::span(round).subspan(i, 4)));
    curve.append_range(piece.slice(piece.project(round[i + 1].xy()), piece.project(round[i + 2].xy())).points());
  }
  return Path(curve);
}

Path backwards(const Path& line) { return Path(Points(line.points().rbegin(), line.points().rend())); }

Points via_along(const Path& line, const Points& known) {
  Points best;
  for (const Vec3& point : known) {
    const double station = line.project(point.xy());
    const bool is_inside = station > kLeastSpacing && station < line.length() - kLeastSpacing;
    if (is_inside && distance_to(line, point.xy()) < kTolerance) best.push_back(point);
  }
  double least = deviation(line, best);
  const int most = std::min(kMostPoints, static_cast<int>(line.length() / kLeastSpacing) - 1);
  for (int count = 0; count <= most && least > kTolerance; count += 1 + (count / 8)) {
    Points even(count);
    for (int i = 0; i < count; ++i) even[i] = line.at(line.length() * (i + 1) / (count + 1));
    if (const double miss = deviation(line, even); miss < least) {
      least = miss;
      best = std::move(even);
    }
  }
  return best;
}

Points eased(Vec3 from, Points via, Vec3 to, double radius) {
  for (int round = 0; round < kMostEasings && !via.empty(); ++round) {
    const auto place = tight_place(line_through(from, via, to), radius);
    if (!place) break;
    const auto point = std::ranges::min_element(via, {}, [&](Vec3 each) { return distance(each.xy(), *place); });
    const Vec3 before = point == via.begin() ? from : point[-1];
    const Vec3 after = point + 1 == via.end() ? to : point[1];
    *point = mix(*point, mix(before, after, 0.5), 0.15);
  }
  return via;
}

Vec3 nearest_on(const Path& line, Vec2 point) { return line.at(line.project(point)); }

double distance_to(const Path& line, Vec2 point) { return distance(nearest_on(line, point).xy(), point); }

bool may_meet(const Path& a, const Path& b, double margin) {
  const auto overlap = [&](double Vec3::* axis) {
    const auto [a_low, a_high] = std::ranges::minmax(a.points(), {}, axis);
    const auto [b_low, b_high] = std::ranges::minmax(b.points(), {}, axis);
    return a_low.*axis <= b_high.*axis + margin && b_low.*axis <= a_high.*axis + margin;
  };
  return overlap(&Vec3::x) && overlap(&Vec3::y);
}

std::vector<Intersection> intersections(const Path& a, const Path& b) {
  std::vector<Intersection> found;
  if (!may_meet(a, b, 0)) return found;
  for (std::size_t i = 1; i < a.points().size(); ++i) {
    const Vec2 start = a.points()[i - 1].xy();
    const Vec2 along = a.points()[i].xy() - start;
    for (std::size_t j = &a == &b ? i + 2 : 1; j < b.points().size(); ++j) {
      const Vec2 between = b.points()[j - 1].xy() - start;
      const Vec2 across = (b.points()[j] - b.points()[j - 1]).xy();
      const double area = cross(along, across);
      if (std::abs(area) < 1e-9) continue;
      const double first = cross(between, across) / area;
      const double second = cross(between, along) / area;
      if (std::min(first, second) < -1e-9 || std::max(first, second) > 1 + 1e-9) continue;
      found.push_back({.first = a.stations()[i - 1] + (first * norm(along)),
                       .second = b.stations()[j - 1] + (second * norm(across)),
                       .sine = std::abs(area) / (norm(along) * norm(across))});
    }
  }
  std::ranges::stable_sort(found, {}, &Intersection::first);
  return found;
}

}  // namespace crossway::edit::roads
