#include <cmath>

#include "scenario/support.hpp"
#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

/// Those who turn left at the far junction wait in the near one, across the path of those from the other side.
std::string close_junctions(double apart) {
  return std::format(R"([[junction]]
id = "a"
arms = [{{ id = "west", priority = 1 }}, "south"]
[[junction]]
id = "b"
position = [{}, 0]
arms = [{{ id = "east", priority = 1 }}, "north"]
[[road]]
id = "between"
from = "a"
to = "b"
priority = 1
)",
                     apart) +
         flow("wl", "west", "north", 200, 3600) + with_heavies() + flow("el", "east", "south", 200, 3600) +
         with_heavies() + flow("wt", "west", "east", 150, 3600) + flow("et", "east", "west", 150, 3600) +
         flow("sl", "south", "west", 40, 3600) + flow("nl", "north", "east", 40, 3600);
}

TEST(CloseJunctions, LetLeftTurnersFromBothSidesFinish) {
  // 8 m between their middles, and about 8 m between their edges.
  for (const double apart : {8.0, 27.0}) {
    for (const std::string control : {"priority", "signal"}) {
      const Scenario scenario = written(close_junctions(apart), {step_of(0.5), "defaults.junction.control=" + control});
      EXPECT_TRUE(everyone_finishes(scenario, 7200)) << control << ", " << apart << " m apart";
    }
  }
}

TEST(OddJunctions, OfThreeAndFiveArmsRunUnderAnyControl) {
  for (const std::vector<int>& angles : {std::vector{0, 110, 230}, std::vector{0, 65, 140, 215, 290}}) {
    std::string arms;
    std::string flows;
    for (const int angle : angles) {
      arms += std::format("{{ id = 'arm{0}', angle_deg = {0} }},", angle);
      flows += flow(std::format("f{}", angle), std::format("arm{}", angle), "", 150, 600) + with_heavies();
    }
    for (const char* control : {"priority", "stop", "all_way_stop", "right_before_left", "signal", "roundabout"}) {
      const std::string text =
          std::format("[[junction]]\nid = 'j'\ncontrol = '{}'\narms = [{}]\n{}", control, arms, flows);
      EXPECT_TRUE(everyone_finishes(written(text, {step_of(0.25)}), 1200)) << angles.size() << " arms, " << control;
    }
  }
}

TEST(BrokenScenarios, AreRefusedByName) {
  const auto build = [](const std::string& text) { return [text] { lay_out(written(text)); }; };
  EXPECT_TRUE(refused(build(crossing("priority") + "[[vehicle]]\nroute = ['west', 'nowhere']\n"),
                      {"test.toml:", "nowhere", "fix:"}));
  EXPECT_TRUE(refused(build(straight(0) + vehicle("a", "main")), {"test.toml:", "main", "fix:"}));
}

TEST(BrokenScenarios, ALaneOfLengthZeroIsRefusedByName) {
  EXPECT_TRUE(refused([] { lay_out(written(straight(100, "[{ shape = [[0, 0], [0, 0]] }]"))); },
                      {"test.toml:", "main", "fix:"}));
}

std::string two_streams() {
  return flow("m", "main", "", 500, 600) + with_heavies() + flow("o", "other", "", 500, 600) + with_heavies();
}

TEST(UnconnectedRoads, ThatCrossGetLevelsAndNeverMeet) {
  const std::string other = "[[road]]\nid = 'other'\nfrom = [200, -200]\nto = [200, 200]\none_way = true\n";
  Drive drive(written(straight(400) + other + two_streams()));
  for (const auto& [name, trace] : drive.record_to(700)) {
    const auto slows = [](const Sample& sample) {
      return distance(sample.centre.xy(), {200, 0}) < 60 && sample.speed < 7;
    };
    EXPECT_TRUE(std::ranges::none_of(trace.samples, slows)) << name;
  }
  EXPECT_TRUE(drive.ended_well());
  EXPECT_GT(std::abs(drive.track("main_0").path.at(200).z - drive.track("other_0").path.at(200).z), 4.5);
}

TEST(UnconnectedRoads, ThatTouchGetAConflictZone) {
  for (const char* ends : {"from = [0, 60]\nto = [400, 60]\n", "from = [400, 60]\nto = [0, 60]\n"}) {
    const std::string other = std::format("[[road]]\nid = 'other'\n{}via = [[200, 1.5]]\none_way = true\n", ends);
    Drive drive(written(straight(400) + other + two_streams()));
    drive.run_to(1200);
    EXPECT_TRUE(drive.ended_well()) << ends;
    for (const auto& passages : drive.world.site().clearance.passages) {
      for (const Passage& passage : passages) EXPECT_TRUE(!passage.open || !passage.zones.empty()) << ends;
    }
    EXPECT_EQ(drive.track("main_0").path.at(200).z, drive.track("other_0").path.at(200).z);
  }
}

TEST(Departure, OfALongTruckOnATinyRoadExtendsItsLane) {
  const std::string stub = R"([vehicle_type.truck]
length = 15
[[junction]]
id = "gate"
arms = ["north", "south", { id = "west", length = 10, one_way = true, lanes = [{ shape = [[-10, 0], [-9.8, 0]] }] }]
)";
  Drive drive(written(stub + platoon("truck", "west", "north", 10, 5) + "type = 'truck'\n" +
                      flow("through", "south", "north", 400, 100)));
  const Traces traces = drive.record_to(600);
  EXPECT_TRUE(drive.ended_well());
  const Path& lane = drive.track("west_0").path;
  EXPECT_NEAR(lane.points().back().x, -9.8, 0.01);
  const Sample& start = traces.at("truck.0").samples.front();
  EXPECT_LE(start.bumper.x, -9.8);
  EXPECT_GE(start.bumper.x - 15, lane.points().front().x - 0.01);
}

TEST(Departure, AtPositionZeroWaitsForTheSpaceBehindIt) {
  for (const double step : {0.1, 1.0}) {
    for (const std::string type : {"car", "bus"}) {
      SCOPED_TRACE(std::format("a {} at a step of {}", type, step));
      const std::string text = alike() + crossing("priority") + platoon("through", "west", "east", 20, 2) +
                               vehicle("late", "-east", "", 20) + "depart_position = 0\ndepart_speed_kmh = 0\n";
      const Traces traces = traces_of(written(text, {step_of(step), "vehicle.late.type=" + type}));
      for (const auto& [name, trace] : traces) EXPECT_LE(trace.hardest_braking(), kBrakingLimit) << name;
      EXPECT_GT(traces.at("late").samples.front().time, 20 + step);
    }
  }
}

TEST(Departure, AtPositionZeroFitsInWithTrafficFromEverySide) {
  std::string text = crossing("priority");
  for (const std::string arm : {"north", "east", "south", "west"}) {
    text += flow(arm, arm, "", 200, 600) + with_heavies();
    text += flow("in-" + arm, arm, "", 40, 600) + with_heavies() + "depart_position = 0\n";
    text += flow("out-" + arm, "-" + arm, "", 60, 600) + with_heavies() + "depart_position = 0\n";
  }
  EXPECT_TRUE(everyone_finishes(written(text, {step_of(0.25)}), 1800));
}

void expect_u_turns(const std::string& place) {
  for (const double step : {0.1, 0.5}) {
    const std::string turners = flow("u", "west", "west", 300, 600) + "type = { car = 3, bus = 1 }\n";
    for (const auto& [name, trace] : traces_of(written(place + turners, {step_of(step)}), 1800)) {
      if (!name.starts_with("u.")) continue;
      EXPECT_GT(trace.samples.front().facing.x, 0.99) << name;
      EXPECT_LT(trace.samples.back().facing.x, -0.99) << name;
    }
  }
}

TEST(UTurns, AtAJunctionNeitherSpinNorTouch) {
  expect_u_turns(crossing("priority") + "u_turns = true\n" + flow("oncoming", "east", "", 200, 600) + with_heavies() +
                 flow("side", "north", "", 60, 600) + with_heavies());
}

TEST(UTurns, AtADeadEndNeitherSpinNorTouch) {
  expect_u_turns("[[junction]]\nid = 'end'\narms = ['west']\nu_turns = true\n");
}

}  // namespace
}  // namespace crossway::testing
