#include <gtest/gtest.h>

#include "layout/layout.hpp"
#include "measure/recorder.hpp"
#include "measure/trajectories.hpp"
#include "scenario/toml.hpp"
#include "site/physical.hpp"

namespace crossway {
namespace {

/// One car on a long road, which a driver can take over.
class TakenOver : public testing::Test {
 protected:
  static std::shared_ptr<const Site> long_road() {
    return std::make_shared<const Site>(lay_out(parse_scenario(R"(format = 1
[[junction]]
id = "centre"
arms = ["east", "west", "north"]
arm_length = 700
[[vehicle]]
id = "mine"
from = "west"
to = "east"
)",
                                                               "road.toml", {})));
  }

  void give(TakeWheel::Order order, CarControls controls = {}) {
    world.submit({.tick = world.tick(), .action = TakeWheel{.order = order, .target = 1, .controls = controls}});
  }

  /// For some seconds, or to the end.
  void run(double seconds) {
    for (const double until = world.time() + seconds; world.time() < until && !world.finished();) {
      world.step();
      recorder.record();
      world.capture(frame);
      ASSERT_EQ(frame.bodies.size() + frame.guests.size(), world.totals().running);
    }
  }

  World world{long_road(), {}};
  Recorder recorder{world};
  Frame frame;
};

TEST_F(TakenOver, AVehicleThatComesBackTwiceHasOneEntryAndOneTrip) {
  for (int time = 0; time < 2; ++time) {
    run(2);
    give(TakeWheel::Order::Vehicle);
    give(TakeWheel::Order::Steer, {.throttle = 0.2});
    run(2);
    ASSERT_EQ(frame.guests.size(), 1U);
    give(TakeWheel::Order::Leave);
    run(20);
    ASSERT_TRUE(frame.guests.empty());
  }
  run(200);
  const Summary summary = recorder.summary();
  EXPECT_EQ(summary.wrecks.taken_over, 2U);
  EXPECT_EQ(summary.wrecks.rejoined, 2U);
  EXPECT_EQ(summary.totals.arrived, 1U);
  ASSERT_EQ(summary.cars.size(), 1U);
  EXPECT_EQ(summary.cars[0].name, "mine");
  EXPECT_GT(summary.cars[0].record.distance, 40);
  for (const MovementFigures& movement : summary.movements) {
    EXPECT_EQ(movement.requested, movement.name == "EBT" ? 1U : 0U) << movement.name;
    EXPECT_EQ(movement.served, movement.requested) << movement.name;
  }
  EXPECT_TRUE(summary_text(summary).contains("0 rammed, 2 taken over: 2 rejoined, 0 cleared"));
}

TEST_F(TakenOver, OneThatIsLeftInAFieldIsRemovedAsAWreck) {
  run(2);
  give(TakeWheel::Order::Vehicle);
  give(TakeWheel::Order::Steer, {.steer = -0.2, .throttle = 0.2});
  run(1.5);
  give(TakeWheel::Order::Steer, {.throttle = 0.4});
  run(10);
  give(TakeWheel::Order::Leave);
  run(200);
  const Summary summary = recorder.summary();
  EXPECT_EQ(summary.wrecks.cleared, 1U);
  ASSERT_EQ(summary.removals.size(), 1U);
  EXPECT_TRUE(summary_warnings(summary).back().starts_with(R"(removed "mine" as a wreck)"));
  EXPECT_TRUE(summary_json(summary).contains(R"("cause": "wreck")"));
}

TEST(GuestTrajectories, StandOnTheTerrainOrOnARoadAboveIt) {
  const Physical hill{.terrain = {.spacing = {10, 10}, .columns = 2, .rows = 2, .heights = {0, 10, 0, 10}}};
  const CarModel model{.length = 4, .width = 2, .mass_ahead = 1};
  const auto row_on = [&](double ground, const Physical* physical) {
    std::string row;
    append_trajectory_row(row, 2, {.pose = {.position = {5, 5, 9}, .ground = ground}, .name = "a", .model = &model},
                          physical);
    return row;
  };
  EXPECT_EQ(row_on(5, &hill), "2,a,physics,4,5,4,0,0,0,0,4,2\n");
  EXPECT_EQ(row_on(8, &hill), "2,a,physics,4,5,8,0,0,0,0,4,2\n");
  EXPECT_EQ(row_on(8, nullptr), "2,a,physics,4,5,8,0,0,0,0,4,2\n");
}

}  // namespace
}  // namespace crossway
