#include <cmath>
#include <vector>

#include "intruders/street.hpp"

namespace crossway::testing {
namespace {

constexpr double kCycle = 69;
// By then the first vehicles have come.
constexpr double kBlockedFrom = 30;

double queues_of(const World& world) {
  double metres = 0;
  for (const TrackId id : world.site().tracks.ids())
    metres += world.site().tracks[id].is_lane() ? world.queue_length(id) : 0;
  return metres;
}

struct Load {
  double vehicles = 0;  ///< On the site or waiting to enter it.
  double queues = 0;
};

/// On average over the cycle that ends at `time`.
Load load_in_cycle_to(Street& street, double time) {
  street.go_to(time - kCycle);
  const double share = street.world.settings().step / kCycle;
  Load load;
  street.go_to(time, [&] {
    const Totals& totals = street.world.totals();
    load.vehicles += static_cast<double>(totals.running + totals.waiting_to_enter) * share;
    load.queues += queues_of(street.world) * share;
  });
  return load;
}

void order(Street& street, const TakeWheel& wheel) {
  street.world.submit({.tick = street.world.tick(), .action = wheel});
}

/// A player joins in the inner lane from the west, and creeps to the middle while the roads are still empty.
void block_the_middle(Street& street) {
  order(street, {.order = TakeWheel::Order::NewCar, .near = {-20, -1.75}});
  street.go_to(street.world.time() + 1);

  while (street.car()->centre.x < -0.5 && street.world.time() < kBlockedFrom) {
    const CarControls controls{.throttle = street.pose().speed > 3 ? 0 : 0.3};
    order(street, {.order = TakeWheel::Order::Steer, .controls = controls});
    street.go_to(street.world.time() + 0.1);
  }
  order(street, {.order = TakeWheel::Order::Steer, .controls = {.brake = 1, .handbrake = true}});
}

TEST(APlayerWhoBlocksTheCrossroads, LeavesNoTraceAfterFiveCycles) {
  for (const char* seed : {"run.seed=1", "run.seed=2", "run.seed=3"}) {
    SCOPED_TRACE(seed);
    const Scenario scenario = example("crossroads", {seed});
    Street usual(scenario);
    Street blocked(scenario);

    block_the_middle(blocked);
    ASSERT_LT(norm(blocked.car()->centre), 3);

    const double leaves_at = kBlockedFrom + 120;
    blocked.go_to(leaves_at);
    usual.go_to(leaves_at);
    EXPECT_GT(blocked.waiting_for_car(), 0);
    EXPECT_GT(blocked.world.totals().arrived, usual.world.totals().arrived / 2)
        << "the streams that it does not block go on";
    EXPECT_LT(blocked.world.totals().arrived, usual.world.totals().arrived);
    order(blocked, {.order = TakeWheel::Order::Leave});

    const double end = leaves_at + (5 * kCycle);
    const Load after = load_in_cycle_to(blocked, end);
    const Load without = load_in_cycle_to(usual, end);
    EXPECT_NEAR(after.vehicles, without.vehicles, 3);
    EXPECT_NEAR(blocked.world.totals().arrived, usual.world.totals().arrived, 4);
    EXPECT_NEAR(after.queues, without.queues, 15);
    EXPECT_EQ(blocked.world.totals().removed, 0);
    EXPECT_EQ(blocked.world.wreck_totals().rammed, 0);
    EXPECT_TRUE(blocked.is_sound());
  }
}

TEST(ACarThatStandsOnAnExit, KeepsItsStreamOutOfTheBoxAndLetsOthersGo) {
  for (const double x : {16.0, 24.0, 32.0, 45.0}) {
    SCOPED_TRACE(x);
    Street street(written(
        lights(20) + platoon("w", "west", "east", 12, 2) + platoon("n", "north", "south", 30, 4) + parked({x, -1.75}),
        {"defaults.road.lanes=1"}));
    street.go_to(220);
    EXPECT_EQ(street.world.totals().arrived, 30);
    for (const Body& body : street.bodies()) EXPECT_GT(std::abs(body.centre.x), 6) << street.world.name_of(body);
    EXPECT_TRUE(street.kept_clear());
  }
}

TEST(ACarInTheMiddleOfAJunction, IsPassedInTheOuterLanes) {
  Street street(written(lights(200) + platoon("w", "west", "east", 12, 4) + "depart_lane = 1\n" + parked({0, -1.75}),
                        {"defaults.road.lanes=2"}));
  street.go_to(120);
  EXPECT_TRUE(street.have_all_arrived());
  EXPECT_TRUE(street.kept_clear());
}

TEST(ACarThatWaitsAtARedLight, IsQueuedBehindLikeAnyOther) {
  Street street(written(lights(200) + vehicle("a", "south", "north") + "depart_lane = 0\n" + parked({5.25, -23}, 90),
                        {"defaults.road.lanes=2"}));
  street.go_to(60);
  EXPECT_NEAR(street.bodies().front().centre.x, 5.25, 0.01);
  EXPECT_LT(street.least_gap, 3.5);
  EXPECT_TRUE(street.kept_clear(1));
}

TEST(ARunWithACarInTheWay, GoesOnTheSameFromASnapshot) {
  const Scenario scenario = written(lights(20) + flow("w", "west", "", 900, 200) + flow("n", "north", "", 600, 200) +
                                        parked({-90, -5.25}) + cruising({{-1.75, 190}, {-1.75, -190}}, 15),
                                    {"defaults.road.lanes=2"});
  Street whole(scenario);
  std::vector<std::string> snapshots;
  for (const double time : {20.0, 33.0, 47.0, 61.0}) {
    whole.go_to(time);
    snapshots.push_back(whole.world.save());
  }
  whole.go_to(80);
  for (const std::string& snapshot : snapshots) {
    World world(whole.world.shared_site(), scenario.run);
    world.restore(snapshot, "test");
    while (world.tick() < whole.world.tick()) world.step();
    EXPECT_EQ(world.state_hash(), whole.world.state_hash());
  }
}

}  // namespace
}  // namespace crossway::testing
