#include "riders/riding.hpp"

namespace crossway::testing {
namespace {

constexpr double kGreenAt = 90;
constexpr int kQueued = 24;

/// Riders come from the west to a light that is red until `kGreenAt`.
Scenario red_light(std::vector<std::string> settings) {
  const std::string signal = std::format(R"([[signal]]
junction = "centre"
green = {}
yellow = 3
all_red = 2
phases = [{{ movements = ["north", "south"] }}, {{ movements = ["east", "west"] }}]
)",
                                         kGreenAt - 5);
  settings.emplace_back("junction.centre.arm_length=120");
  return written(crossing("signal") + signal + platoon("r", "west", "east", kQueued, 2) + all_riders(), settings);
}

struct Queue {
  long abreast = 0;
  double length = 0;
  double seconds_to_clear = 0;
};

Queue queue_of(const Scenario& scenario, const std::string& lane = "west_0") {
  Drive drive(scenario);
  drive.run_to(kGreenAt - 1);
  Queue queue{.abreast = most_abreast(drive.bodies())};
  EXPECT_EQ(drive.bodies().size(), kQueued);
  const Track& track = drive.track(lane);
  for (const Body& body : drive.bodies()) {
    EXPECT_EQ(body.speed, 0);
    queue.length = std::max(queue.length, drive.before_line(lane, body.centre.xy()));
    EXPECT_LE(std::abs(body.centre.y - track.path.points().back().y) + (drive.world.site().types[body.type].width / 2),
              track.width / 2);
  }
  for (const auto& [name, trace] : drive.record_to(400)) {
    queue.seconds_to_clear = std::max(queue.seconds_to_clear, passes_x(trace, track.path.points().back().x) - kGreenAt);
  }
  EXPECT_TRUE(drive.ended_well());
  return queue;
}

TEST(RidersAtARedLight, QueueAsManyAbreastAsFitAndLeaveTheSooner) {
  for (const double step : {0.1, 0.5, 1.0}) {
    SCOPED_TRACE(step);
    const Queue narrow = queue_of(red_light({step_of(step), cycle_lanes(1.2)}));
    const Queue usual = queue_of(red_light({step_of(step), cycle_lanes(2)}));
    const Queue wide = queue_of(red_light({step_of(step), cycle_lanes(3)}));
    EXPECT_EQ(narrow.abreast, 1);
    EXPECT_EQ(usual.abreast, 2);
    EXPECT_EQ(wide.abreast, 3);
    EXPECT_LT(usual.length, 0.6 * narrow.length);
    EXPECT_LT(wide.length, 0.45 * narrow.length);
    EXPECT_LT(usual.seconds_to_clear, 0.7 * narrow.seconds_to_clear);
    EXPECT_LT(wide.seconds_to_clear, 0.85 * usual.seconds_to_clear);
  }
}

TEST(RidersAtARedLight, QueueAbreastInAnOrdinaryLaneOnEitherSide) {
  for (const char* side : {"driving_side=right", "driving_side=left"}) {
    const Queue queue = queue_of(red_light({side}));
    EXPECT_EQ(queue.abreast, 3);
    EXPECT_LT(queue.length, 30);
  }
}

TEST(RidersAtARedLight, SetOffTogether) {
  for (const double step : {0.1, 1.0}) {
    const Traces traces = traces_of(
        red_light({step_of(step), cycle_lanes(2), "flow.r.type=bike", "vehicle_type.bike.speed_deviation=0"}));
    EXPECT_NEAR(passes_x(traces.at("r.0"), 0), passes_x(traces.at("r.1"), 0), 0.25) << "with a step of " << step;
  }
}

Traces chase(const std::string& lanes, const std::string& second, const std::vector<std::string>& settings = {}) {
  return traces_of(written(steady_riders() + straight(300, lanes) + vehicle("first", "main") + of_type("slow") +
                               vehicle("second", "main", "", 10) + of_type(second),
                           settings));
}

TEST(AFasterRider, PassesOnTheOutsideWithoutSlowingAndMovesBackIn) {
  for (const char* lanes : {"[{ width = 2, allow = 'bike' }]", "1"}) {
    for (const double step : {0.1, 1.0}) {
      const Traces traces = chase(lanes, "ebike", {step_of(step)});
      const Trace& first = traces.at("first");
      const Trace& second = traces.at("second");
      EXPECT_LT(second.left_at(), first.left_at() - 30);
      EXPECT_GT(second.slowest(), 6);
      const Sample& level =
          second.first([&](const Sample& sample) { return sample.centre.x > first.at(sample.time).centre.x; });
      EXPECT_NEAR(level.centre.y - first.at(level.time).centre.y, 0.98, 0.02);
      EXPECT_NEAR(second.samples.back().centre.y, first.samples.back().centre.y, 0.01);
    }
  }
}

TEST(AFasterRider, StaysBehindInANarrowCycleLane) {
  const Traces traces = chase("[{ width = 1.4, allow = 'bike' }]", "ebike");
  EXPECT_GT(traces.at("second").left_at(), traces.at("first").left_at());
}

TEST(AFasterRider, FallsBackIntoLineWhereTheLaneNarrows) {
  const std::string roads = R"(
[[junction]]
id = "neck"
position = [150, 0]
[[road]]
id = "wide"
from = [0, 0]
to = "neck"
one_way = true
lanes = [{ width = 3, allow = "bike" }]
[[road]]
id = "narrow"
from = "neck"
to = [300, 0]
one_way = true
lanes = [{ width = 1, allow = "bike" }]
)";
  for (const double step : {0.1, 1.0}) {
    Drive drive(written(roads + flow("r", "wide", "narrow", 3000, 100) + all_riders(), {step_of(step)}));
    long abreast = 0;
    drive.run_to(400, [&] { abreast = std::max(abreast, most_abreast(drive.bodies())); });
    EXPECT_TRUE(drive.ended_well());
    EXPECT_GE(abreast, 2);
  }
}

TEST(Riders, NeverStrandEachOtherWhereTheyMustChangeLane) {
  const std::string demand = flow("left", "west", "north", 1500, 100) + all_riders() +
                             flow("on", "west", "east", 1000, 100) + all_riders() +
                             flow("cars", "west", "east", 900, 100);
  for (const double step : {0.25, 1.0}) {
    Drive drive(written(lights(20) + demand, {cycle_lanes(3), step_of(step), "junction.centre.arm_length=70"}));
    drive.run_to(900);
    EXPECT_TRUE(drive.ended_well());
    EXPECT_EQ(drive.world.totals().off_route, 0);
  }
}

TEST(Riders, TakeASharpKinkWithoutSlidingAtALongStep) {
  const std::string kinked = "[{ shape = [[0, 0], [60, 0], [60, 2], [120, 2], [120, 60]] }]";
  EXPECT_TRUE(everyone_finishes(
      written(straight(120, kinked) + flow("r", "main", "", 1500, 100) + all_riders(), {step_of(1)}), 400));
}

TEST(ACar, PassesARiderWithinALaneOnlyIfThatIsWideEnough) {
  const Traces usual = chase("1", "car");
  EXPECT_GT(usual.at("second").left_at(), usual.at("first").left_at());
  for (const double step : {0.1, 1.0}) {
    const Traces wide = chase("[{ width = 4.5 }]", "car", {step_of(step), "vehicle.second.depart=25"});
    EXPECT_GT(wide.at("second").slowest(), 0.9 * kTownSpeed);
    EXPECT_GT(wide.at("second").at(33).centre.y - wide.at("first").at(33).centre.y, 0.9 + 0.325 + 0.49);
  }
  const Traces bus = chase("[{ width = 4.5 }]", "bus");
  EXPECT_GT(bus.at("second").left_at(), bus.at("first").left_at());
}

TEST(ACar, OvertakesARiderByTheNextLane) {
  const Traces traces = chase("2", "car", {"vehicle.second.depart_lane=0"});
  EXPECT_LT(traces.at("second").left_at(), traces.at("first").left_at() - 40);
}

TEST(Riders, CruiseAtASpreadOfSpeedsBelowTheirTop) {
  const Traces traces = traces_of(written(straight(60) + platoon("r", "main", "", 60, 10) + of_type("ebike")), 700);
  double sum = 0;
  double slowest = kForever;
  for (const auto& [name, trace] : traces) {
    EXPECT_LT(trace.fastest() * 3.6, 25);
    sum += trace.fastest() * 3.6;
    slowest = std::min(slowest, trace.fastest() * 3.6);
  }
  EXPECT_NEAR(sum / 60, 22, 1);
  EXPECT_LT(slowest, 19);
}

TEST(ATricycle, FillsItsLaneAndLeavesOthersTheirFiles) {
  const std::string types = steady_riders() + "trike = { kind = 'bike', width = 1.2, length = 2.6 }\n";
  const Traces traces = traces_of(written(
      types + straight(300, "[{ width = 2, allow = 'bike' }]") + vehicle("first", "main") + of_type("slow") +
      vehicle("second", "main", "", 5) + of_type("bike") + vehicle("third", "main", "", 10) + of_type("trike")));
  EXPECT_LT(traces.at("second").left_at(), traces.at("first").left_at());
  EXPECT_GT(traces.at("third").left_at(), traces.at("first").left_at());
}

}  // namespace
}  // namespace crossway::testing
