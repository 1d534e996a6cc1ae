#include "layout/memory.hpp"
#include "streets/random_streets.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace crossway::testing {
namespace {

/// Every figure of the bake that a meeting of two sweeps decides, unrounded.
std::vector<double> figures_of(const Site& site) {
  std::vector<double> figures;
  for (const Passage& passage : site.clearance.passages | std::views::join) {
    figures.push_back(passage.slack);
    figures.push_back(static_cast<double>(passage.zones.size()));
    for (const Zone& zone : passage.zones) {
      figures.append_range(std::array{zone.start, zone.end, zone.other_start, zone.other_end, zone.lead});
      figures.append_range(std::array{zone.other.index, zone.other_size.index});
    }
  }
  return figures;
}

TEST(LayoutMemory, EditsOfTheCampusGiveTheBitsOfAFreshLayout) {
  LayoutMemory memory;
  for (const std::string edit : {"name=a", "name=b", "junction.sports.position=[131, 90]", "road.college.lanes=2",
                                 "vehicle_type.shuttle.length=9", "vehicle_type.ebike.width=0.9", "name=c"}) {
    const Scenario scenario = example("campus", {edit});
    const std::vector<double> fresh = figures_of(lay_out(scenario));
    EXPECT_GT(fresh.size(), 5000);
    EXPECT_TRUE(figures_of(lay_out(scenario, memory)) == fresh) << edit;
  }
}

TEST(LayoutMemory, SoDoRandomStreets) {
  LayoutMemory memory;
  for_seeds(3, [&](std::uint64_t seed) {
    Scenario scenario = random_streets(seed);
    for (int edit = 0; edit < 2; ++edit) {
      if (figures_of(lay_out(scenario, memory)) != figures_of(lay_out(scenario))) RC_FAIL("the zones differ");
      scenario.junctions.front().position.x += 0.5;
    }
  });
}

}  // namespace
}  // namespace crossway::testing
