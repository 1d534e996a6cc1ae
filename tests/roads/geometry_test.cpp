#include <gtest/gtest.h>

#include "roads/networks.hpp"
#include "site/body.hpp"

namespace crossway {
namespace {

void expect_at(Vec3 point, Vec3 expected) {
  EXPECT_NEAR(point.x, expected.x, 1e-6);
  EXPECT_NEAR(point.y, expected.y, 1e-6);
  EXPECT_NEAR(point.z, expected.z, 1e-6);
}

Vec3 end_of(const Site& site, const std::string& name) { return track(site, name).path.points().back(); }

double nearest_to(const std::vector<Vec3>& line, Vec2 point) {
  const Path path(line);
  return distance(path.at(path.project(point)).xy(), point);
}

TEST(Geometry, FollowsTheParameters) {
  Scenario scenario = crossroads();
  scenario.junctions[0].corner_radius = 9;
  scenario.junctions[0].crosswalk_width = 5;
  scenario.junctions[0].stop_line_setback = 3;
  for (scenario::Road& road : scenario.roads) {
    road.lanes = road.back_lanes = {{.width = 4}, {.width = 3}};
    road.median_width = 1;
  }
  const Site site = build(scenario);
  expect_at(end_of(site, "A_0"), {7.5 + 9 + 5 + 3, 5.5, 0});
  expect_at(end_of(site, "A_1"), {24.5, 2, 0});
  expect_at(track(site, "-A_0").path.points().front(), {24.5, -5.5, 0});
  EXPECT_EQ(track(site, "A_0").path.points().size(), 2U);

  const Junction& junction = site.junctions[JunctionId(0)];
  ASSERT_EQ(junction.crosswalks.size(), 4U);
  for (const Crosswalk& crosswalk : junction.crosswalks) {
    EXPECT_NEAR(norm(mix(crosswalk.from, crosswalk.to, 0.5).xy()), 7.5 + 9 + 2.5, 1e-6);
    EXPECT_NEAR(distance(crosswalk.from.xy(), crosswalk.to.xy()), 15, 1e-6);
  }
  EXPECT_NEAR(nearest_to(junction.outline, {16.5, 16.5}), 9, 0.05);
}

TEST(Geometry, LeftHandTrafficIsAMirrorImage) {
  Scenario scenario = crossroads();
  scenario.driving_side = DrivingSide::Left;
  const Site site = build(scenario);
  expect_at(end_of(site, "A_0"), {19, -5.25, 0});
  EXPECT_EQ(track(site, "A_0>-D_0").turn, Turn::Left);
  EXPECT_EQ(track(site, "A_1>-B_1").turn, Turn::Right);
}

TEST(Geometry, PavementsJoinUpAndStayOffTheRoad) {
  for (const double length : {100.0, 12.0}) {
    Scenario scenario = crossroads(1);
    scenario.junctions[1].position.x = length;
    const Site site = build(scenario);
    ASSERT_EQ(site.pavements.size(), 12U);
    for (const Pavement& pavement : site.pavements) {
      const auto touches = [&](const Pavement& other) { return gap_between(pavement.path, other.path) < 1e-6; };
      EXPECT_GE(std::ranges::count_if(site.pavements, touches), 2);
      for (const Track& other : site.tracks) EXPECT_GT(gap_between(pavement.path, other.path), 2.7) << other.name;
    }
  }
}

/// How deeply a turning bus reaches into a car that waits half a metre before a stop line.
double bus_sweep(const Site& site, const Track& turn, const Track& waiting) {
  const SizeClass bus{.length = 12, .width = 2.55};
  const Vec2 heading = waiting.path.direction_at(waiting.length());
  const Box car{
      .centre = waiting.path.at(waiting.length() - 2.75).xy(), .axis = heading, .half_length = 2.25, .half_width = 0.9};
  Vec2 facing = turn.path.direction_at(0);
  double deepest = -kForever;
  for (const Path* path : {&turn.path, &site.tracks[turn.to].path}) {
    for (int step = 1; step < path->length() * 10; ++step) {
      facing = trail_along(facing, *path, (step - 1) * 0.1, step * 0.1, bus.wheelbase());
      deepest = std::max(deepest, overlap_depth(bus.box(path->at(step * 0.1).xy(), facing), car));
    }
  }
  return deepest;
}

TEST(Geometry, ABusTurnsWithoutSweepingAWaitingCar) {
  const Site site = build(crossroads());
  for (const char* turn : {"A_0>-B_0", "A_1>-D_1"}) {
    for (const char* lane : {"A_0", "A_1", "B_0", "B_1", "C_0", "C_1", "D_0", "D_1"}) {
      if (site.tracks[track(site, turn).from].name == lane) continue;
      EXPECT_LT(bus_sweep(site, track(site, turn), track(site, lane)), -0.5) << turn << " and " << lane;
    }
  }
}

TEST(Geometry, OpposingLeftTurnsPassEachOther) {
  for (const double angle : {60.0, 90.0, 120.0}) {
    for (const double median : {0.0, 4.0}) {
      Scenario scenario = star({0, angle, 180, 180 + angle});
      for (scenario::Road& road : scenario.roads) road.median_width = median;
      const Site site = build(scenario);
      EXPECT_GT(gap_between(track(site, "A_0>-D_0").path, track(site, "C_0>-B_0").path), 4.5) << angle << " " << median;
    }
  }
}

TEST(Geometry, ThroughLanesLineUpBesideBays) {
  Scenario scenario = crossroads();
  for (scenario::Road& road : scenario.roads) road.lanes.push_back({.bay_length = 30});
  const Site site = build(scenario);
  const Track& bay = track(site, "A_2");
  EXPECT_DOUBLE_EQ(bay.length(), track(site, "A_0").length());
  EXPECT_DOUBLE_EQ(bay.opens_at, bay.length() - 30);
  EXPECT_EQ(targets(site, "A_2"), Names{"-D_1"});
  EXPECT_EQ(track(site, "A_1>-C_1").path.points().size(), 2U);
}

TEST(Geometry, ARoadCurvesThroughItsPointsAndHeights) {
  Scenario scenario = star({0});
  scenario.roads[0].back_lanes.clear();
  scenario.roads[0].via = {{70, 15, 4}, {30, -15, 4}};
  const Site site = build(scenario);
  const Path& path = track(site, "A_0").path;
  for (const Vec3& point : scenario.roads[0].via) expect_at(path.at(path.project(point.xy())), point);
  for (std::size_t i = 1; i + 1 < path.points().size(); ++i) {
    EXPECT_GT(dot(path.direction_at(path.stations()[i] - 0.01), path.direction_at(path.stations()[i] + 0.01)), 0.97);
    EXPECT_LT(path.points()[i].z, 4 + 1e-9);
  }
}

TEST(Geometry, AJunctionOnAHillIsLevel) {
  Scenario scenario = crossroads();
  scenario.junctions[0].position.z = 5;
  const Site site = build(scenario);
  EXPECT_EQ(track(site, "A_0").path.points().size(), 2U);
  for (const TrackId movement : site.junctions[JunctionId(0)].movements) {
    for (const Vec3& point : site.tracks[movement].path.points()) EXPECT_NEAR(point.z, 5, 1e-9);
  }
}

TEST(Geometry, AStraightJointTakesNoRoom) {
  const Site site = build(star({0, 180}));
  EXPECT_EQ(track(site, "A_0>-B_0").length(), 0);
  EXPECT_NEAR(track(site, "A_0").length(), 100, 1e-6);
}

TEST(Geometry, OneWayRoadsOnOneCentreLineLieSideBySide) {
  Scenario scenario = star({0});
  scenario.roads.push_back(two_way("out", "X", "endA", 1));
  for (scenario::Road& road : scenario.roads) road.back_lanes.clear();
  const Site site = build(scenario);
  EXPECT_NEAR(gap_between(track(site, "A_0").path, track(site, "out_0").path), 3.5, 1e-6);
  EXPECT_EQ(site.links[track(site, "A_0").link].opposite, track(site, "out_0").link);
}

/// The crossroads, with a second junction to its east.
Scenario twin_junctions(double apart) {
  Scenario scenario = star({0, 90, 180, 270});
  scenario.junctions[1].position.x = apart;
  scenario.junctions.push_back({.id = "north", .position = {apart, 100, 0}});
  scenario.junctions.push_back({.id = "south", .position = {apart, -100, 0}});
  scenario.roads.push_back(two_way("N", "north", "endA", 1));
  scenario.roads.push_back(two_way("S", "south", "endA", 1));
  return scenario;
}

TEST(Geometry, CloseJunctionsShrinkTheirCornersOrAreRefused) {
  EXPECT_NEAR(track(build(twin_junctions(28)), "A_0").length(), 8.5, 0.05);
  EXPECT_NEAR(track(build(twin_junctions(15)), "A_0").length(), 2, 1e-6);
  EXPECT_NEAR(track(build(twin_junctions(8)), "A_0").length(), 0.5, 1e-6);
  EXPECT_TRUE(refusal(twin_junctions(6)).contains("site.toml:7: road \"A\" has no room for its lanes"));
}

TEST(Geometry, ACrosswalkThatDoesNotFitIsLeftOutWithAWarning) {
  Scenario scenario = twin_junctions(12);
  scenario.junctions[0].crosswalk_width = 4;
  const Site site = build(scenario);
  EXPECT_EQ(site.junctions[JunctionId(0)].crosswalks.size(), 3U);
  EXPECT_EQ(site.warnings, Names{"road \"A\" is too short for a crosswalk at \"X\""});
}

TEST(Geometry, UTurnsAreWideLoopsOnTheCarriageway) {
  for (Scenario scenario : {star({0}), star({0}, 2), star({0, 180}), star({0, 90, 180}), crossroads()}) {
    scenario.junctions[0].u_turns = true;
    const Site site = build(scenario);
    const Track& loop = site.tracks[site.tracks[site.links[LinkId(0)].lanes.back()].exits.back()];
    EXPECT_EQ(loop.turn, Turn::Back);
    EXPECT_GT(loop.length(), 25);
    EXPECT_LT(sharpest_kink(site, loop), 12);
    EXPECT_GT(gap_between(Path(site.junctions[JunctionId(0)].outline), loop.path), 1);
  }
}

TEST(Geometry, ARoundaboutIsARingOfOrdinaryLinks) {
  Scenario scenario = crossroads(1);
  scenario.junctions[0].control = scenario::Control::Roundabout;
  for (const DrivingSide side : {DrivingSide::Right, DrivingSide::Left}) {
    scenario.driving_side = side;
    const Site site = build(scenario);
    EXPECT_EQ(std::ranges::count_if(site.links, &Link::in_roundabout), 4);
    const Path& ring = track(site, "X.ring.0_0").path;
    for (const Vec3& point : ring.points()) EXPECT_NEAR(norm(point.xy()), 16, 0.05);
    EXPECT_EQ(cross(ring.at(0).xy(), ring.direction_at(0)) > 0, side == DrivingSide::Right);
  }
}

TEST(Refusals, NameTheRoadOrJunction) {
  Scenario zero = star({0});
  zero.junctions[1].position = {};
  EXPECT_TRUE(refusal(zero).contains("site.toml:7: road \"A\" and its lanes have length zero"));

  Scenario lost = star({0});
  lost.roads[0].from = "enda";
  EXPECT_TRUE(refusal(lost).contains("did you mean \"endA\"?"));

  Scenario twice = star({0, 90});
  twice.roads[1].id = "A";
  EXPECT_TRUE(refusal(twice).contains("two roads are called \"A\""));

  Scenario hairpin = star({0}, 3);
  hairpin.roads[0].via = {{50, 0, 0}, {50, 4, 0}, {54, 4, 0}};
  EXPECT_TRUE(refusal(hairpin).contains("road \"A\" bends too tightly"));

  Scenario crowded = star({0, 20, 180}, 2);
  crowded.junctions[0].control = scenario::Control::Roundabout;
  EXPECT_TRUE(refusal(crowded).contains("site.toml:3: two roads meet roundabout \"X\" too close together"));

  EXPECT_TRUE(refusal(star({0, 0, 180})).contains("has no room for its lanes"));
}

}  // namespace
}  // namespace crossway
