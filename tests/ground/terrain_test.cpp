#include <cmath>
#include <complex>
#include <numbers>

#include "ground/support.hpp"

namespace crossway::testing {
namespace {

constexpr double kPi = std::numbers::pi;

TEST(Terrain, IsAPlainUnlessGivenAndAbsentFromAScenarioOfRoads) {
  EXPECT_TRUE(physical_of("[[car]]").terrain.is_plain());
  EXPECT_FALSE(lay_out(four_arms("")).physical);
}

TEST(Terrain, ASlopeRisesToTheEastThroughTheOrigin) {
  const Terrain terrain = terrain_of("generate = 'slope'\nslope_deg = 20\nsize = [100, 40]");
  EXPECT_EQ(terrain.origin, (Vec2{-50, -20}));
  EXPECT_EQ(terrain.far_corner(), (Vec2{50, 20}));
  EXPECT_NEAR(terrain.height_at({30.5, 7}), 30.5 * std::tan(kPi / 9), 1e-5);
  EXPECT_EQ(terrain.surface_at({}), Surface::Tarmac);
}

TEST(Terrain, HillsFillTheirRangeFollowTheSeedAndCanBeDrivenAt50) {
  const std::string keys = "generate = 'hills'\nheight = [3, 15]\nseed = 1";
  EXPECT_EQ(terrain_of(keys).heights, terrain_of(keys).heights);
  EXPECT_NE(terrain_of(keys).heights, terrain_of(keys, {"terrain.seed=3"}).heights);
  const Terrain terrain = terrain_of(keys);
  EXPECT_EQ(std::ranges::min(terrain.heights), 3);
  EXPECT_EQ(std::ranges::max(terrain.heights), 15);
  double crest = 0;
  double upright = 1;
  for (int x = -190; x < 190; x += 2) {
    for (int y = -190; y < 190; y += 2) {
      const auto z = [&](double east) { return terrain.height_at({x + east, 1.0 * y}); };
      crest = std::max(crest, (2 * z(0)) - z(-1) - z(1));
      upright = std::min(upright, terrain.normal_at({1.0 * x, 1.0 * y}).z);
    }
  }
  EXPECT_LT(crest * std::pow(50 / 3.6, 2), 9.81 / 2);
  EXPECT_GT(upright, std::cos(kPi / 9));
}

TEST(Terrain, RepeatsAcrossSoThatCarsAbreastMeetTheSameGround) {
  const Terrain terrain = terrain_of(
      "generate = 'hills'\nsize = [300, 50]\nwavelength = [8, 25]\nheight = [0, 2]\nrepeat_y = 20\nroughness = "
      "'B'\nspacing = 0.3");
  double squares = 0;
  for (int x = -140; x < 140; ++x) {
    EXPECT_NEAR(terrain.height_at({x + 0.3, -10.7}), terrain.height_at({x + 0.3, 9.3}), 1e-4);
    const auto z = [&](double east, double north) { return terrain.height_at({x + east, 10 + north}); };
    squares += std::pow((z(1.5, 0) - z(-1.5, 0)) / 3, 2) + std::pow((z(0, 1) - z(0, -1)) / 2, 2);
  }
  const double tilt = std::atan(std::sqrt(squares / 280)) * 180 / kPi;
  EXPECT_GT(tilt, 4);
  EXPECT_LT(tilt, 9);
}

TEST(Terrain, AnIslandHasSeaAllRoundThenSandGrassAndRock) {
  for (const char* seed : {"1", "2", "3"}) {
    const Terrain terrain =
        terrain_of(std::string("generate = 'island'\nspacing = 2\nheight = [-5, 40]\nseed = ") + seed);
    ASSERT_EQ(terrain.water_level, 0);
    EXPECT_NEAR(std::ranges::max(terrain.heights), 40, 1e-4);
    for (int along = -200; along <= 200; along += 5) {
      for (const double edge : {-200, 200}) {
        EXPECT_NEAR(terrain.height_at({1.0 * along, edge}), -5, 1e-4);
        EXPECT_NEAR(terrain.height_at({edge, 1.0 * along}), -5, 1e-4);
      }
    }
    EXPECT_GT(terrain.height_at({}), 1);
    for (const Surface surface : {Surface::Sand, Surface::Grass, Surface::Rock}) {
      EXPECT_GT(std::ranges::count(terrain.surfaces, surface), 200);
    }
  }
}

/// The G0 that a Hann-windowed periodogram of one row gives, over the octave above `lowest` cycles a metre.
double measured_g0(const Terrain& terrain, std::size_t row, double lowest) {
  const double length = terrain.spacing.x * terrain.columns;
  double sum = 0;
  int bins = 0;
  for (int k = static_cast<int>(lowest * length); k < 2 * lowest * length; ++k, ++bins) {
    std::complex<double> amount;
    for (std::size_t i = 0; i < terrain.columns; ++i) {
      const double angle = 2 * kPi * i / terrain.columns;
      amount += std::polar(1.0, k * angle) * (terrain.heights[(row * terrain.columns) + i] * (1 - std::cos(angle)));
    }
    const double density = 2 * std::norm(amount) * terrain.spacing.x / (1.5 * terrain.columns);
    sum += density * std::pow(k / length / 0.1, 2);
  }
  return sum / bins;
}

TEST(Terrain, ARoughTrackHasTheSpectrumOfItsClass) {
  for (const auto& [given, g0] : {std::pair{"'A'", 16e-6}, {"'C'", 256e-6}, {"'E'", 4096e-6}, {"0.001", 1e-3}}) {
    const Terrain terrain = terrain_of(std::string("generate = 'rough'\nsize = [600, 4]\nroughness = ") + given);
    // A class reaches from half of its G0 to twice.
    for (const double octave : {0.05, 0.2, 1.0}) {
      EXPECT_NEAR(measured_g0(terrain, 12, octave) / g0, 1, 0.3) << given << " at " << octave;
    }
  }
}

TEST(Terrain, TheWheelsOfARoughTrackShareLongWavesAndNotShortOnes) {
  const Terrain terrain = terrain_of("generate = 'rough'\nsize = [600, 4]");
  const auto likeness = [&](double over) {
    double both = 0;
    double one = 0;
    for (int x = -280; x < 250; ++x) {
      const auto rise = [&](double y) { return terrain.height_at({x + over, y}) - terrain.height_at({1.0 * x, y}); };
      both += rise(-0.7) * rise(0.7);
      one += rise(0.7) * rise(0.7);
    }
    return both / one;
  };
  EXPECT_LT(likeness(0.3), 0.3);
  EXPECT_GT(likeness(30), 0.8);
}

TEST(Terrain, PatchesArePaintedInOrderAndSurfacesCanBeChanged) {
  const Terrain terrain = terrain_of(R"(surface = "grass"
[surface.sand]
grip = 0.3
[[course]]
id = "way"
points = [[-100, 0], [100, 0]]
[[patch]]
surface = "sand"
position = [0, 0]
radius = 20
[[patch]]
surface = "tarmac"
course = "way"
width = 8
[[patch]]
surface = "rock"
outline = [[50, 50], [900, 50], [50, 900]])",
                                     {"surface.rock.rolling_resistance=0.2"});
  EXPECT_EQ(terrain.surface_at({0, 3}), Surface::Tarmac);
  EXPECT_EQ(terrain.surface_at({0, 5}), Surface::Sand);
  EXPECT_EQ(terrain.surface_at({15, 15}), Surface::Grass);
  EXPECT_EQ(terrain.surface_at({200, 200}), Surface::Rock);
  EXPECT_EQ(terrain.feels[2].grip, 0.3);
  EXPECT_EQ(terrain.feels[2].rolling_resistance, kUsualFeels[2].rolling_resistance);
  EXPECT_EQ(terrain.feels[3].rolling_resistance, 0.2);
}

TEST(Terrain, ImpossibleValuesAreRefusedByName) {
  EXPECT_TRUE(is_refused("[terrain]\nheight = [9, 2]", {"test.toml:3", "\"height\"", "minimum", "[2, 9]"}));
  EXPECT_TRUE(is_refused("[terrain]\nsize = 5000\nspacing = 0.1", {"50001 by 50001", "spacing"}));
  EXPECT_TRUE(is_refused("[terrain]\nsize = [0, 10]", {"\"size\""}));
  EXPECT_TRUE(is_refused("[terrain]\ngenerate = 'hils'", {"hills"}));
  EXPECT_TRUE(is_refused("[terrain]\nroughness = 'Z'", {"\"roughness\""}));
  EXPECT_TRUE(is_refused("[terrain]\ngenerate = 'flat'\nheightmap = 'a.png'", {"both"}));
  EXPECT_TRUE(is_refused("[terrain]\ngenerate = 'island'\nheight = [0, 5]\nwater_level = 6", {"water_level"}));
  EXPECT_TRUE(is_refused("[terrain]\n[[patch]]\nsurface = 'sand'", {"no area"}));
  EXPECT_TRUE(is_refused("[terrain]\n[surface.gras]\ngrip = 1", {"grass"}));
  EXPECT_TRUE(is_refused("[terrain]\n[physics]\nstep = 0.05", {"\"step\"", "0.02"}));
}

TEST(Terrain, WarnsOfIdleKeysAndOfRoadsThatAreOffIt) {
  EXPECT_TRUE(warns(site_of("[terrain]\nslope_deg = 5"), "\"slope_deg\" has no effect"));
  EXPECT_TRUE(warns(lay_out(four_arms("[terrain]\ngenerate = 'slope'")), "the terrain"));
  EXPECT_FALSE(warns(lay_out(four_arms("[terrain]\ngenerate = 'flat'")), "the terrain"));
}

}  // namespace
}  // namespace crossway::testing
