#include <gtest/gtest.h>

#include <map>

#include "crowd/watch.hpp"

namespace crossway::testing {
namespace {

/// Everyone arrives soundly by `limit`, and nobody is held up for four minutes.
void expect_to_clear(const Yard& yard, double limit, double step = 0.5, std::uint64_t seed = 1) {
  Watch watch(yard, step, seed);
  watch.run_to(limit);
  EXPECT_GT(watch.totals().arrived, 0U);
  EXPECT_EQ(watch.totals().arrived, watch.totals().requested);
  EXPECT_LT(watch.totals().longest_wait, 240);
  EXPECT_EQ(watch.fault, "");
}

void send_both_ways(Yard& yard, const std::vector<WalkwayId>& path, std::uint32_t each) {
  yard.surge(Yard::start(path.front()), yard.end(path.back()), each, 20);
  yard.surge(yard.end(path.back()), Yard::start(path.front()), each, 20);
}

TEST(Counterflow, FormsLanesOnTheSideThatTrafficKeepsTo) {
  for (const DrivingSide side : {DrivingSide::Right, DrivingSide::Left}) {
    Yard yard;
    yard.site.driving_side = side;
    yard.path({{0, 0}, {150, 0}}, 4);
    yard.spawner(360);
    Watch watch(yard, 0.25);
    // The mean over people of the squared balance of directions in their strip: 0 when mixed, and 1 in pure lanes.
    double north_going_east = 0;
    const auto order = [&] {
      std::map<int, Vec2> strips;
      north_going_east = 0;
      for (const Figure& figure : watch.figures) {
        if (std::abs(figure.centre.x - 75) > 50) continue;
        Vec2& strip = strips[static_cast<int>(std::floor(figure.centre.y / 0.5))];
        strip = strip + Vec2{figure.facing.x > 0 ? 1.0 : -1.0, 1};
        north_going_east += figure.facing.x * figure.centre.y;
      }
      Vec2 sum;
      for (const auto& [index, strip] : strips) sum = sum + Vec2{strip.x * strip.x / strip.y, strip.y};
      return sum.x / sum.y;
    };
    watch.run_to(0.25);
    EXPECT_LT(order(), 0.15);
    watch.run_to(30);
    EXPECT_GT(order(), 0.9);
    EXPECT_EQ(north_going_east > 0, side == DrivingSide::Left);
    EXPECT_EQ(watch.fault, "");
  }
}

TEST(Counterflow, ClearsNarrowPathsWithSharpCornersAtAnyStep) {
  for (const auto& [width, step] : {std::pair{1.0, 0.02}, {1.0, 1.0}, {1.3, 0.1}, {2.0, 0.5}}) {
    SCOPED_TRACE(std::format("{} m at a step of {}", width, step));
    Yard yard;
    send_both_ways(yard, yard.path({{0, 0}, {10, 0}, {10, 6}, {10.5, 6.5}, {10.55, 6.5}, {16, 6.7}, {12, 12}}, width),
                   50);
    expect_to_clear(yard, 240, step);
  }
}

TEST(Jams, HundredsGetThroughADoorAgainstAStream) {
  Yard yard;
  const WalkwayId hall = yard.path({{0, 0}, {8, 0}}, 6)[0];
  yard.link(WaypointId(1), yard.point(16, 0), 1);
  const WalkwayId forecourt = yard.link(WaypointId(2), yard.point(26, 0), 6);
  yard.surge(Yard::start(hall), yard.end(forecourt), 300, 30);
  yard.surge(yard.end(forecourt), Yard::start(hall), 60, 60);
  expect_to_clear(yard, 600);
}

TEST(Jams, FourFullStreamsCrossWherePathsOfAMetreMeet) {
  Yard yard;
  const auto path = yard.path({{-10, 0}, {0, 0}, {10, 0}}, 1);
  const WalkwayId south = yard.branch(yard.point(0, -10), WaypointId(1), 1);
  const WalkwayId north = yard.branch(yard.point(0, 10), WaypointId(1), 1);
  const std::vector ends{Yard::start(path[0]), yard.end(path[1]), Yard::start(south), Yard::start(north)};
  yard.group({.surges = {{.duration = 30, .count = 200}}, .from = ends, .to = ends});
  expect_to_clear(yard, 500);
}

TEST(Jams, CrowdedDeadEndsKeepMoving) {
  Yard yard;
  yard.path({{0, 0}, {10, 0}, {20, 0}}, 1);
  yard.branch(yard.point(10, 6), WaypointId(1), 1);
  yard.spawner(30);
  Watch watch(yard, 0.5);
  watch.run_to(900);
  EXPECT_EQ(watch.figures.size(), 30U);
  EXPECT_LT(watch.totals().longest_wait, 240);
  EXPECT_EQ(watch.fault, "");
}

TEST(Obstacles, BothDirectionsTakeTurnsAtAGapForOne) {
  for (const std::vector<Vec2>& points :
       {std::vector<Vec2>{{0, 0}, {24, 0}}, {{0, 0}, {11.5, 0}, {12.5, 0}, {24, 0}}}) {
    Yard yard;
    send_both_ways(yard, yard.path(points, 2), 60);
    yard.obstacle(ObstacleKind::Block, {.centre = {12, -0.35}, .half_length = 1, .half_width = 0.65});
    expect_to_clear(yard, 350);
  }
}

TEST(Obstacles, LongQueuesLeaveTheWayOutOfAGapOpen) {
  for (const auto& [step, seed] : {std::pair{0.1, 1U}, {0.5, 2U}, {0.5, 4U}, {1.0, 1U}, {1.0, 6U}}) {
    SCOPED_TRACE(std::format("seed {} at a step of {}", seed, step));
    Yard yard;
    send_both_ways(yard, yard.path({{0, 0}, {53.47, 0}}, 3), 150);
    yard.obstacle(ObstacleKind::Block, {.centre = {30, 0.4}, .half_length = 0.5, .half_width = 1.1});
    expect_to_clear(yard, 550, step, seed);
  }
}

TEST(Obstacles, NobodyIsCaughtBehindABenchInANookOrAtATreeOnACorner) {
  for (const std::uint32_t each : {3, 80}) {
    Yard yard;
    send_both_ways(yard, yard.path({{0, 0}, {24, 0}, {24, 8}}, 3), each);
    yard.obstacle(ObstacleKind::Bench, {.centre = {5, 0}, .half_length = 1, .half_width = 0.3});
    yard.obstacle(ObstacleKind::Block, {.centre = {12, -0.6}, .half_length = 0.1, .half_width = 0.9});
    yard.obstacle(ObstacleKind::Block, {.centre = {10.5, 0.2}, .half_length = 1.5, .half_width = 0.1});
    yard.obstacle(ObstacleKind::Block,
                  {.centre = {18, 0.6}, .axis = unit({1, 1}), .half_length = 1, .half_width = 0.2});
    yard.obstacle(ObstacleKind::Tree, {.centre = {24, 0}, .half_length = 0.5, .half_width = 0.5});
    expect_to_clear(yard, 80 + (3 * each), 0.1);
  }
}

TEST(Obstacles, WanderersTurnBackWhereOneFillsThePath) {
  Yard yard;
  yard.path({{0, 0}, {30, 0}}, 2);
  yard.obstacle(ObstacleKind::Block, {.centre = {15, 0}, .half_length = 0.5, .half_width = 1});
  yard.spawner(10);
  Watch watch(yard, 0.5);
  watch.run_to(200);
  EXPECT_LT(watch.totals().longest_wait, 15);
  EXPECT_EQ(watch.fault, "");
}

TEST(Levels, PeopleOnABridgeIgnoreThoseBelowAndFollowItsRamp) {
  Yard yard;
  const WalkwayId below = yard.path({{0, 0}, {30, 0}}, 1)[0];
  const WaypointId foot = yard.point(-20, 0, 0);
  const WaypointId top = yard.point(-2, 0, 3);
  const WalkwayId ramp = yard.link(foot, top, 1);
  const WalkwayId above = yard.link(top, yard.point(30, 0, 3), 1);
  yard.surge(yard.end(below), Yard::start(below), 30, 40);
  yard.surge(Yard::start(ramp), yard.end(above), 30, 20);
  Watch watch(yard);
  int passed_over = 0;
  double height_error = 0;
  watch.run_to(150, [&] {
    for (const Figure& upper : watch.figures) {
      if (upper.group.index == 0) continue;
      height_error = std::max(height_error, std::abs(upper.centre.z - std::clamp((upper.centre.x + 20) / 6, 0.0, 3.0)));
      passed_over += std::ranges::count_if(watch.figures, [&](const Figure& lower) {
        return lower.group.index == 0 && distance(lower.centre.xy(), upper.centre.xy()) < 0.3;
      });
    }
  });
  EXPECT_GT(passed_over, 20);
  EXPECT_LT(height_error, 0.1);
  EXPECT_EQ(watch.totals().arrived, 60U);
  EXPECT_EQ(watch.fault, "");
}

}  // namespace
}  // namespace crossway::testing
