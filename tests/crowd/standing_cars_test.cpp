#include <gtest/gtest.h>

#include "crowd/intrusion.hpp"
#include "crowd/street.hpp"

namespace crossway::testing {
namespace {

using StandingCars = AtEachStep;
INSTANTIATE_TEST_SUITE_P(Steps, StandingCars, each_step());

/// 40 m long, in legs of a given length, with 15 people going each way in the first minute.
Yard pavement(double width, int leg = 40) {
  Yard yard;
  std::vector<Vec2> points;
  for (int x = -20; x <= 20; x += leg) points.push_back({static_cast<double>(x), 0});
  const std::vector<WalkwayId> legs = yard.path(points, width);
  yard.surge(Yard::start(legs.front()), yard.end(legs.back()), 15, 60);
  yard.surge(yard.end(legs.back()), Yard::start(legs.front()), 15, 60);
  return yard;
}

TEST_P(StandingCars, PeopleGoRoundOneThatLeavesRoom) {
  struct Case {
    double width;
    Intruder car;
  };
  // In the middle, at one side, askew, across, and with a gap for one.
  for (const auto& [width, car] : {Case{5, car_at({0, 0})}, Case{4, car_at({0, -1})}, Case{5, car_at({0, 1}, {1, 0.6})},
                                   Case{4, car_at({0, 1.8}, {0, 1})}, Case{2.5, car_at({0, 0.45})}}) {
    for (const int leg : {40, 20, 2}) {
      Intrusion run(pavement(width, leg), GetParam());
      run.intruders = {car};
      run.drive_to(150);
      EXPECT_EQ(run.totals().arrived, 30U) << width << " wide, legs of " << leg << ", car at " << car.box.centre.y;
      EXPECT_LT(run.totals().longest_wait, 30) << width << " wide, legs of " << leg << ", car at " << car.box.centre.y;
      EXPECT_EQ(run.fault, "");
    }
  }
}

TEST_P(StandingCars, PeopleWaitStillBeforeOneThatClosesTheWayAndGoOnWhenItLeaves) {
  for (const Vec2 axis : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}}) {
    for (const int leg : {40, 20, 2}) {
      SCOPED_TRACE(std::format("axis {} {}, legs of {}", axis.x, axis.y, leg));
      Intrusion run(pavement(2.4, leg), GetParam());
      run.intruders = {car_at({0, 0}, axis)};
      run.drive_to(100);
      EXPECT_EQ(run.metres_walked_to(160), 0);
      ASSERT_EQ(run.figures.size(), 30U);
      EXPECT_LT(run.gap_to_walkers(run.intruders[0].box), 1.5);
      run.intruders.clear();
      run.drive_to(220);
      EXPECT_EQ(run.totals().arrived, 30U);
      EXPECT_EQ(run.fault, "");
    }
  }
}

TEST_P(StandingCars, WanderersTurnBackAndNobodyAppearsInOne) {
  Yard yard;
  yard.path({{-15, 0}, {15, 0}}, 2.4);
  yard.spawner(16);
  Intrusion run(yard, GetParam());
  run.intruders = {car_at({0, 0})};
  run.drive_to(200);
  EXPECT_GT(run.metres_walked_to(300), 16 * 100 * 0.4);
  EXPECT_GT(run.totals().longest_wait, 9);
  EXPECT_LT(run.totals().longest_wait, 25);
  EXPECT_EQ(run.fault, "");
}

TEST_P(StandingCars, ThoseUnderOneThatIsPutDownOnThemWalkOut) {
  Yard yard;
  yard.path({{-6, 0}, {6, 0}}, 5);
  yard.spawner(30);
  Intrusion run(yard, GetParam());
  run.drive_to(10);
  run.intruders = {car_at({0, 0})};
  ASSERT_LT(run.gap_to_walkers(run.intruders[0].box), -0.3);
  run.drive_to(16);
  EXPECT_GT(run.gap_to_walkers(run.intruders[0].box), 0);
  EXPECT_EQ(run.fault, "");
}

TEST_P(StandingCars, PeopleCrossPastOneThatCoversHalfACrosswalk) {
  Street street(3);
  street.flows(0.15, 0.15, 0, 100);
  Intrusion run(street, GetParam());
  run.intruders = {car_at({-2.2, 4})};
  run.drive_to(200, [&] { check_road(run, true); });
  EXPECT_TRUE(run.crowd.is_over());
  EXPECT_LT(run.totals().longest_wait, 15);
  EXPECT_EQ(run.fault, "");
}

TEST_P(StandingCars, OneAcrossACrosswalkClearsTheRoadOfWalkersUntilItLeaves) {
  Street street(3);
  street.flows(0.3, 0.3, 0, 100);
  Intrusion run(street, GetParam());
  const CrossingUse& use = run.uses[kCrossing];
  while (use.crossers.size() < 6 && run.time() < 100) run.drive_to(run.time() + 1);
  run.intruders = {car_at({-30, 6}, {1, 0}, 10)};
  run.drive_to(run.time() + 3);
  run.intruders[0].velocity = {};
  ASSERT_NEAR(run.intruders[0].box.centre.x, 0, 0.01);
  ASSERT_FALSE(use.crossers.empty());
  run.drive_to(run.time() + 15, [&] { check_road(run, false); });
  run.drive_to(150, [&] {
    check_road(run, false);
    ASSERT_TRUE(use.crossers.empty()) << run.time();
    // Drivers would stop for anyone who is said to wait.
    ASSERT_EQ(use.waiting, 0U) << run.time();
  });
  EXPECT_EQ(run.metres_walked_to(170), 0);
  run.intruders.clear();
  run.drive_to(280, [&] { check_road(run, true); });
  EXPECT_TRUE(run.crowd.is_over());
  EXPECT_EQ(run.totals().crossings, run.totals().arrived);
  EXPECT_EQ(run.fault, "");
}

TEST_P(StandingCars, AWalkerGoesBackFromAVehicleThatACarHoldsOnTheCrosswalk) {
  Street street(3);
  street.surge(street.south[0], street.north[0], 1, 0);
  Intrusion run(street, GetParam());
  CrossingUse& use = run.uses[kCrossing];
  while (use.crossers.empty() && run.time() < 60) run.drive_to(run.time() + GetParam());
  use.taken = {{7, 9}};
  run.intruders = {car_at({7, 8})};
  run.drive_to(run.time() + 8);
  ASSERT_GT(run.figures[0].centre.y, 6);
  use.open = false;
  run.drive_to(run.time() + 20);
  EXPECT_TRUE(use.crossers.empty());
  EXPECT_LT(run.figures[0].centre.y, 1.5);
  EXPECT_EQ(run.fault, "");
}

TEST_P(StandingCars, AQueueBehindCarsOnTheFarPavementDoesNotHoldTheRoad) {
  Street street(2.4);
  street.flows(0.3, 0, 0, 150);
  Intrusion run(street, GetParam());
  run.intruders = {car_at({-4.5, 12}, {0, 1}), car_at({4.5, 12}, {0, 1})};
  run.drive_to(200, [&] { check_road(run, true); });
  double clear = 0;
  run.drive_to(400, [&] { clear += run.uses[kCrossing].crossers.empty() ? GetParam() : 0; });
  EXPECT_GT(clear, 100);
  run.intruders.clear();
  run.drive_to(520);
  EXPECT_TRUE(run.crowd.is_over());
  EXPECT_EQ(run.fault, "");
}

}  // namespace
}  // namespace crossway::testing
