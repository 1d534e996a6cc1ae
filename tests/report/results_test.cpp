// The figures, against cases that can be worked by hand.

#include "measure/results.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "measure/recorder.hpp"
#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

using Level = ResultRow::Level;

/// A car and the gap before it.
constexpr double kPlace = 7;

std::string even(std::string_view from, std::string_view to, double per_hour, double end = 1e5) {
  return flow(std::string(from) + "-" + std::string(to), from, to, per_hour, end) + "spacing = 'even'\n";
}

Summary run_on(World& world, double until) {
  Recorder recorder(world);
  while (world.time() < until - 1e-6) {
    world.step();
    recorder.record();
  }
  return recorder.summary();
}

Summary summary_of(const Scenario& scenario, double until) {
  World world(site_of(scenario), scenario.run);
  return run_on(world, until);
}

ResultRow row(const Results& results, const std::string& name) {
  const auto found = std::ranges::find(results.rows, name, &ResultRow::name);
  if (found == results.rows.end()) throw std::out_of_range("there is no row " + name);
  return *found;
}

TEST(Results, GiveTheUniformDelayOfAFixedSignal) {
  // A cycle of 60 s, whose effective green is the 25.5 s shown, with 3 s of yellow, less 2 s of starting up.
  constexpr double kFlow = 490;
  constexpr double kRed = 60 - 26.5;
  constexpr double kQueueLasts = kRed / (1 - (kFlow / 1900));
  constexpr double kUniformDelay = kRed * kQueueLasts / 2 / 60;
  // Braking to a halt and pulling away take about 8 s longer than driving on. Those who lose less only slow down.
  constexpr double kStandsFor = kQueueLasts * (1 - (8 / kRed));
  for (const double step : {0.1, 0.5, 1.0}) {
    SCOPED_TRACE(step);
    const Scenario scenario =
        written(alike() + lights(25.5) + even("west", "east", kFlow), {step_of(step), "run.warm_up=120"});
    const Figures through = row(summary_of(scenario, 1920).results, "EBT").whole;
    EXPECT_NEAR(through.requested, kFlow / 2, 1);
    EXPECT_LT(through.geh, 0.3);
    // The formula leaves out the seconds that braking and pulling away cost.
    EXPECT_GT(through.delay, kUniformDelay - 1);
    EXPECT_LT(through.delay, kUniformDelay + 3);
    EXPECT_EQ(through.level_of_service, 'B');
    EXPECT_NEAR(through.stops, kStandsFor / 60, 0.1);
    const double back_of_queue = kStandsFor * kFlow / 3600 * kPlace;
    EXPECT_NEAR(through.queue95, back_of_queue, kPlace / 2);
    EXPECT_NEAR(through.mean_queue, back_of_queue / 2 * kStandsFor / 60, 2);
  }
}

TEST(Results, CountThoseWhoAreNeverServed) {
  // North has red throughout. One car asks every 10 s, and 27 fit on the road.
  const Results results =
      summary_of(written(alike() + lights(900) + even("north", "south", 360) + even("west", "east", 360)), 595).results;
  const Figures starved = row(results, "SBT").whole;
  EXPECT_EQ(starved.requested, 60U);
  EXPECT_EQ(starved.served, 0U);
  EXPECT_NEAR(starved.geh, std::sqrt(2 * 60 * 3600 / 595.0), 1e-6);
  // They have been there for 300 s on average, of which the 27 needed 7 s each to drive to their places.
  EXPECT_NEAR(starved.delay, 300 - (27 * 7.0 / 60), 1.5);
  EXPECT_EQ(starved.level_of_service, 'F');
  EXPECT_NEAR(starved.queue95, 57 * kPlace, 2 * kPlace);
  EXPECT_NEAR(starved.mean_queue, 30 * kPlace, 2 * kPlace);

  const Figures free = row(results, "EBT").whole;
  EXPECT_LT(free.delay, 0.5);
  EXPECT_EQ(free.stops, 0);
  EXPECT_EQ(free.queue95, 0);
  EXPECT_NEAR(results.rows.front().whole.delay, starved.delay / 2, 1);
}

TEST(Results, GiveTheOverflowDelayOfAnOverloadedEntry) {
  constexpr double kFlow = 1500;
  constexpr double kSeconds = 1800;
  const Results results =
      summary_of(written(alike() + lights(25.5) + even("west", "east", kFlow), {step_of(0.5)}), kSeconds).results;
  const ResultRow through = row(results, "EBT");
  const double capacity = static_cast<double>(through.intervals.back().served) * 4;
  EXPECT_NEAR(capacity, 1900 * 26.5 / 60, 60);
  // The triangle between arrivals and departures, shared among all who asked.
  EXPECT_NEAR(through.whole.delay, kSeconds / 2 * (1 - (capacity / kFlow)), 15);
  EXPECT_NEAR(through.whole.queue95, 0.95 * (kFlow - capacity) / 2 * kPlace, 120);
  EXPECT_GT(through.whole.geh, 15);
  EXPECT_GT(through.intervals.back().delay, through.intervals.front().delay);
}

TEST(Results, FollowDelayAndQueuesBackOverABend) {
  const auto junction = [](std::string_view west) {
    return alike() + R"([[junction]]
id = "centre"
position = [0, 0]
arms = ["north", "east", "south"]
[[signal]]
junction = "centre"
green = 55.5
phases = [{ movements = ["EBT", "EBL", "EBR", "east"] }, { movements = ["north", "south"] }]
)" + std::string(west) +
           even("far", "east", 490);
  };
  const Summary whole = summary_of(written(junction("[[road]]\nid = 'far'\nfrom = [-300, 0]\nto = 'centre'\n")), 1200);
  const Summary split = summary_of(written(junction("[[junction]]\nid = 'joint'\nposition = [-35, 0]\n"
                                                    "[[road]]\nid = 'far'\nfrom = [-300, 0]\nto = 'joint'\n"
                                                    "[[road]]\nid = 'near'\nfrom = 'joint'\nto = 'centre'\n")),
                                   1200);
  const Figures expected = row(whole.results, "EBT").whole;
  const Figures found = row(split.results, "EBT").whole;
  EXPECT_GT(expected.queue95, 60);
  EXPECT_NEAR(found.queue95, expected.queue95, kPlace + 1);
  EXPECT_NEAR(found.delay, expected.delay, 1.5);
  EXPECT_NEAR(found.stops, expected.stops, 0.1);
  EXPECT_EQ(std::ranges::count(split.results.rows, Level::Junction, &ResultRow::level), 1);
}

TEST(Results, FollowAFullBayIntoTheNextLane) {
  const std::string bays =
      "[defaults.road]\nlanes = [{ turns = ['straight', 'right'] }, { turns = ['left'], bay_length = 30 }]\n";
  const Results results =
      summary_of(written(alike() + bays + lights(900) + even("north", "east", 360, 145), {"run.warm_up=200"}), 300)
          .results;
  EXPECT_NEAR(row(results, "SBL").whole.queue95, 15 * kPlace, 2 * kPlace);
}

TEST(Results, TakeARoundaboutAsOneJunction) {
  const std::string text = crossing("roundabout") + platoon("a", "south", "west", 7, 20) +
                           platoon("b", "south", "north", 5, 23) + platoon("c", "south", "east", 3, 29) +
                           platoon("d", "west", "north", 4, 31);
  const Results results = summary_of(written(text), 300).results;
  EXPECT_EQ(std::ranges::count(results.rows, Level::Junction, &ResultRow::level), 1);
  for (const auto& [name, count] :
       {std::pair{"NBL", 7U}, {"NBT", 5U}, {"NBR", 3U}, {"NB", 15U}, {"EBL", 4U}, {"SB", 0U}}) {
    EXPECT_EQ(row(results, name).whole.requested, count) << name;
    EXPECT_EQ(row(results, name).whole.served, count) << name;
  }
  EXPECT_EQ(results.rows.front().whole.served, 19U);
}

TEST(Results, AddUpOverIntervalsAndLevels) {
  const Summary summary = summary_of(example("crossroads", {step_of(0.7), "run.warm_up=100", "run.interval=200"}), 703);
  const Results& results = summary.results;
  ASSERT_EQ(results.intervals.size(), 4U);
  EXPECT_NEAR(results.whole.from, 100.1, 1e-6);
  EXPECT_NEAR(results.intervals[2].from, 500.5, 1e-6);
  EXPECT_NEAR(results.intervals[3].from, 700, 1e-6);
  EXPECT_NEAR(results.intervals[3].to, 703.5, 1e-6);
  EXPECT_GT(results.rows.front().intervals[3].queue95, 0) << "it is too short for a regular sample";
  std::map<Level, std::uint64_t> served;
  for (const ResultRow& each : results.rows) {
    served[each.level] += each.whole.served;
    std::uint64_t requested = 0;
    for (const Figures& figures : each.intervals) requested += figures.requested;
    EXPECT_EQ(requested, each.whole.requested);
  }
  EXPECT_GT(served[Level::Site], 100U);
  for (const Level level : {Level::Junction, Level::Approach, Level::Movement})
    EXPECT_EQ(served[level], served[Level::Site]);
  for (const MovementFigures& movement : summary.movements) {
    const Figures figures = row(results, movement.name).whole;
    EXPECT_EQ(movement.requested, figures.requested);
    EXPECT_EQ(movement.served, figures.served);
    EXPECT_DOUBLE_EQ(movement.geh, figures.geh);
    EXPECT_DOUBLE_EQ(movement.stops, figures.stops);
  }
}

TEST(Results, AreTheSameAfterARestoreAsAfterAWarmUp) {
  const Scenario scenario =
      example("roundabout", {step_of(0.5), "spawner.people.count=10", "run.warm_up=100", "run.interval=100"});
  const auto site = site_of(scenario);
  World first(site, scenario.run);
  run_on(first, 200);
  World restored(site, scenario.run);
  restored.restore(first.save(), "test.snapshot");
  const Results later = run_on(restored, 400).results;
  const Results all = summary_of(scenario, 400).results;
  EXPECT_EQ(later.whole.from, 200);
  ASSERT_EQ(later.intervals.size(), 2U);
  for (std::size_t i = 0; i < all.rows.size(); ++i) {
    EXPECT_EQ(later.rows[i].intervals[0].served, all.rows[i].intervals[1].served);
    EXPECT_EQ(later.rows[i].intervals[0].queue95, all.rows[i].intervals[1].queue95);
    EXPECT_DOUBLE_EQ(later.rows[i].intervals[1].delay, all.rows[i].intervals[2].delay);
  }
}

TEST(Results, GiveTheWaitsOfWalkers) {
  const Summary summary = summary_of(example("four-phase", {step_of(0.5), "spawner.people.count=60"}), 500);
  const Figures site = summary.results.rows.front().whole;
  EXPECT_GT(site.walkers, 20U);
  EXPECT_EQ(site.walkers, summary.walkers.crossings);
  EXPECT_GE(site.walker_delay, summary.mean_walker_wait() * 0.9);
  EXPECT_LT(site.walker_delay, 116) << "the cycle";
  EXPECT_EQ(summary.results.rows[1].whole.walkers, site.walkers);
  EXPECT_EQ(std::ranges::count(summary.results.rows, Level::Crosswalk, &ResultRow::level), 4);
}

TEST(Results, KeepOnlyTheLastIntervalsOfALongRun) {
  const Scenario scenario = written(lights(20) + even("west", "east", 360), {step_of(1), "run.interval=10"});
  World world(site_of(scenario), scenario.run);
  ResultsMeter meter(world, 5);
  EXPECT_TRUE(meter.results(world).intervals.empty());
  while (world.time() < 305) {
    world.step();
    meter.record(world);
  }
  const Results results = meter.results(world);
  ASSERT_EQ(results.intervals.size(), 6U);
  EXPECT_EQ(results.intervals.front().from, 250);
  EXPECT_EQ(results.rows.front().whole.requested, 31U);
}

TEST(Results, AreEmptyAndWarnedOfWithinTheWarmUp) {
  const Summary summary = summary_of(written(lights(20) + even("west", "east", 360), {"run.warm_up=100"}), 60);
  EXPECT_TRUE(summary.results.rows.front().is_idle());
  ASSERT_EQ(summary_warnings(summary).size(), 1U);
  EXPECT_TRUE(summary_warnings(summary).front().contains("warm-up of 100 s"));
}

TEST(Geh, IsOfHourlyRates) {
  EXPECT_NEAR(geh_of(1000, 850, 3600), 4.932, 1e-3);
  EXPECT_NEAR(geh_of(250, 212.5, 900), 4.932, 1e-3);
  EXPECT_EQ(geh_of(0, 0, 900), 0);
}

TEST(Histogram, KeepsLongQueuesToOnePerCent) {
  Histogram lengths;
  lengths.add(123456);
  EXPECT_NEAR(lengths.percentile(95, 1), 123456, 1234);
}

}  // namespace
}  // namespace crossway::testing
