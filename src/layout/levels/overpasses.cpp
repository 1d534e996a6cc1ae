#include "layout/levels/overpasses.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace crossway::layout {
namespace {

/// Two directions whose inner lanes are further apart than this are separate roads.
constexpr double kWidestMedian = 15;
/// Points of two roads that are further apart than this belong to separate overpasses.
constexpr double kWidestOverpass = 60;

struct Bounds {
  LinkId link;
  Vec2 low{kForever, kForever};
  Vec2 high{-kForever, -kForever};
};

std::vector<Bounds> bounds_from_west(const Site& site) {
  std::vector<Bounds> all;
  for (const LinkId link : site.links.ids()) {
    Bounds& bounds = all.emplace_back(link);
    for (const TrackId lane : site.links[link].lanes) {
      for (const Vec3& point : site.tracks[lane].path.points()) {
        bounds.low = {std::min(bounds.low.x, point.x), std::min(bounds.low.y, point.y)};
        bounds.high = {std::max(bounds.high.x, point.x), std::max(bounds.high.y, point.y)};
      }
    }
  }
  std::ranges::sort(all, {}, [](const Bounds& bounds) { return std::tuple(bounds.low.x, bounds.link); });
  return all;
}

bool share_a_junction(const Link& a, const Link& b) {
  return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

void add_intersections(const std::vector<Vec3>& a, const std::vector<Vec3>& b, std::vector<Vec2>& points) {
  for (std::size_t i = 0; i + 1 < a.size(); ++i) {
    const Vec2 along_a = a[i + 1].xy() - a[i].xy();
    for (std::size_t j = 0; j + 1 < b.size(); ++j) {
      const Vec2 along_b = b[j + 1].xy() - b[j].xy();
      const double area = cross(along_a, along_b);
      if (area == 0) continue;
      const Vec2 between = b[j].xy() - a[i].xy();
      const double on_a = cross(between, along_b) / area;
      const double on_b = cross(between, along_a) / area;
      if (on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1) points.push_back(a[i].xy() + along_a * on_a);
    }
  }
}

std::vector<Vec2> intersections(const Site& site, const Link& a, const Link& b) {
  std::vector<Vec2> points;
  for (const TrackId lane_a : a.lanes) {
    for (const TrackId lane_b : b.lanes) {
      add_intersections(site.tracks[lane_a].path.points(), site.tracks[lane_b].path.points(), points);
    }
  }
  return points;
}

std::vector<LinkId> road_of(const Site& site, LinkId id) {
  const Link& link = site.links[id];
  const Path& inner = site.tracks[link.lanes.back()].path;
  const Vec2 middle = inner.at(inner.length() / 2).xy();
  for (const LinkId other : site.junctions[link.to].outgoing) {
    if (other == id || site.links[other].to != link.from) continue;
    const Path& beside = site.tracks[site.links[other].lanes.back()].path;
    if (distance(beside.at(beside.project(middle)).xy(), middle) < kWidestMedian) {
      return {std::min(id, other), std::max(id, other)};
    }
  }
  return {id};
}

using PointsByRoads = std::map<std::array<std::vector<LinkId>, 2>, std::vector<Vec2>>;

PointsByRoads find_points(const Site& site) {
  PointsByRoads found;
  const std::vector<Bounds> all = bounds_from_west(site);
  for (auto a = all.begin(); a != all.end(); ++a) {
    for (auto b = a + 1; b != all.end() && b->low.x <= a->high.x; ++b) {
      if (b->low.y > a->high.y || b->high.y < a->low.y) continue;
      if (share_a_junction(site.links[a->link], site.links[b->link])) continue;
      const std::vector<Vec2> points = intersections(site, site.links[a->link], site.links[b->link]);
      if (points.empty()) continue;
      std::array roads{road_of(site, a->link), road_of(site, b->link)};
      std::ranges::sort(roads);
      found[roads].append_range(points);
    }
  }
  return found;
}

}  // namespace

std::vector<Overpass> find_overpasses(const Site& site) {
  std::vector<Overpass> overpasses;
  for (auto& [roads, points] : find_points(site)) {
    const Path& path = site.tracks[site.links[roads[0].front()].lanes.front()].path;
    std::ranges::sort(points, {}, [&](Vec2 point) { return std::tuple(path.project(point), point.x, point.y); });
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i == 0 || distance(points[i - 1], points[i]) > kWidestOverpass) overpasses.push_back({.roads = roads});
      overpasses.back().points.push_back(points[i]);
    }
  }
  return overpasses;
}

}  // namespace crossway::layout
