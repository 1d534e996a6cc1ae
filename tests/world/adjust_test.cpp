#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"
#include "support/scenes.hpp"
#include "world/inspect/demand.hpp"
#include "world/inspect/signals.hpp"

namespace crossway::testing {
namespace {

constexpr SignalId kSignal(0);

World world_of(const Scenario& scenario) { return {site_of(scenario), scenario.run}; }

void run_for(World& world, double seconds) {
  for (const double end = world.time() + seconds - 1e-6; world.time() < end;) world.step();
}

/// How many of each kind are asked for, on a site where every route has one junction.
std::map<Kind, double> kinds_asked(World& world, double seconds) {
  std::map<Kind, double> counts;
  while (world.time() < seconds) {
    world.step();
    for (const Events::Asked& asked : world.events().asked) ++counts[world.site().types[asked.type].kind];
  }
  return counts;
}

std::string cars_and_a_bus_line() {
  return crossing("priority") + platoon("mixed", "west", "east", 900, 4) + "type = { car = 8, van = 2 }\n" +
         platoon("line", "east", "west", 100, 36) + "type = 'bus'\n";
}

TEST(Mix, ChangesSharesWithinAndBetweenFlowsAndKeepsTheTotal) {
  World world = world_of(written(cars_and_a_bus_line(), {step_of(1)}));
  world.submit({.action = SetMix{Kind::Bus, 4}});
  world.submit({.action = SetMix{Kind::Van, 0}});
  const double bus_share = 400.0 / (720 + 400);
  EXPECT_NEAR(inspect_demand(world).mix.back().share, bus_share, 0.005) << "before the step that carries it out";
  auto counts = kinds_asked(world, 3500);
  const double total = 1000 * 3500.0 / 3600;
  EXPECT_EQ(counts[Kind::Van], 0);
  EXPECT_NEAR(counts[Kind::Car] + counts[Kind::Bus], total, 2);
  EXPECT_NEAR(counts[Kind::Bus], total * bus_share, 2);
}

TEST(Mix, WeighsSingleVehiclesToo) {
  std::string text = crossing("priority");
  for (int i = 0; i < 40; ++i)
    text += vehicle(std::format("v{}", i), "west", "east", 5 * i) + (i % 4 == 0 ? "type = 'bus'\n" : "");
  World world = world_of(written(text, {step_of(1)}));
  world.submit({.action = SetMix{Kind::Bus, 0}});
  auto counts = kinds_asked(world, 300);
  EXPECT_EQ(counts[Kind::Bus], 0);
  EXPECT_EQ(counts[Kind::Car], 40);
}

TEST(Mix, OfNothingAtAllIsTheMixAsGiven) {
  World plain = world_of(written(cars_and_a_bus_line(), {step_of(1)}));
  World emptied(plain.shared_site(), plain.settings());
  for (const Kind kind : {Kind::Car, Kind::Van, Kind::Bus}) emptied.submit({.action = SetMix{kind, 0}});
  EXPECT_EQ(kinds_asked(emptied, 600), kinds_asked(plain, 600));
}

TEST(Mix, OfManyLongVehiclesStaysSoundAndOnItsRoutes) {
  Drive drive(written(lights(30) + flow("a", "west", "north", 300, 300) + with_heavies() +
                      flow("b", "north", "east", 300, 300)));
  drive.world.submit({.tick = 500, .action = SetMix{Kind::Truck, 30}});
  drive.run_to(900);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(drive.world.totals().off_route, 0U);
}

TEST(WalkerScale, AddsAndRemovesPeopleOffTheRoadAndLeavesVehiclesAlone) {
  World world = world_of(example("crossroads", {step_of(0.2)}));
  World plain(world.shared_site(), world.settings());
  run_for(world, 1);
  const std::uint64_t given = world.walker_totals().walking;
  world.submit({.action = SetWalkerScale{3}});
  run_for(world, 1);
  EXPECT_EQ(world.walker_totals().walking, 3 * given);
  run_for(world, 58);
  world.submit({.action = SetWalkerScale{0.25}});
  Frame before;
  Frame after;
  for (world.capture(before); world.time() < 300; before = after) {
    world.step();
    world.capture(after);
    for (const Figure& walker : before.walkers) {
      if (std::ranges::contains(after.walkers, walker.serial, &Figure::serial)) continue;
      EXPECT_GT(std::min(std::abs(walker.centre.x), std::abs(walker.centre.y)), 7) << "two lanes of 3.5 m";
    }
  }
  EXPECT_EQ(world.walker_totals().walking, given / 4);
  run_for(plain, 300);
  EXPECT_EQ(world.totals().requested, plain.totals().requested);
}

/// For each group and aspect, the lengths of its whole spells.
using Spells = std::map<std::pair<std::size_t, Aspect>, std::vector<double>>;

Spells spells_in(Drive& drive, double until, const Drive::Watch& watch = {}) {
  Spells spells;
  std::vector<Aspect> shown;
  std::map<std::size_t, double> since;
  drive.run_to(until, [&] {
    const std::vector<Aspect>& now = drive.audit.frame().aspects[kSignal];
    for (std::size_t group = 0; group < shown.size(); ++group) {
      if (now[group] == shown[group]) continue;
      if (since.contains(group)) spells[{group, shown[group]}].push_back(drive.world.time() - since[group]);
      since[group] = drive.world.time();
    }
    shown = now;
    if (watch) watch();
  });
  return spells;
}

std::size_t group_of(const Drive& drive, const std::string& lane) {
  const Site& site = drive.world.site();
  const auto& exits = drive.track(lane).exits;
  return site.tracks[*std::ranges::find(exits, Turn::Straight, [&](TrackId id) { return site.tracks[id].turn; })]
      .signal_group;
}

std::string queues() { return flow("a", "west", "east", 2500, 900) + flow("b", "north", "south", 2500, 900); }

TEST(Green, SetsAFixedGreenOrTheLongestOfAnActuatedOne) {
  for (const std::string actuated : {"signal.centre.max_gap=3", "signal.centre.max_green=25"}) {
    Drive drive(written(lights(20) + queues(), {actuated}));
    drive.world.submit({.action = SetGreen{kSignal, 0, 50}});
    EXPECT_EQ(inspect_signal(drive.world, kSignal).phases.at(0).green, 50) << "before the step that carries it out";
    Spells spells = spells_in(drive, 300);
    EXPECT_NEAR((spells[{group_of(drive, "west_0"), Aspect::Green}].at(1)), 50, 0.11) << actuated;
    EXPECT_NEAR((spells[{group_of(drive, "north_0"), Aspect::Green}].at(1)), actuated.ends_with("25") ? 25 : 20, 0.11);
  }
}

TEST(Green, ThatIsOverdueEndsAtOnceWithItsWholeYellow) {
  Drive drive(written(lights(60) + queues()));
  drive.world.submit({.tick = 400, .action = SetGreen{kSignal, 0, 10}});
  Spells spells = spells_in(drive, 44);
  EXPECT_NEAR((spells[{group_of(drive, "west_0"), Aspect::Yellow}].at(0)), 3, 0.11);
  EXPECT_TRUE(drive.is_sound());
}

TEST(Green, SetAtRandomCutsNoYellowFlashingOrWalkShort) {
  const std::vector<Scenario> scenarios{
      example("crossroads"), example("four-phase"), example("crossroads", {"signal.centre.leading_walk=3"}),
      example("crossroads", {"signal.centre.max_green=45"}),
      example("crossroads", {"signal.centre.max_green=45", "signal.centre.green=10", "signal.centre.cycle=90"})};
  for (const Scenario& scenario : scenarios) {
    Drive drive(scenario);
    Random random(1);
    const Spells spells = spells_in(drive, 500, [&] {
      if (random.uniform() > 0.02) return;
      const auto phases = inspect_signal(drive.world, kSignal).phases;
      const auto phase = static_cast<int>(random.bits() % phases.size());
      const double most = std::min(phases[phase].most, phases[phase].least + 20);
      drive.world.submit({.action = SetGreen{kSignal, phase, random.uniform() < 0.5 ? phases[phase].least : most}});
    });
    for (const auto& [what, lengths] : spells) {
      const SignalGroup& group = drive.world.site().signals[kSignal].groups[what.first];
      if (what.second == Aspect::Yellow) {
        EXPECT_GT(std::ranges::min(lengths), group.yellow - 0.11) << group.name;
      }
      if (what.second == Aspect::Green) {
        EXPECT_GT(std::ranges::min(lengths), group.walkers ? 6.89 : 4.89) << group.name;
      }
    }
    EXPECT_GT(spells.size(), 10U);
    EXPECT_EQ(drive.world.ignored_signal_commands(), 0U);
    EXPECT_TRUE(drive.is_sound());
  }
}

TEST(Green, OfAPlanGivenAsStagesIsOneOfItsGreenStages) {
  World world = world_of(written(R"([[signal]]
id = "s"
stages = [{ aspects = ["green", "red"], duration = 20 }, { aspects = ["yellow", "red"], duration = 3 },
          { aspects = ["red", "green"], duration = 30 }, { aspects = ["red", "yellow"], duration = 3 }]
)" + straight(100)));
  world.submit({.action = SetGreen{kSignal, 1, 12}});
  run_for(world, 24);
  const SignalReport report = inspect_signal(world, kSignal);
  EXPECT_EQ(report.phases.size(), 2U);
  EXPECT_EQ(report.phase, 1);
  EXPECT_EQ(report.cycle, 38);
  EXPECT_NEAR(report.coming.at(0).since, 35, 1e-6);
}

TEST(SignalReport, ForeseesWhatAFixedPlanThenShows) {
  World world = world_of(example("four-phase", {"run.demand_scale=0"}));
  run_for(world, 40);
  world.submit({.action = SetGreen{kSignal, 2, 45}});
  const SignalReport report = inspect_signal(world, kSignal);
  EXPECT_EQ(report.phase, 1);
  SignalLog log(world);
  while (world.time() < report.coming.back().since - 1e-6) {
    world.step();
    log.record(world);
  }
  ASSERT_EQ(log.of(kSignal).size(), report.coming.size() + 1);
  for (std::size_t i = 0; i < report.coming.size(); ++i) {
    EXPECT_EQ(log.of(kSignal)[i + 1].since, report.coming[i].since);
    EXPECT_EQ(log.of(kSignal)[i + 1].aspects, report.coming[i].aspects);
  }
  for (; world.time() < 2000; log.record(world)) world.step();
  EXPECT_GT(log.of(kSignal)[1].since, 2000 - SignalLog::kSeconds - report.cycle);
}

TEST(Adjustments, ThatMakeNoSenseChangeNothing) {
  World world = world_of(example("crossroads"));
  World plain(world.shared_site(), world.settings());
  for (const double value : {-1.0, std::nan(""), kForever}) {
    world.submit({.action = SetMix{Kind::Bus, value}});
    world.submit({.action = SetWalkerScale{value}});
  }
  world.submit({.action = SetGreen{SignalId(7), 0, 30}});
  for (World* each : {&world, &plain}) run_for(*each, 5);
  EXPECT_EQ(world.state_hash(), plain.state_hash());
  for (const SetGreen green :
       {SetGreen{kSignal, 0, 2}, {kSignal, 0, 999}, {kSignal, 0, std::nan("")}, {kSignal, 2, 30}, {kSignal, -1, 30}}) {
    world.submit({.action = green});
  }
  world.step();
  EXPECT_EQ(world.ignored_signal_commands(), 5U);
  EXPECT_EQ(inspect_signal(world, kSignal).cycle, inspect_signal(plain, kSignal).cycle);
}

TEST(Adjustments, ReplayAndSurviveASnapshotWhetherDoneOrStillToCome) {
  for (const std::string actuated : {"signal.centre.max_gap=3", "signal.centre.max_green=45"}) {
    const Scenario scenario = example("crossroads", {"run.demand_scale=3", actuated});
    World whole = world_of(scenario);
    World broken(whole.shared_site(), scenario.run);
    for (World* world : {&whole, &broken}) {
      world->submit({.tick = 100, .action = SetGreen{kSignal, 0, 60}});
      world->submit({.tick = 300, .action = SetMix{Kind::Bus, 20}});
      world->submit({.tick = 400, .action = SetWalkerScale{0.5}});
      world->submit({.tick = 900, .action = SetMix{Kind::Bus, 1}});
      world->submit({.tick = 1000, .action = SetGreen{kSignal, 1, 40}});
    }
    while (whole.time() < 200) {
      const std::string snapshot = broken.save();
      broken = World(whole.shared_site(), scenario.run);
      broken.restore(snapshot, "saved");
      for (World* world : {&whole, &broken}) run_for(*world, 17);
      ASSERT_EQ(broken.state_hash(), whole.state_hash()) << actuated << " at " << whole.time();
    }
    EXPECT_EQ(inspect_signal(broken, kSignal).phases.at(0).green, 60);
    EXPECT_EQ(inspect_demand(broken).walker_scale, 0.5);
  }
}

}  // namespace
}  // namespace crossway::testing
