#pragma once

#include <gtest/gtest.h>

#include "crowd/watch.hpp"

namespace crossway::testing {

constexpr CrossingId kCrossing{0};

/// Two pavements, 12 m apart, with a crossing of 4 m between their middles.
struct Street : Yard {
  std::vector<WalkPlace> south;
  std::vector<WalkPlace> north;

  explicit Street(double width) {
    const auto ends = [&](double y) {
      const auto pavement = path({{-25, y}, {0, y}, {25, y}}, width);
      return std::vector{start(pavement[0]), end(pavement[1])};
    };
    south = ends(0);
    north = ends(12);
    crossing(WaypointId(1), WaypointId(4), 4, width / 2);
  }

  void signal(const std::vector<std::pair<Aspect, double>>& stages) {
    SignalPlan plan{.name = "s"};
    for (const auto& [aspect, seconds] : stages) plan.stages.push_back({{aspect}, seconds, seconds});
    site.crossings[kCrossing].signal = site.signals.add(plan);
  }

  void flows(double over, double back, double past, double until = kForever) {
    group({.periods = {{.end = until, .per_second = over}}, .from = south, .to = north});
    group({.periods = {{.end = until, .per_second = back}}, .from = north, .to = south});
    group({.periods = {{.end = until, .per_second = past}}, .from = south, .to = south});
  }
};

/// Checks after a step that all who touch the road are listed, and that they stepped on to it only if `allowed`.
inline void check_road(const Watch& watch, bool allowed) {
  const CrossingUse& use = watch.uses[kCrossing];
  for (const Figure& figure : watch.figures) {
    if (!touches_road(watch.site, kCrossing, figure.centre.xy())) continue;
    const Vec2 before = watch.before(figure).centre.xy();
    const Span road = watch.site.crossings[kCrossing].road;
    const bool was_on = before.y > road.from - kBodyRadius - kSlack && before.y < road.to + kBodyRadius + kSlack;
    ASSERT_TRUE(allowed || was_on) << watch.time();
    ASSERT_TRUE(std::ranges::any_of(use.crossers, [&](const CrossingUse::Crosser& crosser) {
      return crosser.body.from <= figure.centre.y - kBodyRadius && crosser.body.to >= figure.centre.y + kBodyRadius;
    })) << watch.time();
  }
}

}  // namespace crossway::testing
