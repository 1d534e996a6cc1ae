#include <set>

#include "scenario/support.hpp"
#include "support/random_traffic.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace crossway::testing {
namespace {

World world_of(const Scenario& scenario) { return {site_of(scenario), scenario.run}; }

void advance(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

/// Two-lane streets between `size` by `size` junctions, with a flow into each end of each.
Scenario grid(int size) {
  std::string text = "run.step = 0.5\ndefaults.road.lanes = 2\n";
  for (int i = 0; i < size * size; ++i) {
    const int x = i % size;
    const int y = i / size;
    std::string arms;
    std::string roads;
    const auto leave = [&](bool at_edge, int angle, int neighbour) {
      const std::string id = std::format("r{}_{}", i, angle);
      if (at_edge) {
        arms += std::format("{{ id = '{}', angle_deg = {} }},", id, angle);
        roads += flow(id, id, "", 500, 600);
      } else if (neighbour > i) {
        roads += std::format("[[road]]\nid = '{}'\nfrom = 'j{}'\nto = 'j{}'\n", id, i, neighbour);
      }
    };
    leave(x == size - 1, 0, i + 1);
    leave(y == size - 1, 90, i + size);
    leave(x == 0, 180, i - 1);
    leave(y == 0, 270, i - size);
    text += std::format("[[junction]]\nid = 'j{}'\nposition = [{}, {}]\ncontrol = '{}'\narms = [{}]\n{}", i, 150 * x,
                        150 * y, i % 3 == 0 ? "priority" : "signal", arms, roads);
  }
  return written(text);
}

TEST(StateHash, IsTheSameOnOneAndTwoThreads) {
  Scenario scenario = grid(7);
  World one = world_of(scenario);
  scenario.run.threads = 2;
  World two = world_of(scenario);
  ASSERT_GT(one.site().tracks.size(), 1024U);
  for (int round = 0; round < 30; ++round) {
    advance(one, 40);
    advance(two, 40);
    ASSERT_EQ(one.state_hash(), two.state_hash()) << "at " << one.time() << " s";
  }
  EXPECT_GT(one.totals().running, 300U);
}

TEST(StateHash, DiffersBetweenMomentsAndSeeds) {
  std::set<std::uint64_t> hashes;
  for (const char* seed : {"run.seed=1", "run.seed=2"}) {
    World world = world_of(example("crossroads", {seed}));
    for (int i = 0; i < 100; ++i) {
      world.step();
      hashes.insert(world.state_hash());
    }
  }
  EXPECT_EQ(hashes.size(), 200U);
}

TEST(Snapshot, ContinuesARandomRunFromAnyMoment) {
  for_seeds(12, [](std::uint64_t seed) {
    const Scenario scenario = random_traffic(seed);
    const auto site = site_of(scenario);
    World unbroken(site, scenario.run);
    World resumed(site, scenario.run);
    while (unbroken.time() < kRandomDemandSeconds + 60) {
      const std::string snapshot = resumed.save();
      resumed = World(site, scenario.run);
      resumed.restore(snapshot, "saved");
      RC_ASSERT(resumed.state_hash() == unbroken.state_hash());
      const auto steps = static_cast<int>(31 / scenario.run.step);
      advance(unbroken, steps);
      advance(resumed, steps);
      RC_ASSERT(resumed.state_hash() == unbroken.state_hash());
    }
  });
}

TEST(Snapshot, LosesNothingWhenTakenAtEveryStep) {
  const Scenario scenario = example("crossroads", {"run.step=1", "flow.*.end=100", "run.demand_scale=2",
                                                   "signal.centre.max_green=45", "spawner.people.count=0"});
  World unbroken = world_of(scenario);
  World resumed = world_of(scenario);
  for (World* world : {&unbroken, &resumed}) world->submit({.tick = 50, .action = SetDemandScale{3.1}});
  // It goes on past the last arrival, when any vehicle that is still referred to has left.
  for (int i = 0; i < 450; ++i) {
    const std::string snapshot = resumed.save();
    resumed.restore(snapshot, "saved");
    ASSERT_TRUE(resumed.save() == snapshot) << "at " << resumed.time() << " s";
    unbroken.step();
    resumed.step();
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << "at " << resumed.time() << " s";
  }
  EXPECT_TRUE(resumed.finished());
  EXPECT_EQ(resumed.demand_scale(), 3.1);
}

TEST(Snapshot, KeepsWalkersRidersAndSignalCommands) {
  const Scenario scenario = written(R"(run.step = 0.5
    defaults.road = { pavement_width = 2, cycle_lane_width = 2 }
    junction = [{ id = "centre", arms = ["north", "east", "south", "west"], arm_length = 60, crosswalk_width = 4 }]
    spawner = [{ id = "about", count = 12 }]
    walk = [{ id = "over", from = "north", to = "south", per_hour = 300 }]
    flow = [{ from = ["north", "east"], per_hour = 700, type = { car = 2, bike = 1, ebike = 1, scooter = 1 } }]
    [[signal]]
    junction = "centre"
    green = 8
    max_green = 20
    phases = [{ movements = ["north", "south"] }, { movements = ["east", "west"] }]
    plans = [{ id = "night, 夜", from = 23:00:00, until = 23:30:00, flash = true }])");
  const auto site = site_of(scenario);
  World unbroken(site, scenario.run);
  World resumed(site, scenario.run);
  using Order = ControlSignal::Order;
  const SignalId signal(0);
  const std::vector all_red(site->signals[signal].stages.front().aspects.size(), Aspect::Red);
  for (World* world : {&unbroken, &resumed}) {
    world->submit({.tick = 100, .action = ControlSignal{.signal = signal, .order = Order::HoldPhase, .phase = 1}});
    world->submit({.tick = 150, .action = ControlSignal{.signal = signal, .order = Order::Show, .aspects = all_red}});
    world->submit(
        {.tick = 200, .action = ControlSignal{.signal = signal, .order = Order::RunPlan, .plan = "night, 夜"}});
    world->submit({.tick = 280, .action = ControlSignal{.signal = signal}});
  }
  Frame frame;
  bool flashed = false;
  for (int round = 0; round < 60; ++round) {
    const std::string snapshot = resumed.save();
    resumed = World(site, scenario.run);
    resumed.restore(snapshot, "saved");
    advance(unbroken, 7);
    advance(resumed, 7);
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << "at " << resumed.time() << " s";
    resumed.capture(frame);
    flashed = flashed || std::ranges::contains(frame.aspects[signal], Aspect::Flashing);
  }
  EXPECT_TRUE(flashed);
  EXPECT_GT(resumed.walker_totals().crossings, 5U);
}

class Saved : public ::testing::Test {
 protected:
  Saved() {
    World world = world_of(example("crossroads"));
    advance(world, 600);
    snapshot = world.save();
    hash = world.state_hash();
  }

  /// The world must be left as it was.
  static ::testing::AssertionResult refuses(World& world, const std::string& text, std::string_view cause) {
    const std::uint64_t before = world.state_hash();
    auto result = refused([&] { world.restore(text, "warm.snapshot"); }, {"warm.snapshot: ", cause, "fix: "});
    EXPECT_EQ(world.state_hash(), before);
    return result;
  }

  std::string snapshot;
  std::uint64_t hash = 0;
};

TEST_F(Saved, FitsARunOfAnotherTitleDurationAndThreadCount) {
  World world =
      world_of(example("crossroads", {"name=Other", "run.duration=90", "run.threads=2", "run.demand_scale=2"}));
  world.restore(snapshot, "warm.snapshot");
  EXPECT_EQ(world.state_hash(), hash);
  EXPECT_EQ(world.settings().duration, 90);
  EXPECT_EQ(world.demand_scale(), 1);
}

TEST_F(Saved, IsRefusedForAnotherSiteStepOrSeed) {
  const std::map<std::string, std::string> causes{{"road.north.lane_width=3.4", "another site"},
                                                  {"signal.centre.green=31", "another site"},
                                                  {"flow.*.per_hour=401", "another site"},
                                                  {"vehicle_type.car.headway=1.1", "another site"},
                                                  {"turning.all.left=16", "another site"},
                                                  {"run.step=0.5", "add --step 0.1"},
                                                  {"run.seed=2", "add --seed 1"}};
  for (const auto& [change, cause] : causes) {
    World world = world_of(example("crossroads", {change}));
    EXPECT_TRUE(refuses(world, snapshot, cause)) << change;
  }
}

TEST_F(Saved, IsRefusedUnderAnotherBake) {
  const auto site = site_of(example("crossroads"));
  site->clearance.passages[SizeId(0)][TrackId(0)].slack += 0.1;
  World world(site, {});
  EXPECT_TRUE(refuses(world, snapshot, "other conflict zones"));
}

TEST_F(Saved, IsRefusedWhenCutShortEditedForeignOrNewer) {
  World world = world_of(example("crossroads"));
  for (std::size_t at = 0; at + 1 < snapshot.size(); at += at < 200 ? 1 : 397) {
    std::string edited = snapshot;
    edited[at] = edited[at] == '1' ? '2' : '1';
    EXPECT_TRUE(refuses(world, edited, "snapshot")) << at;
    EXPECT_TRUE(refuses(world, snapshot.substr(0, at), "cut short")) << at;
  }
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  for (const std::string& foreign :
       std::vector<std::string>{"format = 1", "[]", "7", R"({"format":1})", "\xff", deep}) {
    EXPECT_TRUE(refuses(world, foreign, "not a snapshot"));
  }
  EXPECT_TRUE(refuses(world, R"({"crossway":"snapshot","format":3})", "newer Crossway"));
  EXPECT_TRUE(refuses(world, R"({"crossway":"snapshot"})", "cannot read"));
}

}  // namespace
}  // namespace crossway::testing
