#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

constexpr double kThroughGreen = 40;
constexpr double kArrowStarts = 30 + 4.5 + kThroughGreen + 4.5;

/// North and south go first, then east and west straight on, then their arrows.
std::string waiting_areas() {
  return std::format(R"([defaults.road]
lanes = [{{ turns = ["straight", "right"] }}, {{ turns = ["straight"] }}, {{ turns = ["left"], bay_length = 80 }}]
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
crosswalk_width = 4
[[signal]]
junction = "centre"
waiting_area = {{ east = 2, west = 2 }}
phases = [{{ movements = ["north", "south"], green = 30 }},
          {{ movements = ["EBT", "EBR", "WBT", "WBR"], green = {} }},
          {{ protected = ["EBL", "WBL"], green = 20 }}]
)",
                     kThroughGreen);
}

void expect_two_wait_inside(const Drive& drive, const Traces& traces) {
  for (int i = 0; i < 5; ++i) {
    SCOPED_TRACE(i);
    const Trace& turner = traces.at(std::format("left.{}", i));
    EXPECT_GT(drive.before_line("west_2", turner.at(34).bumper), 0);
    const Sample& waiting = turner.at(kArrowStarts - 1);
    EXPECT_TRUE(waiting.stands());
    EXPECT_EQ(drive.before_line("west_2", waiting.centre.xy()) < 0, i < 2);
    EXPECT_EQ(drive.before_line("west_2", waiting.bumper) < 0, i < 2);
    const double left = turner.first([](const Sample& sample) { return sample.centre.y > 20; }).time;
    EXPECT_GT(left, kArrowStarts);
    EXPECT_LT(left, kArrowStarts + 22);
  }
}

TEST(WaitingArea, TwoOfFiveAdvanceOnTheThroughGreenAndLeaveOnTheArrow) {
  const std::string through = flow("on", "east", "west", 1500, 100) + flow("beside", "west", "east", 1500, 100);
  for (const double step : {0.1, 0.5, 1.0}) {
    SCOPED_TRACE(step);
    Drive drive(written(waiting_areas() + platoon("left", "west", "north", 5, 2.5) + through, {step_of(step)}));
    const Traces traces = drive.record_to(400);
    EXPECT_TRUE(drive.ended_well());
    expect_two_wait_inside(drive, traces);
  }
}

TEST(WaitingArea, ThoseInItDoNotSlowOncomingTraffic) {
  // These arrive on green, after the two have moved up.
  const std::string oncoming = flow("on", "east", "west", 1200, 55) + "begin = 32\nspacing = 'even'\n";
  const Traces traces =
      traces_of(written(alike() + waiting_areas() + platoon("left", "west", "north", 5, 2.5) + oncoming));
  for (int i = 0; i < 8; ++i) EXPECT_GT(traces.at(std::format("on.{}", i)).slowest(), 0.95 * kTownSpeed) << i;
}

/// The south arm has red for the first two minutes.
std::string turn_on_red(double crosswalk_width) {
  return std::format(R"({}[defaults.road]
pavement_width = 3
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
crosswalk_width = {}
[[signal]]
junction = "centre"
right_on_red = true
phases = [{{ movements = ["east", "west"], green = 120, walk = 100 }}, {{ movements = ["north", "south"] }}]
)",
                     alike(), crosswalk_width) +
         vehicle("turner", "south", "east", 10);
}

bool has_turned(const Sample& sample) { return sample.centre.x > 25; }

TEST(RightOnRed, StopsAndThenGoesWithOrWithoutACrosswalk) {
  for (const double width : {0, 4}) {
    SCOPED_TRACE(width);
    Drive drive(written(turn_on_red(width)));
    const Trace turner = drive.record_to(200).at("turner");
    EXPECT_TRUE(drive.ended_well());
    const Sample& stopped = turner.first([](const Sample& sample) { return sample.speed == 0; });
    EXPECT_NEAR(drive.before_line("south_0", stopped.bumper), 1, 1);
    EXPECT_LT(turner.first(has_turned).time, stopped.time + 11);
  }
}

TEST(RightOnRed, GivesWayToTheGreenStreamWithOrWithoutACrosswalk) {
  for (const double width : {0, 4}) {
    SCOPED_TRACE(width);
    const Traces traces = traces_of(written(turn_on_red(width) + platoon("green", "west", "east", 20, 2.5)));
    EXPECT_GT(traces.at("turner").first(has_turned).time, traces.at("green.19").first(has_turned).time);
    EXPECT_LT(traces.at("turner").first(has_turned).time, 100);
    for (int i = 0; i < 20; ++i) EXPECT_GT(traces.at(std::format("green.{}", i)).slowest(), 0.9 * kTownSpeed) << i;
  }
}

TEST(RightOnRed, ACrosswalkAddsGivingWayToThoseOnIt) {
  const auto turned_at = [](const std::string& walkers) {
    return traces_of(written(turn_on_red(4) + walkers)).at("turner").first(has_turned).time;
  };
  const auto group = [](const char* from, const char* to) {
    return std::format("[[surge]]\nfrom = {}\nto = {}\nat = 12\nduration = 12\ncount = 12\n", from, to);
  };
  const double alone = turned_at("");
  EXPECT_GT(turned_at(group("[-5, -20]", "[5, -20]")), alone + 8);
  // Those on the far side of the junction are not in its way.
  EXPECT_NEAR(turned_at(group("[-5, 20]", "[5, 20]")), alone, 0.5);
}

TEST(RightArrow, NeverStopsOnAnEmptyRoadAndGivesWayOnABusyOne) {
  const std::vector<std::string> arrow{"signal.centre.right_on_red=false", "signal.centre.right_arrow=true"};
  EXPECT_GT(traces_of(written(turn_on_red(0), arrow)).at("turner").slowest(), 2);
  const Traces traces = traces_of(written(turn_on_red(0) + platoon("green", "west", "east", 20, 2.5), arrow));
  EXPECT_GT(traces.at("turner").first(has_turned).time, traces.at("green.19").first(has_turned).time);
}

}  // namespace
}  // namespace crossway::testing
