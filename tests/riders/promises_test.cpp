#include <cstdint>
#include <utility>

#include "riders/riding.hpp"
#include "support/random_traffic.hpp"

namespace crossway::testing {
namespace {

constexpr double kDemandSeconds = 150;

/// Random traffic, with cycle lanes of any width on some roads, some very wide lanes, and riders in every flow but
/// the bus lines.
Scenario with_riders(std::uint64_t seed) {
  Scenario scenario = random_traffic(seed);
  Random random(seed, 2);
  scenario.run.step = std::max(scenario.run.step, 0.1);
  const double with_cycle_lanes = random.between(-0.3, 1.3);
  for (scenario::Road& road : scenario.roads) {
    const scenario::Lane cycle_lane{.width = random.between(1, 3.2), .allowed = {Permissions::bit(VehicleClass::Bike)}};
    const bool has_cycle_lanes = random.uniform() < with_cycle_lanes;
    const bool is_wide = random.uniform() < 0.4;
    for (std::vector<scenario::Lane>* lanes : {&road.lanes, &road.back_lanes}) {
      if (lanes->empty()) continue;
      if (has_cycle_lanes) lanes->insert(lanes->begin(), cycle_lane);
      if (!has_cycle_lanes && is_wide) lanes->front().width = random.between(4.4, 5.4);
    }
  }
  VehicleType small = scenario.vehicle_types.at(std::to_underlying(Kind::Scooter));
  small.name = "small";
  small.length = 1.2;
  small.max_speed = random.between(3, 11);
  scenario.vehicle_types.push_back(small);
  const double share = random.between(10, 120);
  for (scenario::Flow& flow : scenario.flows) {
    flow.periods.front().end = kDemandSeconds;
    if (!flow.stops.empty()) continue;
    flow.periods.front().per_second *= 1 + (share / 100);
    flow.types.insert(flow.types.end(),
                      {{"bike", share}, {"ebike", share}, {"scooter", share / 2}, {"small", share / 4}});
  }
  return scenario;
}

TEST(RandomTrafficWithRiders, NobodyOverlapsJumpsOrIsLeftBehind) {
  for (std::uint64_t seed = 9; seed <= 16; ++seed) {
    EXPECT_TRUE(everyone_finishes(with_riders(seed), 3000)) << "with seed " << seed;
  }
}

TEST(RandomTrafficWithRiders, RepeatsAcrossSnapshotsAndThreads) {
  for (const std::uint64_t seed : {21, 22}) {
    Scenario scenario = with_riders(seed);
    const auto site = site_of(scenario);
    World straight_through(site, scenario.run);
    scenario.run.threads = 2;
    World resumed(site, scenario.run);
    for (int stop = 1; stop <= 6; ++stop) {
      while (resumed.time() < stop * 23) {
        straight_through.step();
        resumed.step();
      }
      resumed.restore(resumed.save(), "saved");
      ASSERT_EQ(resumed.state_hash(), straight_through.state_hash())
          << "with seed " << seed << " at " << resumed.time();
    }
  }
}

TEST(ABusyJunction, ServesRidersAndCarsInEveryDirection) {
  const std::string demand = R"([[flow]]
id = "cars"
from = ["north", "east", "south", "west"]
per_hour = 300
end = 120
type = { car = 8, bus = 1 }
[[flow]]
id = "riders"
from = ["north", "east", "south", "west"]
per_hour = 700
end = 120
)" + all_riders();
  for (const std::string& junction : {lights(25), crossing("priority"), crossing("roundabout")}) {
    for (const auto& [width, step] : {std::pair(0.0, 0.5), std::pair(2.0, 1.0), std::pair(3.0, 0.25)}) {
      Drive drive(written(junction + demand, {cycle_lanes(width), step_of(step), "junction.centre.arm_length=120"}));
      drive.run_to(900);
      EXPECT_TRUE(drive.ended_well()) << junction << "with cycle lanes of " << width;
      EXPECT_EQ(drive.world.totals().off_route, 0);
    }
  }
}

}  // namespace
}  // namespace crossway::testing
