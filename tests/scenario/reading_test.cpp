#include <filesystem>
#include <fstream>
#include <iterator>

#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

const std::filesystem::path kRoot = CROSSWAY_SOURCE_DIR;

TEST(Examples, TheCrossroadsHasItsStatedSizesTimesAndDemand) {
  const Scenario scenario = read_scenario(kRoot / "examples/crossroads.toml");
  const scenario::Junction& centre = scenario.junctions.front();
  EXPECT_EQ(centre.position, Vec3{});
  EXPECT_EQ(centre.crosswalk_width, 4);
  EXPECT_EQ(centre.stop_line_setback, 2);
  ASSERT_EQ(scenario.roads.size(), 4U);
  for (const scenario::Road& road : scenario.roads) {
    EXPECT_EQ(road.lanes.size(), 2U);
    EXPECT_EQ(road.back_lanes.size(), 2U);
    EXPECT_EQ(road.lanes[1].width, 3.5);
    EXPECT_EQ(road.pavement_width, 2);
  }
  const Site site = plan(scenario);
  std::vector<double> durations;
  for (const Stage& stage : site.signals[SignalId(0)].stages) durations.push_back(stage.max_duration);
  // Each green of 30 s is a walk, and then its flashing.
  EXPECT_EQ(durations, (std::vector<double>{18, 12, 3, 1.5, 18, 12, 3, 1.5}));
  const VehicleType& car = *std::ranges::find(site.types, "car", &VehicleType::name);
  EXPECT_EQ(car.length, 4.5);
  EXPECT_EQ(car.width, 1.8);
  double per_hour = 0;
  for (const Flow& flow : site.flows) {
    per_hour += flow.periods.front().per_second * 3600;
    EXPECT_EQ(flow.periods.front().end, kForever);
  }
  EXPECT_GE(per_hour, 1200);
}

TEST(Examples, EachCanBePlannedWithoutAWarning) {
  for (const auto& file : std::filesystem::directory_iterator(kRoot / "examples")) {
    if (file.path().extension() != ".toml") continue;
    const Scenario scenario = read_scenario(file.path());
    const Site site = plan(scenario);
    EXPECT_TRUE(scenario.roads.empty() ? scenario.physical != nullptr : !site.flows.empty()) << file.path();
    EXPECT_EQ(site.warnings, Warnings{}) << file.path();
  }
}

TEST(Reference, EveryBlockOfTomlCanBePlannedWithoutAWarning) {
  std::string page;
  for (const char* name : {"docs/scenario.md", "docs/signals.md"}) {
    std::ifstream stream(kRoot / name);
    page.append(std::istreambuf_iterator<char>(stream), {});
  }
  const std::string fence = "```toml\n";
  int blocks = 0;
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    const std::string name = "block " + std::to_string(++blocks);
    EXPECT_EQ(plan(parse_scenario(page.substr(at, page.find("```", at) - at), name)).warnings, Warnings{}) << name;
  }
  EXPECT_GE(blocks, 5);
}

TEST(Reading, ArmsLieInTheirDirections) {
  const Scenario scenario = parse_scenario(R"(format = 1
    [[junction]]
    id = "j"
    position = [10, 20, 3]
    arm_length = 100
    arms = ["north", { id = "a", angle_deg = 210, length = 50 }, { id = "b", end = [90, 0] }])",
                                           "test.toml");
  EXPECT_EQ(scenario.junctions[1].position, (Vec3{10, 120, 3}));
  EXPECT_NEAR(scenario.junctions[2].position.x, 10 - 43.301, 1e-9);
  EXPECT_EQ(scenario.junctions[2].position.y, -5);
  EXPECT_EQ(scenario.junctions[3].position, (Vec3{90, 0, 0}));
  EXPECT_EQ(scenario.roads[0].from, "north_end");
  EXPECT_EQ(scenario.roads[0].to, "j");
}

TEST(Reading, ARoadTakesDefaultsAndItsBackLanesHaveNoBays) {
  const Scenario scenario = four_arms(R"(
    [defaults.road]
    lane_width = 3
    speed_limit_kmh = 36
    [[road]]
    id = "r"
    from = [50, 50]
    to = "centre"
    speed_limit_kmh = 72
    lanes = [{ allow = "bus" }, { deny = ["truck"], turns = ["left"], bay_length = 30 }])");
  const scenario::Road& road = scenario.roads.back();
  EXPECT_DOUBLE_EQ(scenario.roads.front().speed_limit, 10);
  EXPECT_DOUBLE_EQ(road.speed_limit, 20);
  EXPECT_EQ(road.lanes[1].width, 3);
  EXPECT_FALSE(road.lanes[1].allowed.allows(VehicleClass::Truck));
  ASSERT_EQ(road.back_lanes.size(), 1U);
  EXPECT_TRUE(road.back_lanes[0].allowed.allows(VehicleClass::Bus));
  EXPECT_FALSE(road.back_lanes[0].allowed.allows(VehicleClass::Car));
}

TEST(Reading, PeriodsRunOnFromEachOther) {
  const Scenario scenario = four_arms(R"(
    [[flow]]
    from = "north"
    begin = 10
    end = 500
    periods = [{ per_hour = 360, end = 100 }, { per_hour = 720 }, { per_hour = 36, begin = 300 }])");
  std::vector<double> times;
  for (const Period& period : scenario.flows[0].periods) times.insert(times.end(), {period.begin, period.end});
  EXPECT_EQ(times, (std::vector<double>{10, 100, 100, 300, 300, 500}));
  EXPECT_DOUBLE_EQ(scenario.flows[0].periods[1].per_second, 0.2);
}

TEST(Reading, ANewTypeStartsFromItsKind) {
  const VehicleType type = four_arms("[vehicle_type.bendy]\nkind = 'bus'\nlength = 18").vehicle_types.back();
  EXPECT_EQ(type.name, "bendy");
  EXPECT_EQ(type.vehicle_class, VehicleClass::Bus);
  EXPECT_EQ(type.length, 18);
  EXPECT_EQ(type.width, 2.55);
}

TEST(Reading, AFileFromWindowsReadsTheSame) {
  const Scenario scenario = parse_scenario(
      "\xEF\xBB\xBF"
      "format = 1\r\n[[junction]]\r\nid = 7\r\narms = ['east', 'west']\r\n",
      "a.toml");
  EXPECT_EQ(scenario.junctions[0].id, "7");
  EXPECT_EQ(scenario.junctions[0].source.line, 2);
}

TEST(Faults, AnUnknownKeySuggestsTheNearest) {
  EXPECT_TRUE(
      refused("corner_raduis = 3", {"test.toml:5", "\"corner_raduis\"", "fix: did you mean \"corner_radius\""}));
  EXPECT_TRUE(refused("[[flow]]\nform = 'north'\nper_hour = 1", {"test.toml:6", "did you mean \"from\""}));
  EXPECT_TRUE(refused("[[flows]]", {"test.toml:5", "did you mean \"flow\""}));
  EXPECT_TRUE(refused("[defaults.road]\nspeed_limit = 30", {"test.toml:6", "did you mean \"speed_limit_kmh\""}));
  EXPECT_TRUE(refused("[defaults.flow]\nper_huor = 30", {"test.toml:6", "did you mean \"per_hour\""}));
}

TEST(Faults, AWrongValueIsNamedWithItsLine) {
  EXPECT_TRUE(refused("corner_radius = '6 m'", {"test.toml:5", "must be a number", "\"6 m\""}));
  EXPECT_TRUE(refused("corner_radius = nan", {"test.toml:5", "from 0 to 100", "nan"}));
  EXPECT_TRUE(refused("position = [inf, 0]", {"test.toml:5", "inf"}));
  EXPECT_TRUE(refused("[run]\nstep = 2", {"test.toml:6", "from 0.02 to 1,"}));
  EXPECT_TRUE(refused("[defaults.road]\nlanes = 1.5", {"test.toml:6", "whole number"}));
  EXPECT_TRUE(refused("control = 'signals'", {"test.toml:5", "did you mean \"signal\""}));
  EXPECT_TRUE(refused("[flow]\nfrom = 'north'", {"test.toml:5", "[[double brackets]]"}));
  EXPECT_TRUE(refused("[[vehicle]]\nfrom = 'north'\ntype = 'buss'", {"test.toml:7", "did you mean \"bus\""}));
}

TEST(Faults, KeysThatAreMissingOrAtOddsAreNamed) {
  EXPECT_TRUE(refused("[[flow]]\nfrom = 'north'", {"test.toml:5", "needs the key \"per_hour\""}));
  EXPECT_TRUE(refused("[[vehicle]]\nfrom = 'north'\nroute = ['north']", {"both \"route\" and \"from\""}));
  EXPECT_TRUE(refused("[[flow]]\nfrom = 'north'\nper_hour = 1\nbegin = 9\nend = 3", {"test.toml:9", "ends no later"}));
  EXPECT_TRUE(refused("[[signal]]\njunction = 'centre'\nmax_green = 20", {"test.toml:7", "shorter"}));
  EXPECT_TRUE(refused("[[road]]\nid = 'r'\nfrom = [9, 99]\nto = 'center'", {"did you mean \"centre\""}));
}

TEST(Faults, AnIdIsUsedOnce) {
  EXPECT_TRUE(refused("[[junction]]\nid = 'centre'", {"test.toml:5", "two junctions called \"centre\"", "line 2"}));
  EXPECT_TRUE(refused("[[junction]]\nid = 'b'\narms = ['north']", {"test.toml:7", "two roads called \"north\""}));
}

TEST(Faults, AFileThatIsNotOursIsRefused) {
  EXPECT_TRUE(refused([] { parse_scenario("format = 2\nnovelty = 1", "a.toml"); }, {"a.toml:1", "format 2", "update"}));
  EXPECT_TRUE(refused([] { parse_scenario("", "a.toml"); }, {"a.toml", "format = 1"}));
  EXPECT_TRUE(refused([] { parse_scenario("format = 1", "a.toml"); }, {"no roads"}));
  EXPECT_TRUE(refused([] { parse_scenario(std::string("f\0o\0", 4), "a.toml"); }, {"UTF-16"}));
  EXPECT_TRUE(refused([] { read_scenario(kRoot / "examples"); }, {"cannot be read"}));
  EXPECT_TRUE(refused("control = \u201csignal\u201d", {"test.toml:5", "curly quotes"}));
  EXPECT_TRUE(refused("```", {"test.toml:5", "Markdown"}));
  EXPECT_TRUE(refused([] { parse_scenario("# a\rformat = 1\r", "a.toml"); }, {"line endings"}));
  EXPECT_TRUE(refused("corner_radius = 3,5", {"test.toml:5", "not valid TOML"}));
}

}  // namespace
}  // namespace crossway::testing
