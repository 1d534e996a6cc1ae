// The experiments of docs/validation.md, with fewer seeds.

#include "streets/handbook.hpp"

#include <gtest/gtest.h>

#include "streets/experiments.hpp"

namespace crossway {
namespace {

using experiments::FixedCycle;

TEST(Handbook, TheFormulasGiveThePublishedExamples) {
  EXPECT_NEAR(handbook::control_delay(60, 29.3, 1900, 475 / (1900 * 29.3 / 60)), 10.47 + 2.02, 0.02);
  EXPECT_NEAR(handbook::control_delay(60, 22.7, 1900, 475 / (1900 * 22.7 / 60)), 15.46 + 4.73, 0.02);
  EXPECT_NEAR(handbook::permitted_left_capacity(200), 1201, 1);
  EXPECT_NEAR(handbook::permitted_left_capacity(1000), 572, 1);
  EXPECT_NEAR(handbook::walking_speed(1), 1.06, 0.01);
}

TEST(Handbook, AQueueOfFiftyLeavesAtTheSaturationFlowAfterAStartUpLoss) {
  for (const double setting : {1300, 1600, 1900}) {
    for (const double step : {0.1, 0.5, 1.0}) {
      SCOPED_TRACE(std::format("{} an hour at a step of {}", setting, step));
      const experiments::Discharge queue = experiments::discharge(setting, step, 4);
      EXPECT_NEAR(queue.flow, setting, 0.05 * setting);
      EXPECT_GE(queue.lost_time, 1.5);
      EXPECT_LE(queue.lost_time, 3);
    }
  }
}

TEST(Handbook, TheSaturationFlowHoldsForShortQueuesAndOtherSpeedLimits) {
  EXPECT_NEAR(experiments::discharge(1900, 0.1, 4, 12).flow, 1900, 0.05 * 1900);
  for (const double limit : {30, 70})
    EXPECT_NEAR(experiments::discharge(1900, 0.2, 4, 30, limit).flow, 1900, 0.05 * 1900);
}

TEST(Handbook, ControlDelayIsTheManuals) {
  for (const double saturation : {0.5, 0.7, 0.85}) {
    const double published =
        handbook::control_delay(FixedCycle::kCycle, FixedCycle::kGreen, FixedCycle::kFlow, saturation);
    EXPECT_NEAR(experiments::control_delay(saturation, 0.5, 20), published, 0.2 * published) << saturation;
  }
}

TEST(Handbook, APermittedLeftTurnHasTheManualsCapacity) {
  for (const double oncoming : {200, 600, 1000}) {
    const double published = handbook::permitted_left_capacity(oncoming);
    EXPECT_NEAR(experiments::permitted_left_capacity(oncoming, 0.1, 2), published, 0.15 * published) << oncoming;
    EXPECT_NEAR(experiments::permitted_left_capacity(oncoming, 0.5, 2, 2), published, 0.15 * published) << oncoming;
  }
}

}  // namespace
}  // namespace crossway
