#include <algorithm>
#include <array>
#include <format>
#include <set>

#include "layout/findings/review.hpp"
#include "layout/walks/geometry.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr double kDoorReach = 3.5;

struct End {
  WaypointId waypoint;
  WalkwayId by;
  std::size_t ways = 0;
};

/// The first fork or dead end that a walker comes to. A ring with neither leads back to where it began.
End follow(const Site& site, WalkwayId first, WaypointId towards) {
  for (End end{.waypoint = towards, .by = first};;) {
    const Waypoint& waypoint = site.waypoints[end.waypoint];
    std::vector<WalkwayId> ways = waypoint.branches;
    ways.insert(ways.end(), {waypoint.next, waypoint.previous});
    std::erase(ways, WalkwayId());
    end.ways = ways.size();
    if (ways.size() != 2) return end;
    end.by = ways[ways[0] == end.by ? 1 : 0];
    if (end.by == first) return end;
    const Walkway& next = site.walkways[end.by];
    end.waypoint = next.from == end.waypoint ? next.to : next.from;
  }
}

/// A door, or a place that people go to or come from.
bool is_destination(const Site& site, const End& end) {
  const Vec3 point = site.waypoints[end.waypoint].position;
  const auto has_door = [&](const Building& building) {
    return walks::gap_between({.from = point, .to = point}, building.outline) <= kDoorReach;
  };
  const auto goes_there = [&](const WalkerGroup& group) {
    return std::ranges::any_of(std::array{&group.from, &group.via, &group.to}, [&](const auto* places) {
      return std::ranges::contains(*places, end.by, &WalkPlace::walkway);
    });
  };
  return std::ranges::any_of(site.buildings, has_door) || std::ranges::any_of(site.walker_groups, goes_there);
}

}  // namespace

Warnings find_dead_end_branches(const Site& site) {
  Warnings found;
  std::set<WaypointId> named;
  for (const WalkwayId id : site.walkways.ids()) {
    const Walkway& walkway = site.walkways[id];
    // docs/pedestrians.md gives the names: "FROM>TO/0" is part of a branch, and "NAME:0" a waypoint that layout added.
    if (walkway.crossing || !walkway.name.contains('>')) continue;
    const auto [tip, root] =
        std::ranges::minmax({follow(site, id, walkway.from), follow(site, id, walkway.to)}, {}, &End::ways);
    const Waypoint& waypoint = site.waypoints[tip.waypoint];
    if (tip.ways != 1 || root.ways < 3 || waypoint.name.contains(':')) continue;
    if (!named.insert(tip.waypoint).second || is_destination(site, tip)) continue;
    found.push_back(std::format(
        "a branch has no way out at waypoint {}, at {}, where walkers turn back. Join it to a path or a door",
        in_quotes(waypoint.name), describe_place(waypoint.position.xy())));
  }
  return found;
}

}  // namespace crossway::layout
