#include <array>
#include <cmath>
#include <set>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

constexpr std::array kSteps{0.02, 0.1, 0.5, 1.0};

TEST(Queue, ItsFirstStopsHalfAMetreBeforeTheLine) {
  for (const double step : kSteps) {
    for (const std::string type : {"car", "bus"}) {
      Drive drive(written(lights(60) + vehicle("a", "north", "south"), {step_of(step), "vehicle.a.type=" + type}));
      const Trace trace = drive.record_to(55).at("a");
      SCOPED_TRACE(std::format("a {} at a step of {}", type, step));
      EXPECT_EQ(trace.samples.back().speed, 0);
      EXPECT_NEAR(drive.before_line("north_0", trace.samples.back().bumper), 0.5, 0.2);
      EXPECT_LE(trace.hardest_braking(), kBrakingLimit);
    }
  }
}

TEST(Queue, StandsAtItsGapsAndStartsInOrder) {
  constexpr double kGreen = 64.5;
  const Traces traces = traces_of(written(lights(60) + platoon("q", "north", "south", 8, 3)));
  const auto moves_off = [](const Sample& sample) { return sample.time > kGreen - 1 && sample.speed > 0.5; };
  // 1.9 s to react, give or take half a second, and 0.4 s to get going.
  EXPECT_NEAR(traces.at("q.0").first(moves_off).time, kGreen + 2.3, 0.6);
  for (int i = 1; i < 8; ++i) {
    const Trace& leader = traces.at(std::format("q.{}", i - 1));
    const Trace& follower = traces.at(std::format("q.{}", i));
    EXPECT_NEAR(follower.at(kGreen - 1).centre.y - leader.at(kGreen - 1).centre.y, 4.5 + 2.5, 0.3) << i;
    const double lag = follower.first(moves_off).time - leader.first(moves_off).time;
    EXPECT_GT(lag, 0.05) << i;
    EXPECT_LT(lag, 2.5) << i;
  }
}

TEST(Driver, AloneOnGreenOrAMajorRoadNeverBrakes) {
  for (const double step : kSteps) {
    for (const std::string& junction : {lights(60), crossing("priority")}) {
      const Trace trace =
          traces_of(written(alike() + junction + vehicle("a", "west", "east"), {step_of(step)})).at("a");
      EXPECT_NEAR(trace.slowest(), kTownSpeed, 0.01) << step;
      EXPECT_NEAR(trace.fastest(), kTownSpeed, 0.01) << step;
      EXPECT_TRUE(std::ranges::none_of(trace.samples, &Sample::braking)) << step;
    }
  }
}

TEST(Driver, SlowsForATurnAndSpeedsUpAfterIt) {
  const Trace trace = traces_of(written(alike() + lights(60) + vehicle("a", "west", "south"))).at("a");
  EXPECT_LT(trace.slowest(), 7);
  EXPECT_GT(trace.slowest(), 2.5);
  EXPECT_LT(trace.hardest_cornering(), 4.5);
  EXPECT_LE(trace.hardest_braking(), kBrakingLimit);
  EXPECT_NEAR(trace.samples.back().speed, kTownSpeed, 0.1);
}

TEST(Driver, SlowsForABendInTheRoad) {
  const std::string hairpin = R"([[road]]
id = "main"
from = [0, 0]
to = [0, 60]
via = [[150, 0], [200, 0], [230, 30], [200, 60], [150, 60]]
speed_limit_kmh = 80
)";
  const Trace trace = traces_of(written(alike() + hairpin + vehicle("a", "main"))).at("a");
  EXPECT_GT(trace.fastest(), 20);
  EXPECT_LT(trace.slowest(), 12);
  EXPECT_LT(trace.hardest_cornering(), 4.5);
}

TEST(Driver, HasSlowedByTheStartOfALowerLimit) {
  const std::string gate = R"([[junction]]
id = "gate"
arms = [{ id = "west", speed_limit_kmh = 80 }, { id = "east", speed_limit_kmh = 30 }]
)";
  for (const double step : kSteps) {
    const Trace trace = traces_of(written(alike() + gate + vehicle("a", "west", "east"), {step_of(step)})).at("a");
    EXPECT_NEAR(trace.fastest(), 80 / 3.6, 0.1) << step;
    EXPECT_NEAR(trace.first([](const Sample& sample) { return sample.centre.x > 0; }).speed, 30 / 3.6, 0.3) << step;
    EXPECT_LE(trace.hardest_braking(), kBrakingLimit) << step;
  }
}

TEST(Driver, FollowsAtTheSameGapAtAnyStep) {
  const std::string text = alike() + "van = { max_speed_kmh = 36, length = 4.5 }\n" + straight(1500) +
                           vehicle("slow", "main") + "type = 'van'\n" + vehicle("fast", "main", "", 6);
  for (const double step : kSteps) {
    const Traces traces = traces_of(written(text, {step_of(step)}));
    const double gap = traces.at("slow").at(120).centre.x - traces.at("fast").at(120).centre.x - 4.5;
    EXPECT_NEAR(gap, 2.5 + (1 * 10), 1) << step;
  }
}

TEST(Drivers, EachHaveTheirOwnSpeed) {
  std::set<double> factors;
  for (const auto& [name, trace] : traces_of(written(straight(200) + platoon("f", "main", "", 100, 20)), 2100)) {
    factors.insert(trace.fastest() / kTownSpeed);
  }
  ASSERT_EQ(factors.size(), 100U);
  double squares = 0;
  for (const double factor : factors) squares += (factor - 1) * (factor - 1);
  EXPECT_NEAR(std::sqrt(squares / 100), 0.1, 0.025);
}

/// Whether a car that is `distance` from the line at the start of a 3 s yellow goes on.
bool goes_on_yellow(double distance, double step) {
  const auto scene = [&](double green) {
    return written(alike() + lights(green) + vehicle("a", "west", "east"), {step_of(step), "signal.centre.all_red=9"});
  };
  Drive on_green(scene(60));
  const Sample start = on_green.record_to(2).at("a").samples.back();
  const double yellow = start.time + ((on_green.before_line("west_0", start.bumper) - distance) / kTownSpeed);

  Drive drive(scene(yellow));
  const Trace trace = drive.record_to(yellow + 16).at("a");
  EXPECT_TRUE(drive.is_sound());
  if (drive.before_line("west_0", trace.samples.back().bumper) < 0) {
    EXPECT_LT(distance / kTownSpeed, 3) << "it crossed on red";
    EXPECT_LT(trace.hardest_braking(), 0.01) << "it braked, and then went";
    return true;
  }
  EXPECT_TRUE(trace.samples.back().stands());
  EXPECT_LE(trace.hardest_braking(), kBrakingLimit);
  EXPECT_LT(trace.highest_rate([](const Sample& was, const Sample& is) { return is.speed - was.speed; }), 0.01)
      << "it sped up again";
  return false;
}

TEST(Yellow, ACarStopsGentlyOrCrossesBeforeRedAndKeepsToItsChoice) {
  for (const double step : {0.1, 0.5, 1.0}) {
    std::vector<bool> went;
    for (int distance = 0; distance <= 80; distance += 2) {
      SCOPED_TRACE(std::format("{} m away, at a step of {}", distance, step));
      went.push_back(goes_on_yellow(distance, step));
    }
    EXPECT_TRUE(went.front());
    EXPECT_FALSE(went.back());
  }
}

/// The times at which the west approach turns green and stops being green, in turn.
std::vector<double> west_light_changes(const Scenario& scenario, double limit) {
  Drive drive(scenario);
  const Track& movement = drive.track("west_0>-east_0");
  std::vector<double> changes{0};
  drive.run_to(limit, [&] {
    const bool green = drive.audit.frame().aspects[movement.signal][movement.signal_group] == Aspect::Green;
    if (green != (changes.size() % 2 == 1)) changes.push_back(drive.world.time());
  });
  return changes;
}

TEST(FixedSignal, KeepsItsCycleAtAnyStep) {
  for (const double step : {0.02, 0.1, 0.3, 0.7, 1.0}) {
    const auto changes = west_light_changes(written(lights(30), {step_of(step), "run.duration=1400"}), 1400);
    ASSERT_EQ(changes.size(), 41U) << step;
    EXPECT_NEAR(changes[40], (20 * 69) + (step / 2), (step / 2) + 1e-6) << step;
  }
}

double actuated_green(const std::string& demand) {
  const Scenario scenario = written(alike() + lights(20) + demand, {"signal.centre.max_green=50", "run.duration=70"});
  return west_light_changes(scenario, 70).at(1);
}

TEST(ActuatedSignal, GivesItsMinimumToAnEmptyRoad) {
  EXPECT_NEAR(actuated_green(platoon("cross", "north", "south", 20, 2)), 20, 0.11);
}

TEST(ActuatedSignal, GapsOutAfterAPlatoon) {
  // The last of them reaches the line after about 33 s.
  EXPECT_NEAR(actuated_green(platoon("p", "west", "east", 11, 2) + vehicle("cross", "north", "south")), 35, 3);
}

TEST(ActuatedSignal, MaxesOutUnderASteadyStream) {
  EXPECT_NEAR(actuated_green(platoon("p", "west", "east", 40, 2) + vehicle("cross", "north", "south")), 50, 0.11);
}

}  // namespace
}  // namespace crossway::testing
