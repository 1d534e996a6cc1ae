#include <gtest/gtest.h>

#include "core/random.hpp"
#include "crowd/intrusion.hpp"
#include "crowd/people.hpp"
#include "crowd/street.hpp"

namespace crossway::testing {
namespace {

using MovingCars = AtEachStep;
INSTANTIATE_TEST_SUITE_P(Steps, MovingCars, each_step());

/// Runs from the origin to the east, and has one wanderer to be put on it.
struct Lane : Yard {
  explicit Lane(double width) : walkway(path({{0, 0}, {200, 0}}, width)[0]), idlers(spawner(1)) {}

  WalkwayId walkway;
  WalkerGroupId idlers;

  void put(Intrusion& run, Vec2 at) const {
    run.crowd.put(idlers, walkway, false, at.x, -at.y);
    run.crowd.restored(run.signals, run.uses);
    run.drive_to(1);
  }
};

TEST_P(MovingCars, AWalkerStepsToTheNearerSide) {
  for (const double side : {-1.0, 1.0}) {
    const Lane lane(6);
    Intrusion run(lane, GetParam());
    lane.put(run, {50, 0.3 * side});
    run.intruders = {car_at({90, 0}, {-1, 0}, 10)};
    run.drive_to(8);
    EXPECT_GT(run.figures[0].centre.y * side, 0.5);
    EXPECT_GT(run.nearest, 0.25);
    EXPECT_GT(run.figures[0].speed, 0.6);
    EXPECT_EQ(run.fault, "");
  }
}

TEST_P(MovingCars, AWalkerTakesTheFurtherSideIfTheNearerHasNoRoom) {
  const Lane lane(4);
  Intrusion run(lane, GetParam());
  lane.put(run, {50, 1.1});
  run.intruders = {car_at({10, 0.9}, {1, 0}, 10)};
  run.drive_to(6);
  EXPECT_LT(run.figures[0].centre.y, 0);
  EXPECT_GT(run.nearest, 0.25);
  EXPECT_EQ(run.fault, "");
}

TEST_P(MovingCars, AWalkerWithNowhereToGoStandsAtTheEdge) {
  const Lane lane(2);
  Intrusion run(lane, GetParam());
  lane.put(run, {50, 0.2});
  run.brakes = true;
  run.intruders = {car_at({62, 0}, {-1, 0}, 2)};
  run.drive_to(9);
  EXPECT_EQ(run.intruders[0].velocity, Vec2{});
  EXPECT_GT(run.figures[0].centre.y, 0.7);
  EXPECT_EQ(run.metres_walked_to(11), 0);
  EXPECT_EQ(run.fault, "");
}

TEST_P(MovingCars, ACrowdPartsForOneThatDrivesThroughIt) {
  for (const double turn_rate : {0.0, 0.1}) {
    Yard yard;
    yard.path({{0, 0}, {30, 0}, {60, 0}}, 8);
    yard.spawner(120);
    Intrusion run(yard, GetParam());
    run.drive_to(20);
    run.intruders = {car_at({-20, turn_rate * 100}, {1, -6 * turn_rate}, 5)};
    run.intruders[0].turn_rate = turn_rate;
    run.drive_to(40);
    EXPECT_GT(run.nearest, 0.1) << turn_rate;
    EXPECT_LT(run.nearest, 1) << turn_rate;
    EXPECT_EQ(run.fault, "");
  }
}

TEST_P(MovingCars, NobodyStepsOffTheKerbBeforeOneThatCannotStopWithEase) {
  for (const double speed : {4.0, 18.0}) {
    Street street(3);
    street.group({.surges = {{.duration = 5, .count = 6}}, .from = street.south, .to = street.north});
    Intrusion run(street, GetParam());
    run.uses[kCrossing].open = false;
    run.drive_to(45);
    run.uses[kCrossing].open = true;
    run.intruders = {car_at({-2 * speed * (speed > 10 ? 2 : 1), 8}, {1, 0}, speed)};
    run.drive_to(55, [&] { check_road(run, run.intruders[0].box.centre.x > 4); });
    run.drive_to(120);
    EXPECT_EQ(run.totals().arrived, 6U);
    EXPECT_EQ(run.fault, "");
  }
}

TEST_P(MovingCars, OneThatIsFarOffGoingAwayOrOnABridgeChangesNothing) {
  Street street(3);
  street.flows(0.3, 0.3, 0.3);
  Intrusion alone(street, GetParam());
  Intrusion run(street, GetParam());
  run.intruders = {car_at({6, 6}, {1, 0}, 3), car_at({-900, 6}, {1, 0}, 10), car_at({0, 6}),
                   car_at({-30, 0}, {1, 0}, 1)};
  run.intruders[2].ground = run.intruders[3].ground = 5;
  alone.drive_to(60);
  run.drive_to(60);
  ASSERT_GT(run.totals().crossings, 10U);
  EXPECT_TRUE(std::ranges::equal(run.figures, alone.figures, {}, &Figure::centre, &Figure::centre));
}

TEST_P(MovingCars, ThoseOnTheRoadLetThemThroughAndAreAlwaysReportedToTraffic) {
  Street street(3);
  street.flows(0.4, 0.4, 0.2, 200);
  Intrusion run(street, GetParam());
  for (int round = 1; round <= 14; ++round) {
    run.drive_to(15 * round, [&] { check_road(run, true); });
    run.intruders = {car_at({-40, 2.2 + (round * 0.55)}, {1, 0}, 10)};
  }
  run.drive_to(400);
  EXPECT_GT(run.nearest, 0.1);
  EXPECT_TRUE(run.crowd.is_over());
  EXPECT_EQ(run.fault, "");
}

/// Cars come from anywhere, turn, stop short of someone, stand, and vanish.
void harass(Intrusion& run, Random& random) {
  run.intruders.clear();
  for (int each = 0; each < 3; ++each) {
    Intruder car = car_at({random.between(-12, 12), random.between(-3, 15)},
                          {random.between(-1, 1), random.between(-1, 1)}, std::max(0.0, random.between(-3, 6)));
    car.turn_rate = random.between(-0.5, 0.5);
    run.intruders.push_back(car);
  }
  run.brakes = true;
  run.drive_to(run.time() + std::round(random.between(2, 30)), [&] { check_road(run, true); });
}

TEST_P(MovingCars, WhateverTheyDoNobodyOverlapsAndAllArriveOnceTheyHaveGone) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Street street(1.6 + (0.4 * seed));
    street.obstacle(ObstacleKind::Bench, {{7, 0.6}, {1, 0}, 0.9, 0.3});
    street.flows(0.15, 0.15, 0.15, 200);
    Intrusion run(street, GetParam(), seed);
    Random random(seed);
    while (run.time() < 190) harass(run, random);
    run.intruders.clear();
    run.drive_to(420);
    EXPECT_TRUE(run.crowd.is_over()) << seed;
    EXPECT_EQ(run.fault, "") << seed;
  }
}

TEST_P(MovingCars, TheCrowdsSavedStateIsAllThatARunDependsOn) {
  Street street(3);
  street.flows(0.3, 0.3, 0.3);
  street.spawner(20);
  Intrusion run(street, GetParam());
  Random random(3);
  for (int round = 0; round < 12; ++round) {
    harass(run, random);
    Stroll copy(street, GetParam());
    copy.crowd.people() = run.crowd.people();
    copy.crowd.restored(copy.signals, copy.uses);
    run.drive_to(run.time() + 5, [&] {
      copy.intruders = run.intruders;
      copy.step();
    });
    ASSERT_TRUE(std::ranges::equal(run.figures, copy.figures, {}, &Figure::centre, &Figure::centre)) << round;
  }
}

}  // namespace
}  // namespace crossway::testing
