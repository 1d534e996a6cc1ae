#include <gtest/gtest.h>

#include "support/drive.hpp"

namespace crossway::testing {
namespace {

TEST(WalkersInAWorld, GoOnWithTheSameBitsAfterARestoreAtAnyTick) {
  const Scenario scenario = written(R"(
    [[footpath]]
    id = "lane"
    width = 1.6
    points = [[0, 0], [15, 0], [15, 12]]
    [[obstacle]]
    id = "crate"
    kind = "block"
    position = [8, 0.5]
    size = [1, 0.8]
    [[spawner]]
    id = "idlers"
    count = 15
    [[surge]]
    id = "class"
    from = "lane.0"
    to = "lane.2"
    at = 2
    count = 80
    duration = 30
  )");
  const auto crossroads = example("crossroads", {"spawner.people.count=300"});
  for (const Scenario& each : {scenario, crossroads}) {
    for (const double step : {0.1, 0.5}) {
      const auto site = site_of(each);
      World world(site, {.step = step});
      for (int round = 0; round < 3; ++round) {
        World copy(site, {.step = step});
        copy.restore(world.save(), "saved");
        for (int tick = 0; tick < 151; ++tick) {
          world.step();
          copy.step();
        }
        ASSERT_EQ(copy.state_hash(), world.state_hash()) << round << " at a step of " << step;
      }
      EXPECT_GT(world.walker_totals().walking, 10U);
    }
  }
}

TEST(WalkersInAWorld, StepRoundABenchOppositeAZebra) {
  const auto site = site_of(written(R"(
    [[road]]
    id = "main"
    from = [0, 0]
    to = [200, 0]
    pavement_width = 2
    [[crosswalk]]
    id = "z"
    road = "main"
    position = 100
    [[obstacle]]
    kind = "bench"
    position = [100, 5.1]
    [[flow]]
    from = ["main", "-main"]
    per_hour = 400
    [[spawner]]
    count = 40
  )"));
  for (const auto& [step, seed] : {std::pair{0.1, 6U}, {0.5, 1U}, {1.0, 2U}, {1.0, 3U}}) {
    World world(site, {.step = step, .seed = seed});
    while (world.time() < 900) world.step();
    EXPECT_GT(world.walker_totals().crossings, 20U);
    EXPECT_LT(world.walker_totals().longest_wait, 30) << "seed " << seed << " at a step of " << step;
  }
}

}  // namespace
}  // namespace crossway::testing
