// Counted periods, and demand that commands add or scale.

#include <array>
#include <set>

#include "feed_commands/support.hpp"
#include "world/carry.hpp"

namespace crossway::testing {
namespace {

Period counted(double begin, double end, int count) {
  return {.spacing = Period::Spacing::Counted, .begin = begin, .end = end, .per_second = count / (end - begin)};
}

Scenario counted_road(std::vector<Period> periods) {
  Scenario scenario = written(straight(60) + flow("f", "main", "", 1, 1));
  scenario.flows.front().periods = std::move(periods);
  return scenario;
}

std::uint64_t requested_by(World& world, double time) {
  while (world.time() < time - 1e-4) world.step();
  return world.totals().requested;
}

TEST(Counted, EachPeriodAsksForExactlyItsCountAtAnyStep) {
  const auto site = site_of(counted_road({counted(0, 63, 17), counted(63, 126, 0), counted(126, 189, 400)}));
  for (const double step : {0.02, 0.1, 0.3, 0.7, 1.0}) {
    World world(site, {.step = step});
    EXPECT_EQ(requested_by(world, 63), 17U) << step;
    EXPECT_EQ(requested_by(world, 126), 17U) << step;
    EXPECT_EQ(requested_by(world, 189), 417U) << step;
    EXPECT_EQ(requested_by(world, 200), 417U) << step;
  }
}

TEST(Counted, TimesAreUniformAndIndependent) {
  const auto site = site_of(counted_road({counted(0, 20, 20)}));
  constexpr int kRuns = 600;
  std::array<double, 4> means{};
  double squares = 0;
  for (std::uint64_t seed = 0; seed < kRuns; ++seed) {
    World world(site, {.step = 1, .seed = seed});
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const std::uint64_t before = world.totals().requested;
      const auto count = static_cast<double>(requested_by(world, world.time() + 5) - before);
      means.at(quarter) += count / kRuns;
      squares += (count - 5) * (count - 5) / (4 * kRuns);
    }
  }
  for (const double mean : means) EXPECT_NEAR(mean, 5, 0.3);
  EXPECT_NEAR(squares, 20 * 0.25 * 0.75, 0.4);  // A binomial's variance.
}

TEST(Counted, ScalesMultiplyTheCountWithoutRoundingEachBinUp) {
  std::vector<Period> bins(40);
  for (double begin = 0; Period& bin : bins) {
    bin = counted(begin, begin + 5, 1);
    begin += 5;
  }
  const auto site = site_of(counted_road(bins));
  for (const double scale : {0.0, 0.5, 1.5, 3.0}) {
    World world(site, {.step = 0.5, .demand_scale = scale});
    EXPECT_EQ(requested_by(world, 200), static_cast<std::uint64_t>(40 * scale));
  }
}

TEST(Counted, AScaleThatChangesActsOnWhatIsLeft) {
  World world(site_of(counted_road({counted(0, 100, 60)})), {.step = 0.5});
  const std::uint64_t early = requested_by(world, 50);
  give(world, SetFlowScale{.flow = FlowId(0), .scale = 2});
  EXPECT_EQ(requested_by(world, 100), early + (2 * (60 - early)));
}

TEST(Counted, StaysExactAcrossASnapshotAndAnEdit) {
  const auto site = site_of(counted_road({counted(0, 200, 23)}));
  World first(site, {});
  World second(site, {});
  World third(site, {});
  requested_by(first, 50);
  second.restore(first.save(), "saved");
  requested_by(second, 120);
  carry_over(second, third);
  EXPECT_EQ(requested_by(third, 200), 23U);
}

TEST(Counted, WalkersComeInTheirNumberAndTellOfTheirWaits) {
  Scenario scenario = written("defaults.road.pavement_width = 2\n" + lights(15) + vehicle("v", "west", "-east") +
                                  "[[walk]]\nfrom = 'north'\nto = 'south'\nper_hour = 1\n",
                              {"junction.centre.crosswalk_width=3", "junction.centre.arm_length=50"});
  scenario.walks.front().periods = {counted(0, 30, 7), counted(30, 60, 12)};
  World world(site_of(scenario), {.step = 0.5});
  requested_by(world, 30);
  EXPECT_EQ(world.walker_totals().requested, 7U);
  const WalkerTotals before = world.walker_totals();
  std::uint64_t crossings = before.crossings;
  double waited = before.wait_seconds;
  while (!world.finished() && world.time() < 400) {
    world.step();
    for (const Events::Walked& walked : world.events().walked) {
      ASSERT_LT(walked.crossing.index, world.site().crossings.size());
      ++crossings;
      waited += walked.wait;
    }
  }
  EXPECT_EQ(world.walker_totals().requested, 19U);
  EXPECT_GE(crossings, 19U);
  EXPECT_EQ(crossings, world.walker_totals().crossings);
  EXPECT_GT(waited, 19);
  EXPECT_NEAR(waited, world.walker_totals().wait_seconds, 1e-6);
}

TEST(FlowScale, ChangesOnlyItsOwnFlow) {
  const auto even = [](const char* id, const char* from, const char* to) { return platoon(id, from, to, 10, 10); };
  Drive drive(written(lights(20) + even("a", "west", "-east") + even("b", "north", "-south")));
  give(drive.world, SetFlowScale{.flow = id_in(drive.world.site().flows, "a"), .scale = 0});
  const Traces traces = drive.record_to(300);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(traces.size(), 10U);
  EXPECT_TRUE(traces.contains("b.9"));
  EXPECT_NE(drive.world.fault_in({.action = SetFlowScale{.flow = FlowId(0), .scale = -1}}), "");
  EXPECT_NE(drive.world.fault_in({.action = SetFlowScale{}}), "");
}

/// How many were asked for, and how many passed, from one link to another.
struct Turns {
  std::map<std::string, int> asked;
  std::map<std::string, int> passed;

  void note(const World& world) {
    const Site& site = world.site();
    const auto name = [&](LinkId from, LinkId to) { return site.links[from].name + " " + site.links[to].name; };
    for (const Events::Asked& each : world.events().asked) ++asked[name(each.from, each.to)];
    for (const Events::Passed& each : world.events().passed) {
      const Track& movement = site.tracks[each.movement];
      ++passed[name(site.tracks[movement.from].link, site.tracks[movement.to].link)];
    }
  }
};

TEST(Requests, DriveAJunctionThatHasNoFlows) {
  Drive drive(written(lights(20)));
  World& world = drive.world;
  give(world, RequestVehicles{.from = link(world, "west"), .to = link(world, "-north"), .count = 9, .within = 60});
  give(world, RequestVehicles{.from = link(world, "south"), .to = link(world, "-north"), .count = 14});
  Turns turns;
  drive.run_to(1, [&] { turns.note(world); });
  EXPECT_EQ(turns.asked["south -north"], 14);
  EXPECT_LT(turns.asked["west -north"], 9);
  drive.run_to(60, [&] { turns.note(world); });
  EXPECT_EQ(world.totals().requested, 23U);
  drive.run_to(400, [&] { turns.note(world); });
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(turns.passed, turns.asked);
}

TEST(Requests, TakeTheUsualTurnsAndMixAndNamesOfTheirOwn) {
  Drive drive(written(lights(20) + flow("feed", "west", "-south", 300, 100) + "type = 'truck'\n"));
  World& world = drive.world;
  give(world, RequestVehicles{.from = link(world, "west"), .count = 6, .within = 50});
  Turns turns;
  std::set<std::string> names;
  drive.run_to(600, [&] {
    turns.note(world);
    for (const Body& body : drive.bodies()) {
      names.insert(world.name_of(body));
      ASSERT_EQ(world.site().types[body.type].name, "truck");
    }
  });
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(names.size(), world.totals().requested);
  EXPECT_TRUE(names.contains("feed.0") && names.contains("feed_.5"));
  EXPECT_EQ(turns.passed.size(), 1U);
}

TEST(Requests, StartInTheLaneThatIsNamed) {
  Drive drive(written(lights(20), {"defaults.road.lanes=2"}));
  World& world = drive.world;
  give(world, RequestVehicles{.from = link(world, "west"), .lane = lane(world, "west_1"), .count = 8, .within = 40});
  for (const auto& [name, trace] : drive.record_to(300)) {
    EXPECT_NEAR(trace.samples.front().centre.y, drive.track("west_1").path.at(0).y, 0.1) << name;
  }
  EXPECT_TRUE(drive.ended_well());
}

TEST(Requests, StartUpstreamOfAShortApproachAndLeaveTheSite) {
  Drive drive(written(R"(
junction = [{ id = "a", position = [0, 0] }, { id = "b", position = [26, 0] }, { id = "c", position = [150, 0] }]
road = [{ id = "in", from = [-150, 0], to = "a" }, { id = "short", from = "a", to = "b" },
        { id = "on", from = "b", to = "c" }, { id = "out", from = "c", to = [300, 0] },
        { id = "p", from = [0, 100], to = "a" }, { id = "q", from = [26, -100], to = "b" }]
)"));
  World& world = drive.world;
  give(world, RequestVehicles{.from = link(world, "short"), .to = link(world, "on"), .count = 5});
  Turns turns;
  drive.run_to(200, [&] { turns.note(world); });
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(turns.passed, (std::map<std::string, int>{{"in short", 5}, {"short on", 5}, {"on out", 5}}));
}

TEST(Requests, ThatCannotBeMetAreRefusedAndChangeNothing) {
  World world(site_of(written(lights(20) + vehicle("car", "north", "-south") + vehicle("bus", "west", "-east") +
                              "type = 'bus'\n")),
              {});
  const LinkId west = link(world, "west");
  const TypeId bus = id_in(world.site().types, "bus");
  const std::vector<std::pair<RequestVehicles, std::string>> refused{
      {{.from = west, .to = link(world, "-north"), .type = bus}, "laid out for type 'bus'"},
      {{.from = link(world, "-east"), .to = west}, "no way from '-east' to 'west'"},
      {{.from = west, .lane = lane(world, "north_0")}, "not a lane of 'west'"},
      {{.from = west, .count = 10'001}, "10000 vehicles at most"},
      {{.from = west, .within = -1}, "within 0 to"},
      {{.from = west, .within = std::nan("")}, "within 0 to"},
      {{.from = LinkId(999)}, "no such link"},
      {{}, "no such link"}};
  for (const auto& [request, cause] : refused) {
    const std::string fault = world.fault_in({.action = request});
    EXPECT_TRUE(fault.contains(cause)) << fault;
    world.submit({.action = request});
  }
  give(world, RequestVehicles{.from = west, .type = bus});
  EXPECT_EQ(requested_by(world, 5), 3U);
}

std::vector<Events::Passed> passages_of(const Scenario& scenario) {
  Drive drive(scenario);
  std::vector<Events::Passed> all;
  drive.run_to(900, [&] { all.append_range(drive.world.events().passed); });
  EXPECT_TRUE(drive.ended_well());
  return all;
}

TEST(Stops, NoneOnGreenAndOneAtRed) {
  const auto all =
      passages_of(written(lights(40) + alike() + vehicle("a", "west", "-east") + vehicle("b", "north", "-south")));
  ASSERT_EQ(all.size(), 2U);
  EXPECT_EQ(all[0].stops, 0U);
  EXPECT_NEAR(all[0].delay, 0, 0.2);
  EXPECT_EQ(all[1].stops, 1U);
  // It would have been there after 13.3 s, and has green at 44.5 s. It reacts in 1.9 s, and loses about 3 s moving off.
  EXPECT_NEAR(all[1].delay, 44.5 - 13.3 + 1.9 + 3, 1.5);
}

TEST(Stops, CreepingUpAQueueIsNotManyStops) {
  const auto all = passages_of(written(crossing("all_way_stop") + platoon("a", "west", "-east", 10, 2)));
  ASSERT_EQ(all.size(), 10U);
  for (const Events::Passed& passed : all) {
    EXPECT_GE(passed.stops, 1U);
    EXPECT_LE(passed.stops, 2U);
  }
}

TEST(Stops, WaitingOutsideIsDelayButNoStop) {
  const auto all = passages_of(written(crossing("priority") + alike() + platoon("a", "west", "-east", 10, 0.05)));
  ASSERT_EQ(all.size(), 10U);
  EXPECT_EQ(all.back().stops, 0U);
  EXPECT_GT(all.back().delay, 9);
}

}  // namespace
}  // namespace crossway::testing
