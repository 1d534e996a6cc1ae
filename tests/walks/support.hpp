#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "layout/layout.hpp"
#include "scenario/support.hpp"

namespace crossway::testing {

/// A road from (0, 0) to (200, 0), whose kerbs are at y = -3.5 and 3.5.
constexpr std::string_view kStreet = R"([[road]]
id = "main"
from = [0, 0]
to = [200, 0]
pavement_width = 2
[[flow]]
from = ["main", "-main"]
per_hour = 300
)";

inline Site laid_out(const std::string& text, const Overrides& overrides = {}) {
  return lay_out(parse_scenario("format = 1\n" + text, "test.toml", overrides));
}

inline Site street_with(const std::string& text, const Overrides& overrides = {}) {
  return laid_out(std::string(kStreet) + text, overrides);
}

inline const Waypoint& waypoint(const Site& site, const char* name) {
  const auto found = std::ranges::find(site.waypoints, name, &Waypoint::name);
  if (found == site.waypoints.end()) throw std::out_of_range(std::string("the site has no waypoint ") + name);
  return *found;
}

inline Vec2 point_on(const Site& site, const Walkway& walkway, double along) {
  return site.waypoints[walkway.from].position.xy() + (walkway.direction * along);
}

inline Vec2 point_of(const Site& site, const WalkPlace& place) {
  return point_on(site, site.walkways[place.walkway], place.along);
}

/// The ground of a part of a crossing.
inline Box rectangle_of(const Site& site, const Crossing& crossing, Span part) {
  const Walkway& walkway = site.walkways[crossing.walkway];
  return {.centre = point_on(site, walkway, (part.from + part.to) / 2),
          .axis = walkway.direction,
          .half_length = (part.to - part.from) / 2,
          .half_width = walkway.width / 2};
}

/// Into how many parts the walk graph falls.
inline int parts_of(const Site& site) {
  Table<WaypointId, WaypointId> parent;
  for (const WaypointId id : site.waypoints.ids()) parent.add(id);
  const auto root = [&](WaypointId id) {
    while (parent[id] != id) id = parent[id];
    return id;
  };
  for (const Walkway& walkway : site.walkways) parent[root(walkway.from)] = root(walkway.to);
  return static_cast<int>(std::ranges::count_if(site.waypoints.ids(), [&](WaypointId id) { return root(id) == id; }));
}

inline bool warns(const Site& site, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(site.warnings, [&](const std::string& warning) {
    return std::ranges::all_of(parts, [&](std::string_view part) { return warning.contains(part); });
  });
}

}  // namespace crossway::testing
