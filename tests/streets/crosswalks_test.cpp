#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

/// A two-way street eastwards from the origin, with a zebra at x = 200.
std::string street(bool priority = true) {
  return alike() + std::format(R"([[road]]
id = "main"
from = [0, 0]
to = [400, 0]
pavement_width = 3
[[crosswalk]]
road = "main"
position = 200
priority = {}
)",
                               priority);
}

std::string people(double at, double duration, int count) {
  return std::format("[[surge]]\nfrom = [[190, 5], [210, 5]]\nto = [190, -5]\nat = {}\nduration = {}\ncount = {}\n", at,
                     duration, count);
}

Box area_of(const Crosswalk& crosswalk) {
  const Vec2 across = (crosswalk.to - crosswalk.from).xy();
  return {.centre = mix(crosswalk.from, crosswalk.to, 0.5).xy(),
          .axis = unit(across),
          .half_length = norm(across) / 2,
          .half_width = crosswalk.width / 2};
}

/// Runs, and counts the seconds for which a vehicle stands on the crosswalk.
double seconds_blocked(Drive& drive, const Crosswalk& crosswalk, double until) {
  double seconds = 0;
  drive.run_to(until, [&] {
    const auto blocks = [&](const Body& body) {
      return body.speed == 0 && overlap_depth(Audit::box_of(drive.world, body), area_of(crosswalk)) > 0;
    };
    if (std::ranges::any_of(drive.bodies(), blocks)) seconds += drive.world.settings().step;
  });
  return seconds;
}

TEST(Crosswalk, AQueueKeepsItClearAndThirtyPeopleCross) {
  // The van stands 10 to 31 m beyond it, so that the queue meets it in every way.
  for (const double beyond : {10, 13, 16, 19, 22, 31}) {
    for (const double step : {0.1, 1.0}) {
      SCOPED_TRACE(std::format("{} m beyond, at a step of {}", beyond, step));
      const std::string van =
          vehicle("van", "main") +
          std::format("stops = [{{ road = 'main', position = {}, duration = 150 }}]\n", 200 + beyond);
      Drive drive(written(
          street() + van + flow("queue", "main", "", 1200, 60) + "begin = 2\n" + with_heavies() + people(70, 10, 30),
          {step_of(step)}));
      EXPECT_EQ(seconds_blocked(drive, drive.world.site().road_crosswalks.front(), 160), 0);
      EXPECT_EQ(drive.world.walker_totals().arrived, 30);
      drive.run_to(500);
      EXPECT_TRUE(drive.ended_well());
    }
  }
}

TEST(Crosswalk, AQueueFromBeyondAJunctionKeepsBothOfItsCrosswalksClear) {
  const std::string roads =
      "defaults.road.pavement_width = 3\ndefaults.junction.crosswalk_width = 4\n" + crossing("priority");
  for (const double position : {8, 12, 15, 30}) {
    SCOPED_TRACE(position);
    const std::string van = vehicle("van", "west", "east") +
                            std::format("stops = [{{ road = '-east', position = {}, duration = 150 }}]\n", position);
    const auto site = site_of(written(roads + van + flow("queue", "west", "east", 1200, 60) +
                                      "begin = 2\n[[surge]]\nfrom = [[20, 5], [-20, 5]]\nto = [[20, -5], [-20, -5]]\n"
                                      "at = 60\nduration = 10\ncount = 30\n"));
    for (const Crosswalk& crosswalk : called(site->junctions, "centre").crosswalks) {
      Drive drive(site, {.step = 0.5});
      EXPECT_EQ(seconds_blocked(drive, crosswalk, 160), 0) << crosswalk.name;
      EXPECT_EQ(drive.world.walker_totals().arrived, 30);
      EXPECT_TRUE(drive.is_sound());
    }
  }
}

TEST(Crosswalk, DriversStopInComfortForSomeoneAtAZebra) {
  Drive drive(written(street() + platoon("cars", "main", "", 30, 2.5) + people(20, 1, 1)));
  const Traces traces = drive.record_to(300);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(drive.world.walker_totals().crossings, 1);
  EXPECT_LT(drive.world.walker_totals().longest_wait, 5);
  for (const auto& [name, trace] : traces) EXPECT_LE(trace.hardest_braking(), kBrakingLimit) << name;
}

TEST(Crosswalk, WithoutPriorityAWalkerWaitsForAGap) {
  Drive drive(written(street(false) + platoon("cars", "main", "", 12, 2.5) + people(15, 1, 1)));
  const Traces traces = drive.record_to(300);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_GT(drive.world.walker_totals().longest_wait, 10);
  for (const auto& [name, trace] : traces) EXPECT_GT(trace.slowest(), 0.9 * kTownSpeed) << name;
}

TEST(Crosswalk, NeitherAnEndlessCrowdNorEndlessTrafficStarvesTheOther) {
  for (const bool priority : {true, false}) {
    SCOPED_TRACE(priority);
    const std::string crowd = "[[walk]]\nfrom = [[180, 5], [220, -5]]\nto = [[180, 5], [220, -5]]\nper_hour = 2400\n";
    Drive drive(
        written(street(priority) + flow("east", "main", "", 1800, 900) + flow("west", "-main", "", 1800, 900) + crowd,
                {step_of(0.25)}));
    drive.run_to(900);
    EXPECT_TRUE(drive.is_sound());
    EXPECT_LT(drive.world.walker_totals().longest_wait, 60);
    EXPECT_GT(drive.world.walker_totals().crossings, 500);
    EXPECT_GT(drive.world.totals().arrived, 200);
  }
}

TEST(Crosswalk, ATurnOnGreenWaitsInsideTheJunctionForThoseWhoCross) {
  const std::string roads = "defaults.road.pavement_width = 3\ndefaults.junction.crosswalk_width = 4\n" + lights(40);
  const std::string group = "[[surge]]\nfrom = [5, 16]\nto = [-5, 16]\nat = 50\nduration = 20\ncount = 25\n";
  for (const char* from : {"east", "west"}) {
    SCOPED_TRACE(from);
    const std::string scene = roads + vehicle("turner", from, "north", 80);
    const auto left_at = [&](const std::string& walkers) {
      Drive drive(written(scene + walkers));
      const Trace turner = drive.record_to(400).at("turner");
      EXPECT_TRUE(drive.ended_well());
      return turner.left_at();
    };
    const double alone = left_at("");
    const double held = left_at(group);
    EXPECT_GT(held, alone + 2);
    EXPECT_LT(held, alone + 40);
  }
}

TEST(Crosswalk, TheLastHourOfADayFlowsLikeTheFirst) {
  // About 20 cars are on the roads at a time.
  const Scenario day =
      written("defaults.road.pavement_width = 2\ndefaults.junction = { crosswalk_width = 4, arm_length = 170 }\n" +
                  crossing("priority") +
                  "[[flow]]\nfrom = ['east', 'west']\nper_hour = 380\n"
                  "[[flow]]\nfrom = ['north', 'south']\nper_hour = 140\n[[spawner]]\ncount = 40\n",
              {step_of(0.5), "defaults.road.speed_limit_kmh=20"});
  Drive drive(day);
  struct Hour {
    double cars = 0;
    double crossings = 0;
    double running = 0;
  };
  const auto audited_hour = [&] {
    const Totals before = drive.world.totals();
    const std::uint64_t crossed = drive.world.walker_totals().crossings;
    drive.audit.run(drive.world, 3600);
    return Hour{.cars = static_cast<double>(drive.world.totals().arrived - before.arrived),
                .crossings = static_cast<double>(drive.world.walker_totals().crossings - crossed),
                .running = static_cast<double>(drive.world.totals().vehicle_updates - before.vehicle_updates) / 7200};
  };
  const Hour first = audited_hour();
  drive.audit.run(drive.world, 22 * 3600);
  const Hour last = audited_hour();
  EXPECT_TRUE(drive.is_sound());
  EXPECT_NEAR(first.running, 20, 5);
  EXPECT_GT(first.crossings, 200);
  EXPECT_NEAR(last.cars, first.cars, 0.15 * first.cars);
  EXPECT_NEAR(last.crossings, first.crossings, 0.2 * first.crossings);
  EXPECT_NEAR(last.running, first.running, 0.3 * first.running);
  EXPECT_EQ(drive.world.walker_totals().walking, 40);
  EXPECT_LT(drive.world.walker_totals().longest_wait, 120);
}

}  // namespace
}  // namespace crossway::testing
