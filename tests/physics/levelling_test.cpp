#include <gtest/gtest.h>

#include "physics/rovers.hpp"

namespace crossway::testing {
namespace {

constexpr const char* kExample = CROSSWAY_SOURCE_DIR "/examples/levelling.toml";
constexpr double kRate = 0.4;

std::vector<double> struts_of(const CarPose& car) {
  return car.wheels | std::views::transform(&WheelPose::strut) | std::ranges::to<std::vector>();
}

void expect_levels(const LevellingTrial& trial) {
  EXPECT_GE(std::min(trial.active.mean_speed, trial.passive.mean_speed), 2);
  EXPECT_GE(trial.passive.rms_tilt, 3);
  EXPECT_LE(trial.active.rms_tilt, trial.passive.rms_tilt / 4);
  EXPECT_LE(trial.active.fastest_strut, kRate + 1e-9);
  EXPECT_LT(trial.active.airborne_share, 0.001);
  EXPECT_EQ(trial.passive.fastest_strut, 0);
}

TEST(Levelling, TheActiveRoverTiltsAQuarterAsMuchWithinItsStrutsRate) { expect_levels(cross_the_bumps(kExample)); }

TEST(Levelling, WorksWithFourWheels) {
  const LevellingTrial trial =
      cross_the_bumps(kExample, {"car_model.lifted.preset=offroader",
                                 "car_model.lifted.strut={min=0,max=2,target=0.5,rate=0.4}", "car.*.model=lifted"});
  expect_levels(trial);
}

TEST(Levelling, ParkedOnASlopeItSettlesAndItsValvesShut) {
  for (const double heading : {0, 45, 90, 180, 270}) {
    SCOPED_TRACE(heading);
    Ground ground(rover_on_slope(10, heading));
    EXPECT_NEAR(tilt_of(ground.car("rover").rotation), 10, 0.1);
    ground.run(10);
    const std::vector<double> settled = struts_of(ground.car("rover"));
    ground.run(20, [&] {
      ASSERT_LT(tilt_of(ground.car("rover").rotation), 0.3);
      ASSERT_EQ(struts_of(ground.car("rover")), settled);
    });
    for (const WheelPose& wheel : ground.car("rover").wheels) EXPECT_GT(wheel.load, 0);
  }
}

TEST(Levelling, RaisesTheRideWhenAStrutWouldRunOut) {
  Ground ground(rover_on_slope(20, 45));
  ground.run(15);
  const std::vector<double> struts = struts_of(ground.car("rover"));
  EXPECT_LT(tilt_of(ground.car("rover").rotation), 0.3);
  EXPECT_GT(std::ranges::min(struts), 0);
  EXPECT_GT((std::ranges::min(struts) + std::ranges::max(struts)) / 2, 0.65);
}

TEST(Levelling, StrutsThatAreTooShortLevelAsFarAsTheyCanAndRest) {
  Ground ground(rover_on_slope(20, 0), {"car_model.rover.strut.max=0.8"});
  ground.run(15);
  const std::vector<double> settled = struts_of(ground.car("rover"));
  ground.run(10);
  EXPECT_EQ(struts_of(ground.car("rover")), settled);
  EXPECT_LE(std::ranges::max(settled), 0.8);
  EXPECT_NEAR(tilt_of(ground.car("rover").rotation), 7.5, 3);
  for (const WheelPose& wheel : ground.car("rover").wheels) EXPECT_GT(wheel.load, 0);
}

TEST(Levelling, CanBeSwitchedWhileDriving) {
  Ground ground(read_scenario(kExample));
  const auto worst_tilt = [&](ControlCar::Order order) {
    ground.order("passive", order);
    ground.run(4);
    double worst = 0;
    ground.run(15, [&] {
      worst = std::max(worst, tilt_of(ground.car("passive").rotation));
      ASSERT_GT(ground.car("passive").speed, 1.5);
    });
    return worst;
  };
  ground.run(5);
  EXPECT_LT(worst_tilt(ControlCar::Order::LevellingOn), 2.5);
  EXPECT_GT(worst_tilt(ControlCar::Order::LevellingOff), 5);
  for (const double strut : struts_of(ground.car("passive"))) EXPECT_NEAR(strut, 0.5, 1e-9);
}

}  // namespace
}  // namespace crossway::testing
