#include <cmath>

#include "scenery/approach.hpp"
#include "scenery/footways.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

using enum Aspect;

class Streets : public Approach {
 protected:
  static Pavement strip(Vec3 from, Vec3 to, double width = 2) { return {Path(std::array{from, to}), width}; }

  [[nodiscard]] std::vector<Symbol> symbols() const {
    std::vector<Symbol> all;
    for (const SignalHead& head : build_scenery(site).heads) all.push_back(head.symbol);
    return all;
  }

  void keep_for_riders(TrackId lane) {
    site.tracks[lane].allowed = Permissions::none();
    site.tracks[lane].allowed.allow(VehicleClass::Bike);
  }
};

TEST_F(Streets, HeadsShowArrowsOnlyWhereAnApproachIsSplit) {
  signalise({straight, left}, {{.aspects = {Green, Permitted}}, {.aspects = {Red, Red}}});
  EXPECT_EQ(symbols(), (std::vector{Symbol::Round, Symbol::Round}));
  EXPECT_EQ(std::ranges::count_if(build_scenery(site).heads, &SignalHead::counts_down), 1);

  site.signals[SignalId(0)].stages.push_back({.aspects = {Red, Green}});
  EXPECT_EQ(symbols(), (std::vector{Symbol::Straight, Symbol::Left}));
  EXPECT_EQ(std::ranges::count_if(build_scenery(site).heads, &SignalHead::counts_down), 2);
  EXPECT_EQ(build_scenery(site).heads[1].permitted_symbol, Symbol::Round) << "a green arrow would promise a clear way";
  site.tracks[left].turn = Turn::Back;
  EXPECT_EQ(symbols().back(), Symbol::BackLeft);
}

TEST_F(Streets, TurnOnRedSharesAHeadButAnAlwaysOnArrowHasItsOwn) {
  const TrackId right = connect(outer, add_link({{{110, -15}, {110, -100}}}), Turn::Right);
  signalise({right, straight, left}, {{.aspects = {Permitted, Green, Red}}, {.aspects = {StopThenGo, Red, Green}}});
  EXPECT_EQ(symbols(), (std::vector{Symbol::Round, Symbol::Left}));

  site.signals[SignalId(0)].stages[1].aspects[0] = Permitted;
  EXPECT_EQ(symbols(), (std::vector{Symbol::Right, Symbol::Straight, Symbol::Left}));
  EXPECT_EQ(build_scenery(site).heads[0].permitted_symbol, Symbol::Right);
}

TEST_F(Streets, NarrowLanesOfOneCycleLaneShareAColourAndAHead) {
  keep_for_riders(outer);
  EXPECT_TRUE(top(Material::CycleLane, {50, 0}));
  EXPECT_FALSE(top(Material::CycleLane, {50, 3.5}));
  EXPECT_EQ(painted({0, 1.75}, {50, 1.75}), 1);

  keep_for_riders(inner);
  EXPECT_EQ(painted({0, 1.75}, {10, 1.75}), 0);
  signalise({straight, left}, {{.aspects = {Green, Green}}});
  ASSERT_EQ(symbols(), std::vector{Symbol::Bicycle});
  EXPECT_DOUBLE_EQ(build_scenery(site).heads[0].position.y, 1.75);
}

TEST_F(Streets, WaitingAreaEndsAtTheBumperOfTheSmallestMotorVehicle) {
  site.tracks[straight].waiting_area = 2;
  for (const auto& [kind, length] : {std::pair{Kind::Bus, 12.0}, {Kind::Car, 5.0}, {Kind::Bike, 2.0}}) {
    site.types.add({.kind = kind});
    site.clearance.size_of.add(site.clearance.sizes.add({.length = length, .width = 2}));
    site.clearance.passages.add(Table<TrackId, Passage>(site.tracks.size(), {.open = true, .waiting_point = 10}));
  }
  EXPECT_EQ(painted({111.1, -1.5}, {111.1, 1.5}), 1);
  EXPECT_EQ(painted({100.1, 0}, {110.9, 0}), 0);
  EXPECT_NEAR(painted({100, -1.61}, {111, -1.61}), 0.6, 0.02);
  signalise({straight}, {{.aspects = {Advance}}});
  EXPECT_TRUE(build_scenery(site).heads[0].has_sign);
}

TEST_F(Streets, WalkSignalsFaceEachOtherFromBehindThePavements) {
  site.pavements = {strip({0, -2.75}, {100, -2.75}), strip({0, 6.25}, {100, 6.25})};
  site.road_crosswalks = {{.from = {50, -1.75}, .to = {50, 5.25}}};
  EXPECT_NEAR(painted({51, -1.75}, {51, 1.25}), 0.5, 0.05);
  EXPECT_TRUE(build_scenery(site).walk_heads.empty());

  site.road_crosswalks[0].signal = SignalId(0);
  site.road_crosswalks[0].signal_group = 3;
  const Scenery scenery = build_scenery(site);
  ASSERT_EQ(scenery.walk_heads.size(), 2);
  EXPECT_EQ(scenery.walk_heads[0].facing, (Vec2{0, 1}));
  EXPECT_EQ(scenery.walk_heads[1].facing, (Vec2{0, -1}));
  EXPECT_EQ(scenery.walk_heads[1].group, 3);
  EXPECT_TRUE(std::ranges::all_of(scenery.meshes[Material::Metal].positions(), [](Vec3 corner) {
    return std::abs(corner.y - 1.75) > 5.5 && std::abs(corner.x - 50) > 2;
  }));
}

TEST_F(Streets, LinesAndArrowsKeepOffAZebra) {
  site.road_crosswalks = {{.from = {92, -2}, .to = {92, 6}}};
  for (const double between_stripes : {-2.0, 0.0, 1.8, 5.1}) {
    EXPECT_EQ(painted({90, between_stripes}, {94, between_stripes}), 0) << between_stripes;
  }
  EXPECT_EQ(painted({0, 5.1}, {88, 5.1}), 1);
}

TEST_F(Streets, WalkersStandOnWhatIsDrawnBeneathThem) {
  site.pavements = {strip({0, -2.75}, {100, -2.75})};
  site.road_crosswalks = {{.from = {50, -1.75}, .to = {50, 8}}};
  const Footing footing(site);
  EXPECT_TRUE(footing.is_paved({50, -2}));
  EXPECT_NEAR(top(Material::Paving, {50, -2}).value_or(0), Footing::kPavingHeight, 1e-9);
  EXPECT_FALSE(footing.is_paved({20, 0}));
  EXPECT_FALSE(footing.is_paved({51, 7}));
}

TEST_F(Streets, FootpathsAreasAndBareWalkwaysArePaved) {
  site.footpaths = {strip({0, -30}, {20, -30})};
  site.paved_areas = {{.outline = {{30, -40}, {30, -20}, {50, -20}, {50, -40}}}};
  const auto add_walkway = [&](Vec3 from, Vec3 to) {
    site.walkways.add({.from = site.waypoints.add({.position = from}), .to = site.waypoints.add({.position = to})});
  };
  const double before = area_of(build_scenery(site).meshes[Material::Paving]);
  add_walkway({0, -30}, {20, -30});
  add_walkway({31, -30}, {48, -25});
  EXPECT_EQ(area_of(build_scenery(site).meshes[Material::Paving]), before) << "nothing is paved twice";
  add_walkway({20, -30}, {30, -30});
  for (const double x : {10, 25, 40}) EXPECT_TRUE(top(Material::Paving, {x, -30})) << x;
}

TEST_F(Streets, GroundBetweenTheLandingsOfACornerIsPaved) {
  const auto add_crossing = [&](Vec3 from, Vec3 to) {
    const WalkwayId walkway = site.walkways.add(
        {.from = site.waypoints.add({.position = from}), .to = site.waypoints.add({.position = to}), .width = 4});
    site.crossings.add({.walkway = walkway, .road = {0, 9}, .landings = {-2, 11}});
  };
  add_crossing({96, -2.75}, {96, 6.25});
  EXPECT_FALSE(top(Material::Paving, {101, 10}));
  add_crossing({107.25, 17}, {116.25, 17});
  EXPECT_TRUE(top(Material::Paving, {101, 10}));
  EXPECT_FALSE(top(Material::Paving, {108, 8}));
}

TEST_F(Streets, PavedAreaTakesThePlaceOfAMadeUpCorner) {
  site.pavements = {strip({0, -2.75}, {100, -2.75}), strip({120, -2.75}, {200, -2.75})};
  site.junctions.add(
      {.outline = {{100, -3.75}, {120, -3.75}, {120, 25}, {100, 25}}, .incoming = {site.tracks[outer].link}});
  site.paved_areas = {{.outline = {{100, -2}, {100, -9}, {120, -9}, {120, -2}, {118, -7}, {102, -7}}}};
  EXPECT_FALSE(top(Material::Paving, {110, -2.75}));
  EXPECT_TRUE(top(Material::Paving, {110, -8}));
}

TEST_F(Streets, BuildingHasARoofAndWindowsThatFaceOutwards) {
  site.buildings = {{.outline = {{0, 20}, {20, 20}, {20, 30}, {0, 30}}, .height = 12}};
  const Scenery scenery = build_scenery(site);
  EXPECT_NEAR(top_at(scenery.meshes[Material::Roof], {10, 25}).value_or(0), 12, 0.5);
  const Mesh& windows = scenery.meshes[Material::Window];
  // Two panes to a window, in four storeys. The door has two panes as well, and takes the place of two windows.
  ASSERT_EQ(windows.positions().size(), 4 * 2 * ((4 * (6 + 3 + 6 + 3)) - 1));
  for (std::size_t i = 0; i < windows.positions().size(); ++i) {
    EXPECT_GT(dot(windows.normals()[i].xy(), windows.positions()[i].xy() - Vec2{10, 25}), 5);
  }
}

TEST_F(Streets, SmallBuildingHasARidgeAtItsHeightAndADoorWhereAPathEnds) {
  site.buildings = {{.outline = {{0, 20}, {12, 20}, {12, 28}, {0, 28}}, .height = 8}};
  site.footpaths = {strip({30, 24}, {12.5, 24})};
  EXPECT_NEAR(top(Material::Wall, {6, 24}).value_or(0), 8, 0.15);
  EXPECT_LT(top(Material::Wall, {6, 20.5}).value_or(8), 6.5);
  EXPECT_NEAR(top(Material::Wall, {12.6, 24}).value_or(0), 2.8, 0.1) << "the door's canopy";
  EXPECT_FALSE(top(Material::Wall, {6, 19.4}));
}

TEST_F(Streets, RoadWithoutPavementsHasAKerbOnlyAtItsEdges) {
  for (const double y : {-2.05, 5.55}) EXPECT_GT(top(Material::Kerb, {50, y}).value_or(0), 0.1);
  for (const double y : {-1.8, 1.45, 1.75, 2.05, 5.3}) EXPECT_FALSE(top(Material::Kerb, {50, y}));
  add_link({{{50, -30}, {50, 0}}});
  EXPECT_FALSE(top(Material::Kerb, {50, -2.05})) << "across the mouth of a side road";
}

TEST_F(Streets, LampsKeepOffBridgesWaterAndCourses) {
  const auto lamps = [&] { return build_scenery(site).lamps.size(); };
  const std::size_t on_land = lamps();
  ASSERT_GT(on_land, 0);
  add_link({{{0, -200, 6}, {200, -200, 6}}});
  EXPECT_EQ(lamps(), on_land);

  const auto physical = std::make_shared<Physical>();
  site.physical = physical;
  physical->courses.add({.path = Path(std::array{Vec3{0, -4}, Vec3{100, -4}})});
  EXPECT_TRUE(std::ranges::none_of(build_scenery(site).lamps, [](Vec3 lamp) { return lamp.x < 100 && lamp.y < 1; }));
  physical->terrain.water_level = 0.5;
  EXPECT_EQ(lamps(), 0);
}

TEST(Obstacles, StayWithinTheGroundThatWalkersAvoid) {
  for (const ObstacleKind kind : {ObstacleKind::Block, ObstacleKind::Bench, ObstacleKind::Post, ObstacleKind::Tree}) {
    Site site;
    site.obstacles.add({.kind = kind, .box = {.axis = {0, 1}, .half_length = 1, .half_width = 0.4}, .height = 6});
    const Scenery scenery = build_scenery(site);
    std::vector<Vec3> corners;
    for (std::size_t i = 1; i < kLooks.size(); ++i) {
      std::ranges::copy(scenery.meshes[static_cast<Material>(i)].positions(), std::back_inserter(corners));
    }
    ASSERT_FALSE(corners.empty());
    EXPECT_NEAR(std::ranges::max(corners, {}, &Vec3::z).z, 6, 0.2);
    EXPECT_TRUE(std::ranges::all_of(
        corners, [](Vec3 p) { return p.z > 2 || (std::abs(p.x) < 0.401 && std::abs(p.y) < 1.001); }));
  }
}

TEST(Scenery, SiteWithNoRoadsIsFramedByItsPathsAndBuildings) {
  Site site;
  site.footpaths = {{.path = Path(std::array{Vec3{100, 0}, Vec3{140, 0}})}};
  site.buildings = {{.outline = {{100, 10}, {110, 10}, {110, 60}}}};
  const Scenery scenery = build_scenery(site);
  EXPECT_EQ(scenery.bounds.low, (Vec3{100, 0}));
  EXPECT_EQ(scenery.bounds.high, (Vec3{140, 60}));
  EXPECT_EQ(scenery.focus, (Vec3{120, 30}));
}

}  // namespace
}  // namespace crossway::scenery
