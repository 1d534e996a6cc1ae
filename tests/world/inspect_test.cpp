#include <gtest/gtest.h>

#include <set>
#include <utility>

#include "signals/controller.hpp"
#include "support/scenes.hpp"
#include "world/inspect/agents.hpp"
#include "world/inspect/intersections.hpp"

namespace crossway::testing {
namespace {

using Why = std::pair<WaitReason, std::string>;

/// Runs a world, and keeps for each name why it waited for a second or more, and for whom.
std::map<std::string, std::set<Why>> waits_in(const Scenario& scenario, double seconds) {
  Drive drive(scenario);
  std::map<std::string, std::set<Why>> waits;
  const auto note = [&](const AgentReport& report) {
    if (!report.wait || report.wait->seconds < 1) return;
    waits[report.who.name].emplace(report.wait->reason, report.wait->by.value_or(Party{}).name);
  };
  drive.run_to(seconds, [&] {
    for (const Body& body : drive.bodies()) note(*inspect_vehicle(drive.world, body.serial));
    for (const Figure& walker : drive.audit.frame().walkers) note(*inspect_walker(drive.world, walker.serial));
  });
  return waits;
}

std::string bus_with_a_stop(std::string_view kind = "bus") {
  return vehicle("first", "main") + std::format("type = '{}'\n", kind) +
         "stops = [{ road = 'main', position = 150, duration = 20 }]\n";
}

TEST(Waits, TheFirstAtALightWaitsForItAndTheNextForTheFirst) {
  auto waits = waits_in(written(lights(40) + vehicle("a", "north", "south") + vehicle("b", "north", "south", 3)), 44);
  EXPECT_EQ(waits["a"], (std::set<Why>{{WaitReason::RedLight, ""}}));
  EXPECT_EQ(waits["b"], (std::set<Why>{{WaitReason::Queue, "a"}}));
}

TEST(Waits, AMinorRoadGivesWayToTheVehiclesOfTheMajor) {
  auto waits = waits_in(written(alike() + crossing("priority") + vehicle("a", "north", "south", 3) +
                                platoon("major", "west", "east", 16, 1.8)),
                        60);
  ASSERT_GT(waits["a"].size(), 3U);
  for (const auto& [reason, other] : waits["a"]) {
    EXPECT_TRUE(reason == WaitReason::GivingWay || reason == WaitReason::CrossingTraffic);
    EXPECT_TRUE(other.starts_with("major.")) << other;
  }
}

TEST(Waits, ABusWaitsAtItsStopAndACarBehindIt) {
  auto waits = waits_in(written(straight(400) + bus_with_a_stop() + vehicle("car", "main", "", 4)), 60);
  EXPECT_EQ(waits["first"], (std::set<Why>{{WaitReason::AtStop, ""}}));
  EXPECT_EQ(waits["car"], (std::set<Why>{{WaitReason::Queue, "first"}}));
}

/// Checks each reason that is given against the frame, and counts those who stand without one.
class Witness {
 public:
  std::map<WaitReason, int> seen;
  int standing = 0;
  int unexplained = 0;

  void watch(const Scenario& scenario, double seconds) {
    World world(site_of(scenario), scenario.run);
    while (world.time() < seconds) {
      world.step();
      world.capture(frame_);
      for (const Body& body : frame_.bodies) {
        if (body.speed < 1) check(*inspect_vehicle(world, body.serial), body.centre);
      }
      for (const Figure& walker : frame_.walkers) {
        if (walker.speed < 0.3) check(*inspect_walker(world, walker.serial), walker.centre);
      }
    }
  }

 private:
  [[nodiscard]] Vec3 place_of(const Party& party) const {
    if (party.kind) return std::ranges::find(frame_.bodies, party.serial, &Body::serial)->centre;
    return std::ranges::find(frame_.walkers, party.serial, &Figure::serial)->centre;
  }

  void check(const AgentReport& report, Vec3 place) {
    standing += report.speed == 0 ? 1 : 0;
    unexplained += report.speed == 0 && !report.wait ? 1 : 0;
    if (!report.wait) return;
    const WaitReason reason = report.wait->reason;
    ++seen[reason];
    if (reason == WaitReason::RedLight || reason == WaitReason::WalkSignal) {
      EXPECT_FALSE(is_go(report.signal.value().aspect));
    }
    if (reason == WaitReason::YellowLight) {
      EXPECT_EQ(report.signal.value().aspect, Aspect::Yellow);
    }
    const bool is_for_a_walker = reason == WaitReason::Walkers || reason == WaitReason::Crowd;
    if (is_for_a_walker) {
      EXPECT_TRUE(report.wait->by);
    }
    if (!report.wait->by) return;
    const Party& other = *report.wait->by;
    EXPECT_NE(other.name, report.who.name);
    EXPECT_EQ(other.kind.has_value(), !is_for_a_walker);
    const bool is_close = is_for_a_walker || reason == WaitReason::Queue || reason == WaitReason::LettingIn;
    EXPECT_LT(distance(place_of(other).xy(), place.xy()), is_close ? 60 : 250)
        << report.who.name << " for " << other.name;
  }

  Frame frame_;
};

TEST(Waits, InBusyPlacesAgreeWithWhatIsSeenAndCoverEveryReason) {
  Witness witness;
  witness.watch(example("crossroads", {"run.demand_scale=2.5", "run.step=0.5"}), 400);
  witness.watch(example("roundabout", {"run.demand_scale=2", "run.step=0.5"}), 300);
  witness.watch(example("four-phase", {"run.demand_scale=1.5", "run.step=0.5"}), 250);
  witness.watch(example("campus", {"run.step=0.5"}), 400);
  // Two lanes of a queue must become one.
  witness.watch(written(R"([[junction]]
id = "centre"
control = "signal"
arms = ["north", { id = "east", lanes = 1 }, "south", { id = "west", lanes = 3, length = 90 }]
[[flow]]
from = "west"
per_hour = 2400
depart_lane = "random"
)"),
                300);
  witness.watch(written(crossing("stop") + flow("a", "north", "south", 300, 60)), 80);
  witness.watch(written("defaults.road.pavement_width = 2\n" + straight(100) + R"([[walk]]
from = { road = "main", position = 5 }
via = { road = "main", position = 15, stay = 10 }
to = { road = "main", position = 50 }
depart = 0
)"),
                30);
  for (int reason = 0; std::cmp_less_equal(reason, std::to_underlying(WaitReason::Resting)); ++reason) {
    // Layout refuses a route that has no way on.
    if (static_cast<WaitReason>(reason) == WaitReason::NoWay) continue;
    EXPECT_GT(witness.seen[static_cast<WaitReason>(reason)], 0) << "reason " << reason;
  }
  // The rest are about to set off.
  EXPECT_LT(witness.unexplained, witness.standing / 20);
}

TEST(Inspection, GivesTheRouteThePathAndTheLightAndChangesNothing) {
  Drive drive(written(lights(40) + vehicle("a", "north", "east")));
  drive.run_to(5);
  const std::uint64_t hash = drive.world.state_hash();
  const Body body = drive.bodies().at(0);
  const VehicleReport report = inspect_vehicle(drive.world, body.serial).value();
  EXPECT_EQ(report.route, (std::vector<std::string>{"north", "east"}));
  EXPECT_LT(distance(report.path.front().xy(), body.centre.xy()), 2);
  EXPECT_GT(report.path.back().x, 190);
  EXPECT_EQ(report.signal.value().aspect, Aspect::Red);
  EXPECT_NEAR(report.signal.value().distance, drive.before_line("north_0", Audit::bumper_of(drive.world, body)), 0.01);
  EXPECT_FALSE(report.wait);
  EXPECT_FALSE(inspect_vehicle(drive.world, body.serial + 1));
  EXPECT_EQ(names_of_vehicles(drive.world, std::array{7U, body.serial}),
            (std::vector<std::optional<std::string>>{{}, "a"}));
  EXPECT_EQ(drive.world.state_hash(), hash);
}

TEST(Intersections, ARoundaboutIsOneAndTheEndsOfRoadsAreNone) {
  const Intersections ring(*site_of(example("roundabout")));
  ASSERT_EQ(ring.all.size(), 1U);
  const Intersection& centre = *ring.all.begin();
  EXPECT_EQ(centre.name, "centre");
  EXPECT_EQ(centre.control, Intersection::Control::Roundabout);
  EXPECT_LT(norm(centre.centre.xy()), 0.1);
  EXPECT_GT(centre.radius, 18);
  EXPECT_EQ(Intersections(*site_of(written(crossing("stop")))).all.begin()->control, Intersection::Control::Stop);
  EXPECT_TRUE(Intersections(*site_of(written(straight(100)))).all.empty());
}

/// What one vehicle's indicator shows in turn.
std::vector<Indicator> indications(const std::string& text) {
  std::vector<Indicator> shown;
  const Traces traces = traces_of(written(text));
  for (const auto& sample : traces.begin()->second.samples) {
    if (shown.empty() || shown.back() != sample.indicator) shown.push_back(sample.indicator);
  }
  return shown;
}

TEST(Indicators, ShowTurnsExitsAndStops) {
  using enum Indicator;
  const std::string left_hand = "driving_side = 'left'\n";
  EXPECT_EQ(indications(crossing("priority") + vehicle("a", "west", "east")), std::vector{Off});
  EXPECT_EQ(indications(crossing("priority") + vehicle("a", "west", "north")), (std::vector{Off, Left, Off}));
  EXPECT_EQ(indications(crossing("priority") + vehicle("a", "west", "south")), (std::vector{Off, Right, Off}));
  EXPECT_EQ(indications(crossing("roundabout") + vehicle("a", "west", "north")), (std::vector{Off, Right, Off}));
  EXPECT_EQ(indications(left_hand + crossing("roundabout") + vehicle("a", "west", "east")),
            (std::vector{Off, Left, Off}));
  EXPECT_EQ(indications(straight(400) + bus_with_a_stop()), (std::vector{Off, Right, Left, Off}));
  EXPECT_EQ(indications(straight(400) + bus_with_a_stop("van")), (std::vector{Off, Right, Hazard, Left, Off}));
}

TEST(Indicators, PointTheWayThatALaneChangeGoes) {
  const Traces traces = traces_of(written(straight(600, "2") + bus_with_a_stop() + platoon("car", "main", "", 10, 2)));
  int swerving = 0;
  for (const auto& [name, trace] : traces) {
    for (const auto& sample : trace.samples) {
      if (std::abs(sample.facing.y) < 0.05 || sample.indicator == Indicator::Off) continue;
      ++swerving;
      EXPECT_EQ(sample.indicator, sample.facing.y > 0 ? Indicator::Left : Indicator::Right) << name;
    }
  }
  EXPECT_GT(swerving, 10);
}

}  // namespace
}  // namespace crossway::testing
