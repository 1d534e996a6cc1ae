#include <gtest/gtest.h>

#include "autopilot/outing.hpp"

namespace crossway::testing {
namespace {

void expect_parked_at(const Outing& outing, Vec2 end, double within = 0.6) {
  EXPECT_TRUE(outing.record().finished);
  EXPECT_EQ(outing.record().laps, 1U);
  EXPECT_EQ(outing.record().resets, 0U);
  EXPECT_LT(distance(outing.position(), end), within);
}

std::string ring(double radius, bool figure_of_eight = false) {
  std::string points;
  for (int i = 0; i < 120; ++i) {
    const double angle = 2 * std::numbers::pi * i / 120;
    points += std::format("[{:.3f}, {:.3f}], ", radius * std::cos(angle),
                          radius * (figure_of_eight ? std::sin(2 * angle) / 2 : std::sin(angle)));
  }
  return course(points, "loop = true");
}

std::string hairpin() {
  return course("[0, 0], [30, 0], [58, 0], [60, 0], [62, 2], [62, 4], [60, 6], [58, 6], [30, 6], [0, 6]",
                "smooth = false");
}

TEST(Following, EveryModelStopsAtTheEndOfAnOpenCourse) {
  for (const std::string_view model : kCarShapeNames) {
    SCOPED_TRACE(model);
    Outing outing(course("[0, 0], [40, 0], [80, 8], [120, 8]") + piloted("", model));
    outing.run_to(60);
    expect_parked_at(outing, {120, 8});
    EXPECT_LT(outing.record().max_path_error, 0.4);
    EXPECT_TRUE(outing.cars.front().braking);
  }
}

TEST(Following, CountsTheLapsOfALoop) {
  Outing outing(ring(20) + piloted());
  outing.run_to(120, [&] { return outing.record().laps == 3; });
  EXPECT_NEAR(outing.record().distance, 3 * 2 * std::numbers::pi * 20, 4);
  EXPECT_FALSE(outing.record().finished);
  EXPECT_LT(outing.record().max_path_error, 0.3);
}

TEST(Following, KeepsToItsOwnBranchWhereTheCourseCrossesItself) {
  Outing outing(ring(40, true) + piloted());
  outing.run_to(120, [&] { return outing.record().laps == 2; });
  EXPECT_NEAR(outing.record().distance, 2 * 6.097 * 40, 8);
  EXPECT_LT(outing.record().max_path_error, 0.5);
}

TEST(Following, HoldsACrawlEvenlyUpAndDownHill) {
  for (const std::string_view points : {"[-30, 0], [30, 0]", "[30, 0], [-30, 0]"}) {
    Outing outing("[terrain]\ngenerate = 'slope'\nslope_deg = 15\nsize = [100, 100]\nsurface = 'grass'\n" +
                  course(points) + piloted("speed_limit_kmh = 7.2"));
    outing.run_to(6);
    EXPECT_FALSE(outing.has_reversed());
    outing.past.clear();
    outing.run_to(24);
    EXPECT_LT(outing.most([](const CarPose& car) { return std::abs(car.speed - 2); }), 0.1) << points;
  }
}

TEST(Following, AllowsForASideSlope) {
  Outing outing("[terrain]\ngenerate = 'slope'\nslope_deg = 15\nsize = [100, 200]\nsurface = 'grass'\n" +
                course("[0, -80], [0, 80]") + piloted());
  outing.run_to(10);
  EXPECT_LT(std::abs(outing.position().x), 0.1);
}

TEST(Following, SlowsForABendWithBrakeLightsThatDoNotFlicker) {
  Outing outing(course("[0, 0], [100, 0], [190, 0], [200, 0], [207, 3], [210, 10], [210, 20], [210, 100]") +
                piloted("speed_limit_kmh = 60", "saloon"));
  outing.run_to(60);
  expect_parked_at(outing, {210, 100});
  EXPECT_NEAR(outing.most([](const CarPose& car) { return car.speed; }), 60 / 3.6, 0.4);
  EXPECT_LT(outing.most([](const CarPose& car) { return distance(car.position.xy(), {207, 3}) < 3 ? car.speed : 0; }),
            8);
  int lit = 0;
  for (std::size_t i = 1; i < outing.past.size(); ++i)
    lit += outing.past[i].braking && !outing.past[i - 1].braking ? 1 : 0;
  EXPECT_GE(lit, 2);
  EXPECT_LE(lit, 3);
}

TEST(Joining, AtARightAngleAtTownSpeedItNeverOrbits) {
  for (const double before : {0.0, 5.0, 15.0, 40.0}) {
    SCOPED_TRACE(before);
    Outing outing(course("[-50, 0], [150, 0]") + piloted(placed({0, -before}, 90) + "speed_kmh = 50", "saloon"));
    outing.run_to(60);
    expect_parked_at(outing, {150, 0});
    EXPECT_LT(outing.turning(), 0.8);
  }
}

TEST(Joining, AWaypointInsideTheTurningCircleIsPassed) {
  Outing outing(course("[0, 0], [30, 0], [30, 2], [28, 3], [60, 3]", "smooth = false") + piloted());
  outing.run_to(60);
  expect_parked_at(outing, {60, 3});
  EXPECT_LT(outing.turning(), 0.8);
}

TEST(Joining, AnEndInsideTheTurningCircleIsReachedWithoutOrbiting) {
  for (const Vec2 end : {Vec2{0, 4}, Vec2{2, 3}, Vec2{-3, -3}}) {
    SCOPED_TRACE(std::format("{}, {}", end.x, end.y));
    Outing outing(course(std::format("[{}, {}], [{}, {}]", end.x - 1, end.y, end.x, end.y)) + piloted(placed({}, 0)));
    outing.run_to(90);
    expect_parked_at(outing, end, 2);
    EXPECT_LT(outing.turning(), 1);
  }
}

TEST(Joining, ItTurnsInThreePointsWhereTheCourseDoublesBack) {
  Outing outing(course("[0, 0], [40, 0], [5, 0.5]", "smooth = false") + piloted());
  outing.run_to(60);
  expect_parked_at(outing, {5, 0.5});
  EXPECT_TRUE(outing.has_reversed());
  EXPECT_GT(outing.most([](const CarPose& car) { return car.position.x; }), 37);
  EXPECT_LT(outing.record().max_path_error, 5);
  EXPECT_LT(outing.turning(), 0.8);
}

TEST(Joining, OnAWaypointOrJustPastItItDrivesOn) {
  for (const double x : {30.0, 30.01}) {
    Outing outing(course("[0, 0], [30, 0], [60, 0]") + piloted(placed({x, 0}, 0)));
    outing.run_to(30);
    expect_parked_at(outing, {60, 0});
    EXPECT_LT(outing.record().distance, 31);
  }
}

TEST(Joining, BetweenAHairpinsLegsItTakesTheOneThatRunsItsWay) {
  // Each starts nearer to the wrong leg.
  Outing out(hairpin() + piloted(placed({25, 4}, 0)));
  out.run_to(90, [&] { return out.position().x > 48; });
  EXPECT_NEAR(out.position().y, 0, 0.4);
  EXPECT_FALSE(out.has_reversed());
  out.run_to(90);
  expect_parked_at(out, {0, 6});

  Outing back(hairpin() + piloted(placed({35, 2}, 180)));
  back.run_to(90);
  expect_parked_at(back, {0, 6});
  EXPECT_LT(back.record().distance, 38);
}

TEST(Joining, ItRejoinsItsOwnLegAfterAShove) {
  for (const Vec2 shift : {Vec2{0, 3}, Vec2{0, 3.5}, Vec2{0, -3}, Vec2{-3, 0}}) {
    Outing outing(hairpin() + piloted("speed_limit_kmh = 20"));
    outing.run_to(90, [&] { return outing.position().x > 15; });
    outing.shove(shift);
    outing.run_to(90, [&] { return outing.position().x > 45; });
    EXPECT_NEAR(outing.position().y, 0, 0.3);
    EXPECT_GE(outing.record().max_path_error, std::abs(shift.y) - 0.1);
    outing.run_to(90);
    expect_parked_at(outing, {0, 6});
  }
}

TEST(Joining, ItKeepsItsLapsThroughAResetAndAnotherDriver) {
  Outing outing(ring(20) + piloted());
  outing.run_to(120, [&] { return outing.record().distance > 180; });
  outing.control({.car = CarId(0), .order = ControlCar::Order::Reset});
  outing.run_to(outing.time + 3);
  outing.control({.car = CarId(0), .controls = {.steer = -0.2, .throttle = 0.1}});
  outing.run_to(outing.time + 2);
  outing.control({.car = CarId(0), .order = ControlCar::Order::Autopilot});
  outing.run_to(120, [&] { return outing.record().laps == 2; });
  EXPECT_LT(distance(outing.position(), {20, 0}), 1.5);
  EXPECT_NEAR(outing.record().distance, 2 * 2 * std::numbers::pi * 20, 25);
}

}  // namespace
}  // namespace crossway::testing
