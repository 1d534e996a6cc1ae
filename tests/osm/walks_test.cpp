#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <set>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "maps.hpp"
#include "support/drive.hpp"

namespace crossway::osm::test {
namespace {

using testing::Drive;
using testing::site_of;

TagList footway(TagList more = {}) {
  more.emplace_back("highway", "footway");
  return more;
}

TagList street(const std::string& sidewalk, TagList more = {}) {
  more.append_range(TagList{{"highway", "secondary"}, {"sidewalk", sidewalk}});
  return more;
}

TagList crossing(const std::string& kind) { return {{"highway", "crossing"}, {"crossing", kind}}; }

/// Way 10 runs from west to east through node 2, at the origin.
Sketch main_road(const TagList& tags, const TagList& middle = {}) {
  Sketch map;
  map.node(1, -150, 0);
  map.node(2, 0, 0, middle);
  map.node(3, 150, 0);
  map.way(10, {1, 2, 3}, tags);
  return map;
}

/// A sidewalk whose middle node is `first` + 1.
void add_sidewalk(Sketch& map, Id first, double y) {
  for (const int i : {0, 1, 2}) map.node(first + i, (i - 1) * 100, y);
  map.way(first, {first, first + 1, first + 2}, footway({{"footway", "sidewalk"}}));
}

std::size_t pieces_of(const Site& site) {
  std::vector<std::size_t> piece(site.waypoints.size());
  std::ranges::iota(piece, std::size_t{0});
  for (const Walkway& walkway : site.walkways) {
    std::ranges::replace(piece, auto(piece[walkway.from.index]), auto(piece[walkway.to.index]));
  }
  return std::set(piece.begin(), piece.end()).size();
}

Vec3 middle_of(const Site& site, const Crossing& crossing) {
  const Walkway& walkway = site.walkways[crossing.walkway];
  return mix(site.waypoints[walkway.from].position, site.waypoints[walkway.to].position, 0.5);
}

std::string reason_for(const Scenario& scenario, const std::string& subject) {
  const std::vector<ImportNote>& notes = scenario.dressing->map->notes;
  const auto note = std::ranges::find(notes, subject, &ImportNote::subject);
  return note != notes.end() && note->kind == ImportNote::Kind::Dropped ? note->reason : "";
}

/// How many people get from one side of the x axis to the other in five minutes, with nobody touched.
std::size_t people_crossing(const Scenario& scenario) {
  Drive drive(site_of(scenario), {.step = 0.5});
  std::set<std::uint32_t> north;
  std::set<std::uint32_t> south;
  drive.run_to(300, [&] {
    for (const Figure& walker : drive.audit.frame().walkers) {
      if (std::abs(walker.centre.y) > 3) (walker.centre.y > 0 ? north : south).insert(walker.serial);
    }
  });
  EXPECT_TRUE(drive.is_sound());
  EXPECT_GT(drive.world.totals().arrived, 0U);
  return std::ranges::count_if(north, [&](std::uint32_t serial) { return south.contains(serial); });
}

TEST(MapWalks, AZebraAndItsWayAreOneCrossingBetweenTheSidewalks) {
  Sketch map = main_road(street("separate"), crossing("zebra"));
  add_sidewalk(map, 20, 7);
  add_sidewalk(map, 30, -7);
  map.way(40, {21, 2, 31}, footway({{"footway", "crossing"}}));
  const Scenario scenario = map.scenario({.people = 4});
  const auto site = site_of(scenario);
  ASSERT_EQ(site->crossings.size(), 1U);
  const Crossing& zebra = *site->crossings.begin();
  EXPECT_TRUE(zebra.marked && zebra.priority);
  EXPECT_NEAR(middle_of(*site, zebra).x, 0, 1);
  EXPECT_EQ(pieces_of(*site), 1U);
  EXPECT_EQ(site->warnings, Warnings{});
  EXPECT_GT(people_crossing(scenario), 3U);
}

TEST(MapWalks, PeopleWaitForAGapAtAnUnmarkedCrossing) {
  Sketch with_way = main_road(street("separate"));
  add_sidewalk(with_way, 20, 7);
  add_sidewalk(with_way, 30, -7);
  with_way.way(40, {21, 2, 31}, footway());
  for (const Sketch& map : {with_way, main_road(street("both"), crossing("unmarked"))}) {
    const auto site = site_of(map.scenario());
    ASSERT_EQ(site->crossings.size(), 1U);
    EXPECT_FALSE(site->crossings.begin()->marked || site->crossings.begin()->priority);
    EXPECT_EQ(pieces_of(*site), 1U);
  }
}

TEST(MapWalks, ACrossingAtASignalGetsWalkLightsOverBothCarriageways) {
  Sketch map;
  for (const int side : {1, -1}) {
    const Id first = side > 0 ? 1 : 5;
    map.node(first, 200 * side, 5 * side);
    map.node(first + 1, 0, 5 * side, {{"highway", "traffic_signals"}});
    map.node(first + 2, 14, 5 * side, crossing("traffic_signals"));
    map.node(first + 3, -200 * side, 5 * side);
    map.node(first + 10, 0, 200 * side);
  }
  const TagList carriageway = street("separate", {{"oneway", "yes"}, {"lanes", "2"}});
  map.way(10, {1, 3, 2, 4}, carriageway);
  map.way(11, {5, 6, 7, 8}, carriageway);
  map.way(12, {11, 2, 6, 15}, street("no"));
  map.node(20, 14, 12);
  map.node(21, 60, 12);
  map.node(22, 14, -12);
  map.node(23, 60, -12);
  map.way(20, {20, 21}, footway({{"footway", "sidewalk"}}));
  map.way(21, {22, 23}, footway({{"footway", "sidewalk"}}));
  map.way(22, {20, 3, 7, 22}, footway({{"footway", "crossing"}}));
  const Scenario scenario = map.scenario({.people = 2});
  const auto site = site_of(scenario);
  ASSERT_EQ(site->crossings.size(), 1U);
  EXPECT_TRUE(site->crossings.begin()->signal);
  EXPECT_GT(site->walkways[site->crossings.begin()->walkway].length, 16);
  EXPECT_EQ(pieces_of(*site), 1U);
  EXPECT_GT(people_crossing(scenario), 3U);
}

Sketch crossroads(const TagList& middle, const TagList& side_road) {
  Sketch map = main_road(street("both"), middle);
  map.node(4, 0, 150);
  map.node(5, 0, -150);
  map.way(11, {4, 2, 5}, side_road);
  return map;
}

TEST(MapWalks, ASignalWithPavementsIsGuessedToHaveCrosswalks) {
  const auto site = site_of(crossroads({{"highway", "traffic_signals"}}, street("both")).scenario());
  ASSERT_EQ(site->crossings.size(), 4U);
  for (const Crossing& crossing : site->crossings) EXPECT_TRUE(crossing.signal) << crossing.name;
  EXPECT_EQ(pieces_of(*site), 1U);
}

TEST(MapWalks, PavementsGoOnOverSideRoadsAndAreJoinedAtJunctions) {
  for (const TagList& side_road : {TagList{{"highway", "service"}}, street("both")}) {
    const auto site = site_of(crossroads({}, side_road).scenario());
    EXPECT_EQ(pieces_of(*site), 1U);
    EXPECT_EQ(site->crossings.size(), 3U);
  }
}

TEST(MapWalks, FootbridgesAndUnderpassesClearTheRoadAndComeDownAgain) {
  for (const int layer : {1, -1}) {
    Sketch map = main_road(street("no"));
    map.node(20, 30, -80);
    map.node(21, 30, -10);
    map.node(22, 30, 10);
    map.node(23, 30, 80);
    map.way(20, {20, 21}, footway());
    map.way(21, {21, 22}, footway({{layer > 0 ? "bridge" : "tunnel", "yes"}, {"layer", std::to_string(layer)}}));
    map.way(22, {22, 23}, {{"highway", "steps"}});
    const Scenario scenario = map.scenario({.people = 3});
    const auto site = site_of(scenario);
    EXPECT_TRUE(site->crossings.empty());
    EXPECT_EQ(pieces_of(*site), 1U);
    const double road = site->tracks.begin()->path.at(150).z;
    for (const Waypoint& waypoint : site->waypoints) {
      const Vec3 at = waypoint.position;
      if (std::abs(at.y) < 10.1) {
        EXPECT_GT((at.z - road) * layer, 5.4);
      } else if (at.y < -61 || at.y > 25) {
        EXPECT_EQ(at.z, 0);
      }
    }
    EXPECT_GT(people_crossing(scenario), 3U);
  }
}

TEST(MapWalks, ASidewalkOnARoadBridgeGoesWithIt) {
  Sketch map = main_road(street("no"));
  for (const int i : {0, 1, 2, 3}) {
    const double y = std::array{-200, -20, 20, 200}[i];
    map.node(20 + i, 40, y);
    map.node(30 + i, 46, y);
  }
  const TagList bridge{{"bridge", "yes"}, {"layer", "1"}};
  for (const int i : {0, 1, 2}) {
    map.way(20 + i, {20 + i, 21 + i}, street("separate", i == 1 ? bridge : TagList{}));
    TagList tags = footway(i == 1 ? bridge : TagList{});
    tags.emplace_back("footway", "sidewalk");
    map.way(30 + i, {30 + i, 31 + i}, tags);
  }
  const auto site = site_of(map.scenario());
  EXPECT_TRUE(site->crossings.empty());
  EXPECT_EQ(pieces_of(*site), 1U);
  const auto top = std::ranges::max(site->waypoints, {}, [](const Waypoint& point) { return point.position.z; });
  EXPECT_NEAR(top.position.z, 5.5, 0.3);
}

TEST(MapWalks, ASidewalkInTheRoadMovesAsideAndReplacesThePavement) {
  Sketch map = main_road(street("both", {{"lanes", "4"}}));
  add_sidewalk(map, 20, 5);
  const Scenario scenario = map.scenario();
  const auto site = site_of(scenario);
  ASSERT_EQ(site->pavements.size(), 1U);
  EXPECT_LT(site->pavements.front().path.at(0).y, 0);
  EXPECT_TRUE(site->crossings.empty());
  double kerb = 0;
  for (const Track& lane : site->tracks) kerb = std::max(kerb, lane.path.at(0).y + (lane.width / 2));
  ASSERT_GT(kerb, 5);
  double length = 0;
  for (const Walkway& walkway : site->walkways) {
    if (!walkway.name.starts_with("w20/")) continue;
    length += walkway.length;
    EXPECT_GT(site->waypoints[walkway.from].position.y - (walkway.width / 2), kerb - 0.3);
  }
  EXPECT_NEAR(length, 200, 3);
  EXPECT_EQ(site->warnings, Warnings{});
}

TEST(MapWalks, APathThatEndsOnARoadJoinsItsPavement) {
  Sketch map = main_road(street("left"));
  map.node(20, 0, 60);
  map.way(20, {20, 2}, footway());
  const auto site = site_of(map.scenario());
  EXPECT_EQ(pieces_of(*site), 1U);
  EXPECT_TRUE(site->crossings.empty());
}

TEST(MapWalks, NoCrossingIsMadeAtAFlatAngleOrOverAMotorway) {
  for (const bool is_motorway : {false, true}) {
    Sketch map = main_road(is_motorway ? TagList{{"highway", "motorway"}} : street("no", {{"lanes", "6"}}));
    map.node(20, is_motorway ? 0 : -140, is_motorway ? 60 : 20);
    map.node(21, is_motorway ? 0 : 140, is_motorway ? -60 : -20);
    map.way(20, {20, 2, 21}, footway());
    const auto site = site_of(map.scenario());
    for (const Crossing& crossing : site->crossings) {
      EXPECT_FALSE(is_motorway);
      EXPECT_GT(std::abs(site->walkways[crossing.walkway].direction.y), 0.42);
    }
    EXPECT_FALSE(site->walkways.empty());
  }
}

TEST(MapWalks, MappedPathsJoinAtSharedNodesAndAUsersJoinsWhatItMeets) {
  Sketch map = main_road(street("no"));
  add_sidewalk(map, 20, 40);
  map.node(30, 50, 20);
  map.node(31, 50, 60);
  map.way(30, {30, 31}, footway());
  map.node(32, 0, 80);
  map.way(31, {21, 32}, footway());
  Scenario scenario = map.scenario();
  EXPECT_EQ(pieces_of(*site_of(scenario)), 2U);
  scenario.footpaths.push_back({.id = "mine", .waypoints = {{.position = {-10, 55}}, {.position = {60, 55}}}});
  EXPECT_EQ(pieces_of(*site_of(scenario)), 1U);
}

TEST(MapWalks, EveryWayForPeopleIsAFootpathOrIsDroppedWithAReason) {
  const std::vector<TagList> kept{footway(),
                                  footway({{"access", "private"}}),
                                  {{"highway", "path"}},
                                  {{"highway", "steps"}},
                                  {{"highway", "cycleway"}},
                                  {{"highway", "track"}},
                                  {{"highway", "pedestrian"}, {"width", "8"}}};
  const std::vector<TagList> dropped{footway({{"indoor", "yes"}}), footway({{"foot", "private"}}),
                                     footway({{"access", "no"}}),  footway({{"railway", "platform"}}),
                                     {{"highway", "corridor"}},    {{"highway", "platform"}},
                                     {{"highway", "elevator"}},    {{"highway", "cycleway"}, {"foot", "no"}}};
  Sketch map = main_road({{"highway", "service"}, {"access", "private"}});
  Id id = 100;
  for (const auto* list : {&kept, &dropped}) {
    for (const TagList& tags : *list) {
      map.node(id, static_cast<double>(id - 100) * 10, 20);
      map.node(id + 100, static_cast<double>(id - 100) * 10, 60);
      map.way(id, {id, id + 100}, tags);
      ++id;
    }
  }
  const Scenario scenario = map.scenario();
  ASSERT_EQ(scenario.footpaths.size(), kept.size());
  EXPECT_EQ(scenario.footpaths.back().width, 8);
  for (std::size_t i = 0; i < kept.size() + dropped.size(); ++i) {
    EXPECT_EQ(reason_for(scenario, std::format("way {}", 100 + i)).empty(), i < kept.size()) << i;
  }
}

TEST(MapWalks, PeopleScaleWithTheOptionAndTripsKeepToPlacesThatCanBeReached) {
  Sketch map = main_road(street("no"));
  map.bounds({-60, -100}, {60, 100});
  add_sidewalk(map, 20, 40);
  map.node(30, 0, -40);
  map.node(31, 0, -140);
  map.way(30, {30, 31}, footway());
  EXPECT_FALSE(map.scenario({.people = 0}).has_walkers());
  EXPECT_EQ(map.scenario({.people = 3}).spawners.front().count, 3 * map.scenario().spawners.front().count);
  Drive drive(site_of(map.scenario()), {.step = 0.5});
  EXPECT_EQ(drive.world.site().warnings, Warnings{});
  drive.run_to(400);
  EXPECT_GT(drive.world.walker_totals().arrived, 2U);
}

TEST(MapWalks, AFootpathInAFileCanBeMarkedAsImported) {
  Scenario scenario = testing::written(R"(
    [[footpath]]
    from_map = true
    points = [[-20, 0], [20, 0]]
    [[footpath]]
    from_map = true
    points = [[0, -20], [0, 20]]
    [[spawner]]
    count = 1
  )");
  scenario.imported = true;
  EXPECT_EQ(pieces_of(*site_of(scenario)), 2U);
  scenario.footpaths.back().from_map = false;
  EXPECT_EQ(pieces_of(*site_of(scenario)), 1U);
}

}  // namespace
}  // namespace crossway::osm::test
