#include "scenery/bake/bake.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "scenery/yard.hpp"

namespace crossway::scenery {
namespace {

constexpr int kSide = 320;

/// What a map says of a point, from the nearest texel of its finest level there.
struct Reading {
  double above = 0;  ///< The point, over the texel's height.
  double share = 0;
  double span = 0;
};

Reading read(const LightMap& map, Vec3 point) {
  const Vec2 place = (point - (map.towards * ((point.z - map.plane) / map.towards.z))).xy();
  for (std::size_t i = 0; i < map.levels.size(); ++i) {
    const Vec2 at = (place - map.levels[i].corner) * (map.side / map.levels[i].size);
    if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= map.side) continue;
    const Texel texel = map.texels.at((((i * map.side) + static_cast<int>(at.y)) * map.side) + static_cast<int>(at.x));
    return {.above = point.z - map.lowest - (texel.height * map.height_unit),
            .share = texel.share / 255.0,
            .span = std::pow(texel.span / 16.0, 2)};
  }
  ADD_FAILURE() << "no level holds " << point.x << ", " << point.y;
  return {};
}

double sunlight(const LightMap& map, Vec3 point) {
  constexpr double kSlack = 0.4;
  const auto [above, share, span] = read(map, point);
  if (above > -kSlack) return 1;
  return above + span > -kSlack ? 1 - share : 0;
}

LightMap sun_over(const Scenery& scenery, Vec3 towards, std::span<const Vec3> triangles = {}) {
  return *bake_sun(scenery, Occluders(scenery, triangles), direction_of(towards), to_the_end, kSide);
}

LightMap sky_over(const Scenery& scenery) { return *bake_ambient(scenery, Occluders(scenery), to_the_end, kSide); }

TEST(SunBake, AWallsShadowFallsWhereGeometrySays) {
  // The same, far from the origin and high up.
  for (const Vec3 middle : {Vec3{}, Vec3{400000, -5000000, 900}}) {
    Scenery scenery = yard(middle);
    scenery.meshes[Material::Brick].box(middle, {1, 0}, {2, 20, 10});
    // From the west, so that the shadow runs 20 m east from the wall's face at x = 1.
    const LightMap map = sun_over(scenery, {-2, 0, 1});
    for (const Vec3 shaded : {Vec3{2, 0, 0}, {20, 0, 0}, {10, 9, 0}, {10, -9, 0}, {11, 0, 4}}) {
      EXPECT_EQ(sunlight(map, middle + shaded), 0) << shaded.x << ", " << shaded.y << ", " << shaded.z;
    }
    for (const Vec3 lit : {Vec3{-2, 0, 0}, {22, 0, 0}, {10, 11, 0}, {10, -11, 0}, {11, 0, 6}, {0, 0, 10}, {-1, 0, 5}}) {
      EXPECT_EQ(sunlight(map, middle + lit), 1) << lit.x << ", " << lit.y << ", " << lit.z;
    }
  }
}

TEST(SunBake, APoleThinnerThanATexelHasAnUnbrokenShadowOfItsOwnWidth) {
  Scenery scenery = yard();
  scenery.meshes[Material::Metal].box({}, unit({10, 1}), {0.25, 0.25, 10});
  const LightMap map = sun_over(scenery, {-1, -0.1, 1});
  for (int x = 2; x < 10; ++x) {
    double width = 0;
    for (int y = -6; y < 10; ++y) width += 0.5 * (1 - sunlight(map, {x + 0.25, (0.5 * y) + 0.25, 0}));
    EXPECT_NEAR(width, 0.25, 0.1) << x;
  }
}

TEST(SunBake, LightPassesUnderABridgeAndLiesOnItsDeck) {
  Scenery scenery = yard();
  scenery.meshes[Material::Concrete].box({0, 0, 9}, {1, 0}, {6, 60, 1});
  const LightMap map = sun_over(scenery, {-1, 0, 1});
  EXPECT_EQ(sunlight(map, {0, 0, 0}), 1);
  EXPECT_EQ(sunlight(map, {0, 0, 10}), 1);
  EXPECT_EQ(sunlight(map, {10, 0, 0}), 0);
}

TEST(SunBake, CopiesAreScaledThenTurnedThenPlaced) {
  Scenery scenery = yard();
  Copies& slab = scenery.copies.emplace_back();
  slab.meshes[Material::Leaves].box({0, 0, 1}, {1, 0}, {1, 1, 1});
  slab.placements = {{.position = {20, 0, 0}, .rotation = Rotation::facing({0, 1}), .scale = {20, 4, 3}}};
  const LightMap map = sun_over(scenery, {0, 0, 1});
  EXPECT_EQ(sunlight(map, {20, 8, 0}), 0);
  EXPECT_EQ(sunlight(map, {24, 0, 0}), 1);
  EXPECT_NEAR(read(map, {20, 0, 0}).above, -6, 0.01);

  slab.gives_shade = false;
  EXPECT_EQ(sunlight(sun_over(scenery, {0, 0, 1}), {20, 8, 0}), 1);
}

TEST(SunBake, LandAndLooseTrianglesGiveShadeButWaterDoesNot) {
  Scenery scenery = yard();
  scenery.meshes[Material::Water].box({-20, 0, 5}, {1, 0}, {10, 10, 1});
  scenery.land.push_back({.columns = 2, .positions = {{15, -5, 0}, {25, -5, 10}, {15, 5, 0}, {25, 5, 10}}});
  const LightMap map = sun_over(scenery, {0, 0, 1}, std::array<Vec3, 3>{{{-5, -5, 5}, {5, -5, 5}, {0, 5, 5}}});
  EXPECT_EQ(sunlight(map, {-20, 0, 0}), 1);
  EXPECT_EQ(sunlight(map, {0, 0, 0}), 0);
  EXPECT_NEAR(read(map, {20.25, 0, 0}).above, -5.25, 0.01);
}

TEST(AmbientBake, AWallHidesHalfOfTheSkyAndACornerThreeQuarters) {
  Scenery scenery = yard();
  scenery.meshes[Material::Brick].box({-10, 20, 0}, {1, 0}, {20, 80, 30});
  scenery.meshes[Material::Brick].box({30, -10, 0}, {1, 0}, {60, 20, 30});
  const LightMap map = sky_over(scenery);
  EXPECT_EQ(read(map, {30, 30, 0}).share, 1);
  EXPECT_NEAR(read(map, {0.25, 30, 0}).share, 0.5, 0.08);
  EXPECT_NEAR(read(map, {0.25, 0.25, 0}).share, 0.25, 0.08);
  EXPECT_GT(read(map, {3, 30, 0}).share, read(map, {1, 30, 0}).share);

  EXPECT_NEAR(read(map, {0.25, 30, 0}).span, 4.5, 0.3);

  // The floor within a building is its roof.
  const Reading roof = read(map, {-10, 20, 30});
  EXPECT_NEAR(roof.above, 0, 0.01);
  EXPECT_EQ(roof.share, 1);
}

TEST(AmbientBake, ShadeUnderABridgeEndsAtItsDeck) {
  Scenery scenery = yard();
  scenery.meshes[Material::Concrete].box({0, 0, 4}, {1, 0}, {14, 60, 0.5});
  const Reading under = read(sky_over(scenery), {0, 0, 0});
  EXPECT_NEAR(under.above, 0, 0.01);
  EXPECT_LT(under.share, 0.55);
  EXPECT_NEAR(under.span, 4.5, 0.3);
}

TEST(AmbientBake, TheFloorIsARoadAndNotTheGrassBeneathOrTheTreeAbove) {
  Scenery scenery = yard();
  scenery.meshes[Material::Asphalt].box({}, {1, 0}, {40, 40, 0.1});
  Copies& crown = scenery.copies.emplace_back();
  crown.meshes[Material::Leaves].box({0, 0, 2}, {1, 0}, {5, 5, 4});
  crown.placements.resize(1);
  const Reading under = read(sky_over(scenery), {0, 0, 0.1});
  EXPECT_NEAR(under.above, 0, 0.01);
  EXPECT_LT(under.share, 0.5);
}

TEST(AmbientBake, AnOpenSlopeDoesNotShadeItself) {
  Scenery scenery;
  scenery.land.push_back(
      {.columns = 2, .positions = {{-200, -200, 0}, {200, -200, 300}, {-200, 200, 60}, {200, 200, 360}}});
  EXPECT_TRUE(std::ranges::all_of(sky_over(scenery).texels, [](Texel texel) { return texel.share == 255; }));
}

TEST(Bake, AnEmptySceneryIsAllLit) {
  EXPECT_EQ(sunlight(sun_over({}, {1, 1, 1}), {}), 1);
  EXPECT_EQ(read(sky_over({}), {}).share, 1);
}

TEST(Bake, ProgressRisesAndCanCancel) {
  const Scenery scenery = yard();
  const Occluders occluders(scenery);
  std::vector<double> heard;
  const Progress to_half = [&](double done) { return heard.emplace_back(done) < 0.5; };
  for (const bool is_sun : {false, true}) {
    heard.clear();
    EXPECT_FALSE(is_sun ? bake_sun(scenery, occluders, {0, 0, 1}, to_half, 64)
                        : bake_ambient(scenery, occluders, to_half, 64));
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    EXPECT_EQ(heard.front(), 0);
    EXPECT_EQ(heard.back(), 0.5);
  }
}

TEST(Levels, StayFineAtTheFocusAndFewOnAnySite) {
  for (const double size : {0.0, 100.0, 161.0, 2000.0, 10000.0, 1e6}) {
    const Vec2 focus{0.3 * size, 0.9 * size};
    const std::vector<Level> levels = plan_levels(focus, {}, {size, size});
    EXPECT_LE(levels.size(), 4U);
    EXPECT_EQ(levels.front().size, 160);
    EXPECT_NEAR(levels.back().size, std::clamp(size, 160.0, 10240.0), 1e-6);
    for (const auto& [corner, width] : levels) {
      const Vec2 within = focus - corner;
      EXPECT_TRUE(std::min(within.x, within.y) >= 0 && std::max(within.x, within.y) <= width) << size;
    }
  }
}

}  // namespace
}  // namespace crossway::scenery
