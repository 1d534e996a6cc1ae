#include <map>
#include <set>

#include "layout/demand/flow_names.hpp"
#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

std::string route_of(const Site& site, const Journey& journey) {
  std::string names;
  for (const LinkId link : journey.route) names.append(names.empty() ? "" : " ").append(site.links[link].name);
  return names;
}

double share_of(const Site& site, const std::string& from, const std::string& to) {
  const auto& shares = site.turning_shares[link_called(site, from)];
  const auto found = std::ranges::find(shares, link_called(site, to), &TurningShare::to);
  return found != shares.end() ? found->share : 0;
}

const Flow& first_flow(const Site& site) { return site.flows[FlowId(0)]; }

/// A one-way triangle, with a way in at "a" and a way out at "b".
constexpr std::string_view kTriangle = R"(format = 1
  defaults.road.one_way = true
  junction = [{id = "a"}, {id = "b", position = [200, 0]}, {id = "c", position = [100, 150]}]
  road = [{id = "ab", from = "a", to = "b"}, {id = "bc", from = "b", to = "c"}, {id = "ca", from = "c", to = "a"},
          {id = "in", from = [-100, 0], to = "a"}, {id = "out", from = "b", to = [300, 0]}]
)";

Site triangle(const std::string& more, const Overrides& overrides = {}) {
  return plan(parse_scenario(std::string(kTriangle) + more, "test.toml", overrides));
}

TEST(Demand, JourneysAreTypesTimesRoutes) {
  const Site site =
      plan(four_arms("[[flow]]\nfrom = 'north'\nto = {south = 3, east = 1, west = 0}\nper_hour = 9\n"
                     "type = {car = 4, bus = 1, van = 0}"));
  std::map<std::string, double> shares;
  for (const Journey& journey : first_flow(site).journeys) {
    shares[site.types[journey.type].name + " " + route_of(site, journey)] = journey.share;
  }
  EXPECT_EQ(shares.size(), 4U);
  EXPECT_DOUBLE_EQ(shares["car north -south"], 0.6);
  EXPECT_DOUBLE_EQ(shares["bus north -east"], 0.05);
  EXPECT_EQ(site.types.size(), 2U);
}

TEST(Demand, ATripPassesItsViaOrItsStops) {
  for (const char* way : {"via = ['bc']", "stops = [{road = 'ca', duration = 1}]"}) {
    const Site site = triangle(std::string("[[vehicle]]\nfrom = 'in'\nto = 'out'\n") + way);
    EXPECT_EQ(route_of(site, first_flow(site).journeys[0]), "in ab bc ca ab out");
  }
}

TEST(Demand, ARouteThatCannotBeDrivenIsRefusedByName) {
  EXPECT_TRUE(refused("[[vehicle]]\nroute = ['north', 'high']", {"test.toml:5", "no road \"high\""}));
  EXPECT_TRUE(refused([] { triangle("[[vehicle]]\nid = 'v'\nroute = ['in', 'bc']"); },
                      {"\"v\" has no connection from road \"in\" to road \"bc\""}));
  EXPECT_TRUE(refused([] { triangle("[[vehicle]]\nroute = ['in', 'in']"); }, {"no connection"}));
  EXPECT_TRUE(refused([] { triangle("[[vehicle]]\nfrom = 'in'\nto = 'out'", {"road.ab.allow=bus"}); },
                      {"no path from road \"in\" to road \"out\" for class \"car\""}));
  EXPECT_TRUE(refused([] { triangle("[[vehicle]]\nfrom = 'in'", {"road.in.allow=bus"}); }, {"no lane for class"}));
  EXPECT_TRUE(refused("[[road]]\nid = 'r'\nfrom = [150, 150]\nto = 'centre'\n[[vehicle]]\nfrom = 'west'\nto = 'r'",
                      {"other direction, \"-r\""}));
  EXPECT_TRUE(refused("[[vehicle]]\nroute = ['north', 'south']\nstops = [{road = 'east', duration = 1}]",
                      {"test.toml:7", "not ahead on its route"}));
  EXPECT_TRUE(refused("[[flow]]\nfrom = 'north'\nper_hour = 1\nperiods = [{end = 9}, {begin = 5}]", {"overlap"}));
}

TEST(Demand, PositionsAndLanesAreConverted) {
  const std::string vehicle =
      "[[vehicle]]\nroute = ['north']\ndepart_position = 100\narrival_position = -100\n"
      "depart_lane = 2\nstops = [{road = 'north', position = -500, duration = 4}]";
  const Overrides road{"road.north.lanes=[{allow = []}, {allow = 'bus'}, {}]", "road.north.nominal_length=1000"};
  const Site site = plan(four_arms(vehicle, road));
  const Flow& flow = first_flow(site);
  const TrackId lane = site.links[link_called(site, "north")].lanes.at(1);
  const double length = site.tracks[lane].length();
  EXPECT_EQ(flow.departure.lane_choice, Departure::LaneChoice::Given);
  EXPECT_EQ(flow.departure.lane, 1);
  EXPECT_NEAR(flow.departure.position, length * 0.1, 1e-6);
  EXPECT_NEAR(*flow.departure.arrival_position, length * 0.9, 1e-6);
  EXPECT_EQ(flow.stops[0].lane, lane);
  EXPECT_NEAR(flow.stops[0].position, length * 0.5, 1e-6);

  Overrides in_the_bus_lane = road;
  in_the_bus_lane.emplace_back("vehicle.0.depart_lane=1");
  const Site other = plan(four_arms(vehicle, in_the_bus_lane));
  EXPECT_EQ(first_flow(other).departure.lane_choice, Departure::LaneChoice::Best);
  EXPECT_TRUE(refused(vehicle, {"has no lane 2"}));
}

TEST(TurningShares, AreMostlyStraightOnUnlessGiven) {
  const Site site = plan(four_arms("u_turns = true\n[[turning]]\nroad = 'east'\nleft = 1\nto = {west = 3}"));
  EXPECT_DOUBLE_EQ(share_of(site, "north", "-south"), 0.7);
  EXPECT_DOUBLE_EQ(share_of(site, "north", "-east"), 0.15);
  EXPECT_EQ(share_of(site, "north", "-north"), 0);
  EXPECT_DOUBLE_EQ(share_of(site, "east", "-south"), 0.25);
  EXPECT_DOUBLE_EQ(share_of(site, "east", "-west"), 0.75);
  EXPECT_EQ(share_of(site, "east", "-north"), 0);
  EXPECT_TRUE(refused("[[turning]]\nroad = 'east'\nu_turn = 1", {"test.toml:5", "no turn \"u_turn\"", "left to"}));
}

TEST(TurningShares, NeverTrapAVehicle) {
  const auto loop_ends = [](const Site& site) {
    return std::ranges::count_if(std::vector{"ab", "bc", "ca"}, [&](const char* road) {
      return site.turning_shares[link_called(site, road)].empty();
    });
  };
  EXPECT_EQ(loop_ends(triangle("")), 0);
  EXPECT_EQ(loop_ends(triangle("", {"road.out.allow=bus"})), 1);
  const std::string closed = "turning = [{road = 'ab', to = 'bc'}, {road = 'bc', to = 'ca'}, {road = 'ca', to = 'ab'}]";
  EXPECT_TRUE(refused([&] { triangle(closed); }, {"test.toml:6", "for ever"}));
}

TEST(TurningShares, AndRoutesLeadRoundARoundabout) {
  const Site site =
      plan(four_arms("control = 'roundabout'\n[[vehicle]]\nfrom = 'north'\n"
                     "[[vehicle]]\nroute = ['north', 'east']\n"
                     "[[turning]]\nroad = 'north'\nleft = 5\nstraight = 3\nright = 2"));
  std::map<std::string, double> exits;
  for (const Journey& journey : first_flow(site).journeys) exits[site.links[journey.route.back()].name] = journey.share;
  EXPECT_DOUBLE_EQ(exits["-east"], 0.5);
  EXPECT_DOUBLE_EQ(exits["-south"], 0.3);
  EXPECT_DOUBLE_EQ(exits["-west"], 0.2);
  const std::vector<LinkId>& route = site.flows[FlowId(1)].journeys[0].route;
  ASSERT_GT(route.size(), 3U);
  EXPECT_TRUE(site.links[route[1]].in_roundabout);
  EXPECT_EQ(site.turning_shares[route[1]].size(), 2U);
}

TEST(FlowNames, AreSafeInCsv) {
  layout::FlowNames names;
  EXPECT_EQ(names.claim("a,\"b\"\n", false), "a__b__");
  EXPECT_EQ(names.claim("=1+1", false), "_=1+1");
  EXPECT_EQ(names.claim("", false), "flow");
  EXPECT_EQ(names.claim("Süd.1", true), "Süd.1");
}

TEST(FlowNames, GiveNoTwoVehiclesOneNameInAnyOrder) {
  std::vector<std::pair<std::string, bool>> flows{{"a", false},   {"a", true},     {"a.1", true},
                                                  {"a.1", false}, {"a.1.0", true}, {"a_2.0", true}};
  std::ranges::sort(flows);
  for (bool more = true; more; more = std::ranges::next_permutation(flows).found) {
    layout::FlowNames names;
    std::set<std::string> vehicles;
    for (const auto& [wanted, single] : flows) {
      const std::string name = names.claim(wanted, single);
      ASSERT_TRUE(!single || vehicles.insert(name).second) << name;
      for (const char* number : {".0", ".1"}) ASSERT_TRUE(vehicles.insert(name + number).second) << name;
    }
  }
}

}  // namespace
}  // namespace crossway::testing
