#include <array>
#include <cmath>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

double reaches_middle(const Trace& trace) {
  return trace.first([](const Sample& sample) { return norm(sample.centre.xy()) < 5; }).time;
}

/// Sends "minor" at a range of times round "major", which it must not hold up, and which must hold it up at some.
void expect_gives_way(const std::string& text) {
  const auto trips = [&](double minor_departs) {
    const Traces traces = traces_of(
        written(alike() + text, {"vehicle.major.depart=10", std::format("vehicle.minor.depart={}", minor_departs)}));
    return std::pair(traces.at("major").left_at() - 10, traces.at("minor").left_at() - minor_departs);
  };
  const auto [major_alone, minor_alone] = trips(100);
  double longest_wait = 0;
  for (int depart = 1; depart < 20; ++depart) {
    const auto [major, minor] = trips(depart);
    EXPECT_LT(major - major_alone, 1) << "when the other departs at " << depart;
    longest_wait = std::max(longest_wait, minor - minor_alone);
  }
  EXPECT_GT(longest_wait, 1.5);
}

TEST(Priority, TheMinorRoadGivesWayToCrossAndToMerge) {
  for (const char* to : {"north", "east"}) {
    SCOPED_TRACE(to);
    expect_gives_way(crossing("priority") + vehicle("major", "west", "east") + vehicle("minor", "south", to));
  }
}

TEST(Priority, NobodyStopsForAnEmptyMajorRoad) {
  EXPECT_GT(traces_of(written(crossing("priority") + vehicle("a", "south", "north"))).at("a").slowest(), 2);
}

TEST(PermittedTurn, GivesWayToOncomingTraffic) {
  expect_gives_way(lights(200) + vehicle("major", "west", "east") + vehicle("minor", "east", "south"));
}

TEST(PermittedTurn, IsTheRightTurnWhereTrafficKeepsLeft) {
  const std::string text = lights(200) + platoon("oncoming", "west", "east", 8, 2.5) + vehicle("a", "east", "north", 2);
  const Traces left = traces_of(written(alike() + text, {"driving_side=left"}));
  const Traces right = traces_of(written(alike() + text));
  const auto turned = [](const Traces& traces) {
    return traces.at("a").first([](const Sample& sample) { return sample.centre.y > 10; }).time;
  };
  EXPECT_GT(turned(left), reaches_middle(left.at("oncoming.7")));
  EXPECT_LT(turned(right), reaches_middle(right.at("oncoming.7")));
  EXPECT_NEAR(left.at("oncoming.0").at(5).centre.y, 1.75, 0.01);
  EXPECT_NEAR(right.at("oncoming.0").at(5).centre.y, -1.75, 0.01);
}

TEST(StopSign, StopsALoneCarAtTheLineAndLeavesTheMajorRoadAlone) {
  for (const double step : {0.1, 1.0}) {
    Drive drive(
        written(alike() + crossing("stop") + vehicle("minor", "south", "north") + vehicle("major", "west", "east", 60),
                {step_of(step)}));
    const Traces traces = drive.record_to(200);
    EXPECT_TRUE(drive.ended_well());
    EXPECT_NEAR(drive.before_line("south_0", traces.at("minor").first(&Sample::stands).bumper), 0.75, 0.75) << step;
    EXPECT_NEAR(traces.at("major").slowest(), kTownSpeed, 0.01) << step;
  }
}

TEST(AllWayStop, EveryoneStopsAndGoesInOrderOfArrival) {
  using Order = std::array<std::string, 4>;
  for (const Order& arms : {Order{"north", "east", "south", "west"}, Order{"west", "south", "east", "north"}}) {
    std::string text = alike() + crossing("all_way_stop");
    for (std::size_t i = 0; i < 4; ++i) text += vehicle(arms[i], arms[i], arms[(i + 2) % 4], static_cast<double>(i));
    const Traces traces = traces_of(written(text));
    for (const std::string& arm : arms) EXPECT_LT(traces.at(arm).slowest(), 0.1) << arm;
    EXPECT_TRUE(
        std::ranges::is_sorted(arms, {}, [&](const std::string& arm) { return reaches_middle(traces.at(arm)); }));
  }
}

TEST(RightBeforeLeft, TrafficFromTheRightGoesFirst) {
  const std::string text = alike() + crossing("right_before_left") + vehicle("a", "south", "north");
  const Traces right = traces_of(written(text + vehicle("b", "east", "west")));
  const Traces left = traces_of(written(text + vehicle("b", "west", "east")));
  EXPECT_GT(reaches_middle(right.at("a")), reaches_middle(right.at("b")));
  EXPECT_LT(reaches_middle(left.at("a")), reaches_middle(left.at("b")));
}

TEST(RightBeforeLeft, FourWhoArriveAtOnceAllGetThrough) {
  EXPECT_TRUE(everyone_finishes(
      written(alike() + crossing("right_before_left") + vehicle("a", "south", "north") + vehicle("b", "east", "west") +
              vehicle("c", "north", "south") + vehicle("d", "west", "east")),
      70));
}

TEST(Merge, TwoFullRoadsShareAZipper) {
  const std::string merge = R"([[junction]]
id = "merge"
control = "zipper"
arms = [
  { id = "left", angle_deg = 165, one_way = true },
  { id = "right", angle_deg = 195, one_way = true },
  { id = "east", lanes = 0, back_lanes = 1 },
]
)";
  Drive drive(written(merge + flow("l", "left", "east", 1500, 600) + flow("r", "right", "east", 1500, 600)));
  std::map<TrackId, int> served;
  drive.run_to(600, [&] {
    for (const Events::Passed& passed : drive.world.events().passed) ++served[passed.movement];
  });
  EXPECT_TRUE(drive.is_sound());
  ASSERT_EQ(served.size(), 2U);
  for (const auto& [movement, count] : served) EXPECT_GT(count * 6, 550) << "vehicles an hour";
}

TEST(Merge, ALaneThatEndsJoinsItsNeighbour) {
  const std::string narrows = "[[junction]]\nid = 'neck'\narms = [{ id = 'west', lanes = 2 }, 'east']\n";
  EXPECT_TRUE(everyone_finishes(written(narrows + flow("f", "west", "east", 1300, 600) + with_heavies()), 900));
}

TEST(Box, IsKeptClearWhileTheExitIsFull) {
  const std::string blocked =
      vehicle("broken", "west", "east") + "stops = [{ road = '-east', position = 30, until = 300 }]\n";
  for (const std::string& junction : {crossing("priority"), lights(20)}) {
    Drive drive(written(junction + blocked + flow("queue", "west", "east", 900, 120) + "begin = 3\n" +
                        platoon("cross", "north", "south", 10, 15)));
    const Traces traces = drive.record_to(290);
    EXPECT_LT(traces.at("cross.9").left_at(), 220);
    EXPECT_GT(drive.bodies().size(), 15U);
    for (const Body& body : drive.bodies()) EXPECT_GT(std::abs(body.centre.x), 3.5 + 2.25) << drive.world.name_of(body);
    drive.run_to(700);
    EXPECT_TRUE(drive.ended_well());
  }
}

TEST(Roundabout, AnEntryGivesWayToTheRing) {
  expect_gives_way(crossing("roundabout") + vehicle("major", "west", "east") + vehicle("minor", "south", "north"));
}

Scenario roundabout(double per_hour) {
  Scenario scenario =
      example("roundabout", {step_of(0.5), "flow.*.end=1200", std::format("flow.*.per_hour={}", per_hour / 4)});
  // They would wander for ever.
  scenario.spawners.clear();
  return scenario;
}

double roundabout_capacity() {
  Drive drive(roundabout(8000));
  drive.run_to(200);
  const std::uint64_t before = drive.world.totals().arrived;
  drive.run_to(1100);
  return 4.0 * static_cast<double>(drive.world.totals().arrived - before);
}

TEST(Roundabout, KeepsTurningAtHalfAgainItsCapacityAndThenDrains) {
  const double capacity = roundabout_capacity();
  EXPECT_GT(capacity, 1400);
  Scenario scenario = roundabout(1.5 * capacity);
  const auto site = site_of(scenario);
  for (scenario.run.seed = 1; scenario.run.seed <= 20; ++scenario.run.seed) {
    Drive drive(site, scenario.run);
    double on_ring = 0;
    double standing = 0;
    drive.run_to(3000, [&] {
      for (const Body& body : drive.bodies()) {
        if (norm(body.centre.xy()) > scenario.junctions.front().roundabout_radius + 0.5) continue;
        ++on_ring;
        standing += body.speed < 0.1 ? 1 : 0;
      }
    });
    EXPECT_TRUE(drive.ended_well()) << "seed " << scenario.run.seed;
    EXPECT_GT(drive.world.time(), 1500) << "it was not overloaded";
    EXPECT_LT(standing / on_ring, 0.02) << "seed " << scenario.run.seed;
  }
}

}  // namespace
}  // namespace crossway::testing
