#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "edit/bench.hpp"
#include "osm/maps.hpp"

namespace crossway::osm {
namespace {

using edit::test::Bench;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// A divided road, east and west, crosses a plain one. There is no left turn from the west.
std::string divided_crossing(bool has_lane = true) {
  test::Sketch map;
  map.bounds({-250, -250}, {250, 250});
  const test::TagList one_way{{"highway", "primary"}, {"oneway", "yes"}, {"lanes", "2"}, {"name", "Long Road"}};
  map.node(1, 0, -7, {{"highway", "traffic_signals"}});
  map.node(2, 0, 7, {{"highway", "traffic_signals"}});
  for (const auto& [id, x, y] : {std::tuple(3, -300, -7),
                                 {4, 300, -7},
                                 {5, 300, 7},
                                 {6, -300, 7},
                                 {7, 0, -300},
                                 {8, 0, 120},
                                 {9, 0, 300},
                                 {10, 100, 120}}) {
    map.node(id, x, y);
  }
  map.way(11, {3, 1}, one_way);
  map.way(12, {1, 4}, one_way);
  map.way(13, {5, 2}, one_way);
  map.way(14, {2, 6}, one_way);
  map.way(15, {7, 1}, {{"highway", "secondary"}});
  map.way(16, {1, 2}, {{"highway", "secondary"}});
  map.way(17, {2, 8, 9}, {{"highway", "secondary"}});
  if (has_lane) map.way(18, {8, 10}, {{"highway", "residential"}});
  map.relation(20, {{"way", 11, "from"}, {"node", 1, "via"}, {"way", 16, "to"}},
               {{"type", "restriction"}, {"restriction", "no_left_turn"}});
  return map.xml();
}

class EditingAMap : public ::testing::Test {
 protected:
  test::Folder folder;
  std::filesystem::path file =
      std::filesystem::path(folder.write("town.osm", divided_crossing())).replace_extension("toml");
  Bench bench{edit::text_importing("town.osm"), file};

  /// From the approach that heads east.
  [[nodiscard]] std::vector<Turn> turns_from_the_west() const {
    const Site& site = bench.site();
    std::vector<Turn> turns;
    for (const TrackId id : std::ranges::find(site.junctions, "n1", &Junction::name)->movements) {
      if (site.tracks[id].path.direction_at(0).x > 0.9) turns.push_back(site.tracks[id].turn);
    }
    return turns;
  }
};

TEST_F(EditingAMap, AChangeIsAFewLinesAndSurvivesANewerDownload) {
  bench.set({.kind = "road", .id = "w15"}, "speed_limit_kmh", 30);
  bench.set({.kind = "road", .id = "w18"}, "speed_limit_kmh", 20);
  EXPECT_EQ(bench.text(), edit::text_importing("town.osm") +
                              "\n[[change.road]]\nid = \"w15\"\nspeed_limit_kmh = 30\n"
                              "\n[[change.road]]\nid = \"w18\"\nspeed_limit_kmh = 20\n");

  folder.write("town.osm", divided_crossing(false));
  const Bench newer(bench.text(), file);
  EXPECT_NEAR(std::ranges::find(newer.scenario().roads, "w15", &scenario::Road::id)->speed_limit, 30 / 3.6, 1e-9);
  EXPECT_THAT(newer.site().warnings, Contains(::testing::AllOf(HasSubstr("no longer applies"), HasSubstr("w18"))));
}

TEST_F(EditingAMap, AChangeReachesThePiecesThatANewSideStreetCutsItsRoadInto) {
  Bench newer(bench.text() + "[[change.road]]\nid = \"w17\"\nspeed_limit_kmh = 20\n", file);
  EXPECT_THAT(newer.site().warnings, Not(Contains(HasSubstr("no longer applies"))));
  newer.set({.kind = "road", .id = "w17.8"}, "median_width", 1);
  EXPECT_THAT(newer.text(), ::testing::EndsWith("id = \"w17.8\"\nmedian_width = 1\n"));
  const auto is_slow = [](const scenario::Road& road) { return road.id.starts_with("w17.") && road.speed_limit < 6; };
  EXPECT_EQ(std::ranges::count_if(newer.scenario().roads, is_slow), 2);
}

TEST_F(EditingAMap, AnOverrideReachesTheSignalOfAJunction) {
  const Scenario scenario = edit::loader_for(file, {"signal.n1.offset=9"})(bench.text()).scenario;
  ASSERT_EQ(scenario.signals.size(), 1U);
  EXPECT_EQ(scenario.signals.front().offset, 9);
}

TEST_F(EditingAMap, ARestrictionFollowsItsRoadWhenThatIsCutOrRenamed) {
  ASSERT_THAT(turns_from_the_west(), Not(Contains(Turn::Left)));
  bench.send(R"({"op":"add","ref":{"kind":"road"},"points":[[-120,-100],[-120,-7]]})");
  EXPECT_THAT(turns_from_the_west(), Contains(Turn::Straight));
  EXPECT_THAT(turns_from_the_west(), Not(Contains(Turn::Left)));
  const auto north = std::ranges::find_if(bench.scenario().roads, [](const scenario::Road& road) {
    return road.id.starts_with("w17") && road.from == "n1";
  });
  bench.set({.kind = "road", .id = north->id}, "id", "north");
  EXPECT_THAT(turns_from_the_west(), Not(Contains(Turn::Left)));
}

TEST_F(EditingAMap, AMergedJunctionMovesWithTheEndsOfItsRoads) {
  const auto end_of_approach = [&] {
    return *std::ranges::find(bench.scenario().roads, "w11", &scenario::Road::id)->end;
  };
  const Vec3 before = end_of_approach();
  bench.send(R"({"op":"move","ref":{"kind":"junction","id":"n1"},"by":[6,0],"reach":0})");
  EXPECT_NEAR(end_of_approach().x, before.x + 6, 0.02);
  EXPECT_NEAR(end_of_approach().y, before.y, 0.02);
}

}  // namespace
}  // namespace crossway::osm
