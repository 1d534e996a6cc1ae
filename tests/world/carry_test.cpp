#include "streets/random_streets.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"
#include "world/edited.hpp"

namespace crossway::testing {
namespace {

/// How many of `before` are in `after`, each of which must be where it was.
template <class Agent>
std::size_t count_kept(const std::vector<Agent>& before, const std::vector<Agent>& after) {
  for (const Agent& is : after) {
    const auto was = std::ranges::find(before, is.serial, &Agent::serial);
    if (was == before.end()) {
      ADD_FAILURE() << is.serial << " came from nowhere";
    } else {
      EXPECT_LT(distance(was->centre.xy(), is.centre.xy()), 0.3) << is.serial;
    }
  }
  return after.size();
}

const std::vector<std::string> kNone;

TEST(Carry, AnEditThatTouchesNothingKeepsEveryone) {
  Edited run(example("campus"));
  run.world().submit({.action = SetDemandScale{1.5}});
  run.world().submit({.action = SetMix{Kind::Van, 3}});
  run.run(100);
  for (int edit = 0; edit < 12; ++edit) {
    const Frame before = run.frame();
    const Totals totals = run.world().totals();
    run.edit(example("campus", {std::format("building.gym.height={}", 11 + edit)}));
    const Frame after = run.frame();
    EXPECT_EQ(after.tick, before.tick);
    EXPECT_EQ(count_kept(before.bodies, after.bodies), before.bodies.size());
    EXPECT_EQ(count_kept(before.walkers, after.walkers), before.walkers.size());
    EXPECT_EQ(after.aspects[SignalId(0)], before.aspects[SignalId(0)]);
    EXPECT_EQ(run.world().totals().requested, totals.requested);
    run.run(7);
  }
  EXPECT_EQ(run.world().demand_scale(), 1.5);
  EXPECT_GT(run.frame().bodies.size(), 10);
  EXPECT_EQ(run.faults(), kNone);
}

TEST(Carry, MostGoOnAndNothingOverlapsThroughEditsOfEveryKind) {
  const std::vector<Edit> edits{{"junction.sports.position=[140, 96]"},
                                {"road.college.lanes=2"},
                                {"road.college.speed_limit_kmh=15"},
                                {"signal.gate.green=12"},
                                {"junction.works.control=signal"},
                                {"junction.circle.control=priority"},
                                {"crosswalk.canteen-zebra.position=90"},
                                {"footpath.north-walk.width=2"},
                                {"obstacle.lime.position=[0, 70]", "obstacle.bench.size=[6, 2]"},
                                {"flow.cars.type={car = 5, truck = 1}"},
                                {"flow.cars.to={river = 1}"},
                                {"bus_stop.canteen-stop.position=140"},
                                {"walk.errands.to={gym = 1}"},
                                {"spawner.students.count=100"}};
  Edited run(example("campus"));
  run.world().submit({.action = SetDemandScale{1.5}});
  run.run(90);
  for (const Edit& edit : edits) {
    // Then it is undone.
    for (const Edit& overrides : {edit, Edit()}) {
      const Frame before = run.frame();
      run.edit(example("campus", overrides));
      const Frame after = run.frame();
      EXPECT_GT(count_kept(before.bodies, after.bodies), before.bodies.size() / 5) << edit.front();
      EXPECT_GT(count_kept(before.walkers, after.walkers), before.walkers.size() / 3) << edit.front();
      run.run(25);
      ASSERT_EQ(run.faults(), kNone) << edit.front();
    }
  }
  EXPECT_LT(run.world().walker_totals().longest_wait, 240);
  EXPECT_TRUE(std::ranges::none_of(run.spawned_twice, [](const auto& name) { return name.starts_with("students"); }));
}

void change_at_random(Scenario& scenario, Random& random) {
  const auto any_of = [&](auto& list) -> auto& { return list[random.bits() % list.size()]; };
  switch (random.bits() % 6) {
    case 0:
      any_of(scenario.roads).pavement_width = random.between(1.5, 3.5);
      break;
    case 1:
      any_of(scenario.flows).types = {{"car", 3}, {random.uniform() < 0.5 ? "truck" : "bike", 1}};
      break;
    case 2:
      any_of(scenario.flows).periods.front().per_second *= random.between(0.5, 1.5);
      break;
    case 3:
      scenario.road_crosswalks.clear();
      break;
    case 4:
      std::swap(any_of(scenario.flows), any_of(scenario.flows));
      break;
    default:
      any_of(scenario.junctions).position.x += random.between(-1, 1);
  }
}

TEST(Carry, RandomStreetsStaySoundThroughRandomEdits) {
  std::size_t kept = 0;
  for_seeds(12, [&](std::uint64_t seed) {
    Scenario original = random_streets(seed);
    original.run.step = std::max(original.run.step, 0.25);
    Random random(seed, 3);
    Edited run(original);
    run.run(60);
    for (int edit = 0; edit < 8; ++edit) {
      Scenario scenario = original;
      change_at_random(scenario, random);
      run.edit(scenario);
      kept += run.world().totals().running;
      run.run(random.between(1, 40));
      if (!run.faults().empty()) RC_FAIL(std::format("after edit {}: {}", edit, run.faults().front()));
    }
  });
  EXPECT_GT(kept, 1000);
}

TEST(Carry, AFlowGoesOnFromNowAndRepeatsNoName) {
  const std::string other = flow("other", "north", "south", 100, 1000);
  const auto with = [&](const std::string& flows) { return written(crossing("priority") + other + flows); };
  Edited run(with(platoon("in", "west", "east", 5, 4)));
  std::map<std::string, std::uint32_t> serials;
  const auto watch = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      run.run(1);
      for (const Body& body : run.frame().bodies)
        EXPECT_EQ(serials.try_emplace(run.world().name_of(body), body.serial).first->second, body.serial);
    }
  };
  const auto count_in = [&] {
    return std::ranges::count_if(serials, [](const auto& each) { return each.first.starts_with("in."); });
  };
  watch(100);
  EXPECT_EQ(count_in(), 5);
  // It is lengthened after it has ended, deleted, and brought back.
  run.edit(with(platoon("in", "west", "east", 200, 4)));
  watch(18);
  EXPECT_EQ(count_in(), 10);
  run.edit(with(""));
  watch(60);
  run.edit(with(platoon("in", "west", "east", 200, 4)));
  watch(18);
  EXPECT_EQ(count_in(), 15);
}

TEST(Carry, ALowerRateForgetsItsBacklog) {
  Edited run(written(straight(300) + flow("in", "main", "", 9000, 1000)));
  run.run(60);
  ASSERT_GT(run.world().totals().waiting_to_enter, 50);
  run.edit(written(straight(300) + flow("in", "main", "", 100, 1000)));
  EXPECT_EQ(run.world().totals().waiting_to_enter, 0);
  EXPECT_GT(run.world().totals().running, 5);
}

TEST(Carry, AChangedSignalIsWhereItsPlanHasItByNow) {
  const Scenario edited = example("crossroads", {"signal.centre.green=17"});
  Edited run(example("crossroads"));
  Edited all_along(edited);
  run.run(113);
  all_along.run(113);
  run.edit(edited);
  for (int second = 0; second < 50; ++second) {
    ASSERT_EQ(run.frame().aspects[SignalId(0)], all_along.frame().aspects[SignalId(0)]) << second;
    run.run(1);
    all_along.run(1);
  }
  EXPECT_EQ(run.faults(), kNone);
}

TEST(Carry, ARunThatHasFinishedComesAlive) {
  Edited run(written(straight(100) + vehicle("one", "main")));
  run.run(100);
  ASSERT_TRUE(run.world().finished());
  run.edit(written(straight(100) + vehicle("one", "main") + vehicle("two", "main", "", 3)));
  EXPECT_FALSE(run.world().finished());
  run.run(100);
  EXPECT_EQ(run.world().totals().arrived, 2);
}

}  // namespace
}  // namespace crossway::testing
