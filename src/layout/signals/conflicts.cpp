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

/// Movements from one approach, or into one lane, sort themselves out as they do on any road.
bool movements_cross(const Site& site, const Track& a, const Track& b) {
  return site.tracks[a.from].link != site.tracks[b.from].link && a.to != b.to && paths_cross(a.path, b.path);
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

std::optional<MovementPair> unresolved_crossing(const Site& site, std::span<const TrackId> movements) {
  return crossing_where(site, movements, [&](TrackId a, TrackId b) {
    return !std::ranges::contains(site.tracks[a].yields_to, b) && !std::ranges::contains(site.tracks[b].yields_to, a);
  });
}

std::optional<MovementPair> straight_crossing(const Site& site, std::span<const TrackId> movements) {
  return crossing_where(site, movements, [&](TrackId a, TrackId b) {
    return site.tracks[a].turn == Turn::Straight && site.tracks[b].turn == Turn::Straight;
  });
}

}  // namespace crossway::layout
