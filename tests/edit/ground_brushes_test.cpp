#include <gmock/gmock.h>

#include <format>

#include "bench.hpp"
#include "site/physical.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::HasSubstr;

std::string brush(std::string_view name, std::string_view points, std::string_view more = "") {
  return std::format(R"({{"op":"add","ref":{{"kind":"terrain","id":""}},"brush":"{}","points":{}{}}})", name, points,
                     more);
}

Ref terrain_ref() { return {.kind = "terrain"}; }
const Terrain& terrain_of(const Bench& bench) { return bench.site().physical->terrain; }

TEST(Brushes, AClickRaisesAGentleMoundOnNewGrassAndAFewMakeAHill) {
  Bench bench;
  bench.send(brush("raise", "[[10.02, 0]]"));
  EXPECT_EQ(terrain_of(bench).surface_at({}), Surface::Grass);
  EXPECT_NEAR(terrain_of(bench).height_at({10, 0}), 1.6, 1e-5);
  EXPECT_NEAR(terrain_of(bench).normal_at({20, 0.5}).x, 0.12, 0.01);
  for (int i = 0; i < 2; ++i) bench.send(brush("raise", "[[10, 0]]"));
  EXPECT_NEAR(terrain_of(bench).height_at({10, 0}), 4.8, 1e-5);
  while (bench.can_undo()) bench.undo();
  EXPECT_EQ(bench.text(), kEmptyScenario);
}

TEST(Brushes, AStrokeIsOneShortEntry) {
  Bench bench;
  bench.send(brush("lower", "[[0,0],[10,0.1],[20,-0.2],[30.04,0],[30,10],[30.1,20],[30,30]]", R"(,"radius":10)"));
  EXPECT_EQ(
      bench.get("sculpt"),
      from_json(R"([{"id":"sculpt1","brush":"lower","points":[[0,0],[30,0],[30,30]],"radius":10,"amount":0.8}])"));
}

TEST(Brushes, SmoothFlattenAndPaint) {
  Bench bench;
  bench.send(brush("raise", "[[0, 0]]"));
  bench.send(brush("smooth", "[[0, 0]]"));
  EXPECT_THAT(terrain_of(bench).height_at({}), ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(1.3)));
  bench.send(brush("flatten", "[[-50, 0], [0, 0]]"));
  EXPECT_NEAR(terrain_of(bench).height_at({}), 0, 1e-6);
  bench.send(brush("paint", "[[0, 0], [40, 0]]", R"(,"radius":4,"surface":"rock")"));
  EXPECT_EQ(terrain_of(bench).surface_at({20, 2}), Surface::Rock);
  EXPECT_EQ(terrain_of(bench).surface_at({20, 8}), Surface::Grass);
}

TEST(Brushes, RefuseWhatMakesNoSense) {
  Bench bench;
  EXPECT_THAT(bench.refusal_of(brush("dig", "[[0, 0]]")), HasSubstr("no brush"));
  EXPECT_THAT(bench.refusal_of(brush("raise", "[]")), HasSubstr("no points"));
  EXPECT_THAT(bench.refusal_of(brush("raise", "[[0, 0]]", R"(,"radius":-1)")), HasSubstr("radius"));
  EXPECT_THAT(bench.refusal_of(brush("raise", "[[0, 0]]", R"(,"strength":7)")), HasSubstr("strength"));
  EXPECT_THAT(bench.refusal_of(brush("paint", "[[0, 0]]", R"(,"surface":"ice")")), HasSubstr("grass"));
}

TEST(Brushes, TheCampusClimbsAHillThatIsRaisedUnderIt) {
  Bench bench = Bench::example("campus");
  bench.send(brush("raise", "[[130, 90]]", R"(,"radius":50)"));
  // The summit is at 4 m. The junction is level out to its stop lines, where the hill is at about 3 m.
  EXPECT_NEAR(std::ranges::find(bench.site().junctions, "sports", &Junction::name)->position.z, 3, 0.5);
  for (const Track& track : bench.site().tracks) {
    const Vec3 start = track.path.at(0);
    ASSERT_TRUE(terrain_of(bench).contains(start.xy()));
    ASSERT_NEAR(start.z, terrain_of(bench).height_at(start.xy()), 0.15) << track.name;
  }
}

TEST(Brushes, AStrokeBeyondTheEdgeGrowsHillsWithoutMovingThem) {
  Bench bench("format = 1\n[terrain]\ngenerate = 'hills'\n[[course]]\npoints = [[0, 0], [260, 0]]\n");
  const double before = terrain_of(bench).height_at({50, 50});
  bench.send(brush("raise", "[[0, 400]]"));
  EXPECT_NEAR(terrain_of(bench).height_at({50, 50}), before, 1e-5);
  EXPECT_GT(terrain_of(bench).height_at({0, 400}), terrain_of(bench).height_at({0, 425}) + 1);
}

TEST(Brushes, LeaveRoadsThatWereWrittenToSuitTheGround) {
  Bench bench("format = 1\n[terrain]\ngenerate = 'slope'\n[[road]]\nid = 'a'\nfrom = [0, 0]\nto = [100, 0, 17.6]\n");
  bench.send(brush("raise", "[[0, 100]]"));
  EXPECT_TRUE(bench.get("terrain.drape").is_nothing());
}

TEST(TerrainSheet, SetsWaterSizeAndLandformAndClears) {
  Bench bench;
  EXPECT_EQ(bench.inspect(terrain_ref()).title, "Terrain");
  bench.set(terrain_ref(), "water_level", -1);
  EXPECT_EQ(terrain_of(bench).water_level, -1);
  bench.set(terrain_ref(), "size_x", 300);
  EXPECT_EQ(terrain_of(bench).far_corner(), (Vec2{150, 200}));
  bench.set(terrain_ref(), "generate", "island");
  EXPECT_EQ(terrain_of(bench).surface_at({145, 0}), Surface::Sand);
  const double first = terrain_of(bench).height_at({});
  bench.set(terrain_ref(), "seed", 5);
  EXPECT_NE(terrain_of(bench).height_at({}), first);
  bench.set(terrain_ref(), "generate", "flat");
  EXPECT_EQ(terrain_of(bench).surface_at({}), Surface::Grass);

  bench.send(brush("raise", "[[0, 0]]"));
  Value clear = bench.inspect(terrain_ref()).groups.at(0).buttons.at(0).request;
  bench.apply(clear.put("ref", as_value(terrain_ref())));
  EXPECT_EQ(terrain_of(bench).height_at({}), 0);
}

}  // namespace
}  // namespace crossway::edit::test
