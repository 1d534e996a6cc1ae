#include "walks/support.hpp"

namespace crossway::testing {
namespace {

const std::string kNobody = "[[spawner]]\ncount = 0\n";

std::string far_end(const Site& site, const Waypoint& from, WalkwayId id) {
  const Walkway& walkway = site.walkways[id];
  return site.waypoints[&site.waypoints[walkway.from] == &from ? walkway.to : walkway.from].name;
}

TEST(WalkGraph, IsLeftOutWithNoWalkersAndNoFootpaths) {
  const Site site = street_with(R"([[crosswalk]]
    id = "zebra"
    road = "-main"
    position = 50
    [[building]]
    outline = [[0, 10], [0, 20], [9, 20], [0, 10]])");
  EXPECT_TRUE(site.walkways.empty());
  const Crosswalk& zebra = site.road_crosswalks.at(0);
  EXPECT_EQ(zebra.name, "zebra");
  EXPECT_NEAR(distance(zebra.from.xy(), {150, 3.5}) + distance(zebra.to.xy(), {150, -3.5}), 0, 1e-6);
  const std::vector<Vec3>& outline = site.buildings.at(0).outline;
  ASSERT_EQ(outline.size(), 3U);
  EXPECT_GT(cross((outline[1] - outline[0]).xy(), (outline[2] - outline[0]).xy()), 0);
}

TEST(WalkGraph, KeepsTheLinksThatWereDrawn) {
  const Site site = laid_out(R"([[footpath]]
    id = "a"
    points = [[0, 0], { id = "fork", position = [20, 0], branch_ratio = 0.2, branches = ["b.0", "b.1"] }, [40, 0]]
    [[footpath]]
    id = "b"
    loop = true
    points = [[10, 20], [30, 20], [20, 40]])");
  const Waypoint& fork = waypoint(site, "fork");
  EXPECT_EQ(far_end(site, fork, fork.previous), "a.0");
  EXPECT_EQ(far_end(site, fork, fork.next), "a.2");
  EXPECT_EQ(fork.branch_ratio, 0.2);
  ASSERT_EQ(fork.branches.size(), 2U);
  EXPECT_EQ(far_end(site, fork, fork.branches[1]), "b.1");
  EXPECT_EQ(far_end(site, waypoint(site, "b.2"), waypoint(site, "b.2").next), "b.0");
  EXPECT_EQ(waypoint(site, "b.0").branches.size(), 1U);
  EXPECT_FALSE(waypoint(site, "a.2").next);
}

TEST(WalkGraph, TapersFromOneWidthToTheNext) {
  const Site site = laid_out("[[footpath]]\npoints = [[0, 0], { position = [40, 0], width = 6 }]");
  ASSERT_EQ(site.walkways.size(), 8U);
  for (const Walkway& walkway : site.walkways) {
    EXPECT_NEAR(walkway.width, 2 + (point_on(site, walkway, walkway.length / 2).x / 10), 1e-9);
  }
}

TEST(WalkGraph, JoinsPathsThatMeetOnOneLevel) {
  const auto parts = [](const std::string& points) {
    return parts_of(laid_out("[[footpath]]\npoints = [[0, 0], [40, 0]]\n[[footpath]]\npoints = " + points));
  };
  EXPECT_EQ(parts("[[20, -9], [25, 9]]"), 1);
  EXPECT_EQ(parts("[[20, -9], [20, -2.5]]"), 1);
  EXPECT_EQ(parts("[[0, 9], [20, 0.8], [40, 9]]"), 1);
  EXPECT_EQ(parts("[[10, 0], [30, 0]]"), 1);
  EXPECT_EQ(parts("[[20, -9], [20, -4]]"), 2);
  EXPECT_EQ(parts("[[20, -9, 5], [25, 9, 5]]"), 2);
}

TEST(WalkGraph, APathThatEndsOnAPavementIsItsBranch) {
  for (const std::string y : {"3.4", "4", "4.5", "5.4"}) {
    const Site site = street_with("[[footpath]]\nid = 'p'\npoints = [[50, 30], [50, " + y + "]]");
    EXPECT_EQ(site.warnings, Warnings{}) << y;
    EXPECT_EQ(parts_of(site), 2) << y;
    const auto fork = std::ranges::find_if(site.waypoints, [](const Waypoint& at) { return !at.branches.empty(); });
    ASSERT_NE(fork, site.waypoints.end()) << y;
    EXPECT_TRUE(site.walkways[fork->next].name.starts_with("main.left")) << y;
    EXPECT_TRUE(site.walkways[fork->branches.at(0)].name.starts_with("p/")) << y;
  }
}

TEST(WalkGraph, APathOverARoadGetsAnUnmarkedCrossingUnlessItFollowsACrosswalk) {
  const std::string path = "[[footpath]]\nid = 'p'\npoints = [[50, 30], [50, 1], [50, -30]]\n";
  const Site site = street_with(path);
  ASSERT_EQ(site.crossings.size(), 1U);
  EXPECT_FALSE(site.crossings.begin()->marked);
  EXPECT_FALSE(site.crossings.begin()->priority);
  EXPECT_EQ(parts_of(site), 1);

  const Site marked = street_with(path + "[[crosswalk]]\nroad = 'main'\nposition = 51", {"road.main.pavement_width=0"});
  ASSERT_EQ(marked.crossings.size(), 1U);
  EXPECT_TRUE(marked.crossings.begin()->priority);
  EXPECT_EQ(parts_of(marked), 1);
  EXPECT_EQ(marked.warnings, Warnings{});

  EXPECT_EQ(street_with(path, {"road.main.median_width=1"}).crossings.size(), 1U);
  EXPECT_EQ(street_with(path, {"road.main.median_width=6"}).crossings.size(), 2U);
  EXPECT_TRUE(street_with("[[footpath]]\npoints = [[50, 30, 6], [50, -30, 6]]").crossings.empty());
}

TEST(WalkGraph, APathAlongARoadIsMovedAside) {
  const Site site = street_with("[[footpath]]\nid = 'p'\npoints = [[20, 20], [30, 2], [90, 2], [100, 20]]",
                                {"road.main.pavement_width=0"});
  EXPECT_TRUE(warns(site, {"test.toml:10", "\"p\"", "moved aside"}));
  EXPECT_EQ(parts_of(site), 1);
  EXPECT_TRUE(site.crossings.empty());
  for (const Waypoint& at : site.waypoints) EXPECT_GT(at.position.y - (at.width / 2), 3.2);
}

TEST(WalkGraph, ACrosswalkWithNoPavementHasLandingsAndIsNamed) {
  const Site site = street_with(kNobody + "[[crosswalk]]\nid = 'zebra'\nroad = 'main'\nposition = 50",
                                {"road.main.pavement_width=0"});
  EXPECT_EQ(site.walkways.size(), 3U);
  EXPECT_EQ(site.walker_groups.begin()->start_on.size(), 2U);
  EXPECT_TRUE(warns(site, {"no way out", "\"zebra\""}));
}

TEST(WalkGraph, LanesAreNotChangedOnACrosswalk) {
  const Site site = street_with(kNobody + "[[crosswalk]]\nroad = 'main'\nposition = 100", {"road.main.lanes=2"});
  const std::vector<Span>& spans = site.clearance.change_spans[SizeId(0)][LinkId(0)];
  const SizeClass& car = site.clearance.sizes[SizeId(0)];
  ASSERT_EQ(spans.size(), 2U);
  EXPECT_NEAR(spans[0].to * 200, 98 - car.nose() - 0.25, 0.25);
  EXPECT_NEAR(spans[1].from * 200, 102 + car.tail() + 0.25, 0.25);
}

TEST(WalkGraph, APathEndsAtTheWallOfABuilding) {
  const Site site = laid_out(R"([[footpath]]
    id = "p"
    points = [[0, 0], [50, 0]]
    [[building]]
    id = "hall"
    position = [50, 0]
    size = [20, 10]
    [[walk]]
    from = "hall"
    via = "p.1"
    to = "p.0"
    per_hour = 10)");
  ASSERT_EQ(site.walkways.size(), 1U);
  EXPECT_EQ(site.walkways.begin()->width, 2);
  const WalkerGroup& group = *site.walker_groups.begin();
  EXPECT_NEAR(point_of(site, group.from.at(0)).x, 38.95, 0.06);
  EXPECT_EQ(point_of(site, group.via.at(0)), point_of(site, group.from.at(0)));
}

TEST(WalkGraph, AnImportedPathThatIsCutInTwoIsJoinedAgain) {
  Scenario scenario =
      parse_scenario("format = 1\n" + std::string(kStreet) + kNobody +
                         "[[footpath]]\npoints = [[50, 30], [50, 0]]\n[[footpath]]\npoints = [[50, 0], [56, 30]]",
                     "test.toml", Overrides{"road.main.pavement_width=0"});
  scenario.imported = true;
  const Site site = lay_out(scenario);
  EXPECT_EQ(parts_of(site), 1);
  EXPECT_EQ(site.warnings, Warnings{});
  for (const Waypoint& at : site.waypoints) EXPECT_GT(at.position.y, 3.5);
}

TEST(WalkGraph, ObstaclesAreListedAndMustLeaveAGap) {
  const std::string path = "[[footpath]]\nid = 'p'\npoints = [[0, 0], [20, 0], [40, 0]]\n";
  const auto tree = [](const std::string& place) { return "[[obstacle]]\nkind = 'tree'\nposition = " + place + "\n"; };
  const Site site = laid_out(path + tree("[10, 0]") + tree("[20.5, 1]") + tree("[30, 1.3]"));
  EXPECT_EQ(site.walkways[WalkwayId(0)].obstacles, (std::vector{ObstacleId(0), ObstacleId(1)}));
  EXPECT_EQ(site.walkways[WalkwayId(1)].obstacles, std::vector{ObstacleId(1)});
  EXPECT_TRUE(
      refused([&] { laid_out(path + tree("[10, 0.4]") + tree("[10, -0.4]")); }, {"test.toml:5", "\"tree0\"", "\"p\""}));
}

TEST(WalkerGroups, PlacesLieOnTheirSideOfTheRoad) {
  const std::string walk = R"([[crosswalk]]
    road = "main"
    position = 100
    [[bus_stop]]
    id = "halt"
    road = "main"
    position = 60
    length = 20
    [[walk]]
    id = "main"
    from = "main_start"
    via = "halt"
    to = { road = "-main", position = 30 }
    per_hour = 10)";
  for (const auto& [side, kerb] : {std::pair("right", -4.5), std::pair("left", 4.5)}) {
    const Site site = street_with(walk, {std::string("driving_side=") + side});
    const WalkerGroup& group = *site.walker_groups.begin();
    EXPECT_EQ(group.name, "main_2");
    ASSERT_EQ(group.from.size(), 2U);
    EXPECT_EQ(group.from[0].share, 0.5);
    EXPECT_NEAR(point_of(site, group.from[1]).x, 0, 1e-6);
    EXPECT_NEAR(distance(point_of(site, group.via.at(0)), {50, kerb}), 0, 1e-6);
    EXPECT_NEAR(distance(point_of(site, group.to.at(0)), {170, -kerb}), 0, 1e-6);
  }
}

TEST(WalkerGroups, AWalkWithNoWayIsRefusedOrIfImportedLeftOut) {
  Scenario scenario = parse_scenario(
      "format = 1\n" + std::string(kStreet) + "[[walk]]\nid = 'ann'\nfrom = [9, 5]\nto = [9, -5]\ndepart = 0",
      "test.toml");
  EXPECT_TRUE(refused([&] { lay_out(scenario); }, {"test.toml:10", "[9, 5]", "[9, -5]", "crosswalk"}));
  scenario.imported = true;
  const Site site = lay_out(scenario);
  EXPECT_TRUE(site.walker_groups.empty());
  EXPECT_TRUE(warns(site, {"\"ann\"", "left out"}));
}

TEST(WalkerGroups, ASpawnerStartsOnWhatItNames) {
  const Site site =
      street_with("[[footpath]]\nid = 'p'\npoints = [[50, 30], [50, 9]]\n[[spawner]]\ncount = 4\non = 'p'");
  ASSERT_EQ(site.walker_groups.begin()->start_on.size(), 1U);
  EXPECT_EQ(site.walkways[site.walker_groups.begin()->start_on[0]].name, "p/0");
}

}  // namespace
}  // namespace crossway::testing
