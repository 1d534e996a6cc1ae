#include "layout/signals/conflicts.hpp"

#include <algorithm>
#include <cstddef>

namespace crossway::layout {
namespace {

bool on_opposite_sides(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  return (cross(to - from, a - from) > 0) != (cross(to - from, b - from) > 0);
}

bool paths_cross(const Path& first, const Path& second) {
  for (std::size_t i = 1; i < first.points().size(); ++i) {
    const Vec2 a = first.points()[i - 1].xy();
    const Vec2 b = first.points()[i].xy();
    for (std::size_t j = 1; j < second.points().size(); ++j) {
      const Vec2 c = second.points()[j - 1].xy();
      const Vec2 d = second.points()[j].xy();
      if (on_opposite_sides(a, b, c, d) && on_opposite_sides(c, d, a, b)) return true;
    }
  }
  return false;
}

template <class Test>
std::optional<MovementPair> crossing_where(const Site& site, std::span<const TrackId> movements, Test test) {
  for (const TrackId a : movements) {
    for (const TrackId b : movements) {
      if (a < b && test(a, b) && movements_cross(site, site.tracks[a], site.tracks[b])) return MovementPair{a, b};
    }
  }
  return std::nullopt;
}

}  // namespace

bool movements_cross(const Site& site, const Track& a, const Track& b) {
  return site.tracks[a.from].link != site.tracks[b.from].link && a.to != b.to && paths_cross(a.path, b.path);
}

bool movements_join(const Site& site, const Track& a, const Track& b) {
  return site.tracks[a.from].link != site.tracks[b.from].link && a.to == b.to;
}

bool gives_way(const Site& site, TrackId movement, TrackId other) {
  return std::ranges::contains(site.tracks[movement].yields_to, other);
}

std::optional<double> meeting_point(const Track& movement, const Crosswalk& crosswalk) {
  const Vec2 from = crosswalk.from.xy();
  const Vec2 to = crosswalk.to.xy();
  const std::vector<Vec3>& points = movement.path.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 a = points[i - 1].xy();
    const Vec2 b = points[i].xy();
    if (!on_opposite_sides(a, b, from, to) || !on_opposite_sides(from, to, a, b)) continue;
    return movement.path.stations()[i - 1] + (distance(a, b) * cross(to - from, from - a) / cross(to - from, b - a));
  }
  return std::nullopt;
}

std::optional<MovementPair> unresolved_crossing(const Site& site, std::span<const TrackId> movements) {
  return crossing_where(site, movements,
                        [&](TrackId a, TrackId b) { return !gives_way(site, a, b) && !gives_way(site, b, a); });
}

std::optional<MovementPair> straight_crossing(const Site& site, std::span<const TrackId> movements) {
  return crossing_where(site, movements, [&](TrackId a, TrackId b) {
    return site.tracks[a].turn == Turn::Straight && site.tracks[b].turn == Turn::Straight;
  });
}

}  // namespace crossway::layout
