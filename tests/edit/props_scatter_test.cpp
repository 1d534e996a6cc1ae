#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "props_bench.hpp"
#include "scenery/scenery.hpp"

namespace crossway::edit::test {
namespace {

using Spot = std::tuple<std::string, double, double, double>;
using Spots = std::set<Spot>;

constexpr std::string_view kField = "format = 1\n[terrain]\nsurface = \"grass\"\nsize = 200\n";
constexpr std::string_view kTown = R"(format = 1
junction = [{ id = "centre", arms = ["north", "east", "south", "west"] }]
)";

/// The props, and all plants and stones that are drawn, each with its height.
Spots spots_in(const Bench& bench, bool only_props = false) {
  Spots spots;
  if (bench.site().physical) {
    for (const Prop& prop : bench.site().physical->props) {
      spots.emplace(prop.name, prop.position.x, prop.position.y, prop.size.z);
    }
  }
  if (only_props) return spots;
  for (const scenery::Copies& copies : scenery::build_scenery(bench.site()).copies) {
    if (!copies.foliage) continue;
    for (const auto& each : copies.placements)
      spots.emplace(copies.name, each.position.x, each.position.y, each.scale.z);
  }
  return spots;
}

/// Every stroke here runs from x = -60 to 60.
Ref brush(Bench& bench, std::string_view what, double y, double radius, double strength = 0.5) {
  return place(bench, "scatter",
               std::format(R"("what":"{}","points":[[-60,{}],[0,{}],[60,{}]],"radius":{},"strength":{})", what, y, y, y,
                           radius, strength));
}

Spots under(Spots spots, double y, double radius, bool is_under = true) {
  std::erase_if(spots, [&](const Spot& spot) {
    const Vec2 at{std::get<1>(spot), std::get<2>(spot)};
    return (distance(at, {std::clamp(at.x, -60.0, 60.0), y}) <= radius) != is_under;
  });
  return spots;
}

void expect_erasing_takes_only_what_is_under_it(Bench& bench, double y, double radius) {
  const Spots before = spots_in(bench);
  ASSERT_GT(under(before, y, radius).size(), 20);
  ASSERT_GT(under(before, y, radius, false).size(), 200);
  brush(bench, "erase", y, radius);
  EXPECT_TRUE(spots_in(bench) == under(before, y, radius, false));
}

TEST(ScatterBrush, FillsItsStrokeAsThicklyAsItIsStrong) {
  Bench thin(kField);
  Bench thick(kField);
  brush(thin, "tree", 10, 15, 0.2);
  brush(thick, "tree", 10, 15, 0.8);
  const Spots trees = spots_in(thin, true);
  EXPECT_NEAR(trees.size(), 0.2 * 0.05 * ((120 * 30) + (std::numbers::pi * 225)), 15);
  EXPECT_EQ(under(trees, 10, 15), trees);
  EXPECT_GT(spots_in(thick, true).size(), 2.5 * trees.size());
  EXPECT_TRUE(thick.site().warnings.empty());
}

TEST(ScatterBrush, NeitherAddingNorDeletingAStrokeMovesAnother) {
  Bench bench(kField);
  const Ref first = brush(bench, "tree", -40, 10);
  const Spots one = spots_in(bench, true);
  brush(bench, "rock", 40, 10);
  const Spots two = spots_in(bench, true);
  EXPECT_EQ(under(two, -40, 10), one);
  order(bench, "delete", first);
  EXPECT_EQ(spots_in(bench, true), under(two, 40, 10));
  brush(bench, "rock", 40, 10);
  EXPECT_TRUE(std::ranges::includes(spots_in(bench, true), under(two, 40, 10)));
  EXPECT_GT(spots_in(bench, true).size(), 1.3 * under(two, 40, 10).size());
}

TEST(ScatterBrush, GrassIsDrawnButNotSolidAndKeepsOffTheRoad) {
  Bench bench(kTown);
  brush(bench, "grass", 0, 12, 1);
  EXPECT_TRUE(bench.site().physical->props.empty());
  Spots tufts = under(spots_in(bench), 0, 12);
  std::erase_if(tufts, [](const Spot& spot) { return std::get<0>(spot) != "tuft"; });
  EXPECT_GT(tufts.size(), 1500);
  EXPECT_TRUE(under(tufts, 0, 3.5).empty());
}

TEST(EraseBrush, TakesScatteredThingsAndLeavesAllOthersWhereTheyWere) {
  Bench bench(std::string(kField) + "[[scatter]]\nkind = \"tree\"\ncount = 150\n");
  for (const char* what : {"rock", "grass", "tree"}) brush(bench, what, 0, 20);
  expect_erasing_takes_only_what_is_under_it(bench, 12, 15);
}

TEST(EraseBrush, TakesTheScenerysOwnPlantsBesideStreetsAndOnAnEmptySite) {
  Bench town(kTown);
  expect_erasing_takes_only_what_is_under_it(town, 10, 25);
  Bench empty;
  expect_erasing_takes_only_what_is_under_it(empty, 10, 25);
}

TEST(EraseBrush, SparesWhatWasPlacedAndLetsOneScatterAgain) {
  Bench bench(kField);
  place(bench, "prop", R"("what":"tree","at":[0,0])");
  brush(bench, "tree", 0, 10, 1);
  brush(bench, "erase", 0, 12);
  EXPECT_EQ(under(spots_in(bench), 0, 12).size(), 2) << "the tree, as a prop and as it is drawn";
  brush(bench, "tree", 0, 10);
  brush(bench, "grass", 0, 10);
  const std::size_t trees = spots_in(bench, true).size();
  EXPECT_GT(trees, 30);
  EXPECT_GT(under(spots_in(bench), 0, 10).size(), (2 * trees) + 800);
}

TEST(EraseBrush, OutlastsACourseWhoseScatterCameBeforeIt) {
  Bench bench(std::string(kField) + R"([[course]]
id = "lane"
points = [[-60, -70], [60, -70]]
[[scatter]]
kind = "cone"
course = "lane"
count = 5
clearance = 0
)");
  brush(bench, "tree", 20, 20);
  brush(bench, "erase", 20, 5);
  const Spots trees = under(spots_in(bench, true), 20, 20);
  order(bench, "delete", {.kind = "course", .id = "lane"});
  EXPECT_EQ(spots_in(bench, true), trees);
}

TEST(ScatterKeys, MistakesAreExplained) {
  const auto complaint = [](const std::string& keys) {
    return complaint_of([&] { const Bench bench(std::string(kField) + "[[scatter]]\n" + keys); });
  };
  EXPECT_TRUE(complaint("kind = 'erase'").contains("needs a line or a circle"));
  EXPECT_TRUE(complaint("kind = 'gras'\ncount = 1").contains("grass"));
  EXPECT_TRUE(complaint("kind = 'grass'\nper_hectare = 9000").contains("lower its per_hectare"));
  EXPECT_TRUE(complaint("kind = 'tree'\nper_hectare = 9\ncount = 9").contains("per_hectare"));
  EXPECT_EQ(complaint("kind = 'erase'\nposition = [0, 0]\nradius = 5"), "");
}

}  // namespace
}  // namespace crossway::edit::test
