#include "signals/controller.hpp"

#include <gtest/gtest.h>

namespace crossway {
namespace {

/// 10 s of green, or up to `max_green`; 3 s of yellow; 7 s of red.
SignalPlan plan_with(double max_green, double offset = 0) {
  return {.stages = {{{Aspect::Green}, 10, max_green}, {{Aspect::Yellow}, 3, 3}, {{Aspect::Red}, 7, 7}},
          .offset = offset};
}

Aspect shown(const Controller& controller, const SignalPlan& plan) { return controller.stage(plan).aspects[0]; }

/// How long the first stage lasts, with a detection every second until `busy_until`.
double first_stage(const SignalPlan& plan, int busy_until = 0) {
  Controller controller(plan);
  int tenths = 1;
  for (; !controller.advance(plan, 0.1); ++tenths) {
    if (tenths % 10 == 0 && tenths <= 10 * busy_until) controller.detect();
  }
  return tenths / 10.0;
}

TEST(Controller, IgnoresDetectionsInAFixedStage) { EXPECT_EQ(first_stage(plan_with(10), 99), 10); }

TEST(Controller, HoldsAnActuatedStageUntilAGapOrItsMaximum) {
  EXPECT_EQ(first_stage(plan_with(30)), 10);
  EXPECT_EQ(first_stage(plan_with(30), 15), 15 + 3);
  EXPECT_EQ(first_stage(plan_with(30), 99), 30);
}

TEST(Controller, StartsItsFirstStageAtItsOffset) {
  for (const double offset : {4.0, 24.0, -16.0}) {
    const SignalPlan plan = plan_with(10, offset);
    EXPECT_EQ(shown(Controller(plan), plan), Aspect::Red) << offset;
    EXPECT_EQ(first_stage(plan), 4) << offset;
  }
}

TEST(Controller, CarriesLeftOverTimeThroughSeveralStages) {
  const SignalPlan plan = plan_with(10);
  Controller controller(plan);
  EXPECT_TRUE(controller.advance(plan, 14));
  EXPECT_EQ(shown(controller, plan), Aspect::Red);
  EXPECT_FALSE(controller.advance(plan, 5.5));
  EXPECT_TRUE(controller.advance(plan, 0.5));
  EXPECT_EQ(shown(controller, plan), Aspect::Green);
}

TEST(Controller, KnowsTheLeastTimeToRed) {
  const SignalPlan plan = plan_with(30);
  Controller controller(plan);
  for (const double left : {13.0, 9.0, 5.0, 1.0, 0.0}) {
    EXPECT_DOUBLE_EQ(controller.time_to_red(plan, 0), left);
    controller.advance(plan, 4);
  }
  const SignalPlan always_green{.stages = {{{Aspect::Green}, 10, 10}}};
  EXPECT_EQ(Controller(always_green).time_to_red(always_green, 0), kForever);
}

}  // namespace
}  // namespace crossway
