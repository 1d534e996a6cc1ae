#include <gtest/gtest.h>

#include "roads/networks.hpp"
#include "site/routing.hpp"

namespace crossway {
namespace {

using scenario::Control;

Names yields(const Site& site, const std::string& movement) {
  return sorted_names(site, track(site, movement).yields_to);
}

bool gives_way(const Site& site, const std::string& movement, const std::string& other) {
  return std::ranges::contains(yields(site, movement), other);
}

Scenario controlled(Control control, std::size_t lanes = 1) {
  Scenario scenario = crossroads(lanes);
  scenario.junctions[0].control = control;
  return scenario;
}

/// "A" and "B" merge into "C", which leaves eastwards.
Scenario merge(std::size_t lanes_after) {
  Scenario scenario = star({180, 195, 0}, 2);
  for (scenario::Road& road : scenario.roads) road.back_lanes.clear();
  scenario.roads[1].lanes.resize(1);
  scenario.roads[2].lanes.resize(lanes_after);
  std::swap(scenario.roads[2].from, scenario.roads[2].to);
  return scenario;
}

TEST(LaneAssignment, OuterLanesTurnAndAllGoStraight) {
  const Site site = build(crossroads());
  EXPECT_EQ(targets(site, "A_0"), (Names{"-B_0", "-C_0"}));
  EXPECT_EQ(targets(site, "A_1"), (Names{"-C_1", "-D_1"}));
  EXPECT_EQ(targets(site, "-A_0"), Names{});
}

TEST(LaneAssignment, ThreeAndFiveArmsConnectEveryPair) {
  for (const Scenario& scenario : {star({0, 90, 180}, 2), star({0, 120, 240}), star({0, 60, 140, 200, 290}, 2)}) {
    const Site site = build(scenario);
    const Junction& junction = site.junctions[JunctionId(0)];
    for (const LinkId from : junction.incoming) {
      for (const LinkId to : junction.outgoing) {
        const std::size_t links = quickest_route(site, from, to, [](TrackId) { return true; }).size();
        EXPECT_EQ(links, site.links[from].opposite == to ? 0U : 2U);
      }
    }
  }
}

TEST(LaneAssignment, TheStemOfATSplitsItsLanes) {
  const Site site = build(star({0, 90, 180}, 2));
  EXPECT_EQ(targets(site, "B_0"), Names{"-C_0"});
  EXPECT_EQ(targets(site, "B_1"), Names{"-A_1"});
}

TEST(LaneAssignment, ArrowsDecideAndCanBanATurn) {
  Scenario scenario = crossroads();
  scenario.roads[0].lanes = {{.turns = {Turn::Straight, Turn::Left}}, {.turns = {Turn::Left}}};
  const Site site = build(scenario);
  EXPECT_EQ(targets(site, "A_0"), (Names{"-C_0", "-D_0"}));
  EXPECT_EQ(targets(site, "A_1"), Names{"-D_1"});
  EXPECT_GT(gap_between(track(site, "A_0>-D_0").path, track(site, "A_1>-D_1").path), 3.4);
}

TEST(LaneAssignment, AnArrowThatLeadsNowhereIsReported) {
  Scenario scenario = star({0, 90, 180});
  scenario.roads[0].lanes[0].turns = {Turn::Left};
  const Site site = build(scenario);
  EXPECT_EQ(targets(site, "A_0"), (Names{"-B_0", "-C_0"}));
  ASSERT_EQ(site.warnings.size(), 1U);
  EXPECT_TRUE(site.warnings[0].contains("A_0"));
}

TEST(LaneAssignment, EveryClassHasItsWayOn) {
  Scenario scenario = crossroads();
  const Permissions buses{Permissions::bit(VehicleClass::Bus)};
  scenario.roads[0].lanes[0].allowed = scenario.roads[2].back_lanes[0].allowed = buses;
  scenario.roads[3].back_lanes = {{.allowed = buses}};
  const Site site = build(scenario);
  EXPECT_EQ(targets(site, "A_0"), (Names{"-B_0", "-C_0"}));
  EXPECT_EQ(targets(site, "A_1"), (Names{"-B_0", "-C_1", "-D_0"}));
  EXPECT_EQ(track(site, "A_1>-D_0").allowed, buses);
  EXPECT_TRUE(gives_way(site, "A_1>-B_0", "A_0>-C_0"));
}

TEST(LaneAssignment, TheKerbLaneIsDroppedAndGained) {
  Scenario scenario = star({0, 180}, 2);
  scenario.roads[1].lanes.resize(1);
  scenario.roads[1].back_lanes.resize(1);
  const Site site = build(scenario);
  EXPECT_EQ(yields(site, "A_0>-B_0"), Names{"A_1>-B_0"});
  EXPECT_EQ(targets(site, "B_0"), (Names{"-A_0", "-A_1"}));
}

TEST(LaneAssignment, ASlipRoadMergesOrAddsALane) {
  EXPECT_EQ(yields(build(merge(2)), "B_0>C_0"), Names{"A_0>C_0"});
  const Site site = build(merge(3));
  EXPECT_EQ(targets(site, "A_0"), Names{"C_1"});
  EXPECT_EQ(yields(site, "B_0>C_0"), Names{});
}

TEST(LaneAssignment, ASlipRoadForksFromTheKerbLane) {
  Scenario scenario = merge(2);
  scenario.junctions[2].position.y *= -1;
  for (scenario::Road& road : scenario.roads) std::swap(road.from, road.to);
  const Site site = build(scenario);
  EXPECT_EQ(targets(site, "C_0"), (Names{"A_0", "B_0"}));
  EXPECT_EQ(targets(site, "C_1"), Names{"A_1"});
}

TEST(RightOfWay, MinorRoadsStopAndGiveWay) {
  Scenario scenario = controlled(Control::Stop);
  scenario.roads[1].priority = scenario.roads[3].priority = 1;
  const Site site = build(scenario);
  EXPECT_EQ(yields(site, "B_0>-D_0"), Names{});
  EXPECT_EQ(yields(site, "B_0>-A_0"), (Names{"D_0>-A_0", "D_0>-B_0"}));
  EXPECT_TRUE(gives_way(site, "A_0>-C_0", "B_0>-A_0"));
  EXPECT_TRUE(track(site, "A_0>-C_0").must_stop);
  EXPECT_FALSE(track(site, "B_0>-A_0").must_stop);
}

TEST(RightOfWay, OnATieTheStraightestThenWidestRoadIsMajor) {
  EXPECT_TRUE(gives_way(build(star({90, 0, 180})), "A_0>-C_0", "B_0>-C_0"));
  Scenario scenario = crossroads(1);
  scenario.roads[1].lanes.resize(2);
  EXPECT_TRUE(gives_way(build(scenario), "A_0>-C_0", "D_0>-B_0"));
}

TEST(RightOfWay, AMajorRoadMayBend) {
  Scenario scenario = controlled(Control::Priority);
  scenario.roads[0].priority = scenario.roads[3].priority = 1;
  EXPECT_EQ(yields(build(scenario), "A_0>-D_0"), Names{});
}

TEST(RightOfWay, AtASignalATurnGivesWayToOncomingTrafficWhateverItsRank) {
  Scenario scenario = controlled(Control::Signal, 2);
  scenario.roads[0].priority = scenario.roads[3].priority = 1;
  const Site site = build(scenario);
  for (const char* other : {"C_0>-A_0", "C_1>-A_1", "C_0>-D_0"})
    EXPECT_TRUE(gives_way(site, "A_1>-D_1", other)) << other;
}

TEST(RightOfWay, TrafficFromTheNearSideGoesFirst) {
  Scenario scenario = controlled(Control::RightBeforeLeft);
  EXPECT_TRUE(gives_way(build(scenario), "A_0>-C_0", "B_0>-D_0"));
  scenario.driving_side = DrivingSide::Left;
  EXPECT_TRUE(gives_way(build(scenario), "A_0>-C_0", "D_0>-B_0"));
}

TEST(RightOfWay, NobodyOutranksAnyoneAtAnAllWayStopOrAZip) {
  for (const Control control : {Control::AllWayStop, Control::Zipper}) {
    const Site site = build(controlled(control));
    for (const TrackId movement : site.junctions[JunctionId(0)].movements) {
      EXPECT_TRUE(site.tracks[movement].yields_to.empty());
      EXPECT_EQ(site.tracks[movement].must_stop, control == Control::AllWayStop);
    }
  }
}

TEST(RightOfWay, EntriesGiveWayToTheRing) {
  const Site site = build(controlled(Control::Roundabout));
  for (const Track& movement : site.tracks) {
    if (movement.is_lane()) continue;
    EXPECT_EQ(movement.yields_to.size(), site.links[site.tracks[movement.from].link].in_roundabout ? 0U : 1U);
  }
}

/// As an importer gives it: "in" has a footway and two lanes, "out" two lanes, and "path" only a footway.
Scenario drawn() {
  const auto lane = [](double from, double to, double y) {
    return scenario::Lane{.shape = {{from, y, 0}, {to, y, 0}}};
  };
  Scenario scenario;
  scenario.junctions = {{.id = "X"}, {.id = "W", .position = {-50, 0, 0}}, {.id = "E", .position = {50, 0, 0}}};
  scenario.roads = {
      {.id = "in", .from = "W", .to = "X", .lanes = {lane(-50, -5, -8), lane(-50, -5, -5), lane(-50, -5, -2)}},
      {.id = "out", .from = "X", .to = "E", .lanes = {lane(5, 50, -5), lane(5, 50, -2)}},
      {.id = "back", .from = "X", .to = "W", .lanes = {lane(-5, -50, 2)}},
      {.id = "path", .from = "X", .to = "E", .lanes = {lane(5, 50, -9)}}};
  scenario.roads[0].lanes[0].allowed = scenario.roads[3].lanes[0].allowed = Permissions::none();
  scenario.junctions[0].movements = {{.from_road = "in", .from_lane = 0, .to_road = "out"},
                                     {.from_road = "in", .from_lane = 1, .to_road = "path"},
                                     {.from_road = "in",
                                      .from_lane = 1,
                                      .to_road = "out",
                                      .shape = {{-5.02, -5, 0}, {0, -6, 0}, {5.01, -5, 0}},
                                      .yields_to = {{0, 3}},
                                      .signal = "S"},
                                     {.from_road = "in", .from_lane = 2, .to_road = "out", .speed_limit = 4}};
  return scenario;
}

TEST(DrawnRoads, KeepTheirShapesAndLoseTheirFootways) {
  const Scenario scenario = drawn();
  layout::Draft draft{.scenario = &scenario};
  layout::build_roads(draft);
  const Site& site = draft.site;
  EXPECT_EQ(site.pavements.size(), 2U);
  EXPECT_FALSE(draft.links_by_name.contains("path"));
  const LinkId in = draft.links_by_name.at("in");
  EXPECT_EQ(draft.link_origins[in].lanes, (std::vector<TrackId>{{}, site.links[in].lanes[0], site.links[in].lanes[1]}));
  EXPECT_EQ(site.links[in].opposite, draft.links_by_name.at("back"));
  EXPECT_EQ(sorted_names(site, site.junctions[JunctionId(0)].movements), (Names{"in_1>out_0", "in_2>out_0"}));
  EXPECT_EQ(track(site, "in_1>out_0").path.points(), (std::vector<Vec3>{{-5, -5, 0}, {0, -6, 0}, {5, -5, 0}}));
  EXPECT_EQ(yields(site, "in_1>out_0"), Names{"in_2>out_0"});
  EXPECT_EQ(yields(site, "in_2>out_0"), Names{});
  EXPECT_EQ(track(site, "in_2>out_0").speed_limit, 4);
  EXPECT_LT(sharpest_kink(site, track(site, "in_2>out_0")), 12);
  ASSERT_EQ(draft.signalled_movements.size(), 1U);
  EXPECT_EQ(site.tracks[draft.signalled_movements[0].track].name, "in_1>out_0");
}

TEST(DrawnRoads, AreRepaired) {
  const std::vector<std::vector<Vec3>> shapes{
      {{5, -5, 0}}, {{5, -5, 0}, {5, -5, 0}}, {{5.2, -5, 0}, {5, -5, 0}}, {{5, -5, 0}, {4.8, -5, 0}, {50, -5, 0}}};
  for (const std::vector<Vec3>& shape : shapes) {
    Scenario scenario = drawn();
    scenario.roads[1].lanes[0].shape = shape;
    const Site site = build(scenario);
    const Path& lane = track(site, "out_0").path;
    EXPECT_GT(lane.length(), 0.09);
    EXPECT_NEAR(lane.direction_at(0).x, 1, 1e-9);
    EXPECT_EQ(track(site, "in_1>out_0").path.points().back(), lane.points().front());
  }
}

TEST(DrawnRoads, ThatOverlapAreCutBack) {
  Scenario scenario = drawn();
  scenario.roads[1].lanes[0].shape = {{-5.75, -5, 0}, {-4.35, -5, 0}};
  scenario.junctions[0].movements = {
      {.from_road = "in", .from_lane = 1, .to_road = "out", .shape = {{-5, -5, 0}, {-5.75, -5, 0}}}};
  const Site site = build(scenario);
  EXPECT_LT(sharpest_kink(site, track(site, "in_1>out_0")), 1);
  EXPECT_NEAR(track(site, "out_0").length(), 1.4, 1e-9);
}

TEST(DrawnRoads, MeetRoadsThatAreWorkedOut) {
  Scenario scenario = star({0, 90, 180});
  scenario.roads[1].lanes[0].shape = {{-1.75, 100, 0}, {-1.75, 14, 0}};
  scenario.roads[1].back_lanes[0].shape = {{1.75, 14, 0}, {1.75, 100, 0}};
  const Site site = build(scenario);
  EXPECT_NEAR(track(site, "A_0").path.points().back().x, 9.5, 1e-6);
  EXPECT_LT(sharpest_kink(site, track(site, "B_0>-C_0")), 12);
}

TEST(DrawnRoads, AreRefusedForAMovementThatFitsNoLane) {
  Scenario scenario = drawn();
  scenario::Movement& movement = scenario.junctions[0].movements->back();
  movement.to_lane = 2;
  EXPECT_TRUE(refusal(scenario).contains("road \"out\" has no lane 2"));
  movement.to_road = "in";
  EXPECT_TRUE(refusal(scenario).contains("road \"in\" does not start at \"X\""));
  movement.to_road = "oot";
  EXPECT_TRUE(refusal(scenario).contains("there is no road \"oot\""));
}

}  // namespace
}  // namespace crossway
