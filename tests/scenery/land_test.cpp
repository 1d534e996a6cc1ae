#include <cmath>
#include <memory>

#include "scenery/approach.hpp"
#include "scenery/props.hpp"

namespace crossway::scenery {
namespace {

Hull box(Vec3 size) {
  Hull hull;
  for (const double x : {-size.x / 2, size.x / 2}) {
    for (const double y : {-size.y / 2, size.y / 2}) hull.append_range(std::array{Vec3{x, y, 0}, Vec3{x, y, size.z}});
  }
  return hull;
}

/// Positive only if the faces look outwards.
double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles_of(mesh)) volume += dot(a, cross(b, c)) / 6;
  return volume;
}

class OffRoad : public testing::Test {
 protected:
  OffRoad() { site.physical = physical; }

  /// Bumpy grass from (0, 0), with a sample every metre.
  void lay_terrain(std::size_t columns, std::size_t rows) {
    terrain = {.columns = columns, .rows = rows, .surfaces = std::vector(columns * rows, Surface::Grass)};
    for (std::size_t i = 0; i < columns * rows; ++i) terrain.heights.push_back(static_cast<float>(i * i % 11) / 4);
  }

  static std::optional<double> land_at(const Scenery& scenery, Vec2 point) {
    for (const LandTile& tile : scenery.land) {
      const Vec3 low = tile.positions.front();
      const Vec3 high = tile.positions.back();
      if (point.x < low.x || point.y < low.y || point.x > high.x || point.y > high.y) continue;
      Mesh mesh;
      const std::vector<std::uint32_t> indices = tile.indices();
      const auto corner = [&](std::size_t i) { return tile.positions[indices[i]]; };
      for (std::size_t i = 0; i < indices.size(); i += 3)
        mesh.face(std::array{corner(i), corner(i + 1), corner(i + 2)});
      return top_at(mesh, point);
    }
    return std::nullopt;
  }

  std::shared_ptr<Physical> physical = std::make_shared<Physical>();
  Terrain& terrain = physical->terrain;
  Site site;
};

TEST_F(OffRoad, TheLandHasTheTerrainsOwnTrianglesAndRunsOnToTheHorizon) {
  lay_terrain(200, 30);
  const Scenery scenery = build_scenery(site);
  for (const Vec2 point : {Vec2{0.2, 0.7}, {0.7, 0.2}, {108.5, 11.1}, {109.1, 11.8}, {198.9, 28.6}}) {
    EXPECT_NEAR(land_at(scenery, point).value_or(-1), terrain.height_at(point), 1e-9);
  }
  EXPECT_TRUE(land_at(scenery, {-3000, 3000}));
  EXPECT_TRUE(scenery.meshes[Material::Grass].indices().empty());
  EXPECT_EQ(scenery.bounds.high, (Vec3{199, 29, 2.25}));
}

TEST_F(OffRoad, AHugeTerrainIsThinnedButNotUnderItsCars) {
  lay_terrain(2400, 2000);
  physical->cars.add({.position = {1501, 701}});
  const Scenery scenery = build_scenery(site);
  std::size_t points = 0;
  for (const LandTile& tile : scenery.land) points += tile.positions.size();
  EXPECT_LT(points, 1'300'000);
  for (const Vec2 point : {Vec2{1501.3, 701.6}, {1520.7, 690.2}, {2399, 1999}}) {
    EXPECT_NEAR(land_at(scenery, point).value_or(-1), terrain.height_at(point), 1e-9);
  }
  EXPECT_EQ(scenery.focus, at_height({1501, 701}, terrain.height_at({1501, 701})));
}

TEST_F(OffRoad, SurfacesHaveTheirOwnColoursWithSoftEdges) {
  lay_terrain(10, 4);
  std::ranges::fill(terrain.heights, 0);
  for (std::size_t i = 0; i < terrain.surfaces.size(); ++i)
    terrain.surfaces[i] = i % 10 < 5 ? Surface::Grass : Surface::Sand;
  const LandTile tile = build_scenery(site).land.at(0);
  const auto red = [&](double x) {
    return tile.colours
        .at(static_cast<std::size_t>(std::ranges::find(tile.positions, Vec3{x, 1, 0}) - tile.positions.begin()))
        .x;
  };
  EXPECT_EQ(red(2), red(3));
  for (const double x : {3, 4, 5}) EXPECT_LT(red(x), red(x + 1));
  EXPECT_EQ(red(6), red(7));
}

TEST_F(OffRoad, WaterLiesAtItsLevelAndCoursesOnTheGround) {
  lay_terrain(60, 20);
  terrain.water_level = 0.5;
  physical->courses.add({.path = Path(std::array{Vec3{5, 10}, Vec3{55, 10}})});
  const Scenery scenery = build_scenery(site);
  EXPECT_EQ(top_at(scenery.meshes[Material::Water], {30, 10}), 0.5);
  const std::vector<Vec3>& marks = scenery.meshes[Material::Course].positions();
  EXPECT_GT(marks.size(), 100);
  for (const Vec3& mark : marks) EXPECT_NEAR(mark.z - terrain.height_at(mark.xy()), 0.03, 1e-9);
}

TEST_F(OffRoad, ThePlainIsUnderTheWheelsAndTheBoundsTakeInCarsAndCourses) {
  physical->cars.add({.position = {-20, 5}});
  physical->courses.add({.path = Path(std::array{Vec3{0, 0}, Vec3{9000, 300}})});
  const Scenery scenery = build_scenery(site);
  EXPECT_EQ(scenery.bounds.low, (Vec3{-20, 0}));
  EXPECT_EQ(scenery.bounds.high, (Vec3{9000, 300}));
  EXPECT_EQ(land_at(scenery, {9000, 300}), 0);
  EXPECT_TRUE(scenery.land_is_endless);
}

TEST_F(OffRoad, AFixedPropIsDrawnAsItsHullWhereItStandsAndALooseOneIsNot) {
  Hull hull = box({4, 2, 1});
  hull.push_back({0, 0, 0.5});
  physical->props.add({.kind = PropKind::Rock,
                       .position = {10, 0, 0},
                       .rotation = Rotation::facing({0, 1}),
                       .size = {4, 2, 1},
                       .hulls = {hull}});
  physical->props.add({.kind = PropKind::Rock, .size = {4, 2, 1}, .hulls = {hull}, .mass = 9});
  const Scenery scenery = build_scenery(site);
  const Mesh& rocks = scenery.meshes[Material::Rock];
  EXPECT_NEAR(volume_of(rocks), 8, 1e-9);
  EXPECT_NEAR(top_at(rocks, {10.9, 1.9}).value_or(0), 1, 1e-9);
  EXPECT_FALSE(top_at(rocks, {11.1, 0}));
}

TEST_F(OffRoad, PanelsOfAFenceShareTheirPosts) {
  for (const double x : {0, 2, 9}) {
    physical->props.add(
        {.kind = PropKind::Fence, .position = {x, 0}, .size = {2.2, 0.1, 1}, .hulls = {box({2.2, 0.1, 1})}});
  }
  EXPECT_NEAR(volume_of(build_scenery(site).meshes[Material::Wood]), 5 * 0.12 * 0.12, 1e-9);
}

TEST(Props, AFenceHasPostsAndRailsAlongItsHull) {
  const Meshes fence = meshes_of({.kind = PropKind::Fence, .size = {10, 0.1, 1.2}, .hulls = {box({10, 0.1, 1.2})}});
  for (const double x : {-5.0, -2.5, 0.0, 5.0})
    EXPECT_NEAR(top_at(fence[Material::Wood], {x, 0}).value_or(0), 1.2, 1e-9);
  EXPECT_FALSE(top_at(fence[Material::Wood], {1.2, 0}));
  EXPECT_NEAR(top_at(fence[Material::Planks], {1.2, 0}).value_or(0), 1.1, 0.05);
}

}  // namespace
}  // namespace crossway::scenery
