#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "layout/layout.hpp"
#include "osm/maps.hpp"
#include "scenery/approach.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "scenery/thinning.hpp"
#include "serve/place_names.hpp"
#include "serve/protocol.hpp"
#include "shapes/region.hpp"
#include "site/terrain.hpp"

namespace crossway::osm::test {
namespace {

using scenery::Material;
using scenery::top_at;
using shapes::Region;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Region floor_of(const auto& building) {
  std::vector<Vec2> corners(building.outline.size());
  std::ranges::transform(building.outline, corners.begin(), &Vec3::xy);
  EXPECT_TRUE(shapes::is_simple(corners));
  return Region(corners);
}

std::string notes_on(const Scenario& scenario, std::string_view subject) {
  std::string reasons;
  for (const ImportNote& note : scenario.dressing->map->notes) {
    if (note.subject == subject) reasons += note.reason + "\n";
  }
  return reasons;
}

std::vector<Vec3> trees_in(const scenery::Scenery& drawn) {
  std::vector<Vec3> feet;
  for (const scenery::Copies& copies : drawn.copies) {
    if (!copies.foliage) continue;
    for (const scenery::Placement& each : copies.placements) feet.push_back(each.position);
  }
  return feet;
}

/// A street runs from west to east along y = 0, on a map 400 m square.
class Surroundings : public ::testing::Test {
 public:
  Surroundings() {
    map_.bounds({-200, -200}, {200, 200});
    way(1, nodes({{-190, 0}, {190, 0}}), {{"highway", "residential"}, {"sidewalk", "both"}, {"name", "High <b>St"}});
  }

  void node(Id id, double x, double y, const TagList& tags = {}) { map_.node(id, x, y, tags); }
  void way(Id id, const std::vector<Id>& ids, const TagList& tags = {}) { map_.way(id, ids, tags); }
  void relation(Id id, const std::vector<test::SketchMember>& members, const TagList& tags) {
    map_.relation(id, members, tags);
  }
  [[nodiscard]] Scenario scenario() const { return map_.scenario(); }

  std::vector<Id> nodes(const std::vector<Vec2>& points) {
    std::vector<Id> ids;
    ids.reserve(points.size());
    for (const Vec2 point : points) node(ids.emplace_back(++last_), point.x, point.y);
    return ids;
  }

  void ring(Id id, const std::vector<Vec2>& points, const TagList& tags = {}) {
    std::vector<Id> ids = nodes(points);
    ids.push_back(ids.front());
    way(id, ids, tags);
  }

  void box(Id id, Vec2 low, Vec2 high, const TagList& tags = {}) {
    ring(id, {low, {high.x, low.y}, high, {low.x, high.y}}, tags);
  }

  [[nodiscard]] std::vector<bool> are_water(const std::vector<Vec2>& points) const {
    const Scenario made = scenario();
    const scenery::MapGround ground(*made.dressing->map);
    std::vector<bool> answers(points.size());
    std::ranges::transform(points, answers.begin(), [&](Vec2 point) { return ground.is_water(point); });
    return answers;
  }

 private:
  Sketch map_;
  Id last_ = 0;
};

TEST_F(Surroundings, AMultipolygonIsAssembledFromWaysInAnyOrderAndDirection) {
  const std::vector<Id> corner = nodes({{0, 20}, {60, 20}, {60, 80}, {0, 80}});
  way(10, {corner[0], corner[1]});
  way(11, {corner[0], corner[3]});
  way(12, {corner[3], corner[2], corner[1]});
  box(13, {10, 30}, {25, 70});
  box(14, {35, 30}, {50, 70});
  box(15, {15, 40}, {20, 50});
  relation(20,
           {{"way", 13, "inner"},
            {"way", 12, "outer"},
            {"way", 15, "outer"},
            {"way", 10, "outer"},
            {"way", 14, "inner"},
            {"way", 11, "outer"}},
           {{"type", "multipolygon"}, {"building", "yes"}});
  const Site site = lay_out(scenario());
  ASSERT_EQ(site.buildings.size(), 2U);
  EXPECT_EQ(site.buildings[0].name, "r20");
  EXPECT_NEAR(floor_of(site.buildings[0]).area(), 3600 - 1200, 5);
  EXPECT_NEAR(floor_of(site.buildings[1]).area(), 50, 0.5);
  const scenery::Scenery drawn = scenery::build_scenery(site);
  EXPECT_TRUE(top_at(drawn.meshes[Material::Roof], {5, 50}));
  EXPECT_FALSE(top_at(drawn.meshes[Material::Roof], {42, 50}));
}

TEST_F(Surroundings, HeightsComeFromTagsInAnyUnitOrAreGuessed) {
  const std::vector<std::pair<TagList, double>> cases{
      {{{"building", "yes"}, {"height", "21.5 m"}, {"building:levels", "2"}}, 21.5},
      {{{"building", "yes"}, {"height", "100 ft"}}, 30.48},
      {{{"building", "yes"}, {"height", "20'6\""}}, 6.25},
      {{{"building", "yes"}, {"height", "tall"}, {"building:levels", "5"}, {"roof:levels", "1"}}, 18.8},
      {{{"building", "garage"}, {"height", "-3"}}, 4},
      {{{"building", "apartments"}, {"building:levels", "9999"}}, 16.8}};
  for (int i = 0; const auto& [tags, height] : cases) {
    box(10 + i, {25.0 * i, 20}, {(25.0 * i) + 20, 40}, tags);
    ++i;
  }
  const Scenario made = scenario();
  ASSERT_EQ(made.buildings.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_NEAR(made.buildings[i].height, cases[i].second, 0.01) << i;
  EXPECT_THAT(notes_on(made, "way 10"), IsEmpty());
  EXPECT_THAT(notes_on(made, "way 14"), HasSubstr("height"));
}

TEST_F(Surroundings, RoofsCellarsAndPartsWithinAnOutlineAreLeftOut) {
  box(10, {-20, -10}, {0, 10}, {{"building", "roof"}});
  box(11, {0, 20}, {20, 40}, {{"building", "yes"}, {"location", "underground"}});
  box(12, {30, 20}, {50, 40}, {{"building", "yes"}});
  box(13, {30, 20}, {40, 40}, {{"building:part", "yes"}});
  box(14, {60, 20}, {70, 40}, {{"building:part", "yes"}});
  box(15, {80, 20}, {90, 40}, {{"building", "no"}});
  const Scenario made = scenario();
  EXPECT_THAT(made.buildings, ElementsAre(::testing::Field(&scenario::Building::id, "w12"),
                                          ::testing::Field(&scenario::Building::id, "w14")));
  EXPECT_THAT(notes_on(made, "way 10"), HasSubstr("roof"));
  EXPECT_THAT(notes_on(made, "way 11"), HasSubstr("underground"));
}

TEST_F(Surroundings, BrokenOutlinesAreMendedOrDroppedWithANote) {
  ring(10, {{0, 20}, {20, 40}, {20, 20}, {0, 40}}, {{"building", "yes"}});
  const std::vector<Id> corner = nodes({{40, 20}, {60, 20}, {60, 40}, {40, 40}});
  way(11, {999, corner[0], corner[1], corner[2], corner[3], 999}, {{"building", "yes"}});
  way(12, nodes({{80, 20}, {100, 21}, {120, 20}}));
  relation(20, {{"way", 12, "outer"}, {"way", 998, "outer"}}, {{"type", "multipolygon"}, {"building", "yes"}});
  const Scenario made = scenario();
  ASSERT_EQ(made.buildings.size(), 3U);
  EXPECT_NEAR(floor_of(made.buildings[0]).area() + floor_of(made.buildings[1]).area(), 200, 1);
  EXPECT_NEAR(floor_of(made.buildings[2]).area(), 400, 1);
  EXPECT_THAT(notes_on(made, "way 10"), HasSubstr("crosses itself"));
  EXPECT_THAT(notes_on(made, "way 11"), HasSubstr("gap"));
  EXPECT_THAT(notes_on(made, "relation 20"), HasSubstr("missing"));
}

TEST_F(Surroundings, BuildingsAreCutBackFromARoadWithoutAWarning) {
  box(10, {-60, -20}, {-30, 30}, {{"building", "yes"}});
  box(11, {0, 2}, {30, 30}, {{"building", "yes"}});
  box(12, {50, -1.5}, {54, 1.5}, {{"building", "kiosk"}});
  box(13, {80, 20}, {90, 30}, {{"building", "yes"}});
  const Site site = lay_out(scenario());
  std::vector<std::string> names;
  for (const Building& building : site.buildings) {
    names.push_back(building.name);
    for (const Vec3 corner : building.outline) EXPECT_GT(std::abs(corner.y), 3.5) << building.name;
    EXPECT_FALSE(floor_of(building).meets(Region::along(std::array<Vec2, 2>{{{-190, 0}, {190, 0}}}, 7)));
  }
  ASSERT_THAT(names, ElementsAre("w10", "w10.2", "w11", "w13"));
  EXPECT_TRUE(floor_of(site.buildings[2]).contains({15, 7}));
  EXPECT_NEAR(floor_of(site.buildings[3]).area(), 100, 0.5);
  EXPECT_THAT(site.warnings, ::testing::Not(::testing::Contains(HasSubstr("building"))));
}

TEST_F(Surroundings, ABuildingStaysWholeOverATunnel) {
  way(2, nodes({{-190, 100}, {190, 100}}), {{"highway", "primary"}, {"tunnel", "yes"}, {"layer", "-1"}});
  box(10, {-10, 80}, {10, 120}, {{"building", "yes"}});
  const Site site = lay_out(scenario());
  ASSERT_EQ(site.buildings.size(), 1U);
  EXPECT_NEAR(floor_of(site.buildings[0]).area(), 800, 2);
}

TEST_F(Surroundings, TheSeaIsOnTheRightOfTheCoastlineAndGoesOnBeyondTheMap) {
  const std::vector<Id> coast = nodes({{-300, -50}, {0, -60}, {100, -50}, {100, -300}});
  way(11, {coast[1], coast[2], coast[3]}, {{"natural", "coastline"}});
  way(10, {coast[0], coast[1]}, {{"natural", "coastline"}});
  box(12, {-50, -150}, {-20, -120}, {{"natural", "coastline"}});
  EXPECT_THAT(are_water({{0, -100}, {-190, -190}, {-900, -900}}), ::testing::Each(true));
  EXPECT_THAT(are_water({{0, 50}, {150, -100}, {-35, -135}, {-900, 100}}), ::testing::Each(false));
}

TEST_F(Surroundings, AStraitLiesBetweenTwoCoastsThoughOneHasAGap) {
  way(10, nodes({{-300, -50}, {-5, -50}}), {{"natural", "coastline"}});
  way(11, nodes({{5, -50}, {300, -50}}), {{"natural", "coastline"}});
  way(12, nodes({{300, -120}, {-300, -120}}), {{"natural", "coastline"}});
  EXPECT_THAT(are_water({{-100, -80}, {0, -80}, {100, -80}, {0, -160}, {0, 50}}),
              ElementsAre(true, true, true, false, false));
}

TEST_F(Surroundings, AnIslandHasSeaAllRound) {
  box(10, {-195, -100}, {195, 100}, {{"natural", "coastline"}});
  EXPECT_THAT(are_water({{0, 50}, {0, 150}, {900, 0}}), ElementsAre(false, true, true));
}

TEST_F(Surroundings, CoverHasItsHolesAndLiesUnderRoads) {
  box(10, {-100, -50}, {100, 150}, {{"leisure", "park"}});
  box(11, {-50, 50}, {50, 120});
  box(12, {-10, 70}, {10, 90});
  relation(20, {{"way", 11, "outer"}, {"way", 12, "inner"}}, {{"type", "multipolygon"}, {"natural", "water"}});
  way(13, nodes({{150, -100}, {150, 100}}), {{"waterway", "stream"}, {"width", "4"}});
  way(14, nodes({{170, -100}, {170, 100}}), {{"waterway", "stream"}, {"tunnel", "culvert"}});
  const scenery::Meshes meshes = scenery::build_scenery(lay_out(scenario())).meshes;
  const auto has = [&](Material material, Vec2 point) { return top_at(meshes[material], point).has_value(); };
  EXPECT_TRUE(has(Material::Pond, {30, 80}) && !has(Material::Meadow, {30, 80}));
  EXPECT_TRUE(has(Material::Meadow, {0, 80}) && !has(Material::Pond, {0, 80}));
  EXPECT_TRUE(has(Material::Pond, {151.5, 50}) && !has(Material::Pond, {153, 50}) && !has(Material::Pond, {170, 50}));
  EXPECT_LT(top_at(meshes[Material::Meadow], {0, 1}), top_at(meshes[Material::Asphalt], {0, 1}));
  EXPECT_GT(top_at(meshes[Material::Meadow], {0, 1}), top_at(meshes[Material::Grass], {0, 1}));
}

TEST(Draping, FollowsTheLandAndLeavesOutWhatIsUnderWater) {
  Terrain terrain{.spacing = {10, 10}, .columns = 5, .rows = 5};
  for (int i = 0; i < 25; ++i) terrain.heights.push_back(i < 10 ? -2.0F : static_cast<float>(1 + (i * i % 7)));
  terrain.surfaces.resize(terrain.heights.size());
  scenery::Scenery drawn{.water_level = 0};
  scenery::add_land(terrain, {}, drawn);
  scenery::Mesh mesh;
  scenery::drape(std::array<Vec2, 3>{{{1, 39}, {20, 1}, {39, 38}}}, 0.03, drawn, mesh);
  for (const Vec2 point : {Vec2{12, 24}, {18, 21}, {27, 33}, {6, 37}, {21, 16}})
    EXPECT_NEAR(top_at(mesh, point).value_or(-99), terrain.height_at(point) + 0.03, 1e-6);
  EXPECT_FALSE(top_at(mesh, {20, 5}));
  EXPECT_FALSE(top_at(mesh, {3, 22}));
}

TEST(Thinning, KeepsTheShapeOfALineAndTheTrianglesOfAMesh) {
  std::vector<Vec3> arc;
  for (int i = 0; i <= 200; ++i) arc.push_back({20 * std::cos(i / 100.0), 20 * std::sin(i / 100.0), 0});
  const Path thin = scenery::thinned(Site{.footpaths = {{.path = Path(arc)}}}).footpaths.front().path;
  EXPECT_LT(thin.points().size(), 35U);
  for (const Vec3 point : arc) EXPECT_LT(distance(thin.at(thin.project(point.xy())).xy(), point.xy()), 0.041);

  scenery::Mesh mesh;
  scenery::add_ribbon(mesh, thin, scenery::Band::around(0, 2));
  const scenery::Welded welded = scenery::welded(mesh);
  EXPECT_EQ(welded.positions.size(), 2 * thin.points().size());
  ASSERT_EQ(welded.indices.size(), mesh.indices().size());
  for (std::size_t i = 0; i < welded.indices.size(); ++i)
    EXPECT_EQ(welded.positions[welded.indices[i]], mesh.positions()[mesh.indices()[i]]);
}

TEST_F(Surroundings, TreesStandOnlyWhereTheMapHasThemAndThereIsRoom) {
  box(10, {-100, -60}, {0, 60}, {{"natural", "wood"}});
  box(11, {-80, 20}, {-50, 50}, {{"natural", "water"}});
  box(12, {-40, -50}, {-10, -20}, {{"building", "yes"}});
  way(13, nodes({{100, 50}, {140, 50}}), {{"natural", "tree_row"}});
  node(900, 60, 60, {{"natural", "tree"}});
  node(901, 60, 4, {{"natural", "tree"}});
  const std::vector<Vec3> trees = trees_in(scenery::build_scenery(lay_out(scenario())));
  const auto within = [&](Vec2 low, Vec2 high) {
    return std::ranges::count_if(
        trees, [&](Vec3 foot) { return foot.x > low.x && foot.y > low.y && foot.x < high.x && foot.y < high.y; });
  };
  const auto in_wood = within({-100, -60}, {0, 60});
  EXPECT_GT(in_wood, 100);
  EXPECT_EQ(within({-80, 20}, {-50, 50}) + within({-40, -50}, {-10, -20}) + within({-190, -4.3}, {190, 4.3}), 0);
  EXPECT_EQ(within({99, 49}, {141, 51}), 6);
  EXPECT_EQ(within({59, 59}, {61, 61}), 1);
  EXPECT_EQ(within({57, 4}, {63, 8}), 1);
  EXPECT_EQ(std::ssize(trees), in_wood + 8);
}

TEST_F(Surroundings, TheViewerIsGivenTheCreditAndTheNames) {
  way(2, nodes({{0, 50}, {0, 100}, {0, 150}}), {{"highway", "primary"}, {"name", "Mill Road"}});
  way(3, {4, nodes({{80, 100}}).front()}, {{"highway", "primary"}, {"name", "Elm Street"}});
  const Scenario made = scenario();
  const World world(std::make_shared<const Site>(lay_out(made)), made.run);
  const Site& site = world.site();
  const auto described = nlohmann::json::parse(serve::Encoder(site).describe(world, "", false));
  EXPECT_EQ(described.at("credit"), "© OpenStreetMap contributors");
  EXPECT_EQ(described.at("junctions").at(0).at("name"), "n4");
  EXPECT_THAT(described.at("junctions").at(0).at("label").get<std::string>(), HasSubstr("Elm Street"));
  EXPECT_THAT(scenery::to_glb(scenery::build_scenery(site)),
              HasSubstr(R"("copyright":"© OpenStreetMap contributors")"));
  EXPECT_THAT(serve::route_labels(site, std::vector<std::string>{"w2.3", "w2.4", "w1.left", "path"}),
              ElementsAre("Mill Road", "High <b>St", "path"));
  EXPECT_EQ(serve::group_label(site, "-w3:left w2.3:straight+right, n4.w3"),
            "Elm Street ←:left Mill Road ↑:straight+right, Elm Street");
}

}  // namespace
}  // namespace crossway::osm::test
