#include "measure/live_meter.hpp"

#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

struct Metered {
  Metered(const std::string& text, double seconds) : drive(written(text, {step_of(0.5)})) {
    drive.run_to(seconds, [&] { meter.record(drive.world); });
  }

  Drive drive;
  LiveMeter meter{drive.world, Intersections(drive.world.site())};
};

constexpr IntersectionId kCentre(0);

TEST(LiveMeter, CountsAnEvenStreamOnceAndKeepsHalfAnHour) {
  for (const char* control : {"priority", "roundabout"}) {
    const Metered run(alike() + crossing(control) + platoon("a", "west", "north", 400, 10), 3000);
    for (const IntersectionId where : {kCentre, IntersectionId()}) {
      const std::vector<Measure> measures = run.meter.measures(where, 0);
      ASSERT_EQ(measures.size(), LiveMeter::kKept);
      EXPECT_EQ(measures.front().time, 1205);
      EXPECT_EQ(measures.front().flow, 360) << control;
      EXPECT_LT(measures.front().delay.value(), 10);
      EXPECT_EQ(measures.front().queue, 0);
    }
  }
}

TEST(LiveMeter, ShowsAQueueAtRedAndItsDelayOnceItHasPassed) {
  const Metered run(lights(60) + platoon("a", "north", "south", 3, 3) + vehicle("late", "west", "east", 200), 90);
  const std::vector<Measure> measures = run.meter.measures(kCentre, 55);
  EXPECT_EQ(measures.front().time, 60);
  EXPECT_NEAR(measures.front().queue, 0.5 + (3 * 4.5) + (2 * 2.5), 1.5);
  EXPECT_FALSE(measures.front().delay);
  EXPECT_EQ(measures.back().flow, 3 * 60);
  EXPECT_NEAR(measures.back().delay.value(), 53, 5);
}

}  // namespace
}  // namespace crossway::testing
