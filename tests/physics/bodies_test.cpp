#include <gtest/gtest.h>

#include <format>

#include "physics/ground.hpp"

namespace crossway::testing {
namespace {

std::string saloon(const char* id, Vec2 position, double heading_deg, double speed_kmh, double throttle = 0) {
  return std::format(
      "[[car]]\nid = '{}'\nmodel = 'saloon'\nposition = [{}, {}]\nheading_deg = {}\nspeed_kmh = {}\nthrottle = "
      "{}\nhandbrake = false\n",
      id, position.x, position.y, heading_deg, speed_kmh, throttle);
}

TEST(Contact, SaysWhichEndsMetAndCountsOnce) {
  for (const double heading : {0, 180}) {
    Ground ground(saloon("a", {0, 0}, 0, 30) + saloon("b", {10, 0}, heading, 0));
    ground.run(2);
    ASSERT_EQ(ground.contacts.size(), 2);
    const CarContact& hit = ground.contacts.front();
    EXPECT_EQ(std::pair(hit.car, hit.other_car), std::pair(ground.id_of("a"), ground.id_of("b")));
    EXPECT_EQ(std::pair(hit.end, hit.other_end), std::pair(CarEnd::Front, heading == 0 ? CarEnd::Rear : CarEnd::Front));
    EXPECT_NEAR(hit.closing_speed, 30 / 3.6, 1);
    EXPECT_EQ(ground.record("b").contacts, 1);
    EXPECT_GT(ground.car("b").position.x, 11);
  }
}

TEST(Contact, PassingCloseIsNone) {
  Ground ground(saloon("a", {0, 0}, 0, 50) + saloon("b", {20, 1.7}, 0, 0));
  ground.run(4);
  EXPECT_GT(ground.car("a").position.x, 30);
  EXPECT_TRUE(ground.contacts.empty());
}

TEST(Prop, AFenceStopsACarAtTopSpeed) {
  for (const double start : {0.0, 0.3, 0.6}) {
    Ground ground(saloon("a", {start, 0}, 0, 180) + "[[prop]]\nkind = 'fence'\npoints = [[30, -20], [30, 20]]\n");
    ground.run(2, [&] { ASSERT_LT(ground.car("a").position.x, 30); });
    EXPECT_GE(ground.record("a").contacts, 1);
  }
}

TEST(Prop, ACrateIsKnockedAwayAndComesToRest) {
  Ground ground(saloon("a", {0, 0}, 0, 40) + "[[prop]]\nkind = 'crate'\nposition = [10, 0.5]\n");
  ground.run(1.5);
  EXPECT_EQ(ground.contacts.at(0).prop, ground.frame.props.at(0).prop);
  ground.order("a", ControlCar::Order::Drive, {.brake = 1});
  ground.run(10);
  const Vec3 rest = ground.frame.props.at(0).position;
  EXPECT_GT(rest.x, 14);
  ground.run(5);
  EXPECT_EQ(ground.frame.props.at(0).position, rest);
}

TEST(Spring, AHangingCrateBouncesAtItsOwnRateAndSettlesAtItsWeight) {
  Ground ground(R"(run.step = 0.02
prop = [{ id = "weight", kind = "crate", position = [0, 0], size = [1, 1, 1], mass = 50, lift = 4 }]
spring = [{ from = [0, 0, 8], to = { prop = "weight", point = [0, 0, 1] }, length = 3, stiffness = 500, damping = 30 }]
)");
  Vec2 lowest{0, kForever};
  ground.run(1.5, [&] {
    if (ground.frame.props[0].position.z < lowest.y) lowest = {ground.world.time(), ground.frame.props[0].position.z};
  });
  EXPECT_NEAR(lowest.x, std::numbers::pi * std::sqrt(50.0 / 500), 0.05);
  ground.run(30);
  EXPECT_NEAR(ground.frame.props[0].position.z, 4 - (50 * 9.81 / 500), 0.05);
}

void expect_set_upright(Ground& ground, double within) {
  const Terrain& terrain = ground.world.site().physical->terrain;
  while (ground.record("a").resets == 0 && ground.world.time() < within) ground.run(0.1);
  ASSERT_EQ(ground.record("a").resets, 1);
  ground.order("a", ControlCar::Order::Drive, {.brake = 1});
  const std::uint32_t contacts = ground.record("a").contacts;
  ground.run(6);
  const CarPose& car = ground.car("a");
  EXPECT_EQ(std::pair(ground.record("a").resets, ground.record("a").contacts), std::pair(1U, contacts));
  EXPECT_LT(tilt_of(car.rotation), 25);
  EXPECT_TRUE(terrain.contains(car.position.xy()));
  EXPECT_GT(car.ground, terrain.water_level.value_or(-kForever));
  for (const WheelPose& wheel : car.wheels) EXPECT_GT(wheel.load, 0);
}

TEST(Reset, FollowsARollOver) {
  Ground ground(saloon("a", {0, 0}, 0, 60) + "[[prop]]\nkind = 'ramp'\nposition = [20, 1.2]\nsize = [6, 1.8, 1.8]\n");
  expect_set_upright(ground, 15);
  EXPECT_GT(ground.world.time(), 4);
}

TEST(Reset, FollowsDrowning) {
  Ground ground(
      "terrain = { generate = 'slope', slope_deg = 8, size = [200, 60], height = [0, 28], water_level = 10 }\n" +
      saloon("a", {20, 0}, 180, 30, 0.3));
  expect_set_upright(ground, 40);
}

TEST(Reset, FollowsDrivingOffTheEdge) {
  Ground ground("terrain = { generate = 'flat', size = [60, 60] }\n" + saloon("a", {0, 0}, 0, 50));
  expect_set_upright(ground, 15);
}

TEST(Reset, FindsASpotThatIsFree) {
  Ground ground(saloon("a", {0, 0}, 0, 0) + saloon("b", {0, 1.9}, 0, 0) + saloon("c", {0, -1.9}, 0, 0));
  ground.order("a", ControlCar::Order::Reset);
  expect_set_upright(ground, 1);
  EXPECT_GT(norm(ground.car("a").position.xy()), 3);
  EXPECT_LT(norm(ground.car("a").position.xy()), 8);
}

TEST(Reset, TakesASteepSpotWhereThereIsNoOther) {
  Ground ground("terrain = { generate = 'slope', slope_deg = 30, size = [300, 300] }\n" + saloon("a", {0, 0}, 0, 0) +
                "brake = 1\n");
  ground.order("a", ControlCar::Order::Drive, {.throttle = 0.2});
  ground.run(3);
  const Vec2 there = ground.car("a").position.xy();
  ASSERT_GT(norm(there), 5);
  ground.order("a", ControlCar::Order::Reset);
  ground.run(0.1);
  EXPECT_LT(distance(ground.car("a").position.xy(), there), 1);
}

TEST(Record, ShowsThePathErrorOfACarThatCannotGetOntoItsLine) {
  Ground ground(R"(car_model.stiff = { preset = "saloon", max_steer_deg = 5 }
course = [{ id = "lap", loop = true, points = [[0, 0], [30, 0], [15, 25]] }]
car = [{ id = "a", model = "stiff", course = "lap" }]
)");
  ground.run(100);
  EXPECT_GT(ground.record("a").max_path_error, 5);
}

TEST(Command, ThatMakesNoSenseDoesNoHarm) {
  Ground ground(saloon("a", {0, 0}, 0, 0));
  ground.order("nobody", ControlCar::Order::Reset);
  ground.order("a", ControlCar::Order::Autopilot);
  ground.order("a", ControlCar::Order::Drive, {.steer = std::nan(""), .throttle = kForever});
  ground.run(3);
  EXPECT_EQ(ground.car("a").controls.throttle, 1);
  EXPECT_GT(ground.car("a").position.x, 5);
  EXPECT_NEAR(ground.car("a").position.y, 0, 0.1);
}

}  // namespace
}  // namespace crossway::testing
