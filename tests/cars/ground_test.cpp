#include <gtest/gtest.h>

#include <algorithm>

#include "cars/grounds.hpp"
#include "cars/test_drive.hpp"

namespace crossway::testing {
namespace {

/// It first has `settling` seconds to lean on its springs, or to level itself.
void expect_still(const CarModel& model, Car car, double degrees, double settling) {
  for (const double heading : {0, 90, 180, 310}) {
    SCOPED_TRACE(model.name + " on " + std::to_string(degrees) + " degrees, heading " + std::to_string(heading));
    car.heading = {std::cos(heading * kDegree), std::sin(heading * kDegree)};
    TestDrive drive(model, car, slope(degrees, Surface::Tarmac, 2, car.position));
    drive.hold({.brake = 1}, settling);
    const CarPose start = drive.car();
    double drift = 0;
    double speed = 0;
    double tilt = 0;
    drive.hold({.brake = 1}, 60, [&](const CarPose& pose) {
      drift = std::max(drift, length_of(pose.position - start.position));
      speed = std::max(speed, length_of(pose.velocity));
      tilt = std::max(tilt, length_of(pose.rotation.up() - start.rotation.up()));
    });
    EXPECT_LT(drift, 0.01);
    EXPECT_LT(speed, 0.003);
    EXPECT_LT(tilt, 0.05 * kDegree);
  }
}

TEST(Standing, ABrakedSaloonIsStillOnSlopes) {
  for (const double degrees : {0, 10, 20}) expect_still(car_model("saloon"), {}, degrees, 3);
}

TEST(Standing, ABrakedRoverIsStillOnSlopesWithLevellingOff) {
  for (const double degrees : {0, 10, 20}) expect_still(car_model("rover"), {.levelling = false}, degrees, 4);
}

TEST(Standing, ABrakedRoverIsStillOnSlopesWithLevellingOn) {
  for (const double degrees : {0, 10, 20}) expect_still(car_model("rover"), {.levelling = true}, degrees, 10);
}

TEST(Standing, ItIsAsStillFarFromTheOrigin) { expect_still(car_model("saloon"), {.position = {1e4, 1e4}}, 20, 3); }

TEST(Standing, AWheelInAHollowDoesNotRock) {
  for (const double east : {-1.253, -1.25, -1.2495, -1.248}) {
    Physical ground = slope(0, Surface::Grass, 1);
    for (std::size_t row = 0; row < ground.terrain.rows; ++row) ground.terrain.heights[(row * 101) + 50] = -0.15F;
    TestDrive drive(car_model("offroader"), {.position = {east, 0}}, ground);
    drive.hold({}, 15);
    drive.hold({.brake = 1}, 10);
    double speed = 0;
    drive.hold({.brake = 1}, 5, [&](const CarPose& car) { speed = std::max(speed, length_of(car.velocity)); });
    EXPECT_LT(speed, 5e-4) << east;
  }
}

TEST(Standing, TheHandbrakeHoldsACarThatFacesDownhill) {
  TestDrive drive(car_model("hatchback"), {.heading = {-1, 0}}, slope(20));
  drive.hold({.handbrake = true}, 10);
  EXPECT_LT(norm(drive.car().position.xy()), 0.05);
}

TEST(Standing, EveryPresetRestsAtZeroTravelWithItsWeightOnItsWheels) {
  for (const std::string_view name : kCarShapeNames) {
    const CarModel model = car_model(std::string(name));
    TestDrive drive(model);
    drive.hold({}, 3);
    double weight = 0;
    for (const WheelPose& wheel : drive.car().wheels) {
      EXPECT_NEAR(wheel.travel, 0, 1e-3) << name;
      weight += wheel.load;
    }
    EXPECT_NEAR(weight, model.mass * 9.81, 5) << name;
    EXPECT_NEAR(drive.car().position.z, model.mass_height, 1e-3) << name;
  }
}

TEST(Wheels, AWheelBridgesANarrowSlot) {
  const Physical ground = plain_with({block({-7, 0, 0}, {20, 6, 0.5}), block({13.1, 0, 0}, {20, 6, 0.5})});
  TestDrive drive(car_model("saloon", "tyre.radius = 0.35"), {.speed = 1}, ground);
  double dip = 0;
  while (drive.car().position.x < 6 && drive.time() < 10) {
    drive.step({.throttle = std::clamp(0.03 + (1 - drive.car().speed), 0.0, 1.0)});
    EXPECT_NEAR(drive.car().speed, 1, 0.1);
    for (const WheelPose& wheel : drive.car().wheels) {
      dip = std::max(dip, 0.85 - (drive.car().position + drive.car().rotation.turn(wheel.centre)).z);
      EXPECT_GT(wheel.load, 1500);
    }
  }
  // A circle of radius 0.35 m sinks by 3.6 mm between edges 0.1 m apart.
  EXPECT_NEAR(dip, 0.0036, 0.0015);
}

TEST(Wheels, AnOffroaderClimbsAKerbFromRest) {
  TestDrive drive(car_model("offroader"), {}, plain_with({block({21.7, 0, 0}, {40, 6, 0.2})}));
  drive.hold({.throttle = 0.45}, 3);
  drive.hold({.brake = 1}, 4);
  EXPECT_NEAR(drive.car().position.z, 0.92, 0.01);
}

TEST(Wheels, ALandingDoesNotThrowTheCarBackUp) {
  TestDrive drive(car_model("offroader"), {.speed = 20}, plain_with({block({0, 0, 0}, {10, 6, 2.5})}));
  bool landed = false;
  double bounce = 0;
  drive.hold({}, 5, [&](const CarPose& car) {
    landed = landed || car.position.z < 0.72;
    if (landed) bounce = std::max(bounce, car.position.z - 0.72);
  });
  EXPECT_LT(bounce, 0.4);
  EXPECT_NEAR(drive.car().position.z, 0.72, 0.01);
  EXPECT_GT(drive.car().speed, 12);
}

TEST(Wheels, ALightPropIsNeitherClimbedNorShotAway) {
  TestDrive drive(car_model("offroader"), {.speed = 5}, plain_with({block({5, 0.8, 0}, {0.3, 0.3, 0.2}, 3)}));
  double fastest = 0;
  Vec3 before = drive.frame().props.front().position;
  drive.hold({}, 3, [&](const CarPose& car) {
    const Vec3 now = drive.frame().props.front().position;
    fastest = std::max(fastest, length_of(now - std::exchange(before, now)) / 0.02);
    EXPECT_NEAR(car.position.z, 0.72, 0.01);
  });
  EXPECT_GT(fastest, 0.5);
  EXPECT_LT(fastest, 6);
}

TEST(Surfaces, TheyDifferInGripAndRollingResistance) {
  const CarModel model = car_model("saloon", "engine.braking = 0");
  for (const Surface surface : {Surface::Tarmac, Surface::Grass, Surface::Sand, Surface::Rock}) {
    const SurfaceFeel feel = kUsualFeels[static_cast<std::size_t>(surface)];
    const auto slowing = [&](double brake) {
      TestDrive drive(model, {.speed = 15}, slope(0, surface));
      drive.hold({.brake = brake}, 0.5);
      const double speed = drive.car().speed;
      drive.hold({.brake = brake}, 0.5);
      return (((speed - drive.car().speed) / 0.5) - (model.drag * speed * speed / model.mass)) / 9.81;
    };
    EXPECT_NEAR(slowing(0), feel.rolling_resistance, 0.12 * feel.rolling_resistance);
    EXPECT_NEAR(slowing(1), feel.grip, 0.08 * feel.grip);
  }
}

TEST(Water, DeeperWaterSlowsACarMore) {
  double last = 1e9;
  for (const double depth : {-1.0, 0.2, 0.5, 0.9}) {
    Physical ground;
    ground.terrain.water_level = depth;
    TestDrive drive(car_model("offroader"), {}, ground);
    drive.hold({.throttle = 0.5}, 15);
    EXPECT_LT(drive.car().speed, 0.8 * last) << depth;
    EXPECT_GT(drive.car().speed, 1) << depth;
    last = drive.car().speed;
  }
}

TEST(Water, ACarThatDrivesIntoTheSeaDrownsAndStops) {
  Physical ground = slope(5);
  ground.terrain.water_level = -1;
  TestDrive drive(car_model("saloon"), {.heading = {-1, 0}}, ground);
  while (drive.car().rpm > 0 && drive.time() < 20) drive.step({.throttle = 1});
  EXPECT_NEAR(drive.car().ground, -1.5, 0.2);
  drive.hold({.throttle = 1}, 2.8);
  EXPECT_NEAR(drive.car().speed, 0, 0.05);
  EXPECT_EQ(drive.record().resets, 0);
}

}  // namespace
}  // namespace crossway::testing
