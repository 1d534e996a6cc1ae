#include <cmath>
#include <numbers>

#include "support.hpp"
#include "world/world.hpp"

namespace crossway::testing {
namespace {

std::string stroke(const std::string& brush, const std::string& keys) {
  return "\n[[sculpt]]\nbrush = '" + brush + "'\n" + keys + "\n";
}

std::string mound() { return stroke("raise", "points = [[10, 20]]\nradius = 20\namount = 4"); }

TEST(Sculpt, RaisesAndLowersWithASoftEdge) {
  const Terrain terrain = terrain_of(mound() + stroke("lower", "points = [[-100, 0]]"));
  EXPECT_NEAR(terrain.height_at({10, 20}), 4, 1e-6);
  EXPECT_NEAR(terrain.height_at({20, 20}), 2, 1e-6);
  EXPECT_NEAR(terrain.height_at({10, 10}), 2, 1e-6);
  EXPECT_LT(terrain.height_at({29, 20}), 0.03);
  EXPECT_EQ(terrain.height_at({30, 20}), 0);
  EXPECT_NEAR(terrain.height_at({-100, 0}), -1, 1e-6);
}

TEST(Sculpt, AStrokeIsARidgeOfOneHeightEvenWhereItCrossesItself) {
  const Terrain terrain = terrain_of(stroke("raise", "points = [[-80, 0], [80, 0], [0, 80], [0, -80]]\namount = 3"));
  for (const Vec2 point : {Vec2{-50, 0}, {0, 0}, {80, 0}, {40, 40}}) EXPECT_NEAR(terrain.height_at(point), 3, 1e-6);
  EXPECT_NEAR(terrain.height_at({-50, 10}), 1.5, 1e-6);
}

TEST(Sculpt, FlattensToItsFirstPointOrToAHeightInOrder) {
  const std::string flatten = stroke("flatten", "points = [[20, 20], [0, 20]]\nradius = 10");
  EXPECT_NEAR(terrain_of(mound() + flatten).height_at({10, 24}), 2, 1e-6);
  EXPECT_NEAR(terrain_of(flatten + mound()).height_at({10, 20}), 4, 1e-6);
  EXPECT_NEAR(terrain_of(mound() + flatten + "height = 1\namount = 0.5").height_at({10, 20}), 2.5, 1e-6);
}

TEST(Sculpt, SmoothingWearsDownASpikeAndLeavesASlope) {
  const std::string smooth = stroke("smooth", "points = [[0, 0]]");
  const Terrain worn = terrain_of(stroke("raise", "points = [[0, 0]]\nradius = 4\namount = 5") + smooth);
  EXPECT_LT(worn.height_at({0, 0}), 1);
  EXPECT_GT(worn.height_at({6, 0}), 0.1);
  const Terrain slope = terrain_of("generate = 'slope'\nsize = [30, 100]" + smooth);
  for (const double x : {-14, -5, 12})
    EXPECT_NEAR(slope.height_at({x, 3}), x * std::tan(10 * std::numbers::pi / 180), 1e-4);
}

TEST(Sculpt, WorksOnAHeightmapThatIsTooCoarseForIt) {
  const Folder folder;
  folder.write("map.raw", std::string(18, '\xff'));
  const Site site = folder.load("[terrain]\nheightmap = 'map.raw'\nsize = 200\nheight = [0, 30]" + mound());
  EXPECT_NEAR(site.physical->terrain.height_at({10, 20}), 34, 1e-3);
  EXPECT_NEAR(site.physical->terrain.height_at({-50, 0}), 30, 1e-3);
}

TEST(Sculpt, ExplainsWhatIsWrong) {
  EXPECT_TRUE(is_refused(mound(), {"needs a terrain"}));
  EXPECT_TRUE(is_refused("[terrain]" + stroke("rise", "points = [[0, 0]]"), {"raise"}));
  EXPECT_TRUE(is_refused("[terrain]" + stroke("raise", "points = []"), {"one or more points"}));
  EXPECT_TRUE(is_refused("[terrain]" + stroke("smooth", "points = [[0, 0]]\namount = 2"), {"amount"}));
  EXPECT_TRUE(is_refused("[terrain]" + mound() + "height = 2", {"only the flatten brush"}));
  EXPECT_TRUE(warns(site_of("[terrain]" + stroke("smooth", "points = [[900, 0]]")), "has no effect"));
}

TEST(Sculpt, ACarDrivesOverARaisedHill) {
  const std::string drive = "[[course]]\nid = 'c'\npoints = [[-60, 20], [80, 20]]\n[[car]]\ncourse = 'c'\n";
  World world(std::make_shared<const Site>(site_of(drive + "speed_limit_kmh = 30\n[terrain]" + mound())), {});
  Frame frame;
  double highest = 0;
  while (world.time() < 40) {
    world.step();
    world.capture(frame);
    highest = std::max(highest, frame.cars.at(0).position.z);
  }
  EXPECT_TRUE(world.record_of(CarId(0)).finished);
  EXPECT_NEAR(highest - frame.cars.at(0).position.z, 4, 0.3);
}

TEST(StrokeArea, IsPaintedAndScatteredOver) {
  const std::string area = "points = [[0, 0], [60, 0], [60, 60]]\nwidth = 10\n";
  const Physical physical = physical_of("[terrain]\n[[patch]]\nsurface = 'sand'\n" + area +
                                        "[[scatter]]\nkind = 'cone'\ncount = 30\n" + area);
  EXPECT_EQ(physical.terrain.surface_at({30, 4}), Surface::Sand);
  EXPECT_EQ(physical.terrain.surface_at({60, 64}), Surface::Sand);
  EXPECT_EQ(physical.terrain.surface_at({30, 7}), Surface::Tarmac);
  ASSERT_EQ(physical.props.size(), 30U);
  for (const Prop& cone : physical.props) {
    EXPECT_LT(std::min(std::abs(cone.position.y), std::abs(cone.position.x - 60)), 5.1);
  }
}

TEST(Growth, HoldsWhatIsBeyondTheEdgeAndLeavesTheLandAlone) {
  const std::string hills = "generate = 'hills'\ngrow = true" + mound();
  const Terrain before = terrain_of(hills);
  const Terrain after = terrain_of(hills + "[[prop]]\nkind = 'cone'\nposition = [500, -260]");
  EXPECT_EQ(before.far_corner(), (Vec2{200, 200}));
  EXPECT_TRUE(after.contains({520, -280}));
  EXPECT_FALSE(after.contains({-201, 0}));
  for (const Vec2 point : {Vec2{10, 20}, {-133.3, 71.7}, {200, -200}}) {
    EXPECT_NEAR(after.height_at(point), before.height_at(point), 1e-5);
  }
  EXPECT_NEAR(after.height_at({201, 0}), after.height_at({200, 0}), 0.05);
}

TEST(Growth, TakesWiderStepsOverGreatDistances) {
  const Terrain terrain = terrain_of("grow = true\n[[prop]]\nkind = 'cone'\nposition = [90000, 90000]");
  EXPECT_TRUE(terrain.contains({90000, 90000}));
  EXPECT_LT(terrain.heights.size(), 1025U * 1025U);
}

}  // namespace
}  // namespace crossway::testing
