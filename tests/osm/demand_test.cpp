#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <set>

#include "import/load.hpp"
#include "osm/maps.hpp"
#include "support/drive.hpp"

namespace crossway::osm::test {
namespace {

using crossway::testing::called;
using crossway::testing::Drive;
using crossway::testing::site_of;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr double kRun = 900;

/// The ways that a route follows, in order.
std::vector<Id> ways_of(const Site& site, const std::vector<LinkId>& route) {
  std::vector<Id> ways;
  for (const LinkId link : route) {
    const std::string& name = site.links[link].name;
    const Id way = std::stoll(name.substr(name.find('w') + 1));
    if (ways.empty() || ways.back() != way) ways.push_back(way);
  }
  return ways;
}

std::set<std::vector<Id>> routes_of(const Site& site) {
  std::set<std::vector<Id>> routes;
  for (const Flow& flow : site.flows) {
    for (const Journey& journey : flow.journeys) routes.insert(ways_of(site, journey.route));
  }
  return routes;
}

/// Of the flows that never end, by the link that they use.
std::map<std::string, double> loads_of(const Site& site) {
  std::map<std::string, double> loads;
  for (const Flow& flow : site.flows) {
    if (flow.periods.back().end < kForever) continue;
    for (const Journey& journey : flow.journeys) {
      for (const LinkId link : journey.route) {
        loads[site.links[link].name] += 3600 * flow.periods.back().per_second * journey.share;
      }
    }
  }
  return loads;
}

scenario::Flow trip(const std::string& from, const std::vector<std::string>& ends) {
  scenario::Flow flow{.id = "mine", .periods = {{.per_second = 0.02}}, .types = {{.type = "car"}}};
  flow.routes.reserve(ends.size());
  for (const std::string& end : ends) {
    flow.routes.push_back({.form = scenario::RouteShare::Form::Trip, .roads = {from, end}});
  }
  return flow;
}

/// The audit goes by position, so it takes one who passes close by another road's stop line to have run that light.
bool blames_for_another_road(const World& world, const std::string& fault) {
  const std::string charge = " runs the red light of ";
  const std::size_t at = fault.find(charge);
  if (at == std::string::npos || world.totals().off_route > 0) return false;
  const std::size_t start = fault.rfind(' ', at - 1) + 1;
  const std::string flow_name = fault.substr(start, fault.rfind('.', at) - start);
  const std::string track_name = fault.substr(at + charge.size());
  const Flow& flow = called(world.site().flows, flow_name);
  const Track& track = called(world.site().tracks, track_name);
  const auto uses_it = [&](const Journey& journey) { return std::ranges::contains(journey.route, track.link); };
  return track.is_lane() && std::ranges::none_of(flow.journeys, uses_it);
}

void expect_flowing(Scenario scenario) {
  scenario.run.step = 0.5;
  Drive drive(scenario);
  drive.run_to(kRun);
  const Totals& totals = drive.world.totals();
  EXPECT_GE(totals.requested, 20U);
  EXPECT_GE(2 * totals.arrived, totals.requested);
  EXPECT_LE(20 * totals.off_route, totals.requested);
  EXPECT_EQ(totals.removed, 0U);
  std::vector<std::string> faults = drive.audit.faults();
  std::erase_if(faults, [&](const std::string& fault) { return blames_for_another_road(drive.world, fault); });
  EXPECT_THAT(faults, IsEmpty());
}

/// Ways 1 and 2 run west to east, and 3 and 4 south to north.
Sketch crossroads(const std::string& main, const std::string& side, const TagList& middle = {}) {
  Sketch map;
  map.node(1, -300, 0);
  map.node(2, 300, 0);
  map.node(3, 0, -300);
  map.node(4, 0, 300);
  map.node(5, 0, 0, middle);
  map.way(1, {1, 5}, {{"highway", main}});
  map.way(2, {5, 2}, {{"highway", main}});
  map.way(3, {3, 5}, {{"highway", side}});
  map.way(4, {5, 4}, {{"highway", side}});
  return map;
}

/// A road from west to east, of ways 1, 2 and 3, whose middle goes a long way round. Way 4 cuts across.
Sketch detour(const TagList& across) {
  Sketch map;
  map.node(1, -300, 0);
  map.node(2, -50, 0);
  map.node(3, -50, 300);
  map.node(4, 50, 300);
  map.node(5, 50, 0);
  map.node(6, 300, 0);
  map.way(1, {1, 2}, {{"highway", "tertiary"}});
  map.way(2, {2, 3, 4, 5}, {{"highway", "tertiary"}});
  map.way(3, {5, 6}, {{"highway", "tertiary"}});
  map.way(4, {2, 5}, across);
  return map;
}

std::vector<Id> way_through(const Sketch& map) {
  Scenario scenario = map.scenario();
  scenario.flows = {trip("w1", {"w3"})};
  return *routes_of(*site_of(scenario)).begin();
}

TEST(MapTraffic, TheQuietestMapHasSome) { expect_flowing(crossroads("residential", "residential").scenario()); }

TEST(MapTraffic, MostOfItStaysOnTheMainRoad) {
  auto loads = loads_of(*site_of(crossroads("primary", "residential").scenario()));
  EXPECT_GT(loads["w1"], 3 * loads["w3"]);
  EXPECT_GT(loads["w2"], 3 * loads["w4"]);
  EXPECT_GT(loads["w3"], 0);
}

TEST(MapTraffic, ItIsThinnedForAJunctionThatCarriesLess) {
  auto signalled = loads_of(*site_of(crossroads("trunk", "trunk", {{"highway", "traffic_signals"}}).scenario()));
  auto free = loads_of(*site_of(crossroads("trunk", "service").scenario()));
  EXPECT_LT(signalled["w1"], 0.8 * free["w1"]);
}

TEST(MapTraffic, AnOptionScalesIt) {
  const Sketch map = crossroads("primary", "residential");
  const double usual = loads_of(*site_of(map.scenario())).at("w1");
  EXPECT_NEAR(loads_of(*site_of(map.scenario({.traffic = 2}))).at("w1"), 2 * usual, 1);
  EXPECT_THAT(map.scenario({.traffic = 0}).flows, IsEmpty());
}

TEST(MapTraffic, TheRoadsAreBusyFromTheStart) {
  Drive drive(crossroads("primary", "primary", {{"highway", "traffic_signals"}}).scenario());
  drive.run_to(5);
  const auto is_well_inside = [](const Body& body) { return norm(body.centre.xy()) < 200; };
  EXPECT_GE(std::ranges::count_if(drive.bodies(), is_well_inside), 3);
}

TEST(MapTraffic, FlowsAreNamedAfterTheirRoads) {
  std::vector<std::string> ids;
  for (const scenario::Flow& flow : crossroads("tertiary", "residential").scenario().flows) {
    if (flow.id.starts_with("cars")) ids.push_back(flow.id);
  }
  EXPECT_THAT(ids, ElementsAre("cars_w1", "cars_w2_back", "cars_w3", "cars_w4_back"));
}

TEST(MapTraffic, ServiceAndPrivateRoadsAreNoShortCuts) {
  EXPECT_THAT(way_through(detour({{"highway", "residential"}})), ElementsAre(1, 4, 3));
  EXPECT_THAT(way_through(detour({{"highway", "service"}})), ElementsAre(1, 2, 3));
  EXPECT_THAT(way_through(detour({{"highway", "residential"}, {"access", "private"}})), ElementsAre(1, 2, 3));
}

TEST(MapTraffic, ABanByWayOfARoadHoldsOnlyForThoseWhoCameThatWay) {
  Sketch map = detour({{"highway", "tertiary"}});
  map.relation(9, {{"way", 1, "from"}, {"way", 4, "via"}, {"way", 3, "to"}},
               {{"type", "restriction"}, {"restriction", "no_straight_on"}});
  Scenario scenario = map.scenario();
  EXPECT_THAT(routes_of(*site_of(scenario)), Not(Contains(ElementsAre(1, 4, 3))));
  scenario.flows = {trip("w1", {"w3", "w4"}), trip("w4", {"w3"})};
  EXPECT_THAT(routes_of(*site_of(scenario)), ElementsAre(ElementsAre(1, 2, 3), ElementsAre(1, 4), ElementsAre(4, 3)));
}

TEST(MapTraffic, TripsThatCannotBeMadeAreLeftOut) {
  Scenario scenario = crossroads("tertiary", "residential").scenario();
  scenario.flows = {trip("w2", {"w1"}), trip("w1", {"w2", "w3", "w99"})};
  const auto site = site_of(scenario);
  EXPECT_EQ(site->flows.size(), 1U);
  EXPECT_THAT(routes_of(*site), ElementsAre(ElementsAre(1, 2)));
  EXPECT_THAT(site->warnings, IsEmpty());

  scenario.flows.back().source = {.file = "mine.toml", .line = 7};
  EXPECT_THAT(site_of(scenario)->warnings, ElementsAre(HasSubstr("mine.toml:7")));
}

// The bollard is on the shorter way between the street's west end and the yard.
TEST(MapTraffic, SiteTrafficUsesTheGateAndNotTheBollard) {
  const Vec2 bollard{-100, 50};
  const Vec2 gate{100, 50};
  const TagList site_road{{"highway", "service"}, {"access", "private"}};
  Sketch map;
  map.node(1, -300, 0);
  map.node(2, -100, 0);
  map.node(3, 100, 0);
  map.node(4, 300, 0);
  map.node(5, bollard.x, bollard.y, {{"barrier", "bollard"}});
  map.node(6, gate.x, gate.y, {{"barrier", "gate"}});
  map.node(7, -100, 100);
  map.node(8, 100, 100);
  map.node(9, -100, 220);
  map.way(1, {1, 2, 3, 4}, {{"highway", "tertiary"}});
  map.way(2, {2, 5, 7}, {{"highway", "service"}});
  map.way(3, {3, 6, 8}, {{"highway", "service"}});
  map.way(4, {8, 7}, site_road);
  map.way(5, {7, 9}, site_road);
  map.way(6, {2, 9}, {{"highway", "footway"}});
  Scenario scenario = map.scenario();
  scenario.run.step = 0.5;
  Drive drive(scenario);
  std::set<std::string> at_gate;
  std::set<std::string> at_bollard;
  std::set<std::string> types_on_site;
  drive.run_to(2 * kRun, [&] {
    for (const Body& body : drive.bodies()) {
      if (distance(body.centre.xy(), gate) < 4) at_gate.insert(drive.world.name_of(body));
      if (distance(body.centre.xy(), bollard) < 2) at_bollard.insert(drive.world.name_of(body));
      if (body.centre.y > 90) types_on_site.insert(drive.world.site().types[body.type].name);
    }
  });
  EXPECT_GE(at_gate.size(), 2U);
  EXPECT_THAT(at_bollard, IsEmpty());
  EXPECT_THAT(types_on_site, ElementsAre("site_car"));
  EXPECT_TRUE(drive.is_sound());
}

TEST(MapTraffic, EverySharedMapKeepsFlowing) {
  const std::filesystem::path folder = std::filesystem::path(CROSSWAY_SOURCE_DIR) / "../shared/data/osm";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "needs ../shared";
  int maps = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    SCOPED_TRACE(file.path().filename().string());
    expect_flowing(load_scenario(file.path().string(), {}));
    ++maps;
  }
  EXPECT_GT(maps, 0);
}

}  // namespace
}  // namespace crossway::osm::test
