#include "scenery/scenery.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "scenery/approach.hpp"
#include "scenery/outline.hpp"

namespace crossway::scenery {
namespace {

double filled_area(const std::vector<Vec3>& outline) {
  Mesh mesh;
  fill_outline(mesh, outline);
  return area_of(mesh);
}

TEST(Outline, FillsConcaveShapesEitherWayRound) {
  std::vector<Vec3> corner{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
  EXPECT_DOUBLE_EQ(filled_area(corner), 7);
  std::ranges::reverse(corner);
  EXPECT_DOUBLE_EQ(filled_area(corner), 7);
}

TEST(Outline, FillsShapesThatCrossOrTouchThemselves) {
  EXPECT_DOUBLE_EQ(filled_area({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), 2);
  EXPECT_DOUBLE_EQ(filled_area({{0, 0}, {2, 0}, {2, 0}, {5, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}}), 4);
}

TEST(Outline, AddsNothingForShapesWithNoArea) {
  EXPECT_EQ(filled_area({}), 0);
  EXPECT_EQ(filled_area({{0, 0}, {1, 1}}), 0);
  EXPECT_EQ(filled_area({{0, 0}, {1, 1}, {2, 2}}), 0);
  EXPECT_EQ(filled_area({{1, 1}, {1, 1}, {1, 1}}), 0);
}

TEST_F(Approach, AsphaltLiesUnderEveryTrackEvenWithoutAnOutline) {
  const Scenery scenery = build_scenery(site);
  for (const Track& track : site.tracks) {
    for (int i = 0; i <= 20; ++i) {
      EXPECT_EQ(top_at(scenery.meshes[Material::Asphalt], track.path.at(track.length() * i / 20).xy()), 0);
    }
  }
}

TEST_F(Approach, AsphaltIsRoundOutsideATightTurn) {
  site.tracks[left].path = Path(std::array{Vec3{0, 50}, Vec3{10, 50}, Vec3{10, 60}});
  EXPECT_TRUE(top(Material::Asphalt, {11.3, 48.7}));
  EXPECT_FALSE(top(Material::Asphalt, {11.7, 48.3}));
}

TEST_F(Approach, FocusPrefersAJunctionWithASignal) {
  site.junctions.add({.position = {1, 0}, .movements = {left, left}});
  site.junctions.add({.position = {2, 0}, .movements = {straight}});
  EXPECT_EQ(build_scenery(site).focus.x, 1);
  signalise({straight}, {{.aspects = {Aspect::Red}}});
  EXPECT_EQ(build_scenery(site).focus.x, 2);
}

TEST_F(Approach, ShortcutsAndEntriesLeaveNoTrace) {
  const std::string before = to_glb(build_scenery(site));
  for (const auto role : {Track::Role::Shortcut, Track::Role::Entry}) {
    site.tracks[connect(outer, site.tracks[site.tracks[left].to].link, Turn::Left)].role = role;
  }
  EXPECT_TRUE(to_glb(build_scenery(site)) == before);
}

TEST_F(Approach, LayersAreApart) {
  const Vec2 on_edge_line{50, -1.6};
  EXPECT_LT(top(Material::Grass, on_edge_line).value(), top(Material::Asphalt, on_edge_line).value());
  EXPECT_LT(top(Material::Asphalt, on_edge_line).value(), top(Material::WhitePaint, on_edge_line).value());
}

TEST_F(Approach, LaneLineIsDashedUnlessCarsMayNotCrossIt) {
  EXPECT_NEAR(painted({0, 1.75}, {100, 1.75}), 0.4, 0.05);
  site.tracks[outer].allowed.deny(VehicleClass::Car);
  EXPECT_EQ(painted({0, 1.75}, {100, 1.75}), 1);
}

TEST_F(Approach, TurnBayIsHatchedUntilItOpens) {
  site.tracks[inner].opens_at = 70;
  EXPECT_EQ(painted({0, 1.75}, {55, 1.75}), 1);
  EXPECT_GT(painted({0, 3.5}, {55, 3.5}), 0.05);
  EXPECT_EQ(painted({71, 3.5}, {88, 3.5}), 0);
}

TEST_F(Approach, BusStopStandsBesideTheRoad) {
  site.bus_stops.push_back({.lane = outer, .from = 30, .to = 45});
  const Scenery scenery = build_scenery(site);
  const std::vector<Vec3>& signs = scenery.meshes[Material::Sign].positions();
  ASSERT_FALSE(signs.empty());
  EXPECT_LT(std::ranges::max(signs, {}, &Vec3::y).y, -1.75);
  EXPECT_FALSE(scenery.meshes[Material::YellowPaint].indices().empty());
}

TEST_F(Approach, LaneEndShowsWhoGoesFirst) {
  const auto across = [&] { return painted({99.8, -1.4}, {99.8, 1.4}); };
  EXPECT_EQ(across(), 0);
  site.tracks[straight].yields_to = {left};
  EXPECT_NEAR(across(), 0.5, 0.15);
  site.tracks[straight].must_stop = true;
  EXPECT_EQ(across(), 1);
}

TEST_F(Approach, ArrowsPointWhereTheLaneLeads) {
  EXPECT_GT(painted({88, 4.3}, {98, 4.3}), 0);
  EXPECT_EQ(painted({88, 2.7}, {98, 2.7}), 0);
  EXPECT_GT(painted({88, 0}, {98, 0}), 0.4);
  EXPECT_EQ(painted({88, 0.8}, {98, 0.8}), 0);
}

TEST_F(Approach, ZebraCoversHalfOfItsCrosswalk) {
  site.junctions.add({.crosswalks = {{.from = {104, -2}, .to = {104, 6}, .width = 4}}});
  EXPECT_NEAR(painted({105.9, -2}, {105.9, 6}), 0.5, 0.01);
  EXPECT_EQ(painted({106.1, -2}, {106.1, 6}), 0);
}

TEST_F(Approach, PavementIsRaisedAndBreaksWhereItCrossesTheRoad) {
  site.pavements.push_back({.path = Path(std::array{Vec3{50, -20}, Vec3{50, 20}})});
  EXPECT_GT(top(Material::Paving, {50, -5}).value(), 0.1);
  EXPECT_FALSE(top(Material::Paving, {50, 1}));
}

TEST_F(Approach, PavementsThatMeetAtAnAngleLeaveNoCrack) {
  site.pavements = {{.path = Path(std::array{Vec3{0, -20}, Vec3{10, -20}})},
                    {.path = Path(std::array{Vec3{10, -20}, Vec3{20, -19}})}};
  EXPECT_TRUE(top(Material::Paving, {10.03, -20.7}));
}

TEST_F(Approach, FootwaysAreJoinedRoundAJunctionButNotAcrossARoad) {
  site.pavements = {{.path = Path(std::array{Vec3{0, -2.75}, Vec3{100, -2.75}})},
                    {.path = Path(std::array{Vec3{120, -2.75}, Vec3{200, -2.75}})}};
  site.junctions.add(
      {.outline = {{100, -3.75}, {120, -3.75}, {120, 25}, {100, 25}}, .incoming = {site.tracks[outer].link}});
  EXPECT_TRUE(top(Material::Paving, {110, -2.75}));
  EXPECT_FALSE(top(Material::Paving, {101, 20}));
}

TEST_F(Approach, BridgeStandsOnPiersClearOfTheRoadBelow) {
  add_link({{{50, -45, 6}, {50, 45, 6}}});
  EXPECT_NEAR(top(Material::Asphalt, {50, 0}).value(), 6, 1e-9);
  EXPECT_TRUE(top(Material::Concrete, {50, 18}));
  EXPECT_FALSE(top(Material::Concrete, {50, 0}));
}

TEST_F(Approach, LaneHasAHeadForEachGroupThatLooksDifferent) {
  const TrackId right = connect(outer, add_link({{{110, -15}, {110, -100}}}), Turn::Right);
  signalise({straight, left, right}, {{.aspects = {Aspect::Green, Aspect::Red, Aspect::Permitted}}});
  EXPECT_EQ(build_scenery(site).heads.size(), 2);

  site.signals[SignalId(0)].stages.push_back({.aspects = {Aspect::Red, Aspect::Green, Aspect::Green}});
  const std::vector<SignalHead> heads = build_scenery(site).heads;
  ASSERT_EQ(heads.size(), 3);
  EXPECT_EQ((std::array{heads[0].group, heads[1].group, heads[2].group}), (std::array{2, 0, 1}));
  EXPECT_EQ(heads[2].facing, (Vec2{-1, 0}));
  EXPECT_DOUBLE_EQ(heads[2].position.y, 3.5);
}

TEST_F(Approach, PoleStandsAtTheKerbOnEitherDrivingSide) {
  signalise({straight}, {{.aspects = {Aspect::Red}}});
  const auto foot = [&] {
    return std::ranges::min(build_scenery(site).meshes[Material::Metal].positions(), {}, &Vec3::z);
  };
  EXPECT_LT(foot().y, -1.75);
  site.driving_side = DrivingSide::Left;
  EXPECT_GT(foot().y, 5.25);
}

TEST_F(Approach, DegenerateShapesGiveFiniteMeshes) {
  add_link({{{0, 50}}, {{0, 60}, {10, 60}, {0, 60}}});
  site.pavements.push_back({});
  site.junctions.add({.crosswalks = {{}}});
  site.bus_stops.push_back({.lane = outer});
  const Scenery scenery = build_scenery(site);
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    for (const Vec3 normal : scenery.meshes[static_cast<Material>(i)].normals()) {
      ASSERT_NEAR(std::hypot(normal.x, normal.y, normal.z), 1, 1e-9);
    }
  }
}

TEST(Scenery, EmptySiteIsBareGround) {
  const Scenery scenery = build_scenery({});
  EXPECT_TRUE(top_at(scenery.meshes[Material::Grass], {1, 2}));
  EXPECT_TRUE(to_glb(scenery).starts_with("glTF"));
}

}  // namespace
}  // namespace crossway::scenery
