#include "scenery/tiles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include "core/dressing.hpp"
#include "scenery/street_solids.hpp"
#include "support/drive.hpp"
#include "support/town.hpp"

namespace crossway::scenery {
namespace {

/// What some scenery has in it, in terms that do not depend on how it is cut up.
struct Inventory {
  std::map<std::pair<std::string_view, std::uint32_t>, double> areas;  ///< By material and tint.
  std::multiset<std::tuple<std::uint32_t, int, double, double>> heads;
  std::multiset<std::tuple<std::string, double, double>> copies;
  std::size_t lamps = 0;

  void add(const Scenery& scenery) {
    for (std::size_t i = 0; i < kLooks.size(); ++i) add(kLooks.at(i).name, scenery.meshes[static_cast<Material>(i)]);
    for (const auto* list : {&scenery.heads, &scenery.walk_heads}) {
      for (const SignalHead& head : *list)
        heads.emplace(head.signal.index, head.group, head.position.x, head.position.y);
    }
    for (const Copies& each : scenery.copies) {
      for (const Placement& place : each.placements) copies.emplace(each.name, place.position.x, place.position.y);
    }
    lamps += scenery.lamps.size();
  }

  void add(std::string_view material, const Mesh& mesh) {
    for (const auto corners : mesh.indices() | std::views::chunk(3)) {
      const Vec3 first = mesh.positions()[corners[0]];
      areas[{material, mesh.tints().empty() ? Mesh::kUntinted : mesh.tints()[corners[0]]}] +=
          length_of(cross(mesh.positions()[corners[1]] - first, mesh.positions()[corners[2]] - first)) / 2;
    }
  }
};

bool stays_within(const Scenery& streets, const GroundRect& square) {
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    const auto is_inside = [&](Vec3 point) { return square.widened(1e-6).holds(point.xy()); };
    if (!std::ranges::all_of(streets.meshes[static_cast<Material>(i)].positions(), is_inside)) return false;
  }
  return true;
}

Inventory inventory_of_tiles(const Site& site, double size) {
  const Tiles tiles(site, size);
  Inventory all;
  for (int column = tiles.first().column; column <= tiles.last().column; ++column) {
    for (int row = tiles.first().row; row <= tiles.last().row; ++row) {
      const Scenery streets = tiles.streets_in({column, row});
      const Vec2 corner{column * size, row * size};
      EXPECT_TRUE(stays_within(streets, {corner, corner + Vec2{size, size}})) << column << ", " << row;
      all.add(streets);
    }
  }
  return all;
}

void expect_tiles_to_make_the_whole(const Site& site, double size) {
  Scenery streets = build_ground(site);
  streets.meshes = {};
  add_streets(site, streets);
  Inventory whole;
  whole.add(streets);
  Inventory tiled = inventory_of_tiles(site, size);

  EXPECT_GT(whole.areas.size(), 5U);
  EXPECT_EQ(tiled.areas.size(), whole.areas.size());
  // In square metres. The end of each kerb is found only to a centimetre.
  for (const auto& [look, area] : whole.areas) EXPECT_NEAR(tiled.areas[look], area, 0.03) << look.first;
  EXPECT_EQ(tiled.heads, whole.heads);
  EXPECT_EQ(tiled.copies, whole.copies);
  EXPECT_EQ(tiled.lamps, whole.lamps);
}

TEST(Tiles, TogetherAreTheStreetsOfATown) {
  // Sides of tiles run through junctions, along the middles of roads, and through the building.
  const std::string buildings = R"(building = [{ id = 'far', position = [60, 60], size = [20, 20] },
    { id = 'cut', position = [300, 300], size = [20, 20] }])";
  expect_tiles_to_make_the_whole(*testing::site_of(testing::written(testing::town(4, 200, 2, 10) + buildings)), 300);
}

TEST(Tiles, TogetherAreTheStreetsOfTheExamples) {
  for (const char* name : {"roundabout", "four-phase"}) {
    SCOPED_TRACE(name);
    const auto site = testing::site_of(testing::example(name));
    auto plain = std::make_shared<Dressing>(site->dressing ? *site->dressing : Dressing());
    plain->backdrop = false;
    site->dressing = plain;
    expect_tiles_to_make_the_whole(*site, 130);
  }
}

TEST(Tiles, AreMadeOfOnlyWhatIsNear) {
  const auto site = testing::site_of(testing::written(testing::town(5, 400, 1)));
  const Excerpt excerpt = Excerpts(*site).of({{350, 750}, {450, 850}});
  ASSERT_EQ(excerpt.site.junctions.size(), 1U);
  EXPECT_EQ(excerpt.site.junctions.begin()->name, "j1_2");
  EXPECT_EQ(excerpt.site.links.size(), 8U);
  ASSERT_EQ(excerpt.signals.size(), 1U);
  EXPECT_EQ(site->signals[excerpt.signals.front()].name, excerpt.site.signals.begin()->name);
  for (const TrackId id : excerpt.site.tracks.ids())
    EXPECT_EQ(excerpt.site.tracks[id].name, site->tracks[excerpt.tracks[id.index]].name);
}

TEST(Tiles, AreOnlyForSitesWithVeryManyLanes) {
  EXPECT_FALSE(needs_tiles(*testing::site_of(testing::written(testing::town(3, 2000, 3)))));
  EXPECT_TRUE(needs_tiles(*testing::site_of(testing::written(testing::town(3, 7500, 3)))));
}

TEST(Tiles, TheOverviewHasAStripForEachStraightLink) {
  using Strip = std::array<float, 8>;
  const auto site = testing::site_of(testing::written(testing::town(3, 200, 2)));
  const std::string bytes = road_overview(*site);
  ASSERT_EQ(bytes.size(), sizeof(Strip) * site->links.size());
  for (const LinkId id : site->links.ids()) {
    std::array<char, sizeof(Strip)> raw{};
    bytes.copy(raw.data(), raw.size(), id.index * raw.size());
    const auto strip = std::bit_cast<Strip>(raw);
    const Link& link = site->links[id];
    EXPECT_LT(distance({strip[0], strip[1]}, site->junctions[link.from].position.xy()), 1);
    EXPECT_LT(distance({strip[3], strip[4]}, site->junctions[link.to].position.xy()), 1);
    EXPECT_NEAR(strip[6], -2 * site->tracks[link.lanes.front()].width, 0.3);
    EXPECT_EQ(std::bit_cast<std::uint32_t>(strip[7]), id.index);
  }
}

}  // namespace
}  // namespace crossway::scenery
