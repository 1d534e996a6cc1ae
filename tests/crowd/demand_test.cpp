#include <gtest/gtest.h>

#include <map>
#include <set>

#include "crowd/watch.hpp"

namespace crossway::testing {
namespace {

TEST(Spawner, KeepsItsNumberWalkingAsDemandChanges) {
  Yard yard;
  yard.path({{0, 0}, {20, 0}, {20, 20}, {0, 20}}, 3, true);
  yard.spawner(40);
  Watch watch(yard, 0.5);
  watch.step();
  EXPECT_EQ(watch.figures.size(), 40U);
  watch.settings.demand_scale = 0.5;
  watch.run_to(1);
  EXPECT_GT(watch.figures.size(), 30U) << "the surplus walks on to a waypoint";
  watch.run_to(40);
  EXPECT_EQ(watch.figures.size(), 20U);
  watch.settings.demand_scale = 2;
  watch.run_to(45);
  std::set<std::string> names;
  for (const Figure& figure : watch.figures) names.insert(crowd::name_of(watch.site, figure));
  EXPECT_EQ(names.size(), 80U);
  EXPECT_TRUE(names.contains("g0.99"));
  EXPECT_EQ(watch.totals().arrived, 20U);
  EXPECT_EQ(watch.fault, "");
}

TEST(Spawner, GivesEachADirectionASpeedAndAPlaceAcrossTheWidth) {
  Yard yard;
  yard.path({{0, 0}, {4000, 0}}, 4);
  yard.spawner(400);
  Watch watch(yard, 0.5);
  watch.run_to(20);
  double east = 0;
  double sum = 0;
  double squares = 0;
  std::map<int, int> strips;
  for (const Figure& figure : watch.figures) {
    east += figure.facing.x > 0 ? 1 : 0;
    sum += figure.speed;
    squares += figure.speed * figure.speed;
    ++strips[static_cast<int>(std::floor(figure.centre.y))];
  }
  EXPECT_NEAR(east, 200, 30);
  EXPECT_NEAR(sum / 400, 1.34, 0.05);
  EXPECT_NEAR(std::sqrt((squares / 400) - (sum * sum / 160000)), 0.26, 0.04);
  for (int strip = -2; strip < 2; ++strip) EXPECT_GT(strips[strip], 50) << strip;
}

/// Of those who come from the west to a waypoint with two branches: how many go on, north and south.
std::map<char, double> choices(double ratio) {
  Yard yard;
  yard.path({{-8, 0}, {0, 0}, {8, 0}}, 3);
  yard.branch(WaypointId(1), yard.point(0, 8), 3);
  yard.branch(yard.point(0, -8), WaypointId(1), 3);
  yard.site.waypoints[WaypointId(1)].branch_ratio = ratio;
  yard.spawner(12);
  Watch watch(yard, 0.5);
  std::map<std::uint32_t, bool> from_west;
  std::map<char, double> taken;
  watch.run_to(3000, [&] {
    for (const Figure& figure : watch.figures) {
      const Vec2 at = figure.centre.xy();
      if (norm(at) < 5) continue;
      if (at.x > -4 && from_west[figure.serial]) ++taken[at.x > 4 ? 'e' : "sn"[at.y > 0 ? 1 : 0]];
      from_west[figure.serial] = at.x <= -4;
    }
  });
  EXPECT_EQ(watch.fault, "");
  const double all = taken['e'] + taken['n'] + taken['s'];
  EXPECT_GT(all, 200);
  for (auto& [way, share] : taken) share /= all;
  return taken;
}

TEST(Wanderers, TakeEveryBranchByTheRatioAndTurnBackAtDeadEnds) {
  EXPECT_EQ(choices(0)['e'], 1);
  EXPECT_EQ(choices(1)['e'], 0);
  auto taken = choices(0.4);
  EXPECT_NEAR(taken['e'], 0.6, 0.07);
  EXPECT_NEAR(taken['n'], 0.2, 0.06);
  EXPECT_NEAR(taken['s'], 0.2, 0.06);
}

TEST(Trips, ComeByPeriodsAndSurgesScaledByDemand) {
  Yard yard;
  const WalkwayId path = yard.path({{0, 0}, {10, 0}}, 4)[0];
  const auto add = [&](WalkerGroup group) {
    group.from = {Yard::start(path)};
    group.to = {yard.end(path)};
    return yard.group(group);
  };
  add({.periods = {{.spacing = Period::Spacing::Even, .begin = 10, .end = 110, .per_second = 0.1}}});
  add({.periods = {{.spacing = Period::Spacing::Single, .begin = 5}}});
  add({.periods = {{.end = 400, .per_second = 0.25}}});
  add({.surges = {{.at = 100, .duration = 40, .count = 15, .every = 200}}});
  Watch watch(yard, 1);
  watch.settings.demand_scale = 2;
  std::map<std::uint32_t, std::set<std::string>> names;
  watch.run_to(450, [&] {
    for (const Figure& figure : watch.figures) names[figure.group.index].insert(crowd::name_of(watch.site, figure));
    if (watch.time() == 99) names[4] = names[3];
    if (watch.time() == 120) names[5] = names[3];
  });
  EXPECT_EQ(names[0].size(), 20U);
  EXPECT_EQ(names[1], (std::set<std::string>{"g1", "g1.1"}));
  EXPECT_NEAR(names[2].size(), 200, 40);
  EXPECT_EQ(names[3].size(), 60U);
  EXPECT_EQ(names[4].size(), 0U);
  EXPECT_NEAR(names[5].size(), 15, 8);
  EXPECT_FALSE(watch.crowd.is_over());
  EXPECT_EQ(watch.fault, "");
}

TEST(Trips, NeverEndWhereTheyBeginIfThereIsAChoice) {
  Yard yard;
  const WalkwayId path = yard.path({{0, 0}, {20, 0}}, 3)[0];
  const std::vector<WalkPlace> ends{Yard::start(path), yard.end(path)};
  yard.group({.surges = {{.count = 30}}, .from = ends, .to = ends});
  Watch watch(yard, 0.5);
  std::set<std::uint32_t> half_way;
  watch.run_to(200, [&] {
    for (const Figure& figure : watch.figures) {
      if (std::abs(figure.centre.x - 10) < 1) half_way.insert(figure.serial);
    }
  });
  EXPECT_EQ(half_way.size(), 30U);
  EXPECT_TRUE(watch.crowd.is_over());
}

TEST(Trips, StayAtPlacesOnTheWay) {
  Yard yard;
  const auto path = yard.path({{0, 0}, {10, 0}, {10, 20}}, 2);
  yard.group({.gait = {{.mean = 1}},
              .surges = {{.duration = 0, .count = 1}},
              .from = {Yard::start(path[0])},
              .via = {{.walkway = path[1], .along = 15, .stay = 30}},
              .to = {{.walkway = path[0], .along = 5}}});
  Watch watch(yard);
  double stood = 0;
  watch.run_to(200, [&] {
    for (const Figure& figure : watch.figures) {
      if (figure.speed == 0 && std::abs(figure.centre.y - 15) < 0.5) stood += 0.1;
    }
  });
  EXPECT_NEAR(stood, 30, 1);
  EXPECT_NEAR(watch.time(), 25 + 30 + 20, 4);
  EXPECT_EQ(watch.totals().longest_wait, 0);
  EXPECT_EQ(watch.fault, "");
}

/// How far north someone goes who can take a straight way of 12 m, or one that goes `detour` north and back.
double furthest_north(double detour, bool crossing, bool blocked) {
  Yard yard;
  const auto path = yard.path({{-5, 0}, {0, 0}, {0, detour}, {12, detour}, {12, 0}, {17, 0}}, 2);
  if (crossing) {
    yard.crossing(WaypointId(1), WaypointId(4), 2);
  } else {
    yard.branch(WaypointId(1), WaypointId(4), 2);
  }
  if (blocked) yard.obstacle(ObstacleKind::Block, {.centre = {6, 0}, .half_length = 0.2, .half_width = 0.8});
  yard.surge(Yard::start(path.front()), yard.end(path.back()), 1, 0);
  Watch watch(yard, 0.5);
  double north = 0;
  watch.run_to(200, [&] {
    for (const Figure& figure : watch.figures) north = std::max(north, figure.centre.y);
  });
  EXPECT_EQ(watch.totals().arrived, 1U);
  return north;
}

TEST(Trips, TakeTheShortestWayWithACostForCrossingsAndAvoidBarriers) {
  EXPECT_LT(furthest_north(4, false, false), 1.5);
  EXPECT_GT(furthest_north(4, true, false), 3);
  EXPECT_LT(furthest_north(20, true, false), 1.5);
  EXPECT_GT(furthest_north(20, false, true), 19);
}

}  // namespace
}  // namespace crossway::testing
