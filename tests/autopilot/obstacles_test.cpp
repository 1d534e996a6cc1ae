#include <gtest/gtest.h>

#include "autopilot/outing.hpp"

namespace crossway::testing {
namespace {

std::string straight() { return course("[0, 0], [140, 0]"); }
std::string wall(double x, double from, double to) {
  return prop("block", {x, (from + to) / 2}, std::format("size = [0.5, {}, 2]", to - from));
}
double widest(const Outing& outing) {
  return outing.most([](const CarPose& car) { return std::abs(car.position.y); });
}

void expect_clean_finish(const Outing& outing, std::size_t car = 0) {
  EXPECT_TRUE(outing.record(car).finished);
  EXPECT_EQ(outing.record(car).contacts, 0U);
  EXPECT_EQ(outing.record(car).resets, 0U);
}

TEST(Obstacles, ItSteersRoundEveryKindAndRejoins) {
  for (const std::string_view model : {"saloon", "offroader", "rover"}) {
    for (const std::string_view kind : {"rock", "tree", "crate", "cone"}) {
      SCOPED_TRACE(std::format("{} at a {}", model, kind));
      Outing outing(straight() + prop(kind, {80, 0.2}) + piloted("", model));
      outing.run_to(90);
      expect_clean_finish(outing);
      EXPECT_GT(widest(outing), 1);
      EXPECT_LT(widest(outing), 5);
      EXPECT_FALSE(outing.has_reversed());
      EXPECT_LT(outing.record().max_path_error, 0.4);
    }
  }
}

TEST(Obstacles, AThinPostDoesNotSlipBetweenTheRays) {
  for (const double y : {-0.8, -0.33, 0.0, 0.21, 0.6}) {
    Outing outing(straight() + prop("block", {90, y}, "size = [0.08, 0.08, 1.5]") + piloted());
    outing.run_to(60);
    expect_clean_finish(outing);
  }
}

TEST(Obstacles, ARampIsDrivenOver) {
  Outing outing(straight() + prop("ramp", {40, 0}, "size = [8, 5, 0.4]") + piloted("speed_limit_kmh = 20"));
  outing.run_to(60);
  expect_clean_finish(outing);
  EXPECT_LT(widest(outing), 0.3);
  EXPECT_GT(outing.most([](const CarPose& car) { return car.position.z; }), outing.cars.front().position.z + 0.2);
}

TEST(Obstacles, ItFindsTheGapInAWall) {
  Outing outing(straight() + wall(70, -40, 3) + wall(70, 7, 40) + piloted());
  outing.run_to(90);
  expect_clean_finish(outing);
}

TEST(Obstacles, ItStopsAtAWallWithNoWayRound) {
  Outing outing(straight() + wall(100, -60, 60) + piloted("", "saloon"));
  outing.run_to(100);
  EXPECT_FALSE(outing.record().finished);
  EXPECT_EQ(outing.record().contacts, 0U);
  EXPECT_NEAR(outing.position().x, 93, 4);
  outing.past.clear();
  outing.run_to(120);
  EXPECT_LT(outing.most([](const CarPose& car) { return std::abs(car.speed); }), 0.02);
  EXPECT_TRUE(outing.cars.front().braking);
}

TEST(Obstacles, ItBacksOutWhenItStartsAgainstOne) {
  Outing outing(straight() + wall(3.5, -3, 3) + piloted());
  outing.run_to(90);
  expect_clean_finish(outing);
  EXPECT_TRUE(outing.has_reversed());
}

TEST(Obstacles, ItBacksOutFromWhatItCannotSee) {
  // A beam that the rays pass under.
  Outing outing(straight() + prop("block", {20, 0}, "size = [0.4, 3, 0.3]\nlift = 1.35") +
                piloted("speed_limit_kmh = 10"));
  outing.run_to(120);
  EXPECT_TRUE(outing.record().finished);
  EXPECT_GE(outing.record().contacts, 1U);
  EXPECT_EQ(outing.record().resets, 0U);
  EXPECT_TRUE(outing.has_reversed());
}

TEST(Obstacles, ItStopsShortOfDeepWater) {
  Outing outing("[terrain]\ngenerate = 'slope'\nslope_deg = 6\nsize = [160, 100]\nwater_level = 0\n" +
                course("[60, 0], [-70, 0]") + piloted());
  outing.run_to(90);
  EXPECT_EQ(outing.record().resets, 0U);
  EXPECT_FALSE(outing.record().finished);
  EXPECT_NEAR(outing.cars.front().ground, 0.5, 0.8);
}

TEST(OtherCars, ItFollowsASlowerOne) {
  Outing outing(straight() + course("[30, 0], [160, 0]", "", "ahead") + piloted() +
                piloted("speed_limit_kmh = 15", "hatchback", "ahead"));
  outing.run_to(18);
  outing.past.clear();
  outing.run_to(26);
  EXPECT_LT(outing.most([](const CarPose& car) { return std::abs(car.speed - (15 / 3.6)); }), 0.5);
  EXPECT_NEAR(outing.position(1).x - outing.position().x, 13, 3);
  outing.run_to(90);
  expect_clean_finish(outing);
}

TEST(OtherCars, ItPassesAParkedOne) {
  for (const std::string_view model : {"hatchback", "van", "rover"}) {
    Outing outing(straight() + piloted() + std::format("[[car]]\nid = 'parked'\nmodel = '{}'\n", model) +
                  placed({70, 0}, 0));
    outing.run_to(60, [&] { return outing.record().finished; });
    expect_clean_finish(outing);
  }
}

TEST(OtherCars, ItDoesNotPassOneThatHasOnlyPaused) {
  Outing outing(straight() + course("[25, 0], [170, 0]", "", "ahead") + piloted() + piloted("", "saloon", "ahead"));
  outing.control({.car = CarId(1), .controls = {.brake = 1}});
  outing.run_to(3);
  outing.control({.car = CarId(1), .order = ControlCar::Order::Autopilot});
  outing.run_to(60);
  expect_clean_finish(outing);
  EXPECT_LT(widest(outing), 0.2);
}

TEST(OtherCars, TwoThatMeetHeadOnBothKeepRight) {
  for (const int limit : {15, 30, 50}) {
    SCOPED_TRACE(limit);
    const std::string speed = std::format("speed_limit_kmh = {}", limit);
    Outing outing(straight() + course("[140, 0], [0, 0]", "", "back") + piloted(speed) +
                  piloted(speed, "saloon", "back"));
    outing.run_to(90, [&] { return outing.position().x > outing.position(1).x; });
    EXPECT_LT(outing.position().y, -0.5);
    EXPECT_GT(outing.position(1).y, 0.5);
    outing.run_to(90);
    expect_clean_finish(outing, 0);
    expect_clean_finish(outing, 1);
  }
}

TEST(OtherCars, TwoThatCrossDoNotTouch) {
  for (const double lead : {-6.0, -2.0, 0.0, 3.0}) {
    SCOPED_TRACE(lead);
    Outing outing(straight() + course(std::format("[70, {}], [70, 70]", lead - 70), "", "across") +
                  piloted("speed_limit_kmh = 30") + piloted("speed_limit_kmh = 30", "offroader", "across"));
    outing.run_to(90);
    expect_clean_finish(outing, 0);
    expect_clean_finish(outing, 1);
  }
}

}  // namespace
}  // namespace crossway::testing
