#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "import/load.hpp"
#include "layout/draft.hpp"

namespace crossway::layout {
namespace {

/// A straight link of one lane, between new junctions unless it is the way back along `opposite`.
TrackId add_link(Site& site, Vec3 from, Vec3 to, LinkId opposite = {}) {
  const JunctionId start = opposite ? site.links[opposite].to : site.junctions.add({});
  const JunctionId end = opposite ? site.links[opposite].from : site.junctions.add({});
  const LinkId link = site.links.add({.name = std::to_string(site.links.size()), .from = start, .to = end});
  site.junctions[start].outgoing.push_back(link);
  site.links[link].lanes = {site.tracks.add({.path = Path(std::vector{from, to}), .link = link})};
  return site.links[link].lanes.front();
}

double height_at(const Site& site, TrackId lane, Vec2 point) {
  const Path& path = site.tracks[lane].path;
  return path.at(path.project(point)).z;
}

double steepest_grade(const Path& path) {
  double grade = 0;
  for (std::size_t i = 1; i < path.points().size(); ++i) {
    const double run = path.stations()[i] - path.stations()[i - 1];
    grade = std::max(grade, std::abs(path.points()[i].z - path.points()[i - 1].z) / run);
  }
  return grade;
}

TEST(Levels, RaiseBothDirectionsAndThePavementOfTheRoadWithMoreRoom) {
  Draft draft;
  Site& site = draft.site;
  const TrackId under = add_link(site, {0, -40}, {0, 40});
  const TrackId east = add_link(site, {-200, -2}, {200, -2});
  const TrackId west = add_link(site, {200, 2}, {-200, 2}, site.tracks[east].link);
  site.pavements.push_back({.path = Path(std::vector<Vec3>{{-200, -5}, {200, -5}})});
  separate_levels(draft);

  EXPECT_EQ(height_at(site, under, {}), 0);
  EXPECT_EQ(site.pavements[0].path.at(200).z, 5.5);
  for (const TrackId lane : {east, west}) {
    EXPECT_NEAR(height_at(site, lane, {-15, 0}), 5.5, 1e-9);
    EXPECT_NEAR(height_at(site, lane, {15, 0}), 5.5, 1e-9);
    EXPECT_NEAR(steepest_grade(site.tracks[lane].path), 0.08, 1e-9);
    EXPECT_NEAR(site.tracks[lane].length(), 400, 1e-9);
  }
  EXPECT_TRUE(site.warnings.at(0).contains("'1' raised over '0'"));
}

TEST(Levels, AShortRoadGetsSteepRampsAndKeepsItsEnds) {
  Draft draft;
  add_link(draft.site, {0, -5}, {0, 5});
  const TrackId over = add_link(draft.site, {-25, 0}, {40, 0});
  separate_levels(draft);
  const Path& path = draft.site.tracks[over].path;
  EXPECT_EQ(path.at(25).z, 5.5);
  EXPECT_LE(steepest_grade(path), 0.35 + 1e-9);
  EXPECT_EQ(path.points().front(), (Vec3{-25, 0, 0}));
  EXPECT_EQ(path.points().back(), (Vec3{40, 0, 0}));
}

TEST(Levels, ARoadIsLoweredWhereOnlyThatFits) {
  Draft draft;
  add_link(draft.site, {0, -5, 2}, {0, 5, 2});
  const TrackId under = add_link(draft.site, {-18, 0}, {18, 0});
  separate_levels(draft);
  EXPECT_EQ(height_at(draft.site, under, {}), -3.5);
}

TEST(Levels, ThreeRoadsThatCrossOneAnotherAllKeepTheirHeadroom) {
  Draft draft;
  Site& site = draft.site;
  const std::vector lanes{add_link(site, {-300, 0}, {300, 0}), add_link(site, {0, -300}, {0, 300}),
                          add_link(site, {-300, -300}, {300, 300})};
  separate_levels(draft);
  std::vector<double> heights;
  heights.reserve(lanes.size());
  for (const TrackId lane : lanes) heights.push_back(height_at(site, lane, {}));
  std::ranges::sort(heights);
  EXPECT_NEAR(heights[1] - heights[0], 5.5, 1e-9);
  EXPECT_NEAR(heights[2] - heights[1], 5.5, 1e-9);
}

TEST(Levels, LeaveBridgesNeighboursAndCrossingsWithNoRoom) {
  Draft draft;
  Site& site = draft.site;
  add_link(site, {-200, 0}, {200, 0});
  add_link(site, {-200, 1}, {200, 1});
  add_link(site, {0, -200, 6}, {0, 200, 6});
  add_link(site, {490, 0}, {510, 0});
  add_link(site, {500, -10}, {500, 10});
  separate_levels(draft);
  for (const Track& track : site.tracks) EXPECT_EQ(track.path.points().size(), 2U);
  ASSERT_EQ(site.warnings.size(), 1U);
  EXPECT_TRUE(site.warnings[0].contains("stay on one level: '3' with '4'"));
}

TEST(Levels, SeparateARealBridgeThatHasNoHeights) {
  const std::filesystem::path file = CROSSWAY_SOURCE_DIR "/../shared/data/sumo/wildau/flow1_Spaet.sumocfg";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "no ../shared";
  const Scenario scenario = load_scenario(file);
  Draft draft{.scenario = &scenario};
  build_roads(draft);
  separate_levels(draft);
  const auto is_report = [](const std::string& line) {
    return line.contains("'474168602#1' raised over '-4935286#0'");
  };
  EXPECT_TRUE(std::ranges::any_of(draft.site.warnings, is_report)) << ::testing::PrintToString(draft.site.warnings);
}

FlowId add_truck(Site& site, TrackId lane, const Departure& departure) {
  const Journey journey{.type = site.types.add({.length = 15}), .route = {site.tracks[lane].link}};
  return site.flows.add({.journeys = {journey}, .departure = departure});
}

TEST(Boundaries, ATinyRoadGrowsToHoldItsTruck) {
  Site site;
  const TrackId lane = add_link(site, {0, 0, 3}, {0.2, 0, 3});
  add_truck(site, lane, {});
  extend_boundaries(site);
  EXPECT_NEAR(site.tracks[lane].length(), 17, 1e-9);
  EXPECT_NEAR(site.links[LinkId(0)].lead_in, 16.8, 1e-9);
  EXPECT_NEAR(site.tracks[lane].path.points().front().x, -16.8, 1e-9);
  EXPECT_EQ(site.tracks[lane].path.points().front().z, 3);
}

TEST(Boundaries, EveryPositionKeepsItsPlaceOnTheGround) {
  Site site;
  const TrackId lane = add_link(site, {0, 0}, {100, 0});
  const FlowId flow = add_truck(site, lane, {.place = Departure::Place::Given, .position = 4, .arrival_position = 90});
  site.flows[flow].stops = {{.lane = lane, .position = 60}};
  site.bus_stops = {{.lane = lane, .from = 40, .to = 60}};
  site.tracks[lane].opens_at = 2;
  extend_boundaries(site);
  EXPECT_EQ(site.links[LinkId(0)].lead_in, 12);
  EXPECT_EQ(site.flows[flow].departure.position, 16);
  EXPECT_EQ(site.flows[flow].departure.arrival_position, 102);
  EXPECT_EQ(site.flows[flow].stops[0].position, 72);
  EXPECT_EQ(site.bus_stops[0].from, 52);
  EXPECT_EQ(site.tracks[lane].opens_at, 14);
}

TEST(Boundaries, ARoadThatIsLongEnoughOrHasAWayInIsLeftAlone) {
  Site site;
  add_truck(site, add_link(site, {0, 0}, {100, 0}), {});
  const TrackId inner = add_link(site, {0, 9}, {5, 9});
  const TrackId way_in = site.tracks.add({.role = Track::Role::Movement});
  site.tracks[inner].entries = {way_in};
  add_truck(site, inner, {.place = Departure::Place::Given});
  extend_boundaries(site);
  for (const Link& link : site.links) EXPECT_EQ(link.lead_in, 0);
}

}  // namespace
}  // namespace crossway::layout
