#include "physics/car/terrain_cast.hpp"

#include <gtest/gtest.h>

#include <random>

#include "cars/grounds.hpp"

namespace crossway::testing {
namespace {

TEST(TerrainCast, ItAgreesWithJoltOnBumpyGround) {
  std::seed_seq seed{1};
  std::mt19937 engine(seed);
  const auto within = [&](double most) { return std::uniform_real_distribution(-most, most)(engine); };
  for (const double spacing : {0.2, 1.0}) {
    Physical ground = slope(5, Surface::Grass, spacing);
    for (float& height : ground.terrain.heights) height += static_cast<float>(within(0.1 * spacing));
    const Site site{.physical = std::make_shared<Physical>(ground)};
    const physics::Space space(site, 1);
    for (int i = 0; i < 500; ++i) {
      const Vec2 place{within(8), within(8)};
      const Rotation pose =
          Rotation::standing(unit({within(1), within(1)}), direction_of({within(0.2), within(0.2), 1}));
      const physics::Wheel wheel{at_height(place, ground.terrain.height_at(place) + 0.7), pose.left(), 0.35, 0.25};
      const auto ours = physics::cast_wheel_on_terrain(ground.terrain, wheel, pose.up(), 1);
      const auto jolts = space.cast_wheel(wheel, -pose.up(), 1, physics::Sight::Footing);
      ASSERT_TRUE(ours && jolts);
      ASSERT_NEAR(ours->distance, jolts->distance, 0.008);
      ASSERT_GT(dot(ours->normal, jolts->normal), 0.85);
      EXPECT_EQ(ours->surface, Surface::Grass);
      EXPECT_FALSE(physics::cast_wheel_on_terrain(ground.terrain, wheel, pose.up(), ours->distance - 0.01));
    }
    EXPECT_FALSE(physics::cast_wheel_on_terrain(ground.terrain, {{60, 0, 5}, {0, 1, 0}, 0.35, 0.25}, {0, 0, 1}, 9));
  }
}

}  // namespace
}  // namespace crossway::testing
