#include "layout/levels/overpasses.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>

namespace crossway::layout {
namespace {

/// Two directions whose inner lanes are further apart than this are separate roads.
constexpr double kWidestMedian = 15;
/// Points of two roads that are further apart than this belong to separate overpasses.
constexpr double kWidestOverpass = 60;
constexpr double kCell = 24;
constexpr double kMostCells = 1e9;

/// A straight piece of a lane.
struct Leg {
  LinkId link;
  double west = 0;  ///< Of its link.
  Vec2 from;
  Vec2 along;
};

/// Those of the link that reaches furthest west come first.
std::vector<Leg> legs_of(const Site& site) {
  std::vector<Leg> legs;
  for (const LinkId link : site.links.ids()) {
    double west = kForever;
    for (const TrackId lane : site.links[link].lanes) {
      for (const Vec3& point : site.tracks[lane].path.points()) west = std::min(west, point.x);
    }
    for (const TrackId lane : site.links[link].lanes) {
      for (const auto& [from, to] : site.tracks[lane].path.points() | std::views::pairwise) {
        legs.push_back({.link = link, .west = west, .from = from.xy(), .along = to.xy() - from.xy()});
      }
    }
  }
  std::ranges::stable_sort(legs, {}, &Leg::west);
  return legs;
}

using Cell = std::pair<std::int32_t, std::int32_t>;
using Entry = std::pair<Cell, std::uint32_t>;

Cell cell_of(Vec2 point) {
  const auto cell = [](double metres) {
    return static_cast<std::int32_t>(std::clamp(std::floor(metres / kCell), -kMostCells, kMostCells));
  };
  return {cell(point.x), cell(point.y)};
}

template <class Visit>
void for_each_cell(const Leg& leg, Visit visit) {
  const int pieces = 1 + static_cast<int>(norm(leg.along) / kCell);
  const Vec2 step = leg.along * (1.0 / pieces);
  const Vec2 reach{(std::abs(step.x) / 2) + 0.01, (std::abs(step.y) / 2) + 0.01};
  std::optional<Cell> last;
  for (int piece = 0; piece < pieces; ++piece) {
    const Vec2 middle = leg.from + (step * (piece + 0.5));
    const Cell low = cell_of(middle - reach);
    const Cell high = cell_of(middle + reach);
    for (std::int32_t x = low.first; x <= high.first; ++x) {
      for (std::int32_t y = low.second; y <= high.second; ++y) {
        if (std::exchange(last, Cell{x, y}) != Cell{x, y}) visit(Cell{x, y});
      }
    }
  }
}

/// Each leg once with each cell that it touches, in order of cells.
std::vector<Entry> filed(const std::vector<Leg>& legs) {
  std::vector<Entry> entries;
  for (std::uint32_t i = 0; i < legs.size(); ++i) {
    for_each_cell(legs[i], [&](Cell cell) { entries.emplace_back(cell, i); });
  }
  std::ranges::sort(entries);
  entries.erase(std::ranges::unique(entries).begin(), entries.end());
  return entries;
}

bool share_a_junction(const Link& a, const Link& b) {
  return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

std::optional<Vec2> intersection(const Leg& a, const Leg& b) {
  const double area = cross(a.along, b.along);
  if (area == 0) return std::nullopt;
  const double on_a = cross(b.from - a.from, b.along) / area;
  const double on_b = cross(b.from - a.from, a.along) / area;
  return on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1 ? std::optional(a.from + (a.along * on_a)) : std::nullopt;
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
  const std::vector<Leg> legs = legs_of(site);
  const auto entries = filed(legs);
  for (auto one = entries.begin(); one != entries.end(); ++one) {
    const Leg& a = legs[one->second];
    for (auto other = one + 1; other != entries.end() && other->first == one->first; ++other) {
      const Leg& b = legs[other->second];
      if (share_a_junction(site.links[a.link], site.links[b.link])) continue;
      const std::optional<Vec2> point = intersection(a, b);
      if (!point || cell_of(*point) != one->first) continue;
      std::array roads{road_of(site, a.link), road_of(site, b.link)};
      std::ranges::sort(roads);
      found[roads].push_back(*point);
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
