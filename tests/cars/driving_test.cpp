#include <gtest/gtest.h>

#include <algorithm>

#include "cars/grounds.hpp"
#include "cars/trials.hpp"
#include "physics/car/handling.hpp"

namespace crossway::testing {
namespace {

TEST(Cornering, TheSaloonSlidesBeforeItTips) {
  for (const double kmh : {30, 60, 100}) {
    // With the steering of the preset, and with a wheel that is at full lock in two steps.
    for (const char* keys : {"", "steer_rate_deg = 1000"}) {
      const CarModel model = car_model("saloon", keys);
      TestDrive drive(model, {.speed = kmh * kKmh});
      double roll = 0;
      double slip = 0;
      drive.hold({.steer = 1}, 8, [&](const CarPose& car) {
        roll = std::max(roll, std::abs(attitude_of(car.rotation).roll));
        slip = std::max(slip, std::abs(car.wheels[1].slip_angle));
        EXPECT_GT(car.wheels[0].load + car.wheels[2].load, 0);
      });
      EXPECT_GT(slip, model.tyre.peak_slip_angle) << kmh;
      EXPECT_GT(roll, 2 * kDegree) << kmh;
      EXPECT_LT(roll, 8 * kDegree) << kmh;
    }
  }
}

TEST(Cornering, ATallCarOnStickyTyresTips) {
  TestDrive drive(car_model("van", "mass_height = 1.1\ntyre.friction = 1.4"), {.speed = 20});
  double upright = 1;
  drive.hold({.steer = 1}, 3, [&](const CarPose& car) { upright = std::min(upright, car.rotation.up().z); });
  EXPECT_LT(upright, 0.3);
}

TEST(Cornering, AntiRollBarsLessenTheLean) {
  const auto lean = [](const char* keys) {
    TestDrive drive(car_model("saloon", keys), {.speed = 15});
    drive.hold({.steer = 0.1, .throttle = 0.1}, 3);
    return attitude_of(drive.car().rotation).roll;
  };
  EXPECT_GT(lean("front_axle.anti_roll = 0\nrear_axle.anti_roll = 0"), 1.5 * lean(""));
}

TEST(Steering, EveryPresetTurnsAsTightlyAsItsGeometrySays) {
  for (const std::string_view name : kCarShapeNames) {
    const CarModel model = car_model(std::string(name));
    TestDrive drive(model, {.speed = 1.5});
    drive.hold({.steer = 1}, 0.2);
    EXPECT_LT(drive.car().wheels[0].steer, model.max_steer / 2);
    while (drive.time() < 4) drive.step({.steer = 1, .throttle = std::clamp(1.5 - drive.car().speed, 0.0, 1.0)});
    EXPECT_GT(drive.car().wheels[0].steer, drive.car().wheels[1].steer + 0.1);
    const double heading = attitude_of(drive.car().rotation).heading;
    drive.step({.steer = 1, .throttle = 0.05});
    const double radius = drive.car().speed * 0.02 / (attitude_of(drive.car().rotation).heading - heading);
    EXPECT_NEAR(radius, physics::turning_radius(model), 0.06 * radius) << name;
  }
}

TEST(Brakes, AbsKeepsTheWheelsTurningAndStopsSooner) {
  for (const bool abs : {true, false}) {
    TestDrive drive(car_model("saloon", abs ? "" : "abs = false"), {.speed = 25});
    drive.hold({.brake = 1}, 1.2);
    EXPECT_NEAR(drive.car().wheels[0].slip, abs ? -0.09 : -1, 0.02);
  }
  EXPECT_GT(braking_trial(car_model("saloon", "abs = false"), 0.02).figure,
            1.05 * braking_trial(car_model("saloon"), 0.02).figure);
}

TEST(Brakes, TheHandbrakeLocksTheRearWheelsOnly) {
  TestDrive drive(car_model("hatchback"), {.speed = 15});
  drive.hold({.handbrake = true}, 0.5);
  EXPECT_GT(drive.car().wheels[0].spin, 30);
  EXPECT_EQ(drive.car().wheels[2].spin, 0);
}

TEST(Drivetrain, OnlyDrivenWheelsSpinAndTractionControlStopsThem) {
  const auto slips = [](const std::string& keys) {
    TestDrive drive(car_model("saloon", keys), {}, slope(0, Surface::Sand));
    drive.hold({.throttle = 1}, 2);
    return Vec2{drive.car().wheels[0].slip, drive.car().wheels[2].slip};
  };
  const Vec2 rear = slips("traction_control = false");
  const Vec2 front = slips("traction_control = false\ndrive = 'front'");
  EXPECT_GT(std::min(rear.y, front.x), 1);
  EXPECT_LT(std::max(rear.x, front.y), 0);
  EXPECT_NEAR(slips("").y, 0.15, 0.05);
}

TEST(Drivetrain, ADifferentialThatLocksPullsWithOneSideOnIce) {
  const auto speed = [](const std::string& differential) {
    Physical ground = slope(0, Surface::Tarmac, 1, {0, 0.5});
    std::fill_n(ground.terrain.surfaces.begin(), 50 * ground.terrain.columns, Surface::Rock);
    ground.terrain.feels[static_cast<std::size_t>(Surface::Rock)].grip = 0.1;
    TestDrive drive(car_model("saloon", "traction_control = false\nrear_axle.differential = '" + differential + "'"),
                    {}, ground);
    drive.hold({.throttle = 0.5}, 2);
    if (differential == "locked") {
      EXPECT_NEAR(drive.car().wheels[2].spin, drive.car().wheels[3].spin, 0.05);
    }
    return drive.car().speed;
  };
  EXPECT_GT(speed("limited_slip"), 1.3 * speed("open"));
  EXPECT_GT(speed("locked"), 1.3 * speed("limited_slip"));
}

TEST(Drivetrain, AnOffroaderMovesOffUpSteepGrass) {
  TestDrive drive(car_model("offroader"), {}, slope(25, Surface::Grass));
  drive.hold({.throttle = 1}, 1);
  drive.hold({.throttle = 1}, 3, [](const CarPose& car) { EXPECT_NEAR(car.wheels[0].slip, 0.14, 0.06); });
  EXPECT_GT(drive.car().speed, 3);
}

TEST(Drivetrain, PartThrottleGivesThatShareOfTheDriveForce) {
  const CarModel model = car_model("offroader");
  TestDrive drive(model, {.speed = 12});
  drive.hold({.throttle = 0.2}, 1);
  const double speed = drive.car().speed;
  drive.step({.throttle = 0.2});
  const double force =
      (model.mass * (((drive.car().speed - speed) / 0.02) + (0.012 * 9.81))) + (model.drag * speed * speed);
  EXPECT_NEAR(force, 0.2 * physics::drive_force(model, speed), 0.1 * force);
}

TEST(Gearbox, ReverseBrakesUntilTheCarIsNearlyAtRest) {
  TestDrive drive(car_model("saloon"), {.speed = 15});
  drive.hold({.throttle = -0.6}, 5, [](const CarPose& car) {
    if (car.speed < 0.5) return;
    EXPECT_GT(car.gear, 0);
  });
  EXPECT_EQ(drive.car().gear, -1);
  EXPECT_LT(drive.car().speed, -4);
  drive.hold({.throttle = 0.6}, 0.2);
  EXPECT_TRUE(drive.car().braking);
  drive.hold({.throttle = 0.6}, 4);
  EXPECT_GT(drive.car().speed, 3);
}

/// How often a shift went the other way from the one before it.
int shifts_back(const CarModel& model, double degrees, double kmh, auto throttle) {
  TestDrive drive(model, {.position = {-1900, 0}, .speed = kmh * kKmh}, slope(degrees, Surface::Tarmac, 40));
  int reversals = 0;
  int last_way = 0;
  // Too little throttle lets it roll back down.
  while (drive.time() < 60 && drive.car().speed > -2) {
    const int gear = drive.car().gear;
    drive.step({.throttle = throttle(drive.car().speed)});
    const int way = drive.car().gear - gear;
    if (way * last_way < 0) ++reversals;
    if (way != 0) last_way = way;
  }
  return reversals;
}

TEST(Gearbox, ItDoesNotHuntOnHillsOrAtPartThrottle) {
  for (const char* keys :
       {"preset = 'saloon'", "preset = 'offroader'", "mass = 1200\ntop_speed_kmh = 100\ngears = 4"}) {
    const CarModel model = car_model("car", keys);
    for (const double degrees : {0, 4, 9, 14, 19}) {
      for (const double throttle : {0.15, 0.4, 0.7, 1.0}) {
        EXPECT_EQ(shifts_back(model, degrees, 0, [&](double) { return throttle; }), 0)
            << keys << ", " << degrees << " degrees, throttle " << throttle;
      }
      // A driver who holds a speed lifts off on reaching it, which may bring one shift the other way.
      EXPECT_LE(shifts_back(model, degrees, 50, [](double speed) { return std::clamp((15 - speed) / 2, 0.0, 1.0); }), 1)
          << keys << ", " << degrees << " degrees";
    }
  }
}

TEST(Gearbox, EachGearOfTheShortFormTakesAQuarterOfWhatIsLeft) {
  const CarModel model = car_model("brief", "mass = 1200\ntop_speed_kmh = 160\ngears = 5");
  TestDrive drive(model);
  std::vector<double> shifts;
  drive.hold({.throttle = 1}, 40, [&](const CarPose& car) {
    if (std::cmp_greater(car.gear, shifts.size() + 1)) shifts.push_back(car.speed / kKmh);
  });
  const std::vector<double> wanted{40, 70, 92.5, 109.375};
  ASSERT_EQ(shifts.size(), wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_NEAR(shifts[i], wanted[i], 0.5);
  const double top = model.top_speed;
  EXPECT_NEAR(model.gear_force(5, top), (model.drag * top * top) + (0.012 * 1200 * 9.81), 1e-6);
}

}  // namespace
}  // namespace crossway::testing
