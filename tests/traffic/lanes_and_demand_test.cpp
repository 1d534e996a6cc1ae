#include <cmath>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

TEST(LaneChange, CrossesTwoLanesForATurn) {
  for (const double step : {0.1, 1.0}) {
    Drive drive(written(lights(60) + vehicle("a", "west", "north") + "depart_lane = 0\n",
                        {"defaults.road.lanes=3", step_of(step)}));
    const Trace trace = drive.record_to(100).at("a");
    EXPECT_TRUE(drive.ended_well());
    EXPECT_NEAR(trace.samples.front().centre.y, -8.75, 0.1) << step;
    EXPECT_NEAR(trace.first([](const Sample& sample) { return sample.bumper.x > -30; }).centre.y, -1.75, 0.3) << step;
    EXPECT_GT(trace.samples.back().centre.y, 150) << step;
  }
}

TEST(LaneChange, ReachesATurnBayThroughBusyTraffic) {
  Drive drive(written(lights(30) + flow("left", "west", "north", 150, 900) + with_heavies() +
                          flow("on", "west", "east", 700, 900) + with_heavies(),
                      {"road.west.lanes=[{}, {}, { bay_length = 50 }]", "road.east.lanes=2"}));
  drive.run_to(1300);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(drive.world.totals().off_route, 0U);
}

TEST(LaneChange, OvertakesASlowTruckWhereThereIsALane) {
  const std::string two = "[vehicle_type.truck]\nmax_speed_kmh = 20\n" + vehicle("slow", "main") +
                          "type = 'truck'\ndepart_lane = 0\n" + vehicle("fast", "main", "", 15) + "depart_lane = 0\n";
  const Traces wide = traces_of(written(straight(800, "2") + two));
  const Traces narrow = traces_of(written(straight(800) + two));
  EXPECT_LT(wide.at("fast").left_at(), wide.at("slow").left_at() - 40);
  EXPECT_GT(narrow.at("fast").left_at(), narrow.at("slow").left_at());
}

TEST(LaneChange, PassesAStoppedCarOnARoadOfBends) {
  const std::string text = straight(400, "2") + "via = [[70, 25], [140, -25], [200, 20], [260, -25], [330, 25]]\n" +
                           flow("f", "main", "", 700, 200) + "begin = 5\ndepart_lane = 0\n";
  for (const double step : {0.1, 0.5}) {
    for (const int position : {90, 130, 170, 210, 250, 300}) {
      SCOPED_TRACE(std::format("stopped at {} m, at a step of {}", position, step));
      const std::string stop = std::format("stops = [{{ road = 'main', position = {}, until = 400 }}]\n", position);
      // In the hairpins a bus sweeps so much of the other lane that it cannot get past a car.
      const bool hairpin = position == 170 || position == 250;
      const std::string whole =
          std::format("{}{}{}{}", text, hairpin ? "" : with_heavies(), vehicle("stopped", "main"), stop);
      const Traces traces = traces_of(written(whole, {step_of(step)}));
      std::vector<std::string> held_up;
      for (const auto& [name, trace] : traces) {
        if (trace.left_at() > 400) held_up.push_back(name);
        const auto turn = [](const Sample& was, const Sample& is) { return distance(was.facing, is.facing); };
        EXPECT_LT(trace.highest_rate(turn), 1) << name << ", in radians a second";
      }
      EXPECT_EQ(held_up, std::vector<std::string>{"stopped"});
    }
  }
}

TEST(Permissions, KeepCarsOutOfABusLaneEvenInAQueue) {
  const Traces traces = traces_of(written(straight(500, "[{ allow = 'bus' }, {}]") + vehicle("stopped", "main") +
                                          "stops = [{ road = 'main', lane = 1, position = 300, until = 200 }]\n" +
                                          platoon("car", "main", "", 15, 4) + "begin = 3\n" +
                                          vehicle("bus", "main", "", 70) + "type = 'bus'\n"));
  for (const auto& [name, trace] : traces) {
    const auto in_bus_lane = [](const Sample& sample) { return sample.centre.y < 1.5; };
    EXPECT_EQ(std::ranges::any_of(trace.samples, in_bus_lane), name == "bus") << name;
    EXPECT_EQ(trace.left_at() < 200, name == "bus") << name;
  }
}

TEST(BusStop, HoldsABusAtItsPlaceForItsTime) {
  const std::string text = straight(400, "2") + "[[bus_stop]]\nid = 'school'\nroad = 'main'\nposition = 200\n" +
                           vehicle("bus", "main") + "type = 'bus'\nstops = [{ bus_stop = 'school', duration = 20 }]\n";
  for (const double step : {0.1, 1.0}) {
    const Trace trace = traces_of(written(text, {step_of(step)})).at("bus");
    const Sample& halted = trace.first(&Sample::stands);
    EXPECT_NEAR(halted.bumper.x, 200, 1) << step;
    EXPECT_NEAR(halted.centre.y, -1.75, 0.2) << step;
    EXPECT_NEAR(step * static_cast<double>(std::ranges::count_if(trace.samples, &Sample::stands)), 20.5, 1.6) << step;
  }
}

double requested_until(Drive& drive, double time) {
  const std::uint64_t before = drive.world.totals().requested;
  drive.run_to(time);
  return static_cast<double>(drive.world.totals().requested - before);
}

TEST(Demand, FollowsItsPeriods) {
  const std::string text = straight(100) + R"([[flow]]
from = "main"
periods = [
  { per_hour = 360, end = 600, spacing = "even" },
  { per_hour = 0, end = 900 },
  { per_hour = 1200, end = 4500 },
]
)";
  for (const double step : {0.1, 1.0}) {
    Drive drive(written(text, {step_of(step)}));
    EXPECT_EQ(requested_until(drive, 600), 60);
    EXPECT_EQ(requested_until(drive, 900), 0);
    EXPECT_NEAR(requested_until(drive, 4500), 1200, 3 * std::sqrt(1200));
    EXPECT_EQ(requested_until(drive, 4700), 0);
    EXPECT_TRUE(drive.ended_well());
  }
}

TEST(Demand, ObeysACommandFromItsTick) {
  Drive drive(written(straight(100) + platoon("f", "main", "", 100, 10)));
  drive.world.submit({.tick = 1050, .action = SetDemandScale{3}});
  EXPECT_EQ(requested_until(drive, 105), 11);
  EXPECT_EQ(drive.world.demand_scale(), 1);
  EXPECT_EQ(requested_until(drive, 205), 30);
  drive.world.submit({.action = SetDemandScale{0}});
  EXPECT_EQ(requested_until(drive, 305), 0);
  drive.world.submit({.action = SetDemandScale{1}});
  EXPECT_EQ(requested_until(drive, 405), 10);
}

TEST(Demand, FollowsTurningShares) {
  const Traces traces = traces_of(written(crossing("priority") + platoon("f", "west", "", 500, 5) +
                                              "[[turning]]\nroad = 'west'\nleft = 1\nstraight = 6\nright = 3\n",
                                          {step_of(1)}),
                                  2700);
  const auto share_towards = [&](Vec2 way) {
    const auto goes = [&](const auto& entry) { return dot(entry.second.samples.back().centre.xy(), way) > 100; };
    return static_cast<double>(std::ranges::count_if(traces, goes)) / 500;
  };
  EXPECT_NEAR(share_towards({0, 1}), 0.1, 0.05);
  EXPECT_NEAR(share_towards({1, 0}), 0.6, 0.07);
  EXPECT_NEAR(share_towards({0, -1}), 0.3, 0.07);
}

TEST(Demand, BeyondOneLaneWaitsOutsideAndCountsAsDelay) {
  Drive drive(written(lights(30) + platoon("f", "west", "east", 500, 1.2)));
  const Totals& totals = drive.world.totals();
  double last_delay = 0;
  drive.run_to(600, [&] {
    ASSERT_EQ(totals.requested, totals.waiting_to_enter + totals.running + totals.arrived + totals.removed);
    ASSERT_EQ(totals.running, drive.bodies().size());
    for (const Events::Passed& passed : drive.world.events().passed) last_delay = passed.delay;
  });
  EXPECT_EQ(totals.requested, 500U);
  EXPECT_GT(totals.waiting_to_enter, 250U);
  EXPECT_GT(last_delay, 300);
  const std::vector<Backlog> backlogs = drive.world.backlogs();
  ASSERT_EQ(backlogs.size(), 1U);
  EXPECT_EQ(drive.world.site().links[backlogs[0].link].name, "west");
  EXPECT_EQ(backlogs[0].vehicles, totals.waiting_to_enter);
  const auto waiting = static_cast<double>(totals.waiting_to_enter);
  EXPECT_NEAR(backlogs[0].waited_seconds / waiting, 1.2 * waiting / 2, 2);

  drive.run_to(3600);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_GT(totals.depart_delay_seconds / 500, 300);
}

}  // namespace
}  // namespace crossway::testing
