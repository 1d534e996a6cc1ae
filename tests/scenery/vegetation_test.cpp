#include <cmath>
#include <memory>
#include <set>

#include "core/dressing.hpp"
#include "core/random.hpp"
#include "scenery/approach.hpp"
#include "scenery/open_ground.hpp"
#include "scenery/trees.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

using Names = std::set<std::string>;
const Names kTrees{"broadleaf", "tall tree", "conifer", "palm"};
const Names kGrasses{"tuft", "flowers"};

std::vector<Placement> all_of(const Scenery& scenery, const Names& names) {
  std::vector<Placement> found;
  for (const Copies& copies : scenery.copies) {
    if (names.empty() || names.contains(copies.name)) found.append_range(copies.placements);
  }
  return found;
}

class Town : public Approach {
 protected:
  [[nodiscard]] double gap_to_road(Vec2 point) const {
    double gap = kForever;
    for (const Track& track : site.tracks) {
      const double along = std::clamp(track.path.project(point), 0.0, track.length());
      gap = std::min(gap, distance(track.path.at(along).xy(), point) - (track.width / 2));
    }
    return gap;
  }
};

TEST_F(Town, GrovesAndGrassKeepOffRoadsAndBuildings) {
  site.buildings.push_back({.outline = {{20, -90}, {180, -90}, {180, -20}, {20, -20}}, .height = 9});
  const Scenery scenery = build_scenery(site);
  EXPECT_GT(all_of(scenery, kTrees).size(), 500);
  EXPECT_GT(all_of(scenery, kGrasses).size(), 500);
  for (const Names& names : {kTrees, kGrasses}) {
    for (const Placement& placement : all_of(scenery, names)) {
      const auto [x, y, z] = placement.position;
      EXPECT_GT(gap_to_road({x, y}), 0.4);
      EXPECT_FALSE(x > 20 && x < 180 && y > -90 && y < -20);
    }
  }
}

TEST_F(Town, AScenarioCanDoWithoutTrees) {
  site.dressing = std::make_shared<Dressing>(Dressing{.street_trees = false});
  EXPECT_TRUE(all_of(build_scenery(site), kTrees).empty());
}

TEST_F(Town, AHugeSiteGetsABoundedNumberOfPlants) {
  add_link({{{30'000, 30'000}, {30'100, 30'000}}});
  EXPECT_LT(all_of(build_scenery(site), {}).size(), 12'000);
}

TEST(OpenGround, NeverOverstatesTheRoomAndIsNotFarOut) {
  Scenery scenery{.bounds = {.high = {100, 100}}};
  const Path line(std::array{Vec3{-300, -170}, Vec3{90, 64}});
  scenery.meshes[Material::Asphalt].face(std::array{line.at(0), line.at(line.length()), Vec3{90, 64.001}});
  const OpenGround open({}, scenery);
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 point{random.between(-250, 250), random.between(-250, 250)};
    const double gap = distance(line.at(std::clamp(line.project(point), 0.0, line.length())).xy(), point);
    EXPECT_LE(open.room_at(point), gap);
    if (norm(point) < 60) {
      EXPECT_GT(open.room_at(point), (gap / 1.5) - 1.5);
    }
  }
}

/// A square of 200 m that rises to the east: under water, then sand from x = 20, grass from 60 and tarmac from 180.
class Seaside : public testing::Test {
 protected:
  Seaside() {
    site.physical = physical;
    terrain = {.spacing = {2, 2}, .columns = 101, .rows = 101, .water_level = 1};
    for (std::size_t i = 0; i < terrain.columns * terrain.rows; ++i) {
      const auto x = static_cast<float>(2 * (i % terrain.columns));
      terrain.heights.push_back(x / 20);
      terrain.surfaces.push_back(x < 60 ? Surface::Sand : Surface::Grass);
      if (x >= 180) terrain.surfaces.back() = Surface::Tarmac;
    }
    physical->courses.add({.path = Path(std::array{Vec3{30, 100}, Vec3{170, 100}})});
  }

  std::shared_ptr<Physical> physical = std::make_shared<Physical>();
  Terrain& terrain = physical->terrain;
  Site site;
};

TEST_F(Seaside, PlantsStandOnGroundThatSuitsThem) {
  const Scenery scenery = build_scenery(site);
  int trees = 0;
  for (const Copies& copies : scenery.copies) {
    for (const Placement& placement : copies.placements) {
      const auto [x, y, z] = placement.position;
      EXPECT_GT(z, 1);
      if (!terrain.contains({x, y})) continue;
      EXPECT_NEAR(z, terrain.height_at({x, y}), 1e-6);
      EXPECT_LT(x, 180);
      EXPECT_FALSE(x > 30 && x < 170 && std::abs(y - 100) < 1.5);
      if (!kTrees.contains(copies.name)) continue;
      EXPECT_GT(x, 60);
      ++trees;
    }
  }
  EXPECT_GT(trees, 10);
}

TEST_F(Seaside, NothingThatLooksSolidIsWhereACarCanDrive) {
  physical->cars.add({.position = {100, 100}});
  const Scenery scenery = build_scenery(site);
  int within = 0;
  for (const Placement& placement : all_of(scenery, {})) {
    if (!terrain.contains(placement.position.xy())) continue;
    EXPECT_LE(placement.scale.z, 0.45);
    ++within;
  }
  EXPECT_GT(within, 1000);
  EXPECT_FALSE(all_of(scenery, kTrees).empty());
}

TEST_F(Seaside, ASolidTreeIsACopyAndOnAnIslandsBeachAPalm) {
  physical->cars.add({});
  terrain.water_level = 8;
  physical->props.add({.kind = PropKind::Tree, .position = {170, 50, 8.5}, .size = {4, 4, 7}});
  const std::vector<Placement> palms = all_of(build_scenery(site), {"palm"});
  ASSERT_EQ(palms.size(), 1);
  EXPECT_EQ(palms[0].position, (Vec3{170, 50, 8.5}));
  EXPECT_EQ(palms[0].scale.z, 7);
  terrain.water_level = 4.6;
  EXPECT_TRUE(all_of(build_scenery(site), {"palm"}).empty());
}

TEST_F(Seaside, StonyGroundIsDirtAndSteepGroundIsRock) {
  const auto blend_in_middle = [&](Surface surface, float slope) {
    std::ranges::fill(terrain.surfaces, surface);
    for (std::size_t i = 0; i < terrain.heights.size(); ++i)
      terrain.heights[i] = 2 * slope * static_cast<float>(i % terrain.columns);
    const LandTile tile = build_scenery(site).land.at(0);
    return tile.blends.at(tile.blends.size() / 2);
  };
  EXPECT_EQ(blend_in_middle(Surface::Rock, 0.1F).dirt, 1);
  EXPECT_EQ(blend_in_middle(Surface::Rock, 0.6F).rock, 1);
  EXPECT_EQ(blend_in_middle(Surface::Grass, 0.3F).grass, 1);
  EXPECT_EQ(blend_in_middle(Surface::Grass, 1).rock, 1);
}

TEST(Trees, HaveFewTrianglesAndFewerFromAfar) {
  const auto count = [](const Meshes& meshes) {
    std::size_t corners = 0;
    for (std::size_t i = 0; i < kLooks.size(); ++i) corners += meshes[static_cast<Material>(i)].indices().size();
    return corners / 3;
  };
  for (const Plant kind : {Plant::Broadleaf, Plant::Tall, Plant::Conifer, Plant::Bush}) {
    const Copies shape = shape_of(kind);
    EXPECT_LE(count(shape.meshes), 200);
    EXPECT_GT(count(shape.distant), 0);
    EXPECT_LE(count(shape.distant), 30);
  }
}

}  // namespace
}  // namespace crossway::scenery
