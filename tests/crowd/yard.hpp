#pragma once

// Small sites built by hand, and a crowd that walks on one with no traffic.

#include <memory>
#include <string>
#include <vector>

#include "crowd/crowd.hpp"

namespace crossway::testing {

struct Yard {
  Site site;

  WaypointId point(double x, double y, double z = 0) {
    return site.waypoints.add({.name = "p" + std::to_string(site.waypoints.size()), .position = {x, y, z}});
  }

  /// As `next` of one waypoint and `previous` of the other.
  WalkwayId link(WaypointId from, WaypointId to, double width) {
    return site.waypoints[from].next = site.waypoints[to].previous = add_walkway(from, to, width);
  }

  WalkwayId branch(WaypointId from, WaypointId to, double width) {
    const WalkwayId id = add_walkway(from, to, width);
    site.waypoints[from].branches.push_back(id);
    site.waypoints[to].branches.push_back(id);
    return id;
  }

  std::vector<WalkwayId> path(const std::vector<Vec2>& points, double width, bool loop = false) {
    std::vector<WalkwayId> walkways;
    const WaypointId first = point(points[0].x, points[0].y);
    WaypointId last = first;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const WaypointId next = point(points[i].x, points[i].y);
      walkways.push_back(link(last, next, width));
      last = next;
    }
    if (loop) walkways.push_back(link(last, first, width));
    return walkways;
  }

  /// Its landings reach `landing` to either side of each waypoint.
  CrossingId crossing(WaypointId from, WaypointId to, double width, double landing = 1) {
    const WalkwayId id = branch(from, to, width);
    const double length = site.walkways[id].length;
    return site.walkways[id].crossing = site.crossings.add({.name = site.walkways[id].name,
                                                            .walkway = id,
                                                            .road = {landing, length - landing},
                                                            .landings = {-landing, length + landing}});
  }

  /// Stands in every walkway so far.
  void obstacle(ObstacleKind kind, const Box& box) {
    const ObstacleId id =
        site.obstacles.add({.name = "o" + std::to_string(site.obstacles.size()), .kind = kind, .box = box});
    for (Walkway& walkway : site.walkways) walkway.obstacles.push_back(id);
  }

  WalkerGroupId group(WalkerGroup group) {
    group.name = "g" + std::to_string(site.walker_groups.size());
    return site.walker_groups.add(std::move(group));
  }
  WalkerGroupId spawner(std::uint32_t count) { return group({.wanderers = count}); }
  WalkerGroupId stream(WalkPlace from, WalkPlace to, double per_second, double end = kForever) {
    return group({.periods = {{.end = end, .per_second = per_second}}, .from = {from}, .to = {to}});
  }
  WalkerGroupId surge(WalkPlace from, WalkPlace to, std::uint32_t count, double duration) {
    return group({.surges = {{.duration = duration, .count = count}}, .from = {from}, .to = {to}});
  }

  [[nodiscard]] static WalkPlace start(WalkwayId id) { return {.walkway = id}; }
  [[nodiscard]] WalkPlace end(WalkwayId id) const { return {.walkway = id, .along = site.walkways[id].length}; }

 private:
  WalkwayId add_walkway(WaypointId from, WaypointId to, double width) {
    const Vec2 between = site.waypoints[to].position.xy() - site.waypoints[from].position.xy();
    return site.walkways.add({.name = "w" + std::to_string(site.walkways.size()),
                              .from = from,
                              .to = to,
                              .direction = unit(between),
                              .length = norm(between),
                              .width = width});
  }
};

struct Stroll {
  explicit Stroll(const Yard& yard, double the_step = 0.1, std::uint64_t seed = 1)
      : site(yard.site),
        settings{.step = the_step, .seed = seed},
        signals(site, settings),
        uses(site.crossings.size()),
        crowd(site, settings) {}

  Site site;
  RunSettings settings;
  Signals signals;
  CrossingUses uses;
  crowd::Crowd crowd;
  std::vector<Intruder> intruders;
  std::vector<Figure> figures;
  std::uint64_t tick = 0;

  void step() {
    signals.advance(settings.step);
    crowd.step(signals, uses, settings.demand_scale, intruders);
    crowd.capture(figures);
    ++tick;
  }
  [[nodiscard]] double time() const { return static_cast<double>(tick) * settings.step; }
  [[nodiscard]] const WalkerTotals& totals() const { return crowd.totals(); }
};

}  // namespace crossway::testing
