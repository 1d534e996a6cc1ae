#include "layout/drape/walkways.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "layout/walks/geometry.hpp"

namespace crossway::layout::drape {
namespace {

using Parts = Table<WalkwayId, std::vector<WalkwayId>>;

/// Ends a walkway at a new waypoint, and gives the one that goes on from there.
WalkwayId cut(Site& site, WalkwayId id, Vec3 point, const std::string& name) {
  Walkway rest = site.walkways[id];
  rest.name = name;
  rest.from = site.waypoints.add({.name = name, .position = point, .width = rest.width, .previous = id});
  rest.length = distance(point.xy(), site.waypoints[rest.to].position.xy());
  const WalkwayId next = site.walkways.add(rest);
  site.waypoints[rest.from].next = next;
  site.walkways[id].to = rest.from;
  site.walkways[id].length = distance(site.waypoints[site.walkways[id].from].position.xy(), point.xy());

  Waypoint& end = site.waypoints[rest.to];
  if (end.previous == id) end.previous = next;
  std::ranges::replace(end.branches, id, next);
  return next;
}

void drop_far_obstacles(Site& site, Walkway& walkway) {
  constexpr double kNear = 1;
  const walks::Segment line{.from = site.waypoints[walkway.from].position, .to = site.waypoints[walkway.to].position};
  const double reach = (walkway.width / 2) + kNear;
  std::erase_if(walkway.obstacles,
                [&](ObstacleId id) { return walks::gap_between(line, site.obstacles[id].box, reach) >= reach; });
}

/// The first keeps the walkway's id and name.
std::vector<WalkwayId> cut_to_fit(Site& site, WalkwayId id, const Lift& lift) {
  std::vector<WalkwayId> parts{id};
  const Walkway whole = site.walkways[id];
  if (whole.crossing) return parts;
  const std::array ends{site.waypoints[whole.from].position, site.waypoints[whole.to].position};
  const std::vector<Vec3> points = lay_line(ends, kWalkTolerance, lift).points;
  if (points.size() == 2) return parts;
  parts.reserve(points.size());
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    parts.push_back(cut(site, parts.back(), points[i], whole.name + "~" + std::to_string(i)));
  }
  for (const WalkwayId part : parts) drop_far_obstacles(site, site.walkways[part]);
  return parts;
}

void move_onto_parts(const Site& site, const Parts& parts, WalkPlace& place) {
  const std::vector<WalkwayId>& row = parts[place.walkway];
  for (std::size_t i = 1; i < row.size() && place.along > site.walkways[place.walkway].length; ++i) {
    place.along -= site.walkways[place.walkway].length;
    place.walkway = row[i];
  }
}

}  // namespace

void lay_walkways(Site& site, const Lift& lift) {
  const std::size_t waypoints = site.waypoints.size();
  const std::size_t walkways = site.walkways.size();
  Parts parts;
  for (WalkwayId id(0); id.index < walkways; ++id.index) parts.add(cut_to_fit(site, id, lift));
  for (WaypointId id(0); id.index < waypoints; ++id.index) {
    site.waypoints[id].position.z += lift(site.waypoints[id].position);
  }
  for (WalkerGroup& group : site.walker_groups) {
    for (const WalkwayId whole : std::exchange(group.start_on, {})) group.start_on.append_range(parts[whole]);
    for (std::vector<WalkPlace>* places : {&group.from, &group.via, &group.to}) {
      for (WalkPlace& place : *places) move_onto_parts(site, parts, place);
    }
  }
}

}  // namespace crossway::layout::drape
