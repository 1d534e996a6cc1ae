#include <cmath>
#include <format>

#include "import/sumo_files.hpp"

namespace crossway {
namespace {

using SumoTypes = SumoFiles;
using SumoDemand = SumoFiles;
using Names = std::vector<std::string>;

std::string trip(const std::string& id, const std::string& attributes = "") {
  return R"(<trip from="WC" to="CE" depart="0" id=")" + id + "\" " + attributes + "/>";
}

std::string flow(const std::string& attributes) { return R"(<flow id="f" from="WC" to="CE" )" + attributes + "/>"; }

double count_of(const Period& period) { return std::ceil((period.end - period.begin) * period.per_second); }

TEST_F(SumoTypes, TakeTheirClassDefaults) {
  const Scenario scenario = load(R"(<vType id="b" vClass="bus" tau="1.4" mass="14000"/><vType id="unused"/>)" +
                                 trip("1") + trip("2", R"(type="b")"));
  ASSERT_EQ(scenario.vehicle_types.size(), 2U);
  EXPECT_EQ(scenario.vehicle_types[0].length, 5);
  EXPECT_EQ(scenario.vehicle_types[0].speed_factor.deviation, 0.1);
  const VehicleType& bus = scenario.vehicle_types[1];
  EXPECT_EQ(bus.kind, Kind::Bus);
  EXPECT_EQ(bus.length, 12);
  EXPECT_EQ(bus.acceleration, 1.2);
  EXPECT_EQ(bus.headway, 1.4);
  EXPECT_EQ(bus.mass, 14000);
  EXPECT_EQ(bus.speed_factor.deviation, 0);
}

TEST_F(SumoTypes, ReadEveryFormOfSpeedFactor) {
  const auto spread = [&](const std::string& of_type, const std::string& of_trip = "") {
    const Scenario scenario = load(R"(<vType id="DEFAULT_VEHTYPE" )" + of_type + "/>" + trip("1", of_trip));
    const Spread read = scenario.vehicle_types.at(0).speed_factor;
    return std::vector{read.mean, read.deviation, read.low, read.high};
  };
  EXPECT_EQ(spread(R"(speedFactor="1.2")"), (std::vector{1.2, 0.1, 0.2, 2.0}));
  EXPECT_EQ(spread(R"(speedFactor="1.2" speedDev="0")"), (std::vector{1.2, 0.0, 0.2, 2.0}));
  EXPECT_EQ(spread(R"x(speedFactor="norm(0.9, 0.2)")x"), (std::vector{0.9, 0.2, 0.2, 2.0}));
  EXPECT_EQ(spread(R"x(speedFactor="normc(1,0.3,0.5,1.5)")x"), (std::vector{1.0, 0.3, 0.5, 1.5}));
  EXPECT_EQ(spread("", R"(speedFactor="0.7")"), (std::vector{0.7, 0.0, 0.2, 2.0}));
}

TEST_F(SumoTypes, DistributionsNestAndReferToEarlierTypes) {
  const Scenario scenario = load(R"(<vType id="a"/>
    <vTypeDistribution id="inner"><vType id="b" probability="3"/><vType id="c"/></vTypeDistribution>
    <vTypeDistribution id="outer" vTypes="a inner" probabilities="1 1"/>)" +
                                 trip("1", R"(type="outer")"));
  const auto& types = scenario.flows.at(0).types;
  ASSERT_EQ(types.size(), 3U);
  EXPECT_EQ(types[0].share, 0.5);
  EXPECT_EQ(types[1].share, 0.375);
}

TEST_F(SumoDemand, AVehicleDepartsAsSumoDoesByDefault) {
  const Scenario scenario =
      load(trip("1") + trip("2", R"(departLane="1" departPos="-5" departSpeed="max" arrivalPos="20")"));
  const Departure& plain = scenario.flows.at(0).departure;
  EXPECT_EQ(plain.lane_choice, Departure::LaneChoice::Kerb);
  EXPECT_EQ(plain.place, Departure::Place::Start);
  EXPECT_EQ(plain.pace, Departure::Pace::Given);
  EXPECT_EQ(plain.speed, 0);
  const Departure& given = scenario.flows.at(1).departure;
  EXPECT_EQ(given.lane, 1);
  EXPECT_EQ(given.position, -5);
  EXPECT_EQ(given.pace, Departure::Pace::Fastest);
  EXPECT_EQ(given.arrival_position, 20);
}

TEST_F(SumoDemand, FlowsTakeEveryFormOfRate) {
  const auto period = [&](const std::string& attributes) { return load(flow(attributes)).flows.at(0).periods.at(0); };
  EXPECT_EQ(count_of(period(R"(begin="0" end="3600" number="13")")), 13);
  EXPECT_EQ(count_of(period(R"(end="60" period="10")")), 6);
  EXPECT_EQ(count_of(period(R"(vehsPerHour="700" number="9")")), 9);
  EXPECT_EQ(count_of(period(R"(begin="5" end="5" number="4")")), 4);
  EXPECT_EQ(count_of(period(R"(vehsPerHour="10")")), 240);
  EXPECT_EQ(period(R"x(end="60" period="exp(0.25)")x").per_second, 0.25);
  EXPECT_EQ(period(R"(end="60" probability="0.1")").spacing, Period::Spacing::Random);
  EXPECT_EQ(load(flow(R"(probability="0.1" number="7")")).flows.size(), 7U);
}

TEST_F(SumoDemand, TimesCountFromBeginAndEarlierVehiclesAreDropped) {
  options = R"(<begin value="25"/>)";
  const Scenario scenario = load(trip("early") + flow(R"(begin="0" end="60" period="10")") +
                                 R"(<trip id="late" depart="0:01:00" from="WC" to="CE"/>)");
  ASSERT_EQ(scenario.flows.size(), 2U);
  EXPECT_DOUBLE_EQ(scenario.flows[0].periods[0].begin, 5);
  EXPECT_EQ(count_of(scenario.flows[0].periods[0]), 3);
  EXPECT_EQ(scenario.flows[1].periods[0].spacing, Period::Spacing::Single);
  EXPECT_EQ(scenario.flows[1].periods[0].begin, 35);
}

TEST_F(SumoDemand, RoutesComeByNameByDistributionOrFromAnInclude) {
  write("more.xml", R"(<routes><route id="east" edges="WC CE"/></routes>)");
  const Scenario scenario = load(R"(<include href="more.xml"/>
    <routeDistribution id="d"><route refId="east" probability="3"/><route edges="WC CS"/></routeDistribution>
    <flow id="f" route="d" end="9" number="1"/><vehicle id="v" depart="0" route="east" departEdge="1"/>)");
  EXPECT_EQ(scenario.flows.at(0).routes.at(0).share, 0.75);
  EXPECT_EQ(scenario.flows[0].routes.at(1).roads, (Names{"WC", "CS"}));
  EXPECT_EQ(scenario.flows.at(1).routes.at(0).roads, Names{"CE"});
}

TEST_F(SumoDemand, TripsRunBetweenJunctionsAndZones) {
  additions = R"(<taz id="town" edges="WC EC"/>)";
  const Scenario scenario = load(R"(<trip id="1" depart="0" fromJunction="E" toJunction="S"/>
                                    <trip id="2" depart="0" fromTaz="town" via="CW " to="CW"/>)");
  EXPECT_EQ(scenario.flows.at(0).routes.at(0).roads, (Names{"EC", "CS"}));
  EXPECT_EQ(scenario.flows.at(1).routes.at(0).roads, (Names{"EC", "CW"}));
}

TEST_F(SumoDemand, ATimetableMovesWithEachVehicleOfAFlow) {
  additions = R"(<busStop id="halt" lane="WC_1" startPos="20" endPos="-60"/>)";
  const Scenario scenario = load(R"(<route id="line" edges="WC CE"><stop busStop="halt" until="30"/></route>
    <flow id="f" route="line" begin="100" period="60" number="2"><stop edge="CE" duration="5" until="200"/></flow>)");
  EXPECT_EQ(scenario.bus_stops.at(0).to, 40);
  ASSERT_EQ(scenario.flows.size(), 2U);
  EXPECT_EQ(scenario.flows[1].id, "f.1");
  const auto& stops = scenario.flows[1].stops;
  EXPECT_EQ(stops.at(0).bus_stop, "halt");
  EXPECT_EQ(stops[0].until, 190);
  EXPECT_EQ(stops.at(1).position, 90);
  EXPECT_EQ(stops[1].until, 260);
}

TEST_F(SumoDemand, WhatIsSkippedIsListedOnceWithCounts) {
  const Scenario scenario = load(R"(<vType id="train" vClass="rail"/>
    <vehicle id="t" type="train" depart="0"><route edges="track"/></vehicle>
    <person id="a" depart="0"><stop lane="WC_0"/></person><person id="b" depart="0"/>)");
  EXPECT_TRUE(scenario.flows.empty());
  EXPECT_EQ(scenario.warnings,
            Warnings{"skipped in the SUMO files: <person> (2), edges for rail, ships or walking only (1), "
                     "vehicles and flows of trains, trams and ships (1)"});
}

TEST_F(SumoDemand, RouteErrorsAreSkippedOnlyWhenTheConfigurationSaysSo) {
  const std::string routes = R"(<trip id="1" depart="0" from="WC" to="CEE"/><trip id="2" depart="0" from="WC" to="CW"/>
    <vehicle id="3" depart="0"><route edges="CE CS"/></vehicle>)" +
                             trip("good");
  EXPECT_TRUE(is_refused(routes, "did you mean 'CE'?"));
  options = R"(<ignore-route-errors value="true"/>)";
  EXPECT_EQ(load(routes).flows.size(), 1U);
}

TEST_F(SumoDemand, WhichTripsAreSkippedDoesNotDependOnThoseBefore) {
  options = R"(<ignore-route-errors value="true"/>)";
  const Names edges{"WC", "CE", "EC", "CW", "CS"};
  std::string routes;
  for (const char* round : {"a", "b"}) {
    for (const std::string& from : edges) {
      for (const std::string& to : edges) {
        if (from != to)
          routes += std::format(R"(<trip id="{2} {0} {1}" depart="0" from="{0}" to="{1}"/>)", from, to, round);
      }
    }
  }
  Names kept;
  for (const scenario::Flow& each : load(routes).flows) kept.push_back(each.id);
  EXPECT_EQ(kept, (Names{"a WC CE", "a WC CS", "a EC CW", "a EC CS", "b WC CE", "b WC CS", "b EC CW", "b EC CS"}));
}

TEST_F(SumoDemand, BadInputIsRefusedWithItsLine) {
  EXPECT_TRUE(is_refused(trip("1") + "\n" + trip("1"), "tee.rou.xml:3: trip '1' is defined twice"));
  EXPECT_TRUE(is_refused(trip("1", R"(type="lorry")"), "names the vType 'lorry'"));
  EXPECT_TRUE(is_refused(R"(<vType id="t" length="4,5"/>)", "cannot have length=\"4,5\""));
  EXPECT_TRUE(is_refused(R"(<vType id="t" vClass="car"/>)", "cannot have vClass"));
  EXPECT_TRUE(is_refused(flow(R"(period="0")"), "cannot have period"));
  EXPECT_TRUE(is_refused(flow(R"(begin="9" end="5" number="1")"), "ends before it begins"));
  EXPECT_TRUE(is_refused(R"(<vehicle id="v" depart="0"/>)", "'v' has no route"));
  EXPECT_TRUE(is_refused(R"(<trip id="v" depart="0" from="track" to="CE"/>)", "no road vehicle is allowed"));
  EXPECT_TRUE(is_refused(R"(<include href="tee.rou.xml"/>)", "includes itself"));
}

}  // namespace
}  // namespace crossway
