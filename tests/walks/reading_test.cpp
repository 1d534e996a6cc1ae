#include <fstream>
#include <iterator>

#include "walks/support.hpp"

namespace crossway::testing {
namespace {

/// Four lines with the format, so that what a test adds starts on line 5.
constexpr std::string_view kPath = "[[footpath]]\nid = 'p'\npoints = [[0, 0], [50, 0], [50, 50]]\n";

Scenario path_with(const std::string& more, const Overrides& overrides = {}) {
  return parse_scenario("format = 1\n" + std::string(kPath) + more, "test.toml", overrides);
}

::testing::AssertionResult is_refused(const std::string& more, std::initializer_list<std::string_view> parts) {
  return refused([&] { lay_out(path_with(more)); }, parts);
}

TEST(WalkingReference, EveryBlockOfTomlIsLaidOutWithoutAWarning) {
  std::ifstream stream(CROSSWAY_SOURCE_DIR "/docs/pedestrians.md");
  const std::string page(std::istreambuf_iterator<char>(stream), {});
  const std::string fence = "```toml\n";
  int blocks = 0;
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    const std::string name = "block " + std::to_string(++blocks);
    const Site site = lay_out(parse_scenario(page.substr(at, page.find("```", at) - at), name));
    EXPECT_EQ(site.warnings, Warnings{}) << name;
    EXPECT_EQ(parts_of(site), 1) << name;
  }
  EXPECT_GE(blocks, 3);
}

TEST(ReadingWalks, APlaceHasSeveralForms) {
  const Scenario scenario = path_with(R"([[walk]]
    from = { "p.0" = 3, "p.1" = 1, "p.2" = 0 }
    via = [[1, 2], { place = "p.1", stay = 30 }]
    to = ["p.2", { road = "main", position = -5, share = 2 }]
    depart = 7)");
  const scenario::Walk& walk = scenario.walks.at(0);
  ASSERT_EQ(walk.from.size(), 2U);
  EXPECT_EQ(walk.from[0].share, 3);
  EXPECT_EQ(walk.via.at(0).point, (Vec3{1, 2, 0}));
  EXPECT_EQ(walk.via.at(1).stay, 30);
  EXPECT_EQ(walk.to.at(1).road, "main");
  EXPECT_EQ(walk.to.at(1).position, -5);
  EXPECT_EQ(walk.periods.at(0).spacing, Period::Spacing::Single);
  EXPECT_EQ(walk.periods.at(0).begin, 7);
}

TEST(ReadingWalks, ATimeOfDayCountsFromTheClocksStart) {
  const auto at = [](const std::string& keys) {
    const std::string surge = "[[surge]]\nfrom = 'p.0'\nto = 'p.2'\ncount = 5\n" + keys;
    return path_with(surge, {"run.clock_start=08:00:00"}).walks.at(0).surges.at(0).at;
  };
  EXPECT_EQ(at("at = 90"), 90);
  EXPECT_EQ(at("at = 08:50:00"), 3000);
  EXPECT_EQ(at("at = 07:50:00\nevery = 3600"), 3000);
  EXPECT_EQ(at("at = 07:00:00"), 23 * 3600);
}

TEST(ReadingWalks, OverridesChangeAndAddEntries) {
  const Scenario scenario =
      path_with("[[spawner]]\nid = 's'\ncount = 3", {"spawner.s.count=9", "spawner.*.speed=1", "footpath.p.width=4",
                                                     "footpath.p.points.2=[9, 9]", "obstacle.0.position=[1, 1]"});
  EXPECT_EQ(scenario.spawners.at(0).count, 9);
  EXPECT_EQ(scenario.spawners.at(0).gait.speed.mean, 1);
  EXPECT_EQ(scenario.footpaths.at(0).width, 4);
  EXPECT_EQ(scenario.footpaths.at(0).waypoints.at(2).position, (Vec3{9, 9, 0}));
  EXPECT_EQ(scenario.obstacles.size(), 1U);
}

TEST(ReadingWalks, FaultsOfTheGroundAreNamed) {
  const std::string path = "[[footpath]]\npoints = ";
  EXPECT_TRUE(is_refused(path + "[[0, 9]]", {"test.toml:6", "too few points"}));
  EXPECT_TRUE(is_refused(path + "[[0, 9], [0, 9]]", {"test.toml:6", "in one place"}));
  EXPECT_TRUE(is_refused(path + "[[0, 9], [500000, 9]]", {"test.toml:6", "10 km"}));
  EXPECT_TRUE(is_refused(path + "[[0, 9], { position = [9, 9], branches = 'p1' }]", {"no waypoint", "\"p.1\""}));
  EXPECT_TRUE(is_refused(path + "[[0, 9], { position = [9, 9], branch_ratio = 2 }]", {"branch_ratio", "0 to 1"}));
  EXPECT_TRUE(is_refused(path + "[[0, 9], { position = [9, 9], id = 'p.0' }]", {"two waypoints"}));
  EXPECT_TRUE(
      is_refused("[[building]]\noutline = [[0, 9], [9, 19], [9, 9], [0, 19]]", {"test.toml:5", "crosses itself"}));
  EXPECT_TRUE(is_refused("[[building]]\nposition = [0, 9]", {"size"}));
  EXPECT_TRUE(is_refused("[[crosswalk]]\nroad = 'a'\nposition = 5", {"test.toml:5", "no road \"a\""}));
  EXPECT_TRUE(refused([] { street_with("[[crosswalk]]\nroad = 'main'\nposition = 250"); }, {"does not fit", "200 m"}));
}

TEST(ReadingWalks, FaultsOfDemandAreNamed) {
  const std::string walk = "[[walk]]\nfrom = 'p.0'\n";
  EXPECT_TRUE(is_refused(walk + "to = 'p.2'", {"per_hour"}));
  EXPECT_TRUE(is_refused(walk + "to = 'p.2'\ndepart = 1\nper_hour = 5", {"both"}));
  EXPECT_TRUE(is_refused(walk + "to = 'p.3'\ndepart = 1", {"test.toml:7", "no place", "did you mean"}));
  EXPECT_TRUE(is_refused(walk + "to = [900, 0]\ndepart = 1", {"[900, 0]", "50 m"}));
  EXPECT_TRUE(is_refused(walk + "to = []\ndepart = 1", {"no place"}));
  EXPECT_TRUE(is_refused("[[spawner]]\ncount = 1\non = 'q'", {"no footpath or road \"q\""}));
  EXPECT_TRUE(refused([] { lay_out(four_arms("[[spawner]]\ncount = 1")); }, {"nowhere to walk", "pavement_width"}));
}

}  // namespace
}  // namespace crossway::testing
