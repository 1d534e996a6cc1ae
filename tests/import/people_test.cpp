#include <algorithm>

#include "import/street_files.hpp"

namespace crossway {
namespace {

using SumoGround = StreetFiles;
using SumoPeople = StreetFiles;

std::string person(const std::string& plan, const std::string& attributes = "") {
  return R"(<person id="p" depart="5" )" + attributes + ">" + plan + "</person>";
}

std::string over_the_street() { return person(R"(<walk from="WC" to="CW"/>)", R"(departPos="80")"); }

::testing::AssertionResult is_at(const scenario::Place& place, Vec2 point) {
  const Vec3 there = place.point.value_or(Vec3{kForever, kForever, 0});
  if (distance(there.xy(), point) < 1e-6) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "it is at " << there.x << ", " << there.y;
}

std::vector<std::string> footpaths_of(const Scenario& scenario) {
  return scenario.footpaths | std::views::transform(&scenario::Footpath::id) | std::ranges::to<std::vector>();
}

TEST_F(SumoGround, ACrossingKeepsItsSignalAndRightOfWay) {
  scenario::Crosswalk crosswalk = load().junctions.at(0).crosswalks.at(0);
  EXPECT_EQ(std::tie(crosswalk.id, crosswalk.signal, crosswalk.signal_group), std::tuple(":C_c0", "light", 2));
  EXPECT_TRUE(crosswalk.priority);
  options = R"(<tls.all-off value="true"/>)";
  change_network(R"(linkIndex="2" dir="s" state="M")", R"(linkIndex="2" dir="s" state="m")");
  crosswalk = load().junctions.at(0).crosswalks.at(0);
  EXPECT_EQ(crosswalk.signal, "");
  EXPECT_FALSE(crosswalk.priority);
}

TEST_F(SumoGround, ACrossingWithASignalEachWayFollowsTheFirstAndSaysSo) {
  change_network(R"(from=":C_c0" to=":C_w1")", R"(from=":C_c0" to=":C_w1" tl="light" linkIndex="3")");
  const Scenario scenario = load(over_the_street());
  EXPECT_EQ(scenario.junctions.at(0).crosswalks.at(0).signal_group, 2);
  EXPECT_TRUE(scenario.warnings.at(0).contains("linkIndex2"));
}

TEST_F(SumoGround, AWalkingAreaHasADoorAtEachFootwayThatItJoins) {
  const Scenario scenario = load();
  ASSERT_EQ(scenario.walking_areas.size(), 2U);
  EXPECT_EQ(scenario.walking_areas[1].outline.size(), 4U);
  EXPECT_TRUE(std::ranges::is_permutation(scenario.walking_areas[1].doors,
                                          std::vector<Vec3>{{-4, -4.2}, {4, -4.2}, {0, -3.2}, {0, -5.2}}));
  EXPECT_TRUE(scenario.footpaths.empty());
  EXPECT_EQ(footpaths_of(load(over_the_street())), std::vector<std::string>{"park"});
}

TEST_F(SumoGround, WithoutWalkingAreasPeopleCrossWhereTheyNeedTo) {
  drop_crossings_and_walking_areas();
  const Scenario scenario = load(over_the_street());
  ASSERT_EQ(footpaths_of(scenario), (std::vector<std::string>{"park", "C|WC|CW"}));
  // Clear of the vehicles that wait at the line.
  EXPECT_EQ(scenario.footpaths[1].waypoints.at(1).position, (Vec3{-2.5, -4.2, 0}));
}

TEST_F(SumoGround, ARoadWithoutASidewalkGetsAVergeOnlyWhereSomeoneWalks) {
  drop_sidewalks();
  const Scenario scenario = load(person(R"(<walk edges="CE"/>)"));
  ASSERT_EQ(footpaths_of(scenario), (std::vector<std::string>{"CE", "park"}));
  const scenario::Footpath& verge = scenario.footpaths[0];
  EXPECT_LT(verge.waypoints.at(0).position.y + (verge.width / 2), -3.2);
  change_network("<net ", R"(<net lefthand="true" )");
  EXPECT_GT(load(person(R"(<walk edges="CE"/>)")).footpaths.at(0).waypoints.at(0).position.y, 0);
}

TEST_F(SumoPeople, AWalkGoesFromTheStartOfItsFirstEdgeToTheMiddleOfItsLast) {
  for (const std::string stage : {R"(<walk from="WC" to="park"/>)", R"(<walk edges="WC park"/>)",
                                  R"(<walk route="r"/>)", R"(<personTrip from="WC" to="park"/>)"}) {
    const scenario::Walk walk = load(R"(<route id="r" edges="WC park"/>)" + person(stage)).walks.at(0);
    EXPECT_EQ(walk.periods.at(0).spacing, Period::Spacing::Single);
    EXPECT_EQ(walk.periods[0].begin, 5);
    EXPECT_TRUE(is_at(walk.from.at(0), {-100, -4.2})) << stage;
    EXPECT_TRUE(walk.via.empty()) << stage;
    EXPECT_TRUE(is_at(walk.to.at(0), {0, -25.2})) << stage;
  }
}

TEST_F(SumoPeople, PositionsAndListedEdgesAreKept) {
  const auto walk = load(person(R"(<walk edges="WC CE EC" arrivalPos="-6"/>)", R"(departPos="10")")).walks.at(0);
  EXPECT_TRUE(is_at(walk.from.at(0), {-90, -4.2}));
  EXPECT_TRUE(is_at(walk.via.at(0), {52, -4.2}));
  EXPECT_TRUE(is_at(walk.to.at(0), {10, 4.2}));
  EXPECT_TRUE(is_at(load(person(R"(<walk edges="CE" arrivalPos="max"/>)")).walks.at(0).to.at(0), {100, -4.2}));
}

TEST_F(SumoPeople, AWalkMayEndAtABusStopOrAtItsAccess) {
  additions = R"(<busStop id="halt" lane="CE_1" startPos="20" endPos="40"><access lane="park_0" pos="10"/></busStop>)";
  const std::string to_the_bus = person(R"(<walk from="WC" busStop="halt"/>)");
  EXPECT_TRUE(is_at(load(to_the_bus).walks.at(0).to.at(0), {34, -4.2}));
  change_network(R"("CE_0" index="0" allow="pedestrian")", R"("CE_0" index="0" disallow="all")");
  EXPECT_TRUE(is_at(load(to_the_bus).walks.at(0).to.at(0), {0, -15.2}));
}

TEST_F(SumoPeople, StopsPutOffTheStartOrBecomeStays) {
  const auto walk = load(person(R"(<stop lane="WC_0" endPos="6" until="30"/><walk to="CE" speed="2"/>
    <stop edge="CE" duration="20"/><walk to="park" speed="2"/><stop duration="7"/>)"))
                        .walks.at(0);
  EXPECT_EQ(walk.periods.at(0).begin, 30);
  EXPECT_TRUE(is_at(walk.from.at(0), {-94, -4.2}));
  ASSERT_EQ(walk.via.size(), 2U);
  EXPECT_EQ(walk.via[0].stay, 20);
  EXPECT_EQ(walk.via[1].stay, 7);
  // It gets there at 5 + 48 / 2 s.
  const std::string timed = R"(<walk edges="WC" speed="2"/><stop until="100"/><walk to="CE" speed="2"/>)";
  EXPECT_NEAR(load(person(timed)).walks.at(0).via.at(0).stay, 71, 1e-6);
}

TEST_F(SumoPeople, SpeedComesFromTheWalkThePersonOrTheType) {
  const auto speed = [&](const std::string& of_walk, const std::string& of_person) {
    return load(R"(<vType id="slow" vClass="pedestrian" maxSpeed="0.8" speedDev="0.25"/>
      <vType id="brisk" vClass="pedestrian" desiredMaxSpeed="1.6" speedDev="0"/>
      <vTypeDistribution id="both" vTypes="slow brisk" probabilities="1 3"/>)" +
                person(R"(<walk edges="WC" )" + of_walk + "/>", of_person))
        .walks.at(0)
        .gait.speed;
  };
  EXPECT_DOUBLE_EQ(speed("", "").mean, 1.39);
  EXPECT_DOUBLE_EQ(speed("", R"(type="slow")").mean, 0.8);
  EXPECT_DOUBLE_EQ(speed("", R"(type="slow")").deviation, 0.2);
  EXPECT_DOUBLE_EQ(speed("", R"(type="both")").mean, 1.4);
  EXPECT_DOUBLE_EQ(speed("", R"(type="brisk" speedFactor="0.5")").high, 0.8);
  EXPECT_DOUBLE_EQ(speed("", R"(type="DEFAULT_VEHTYPE")").mean, 1.39);
  EXPECT_DOUBLE_EQ(speed(R"(speed="2")", R"(type="slow")").low, 2);
  EXPECT_DOUBLE_EQ(speed(R"(duration="32")", "").mean, 1.5);
}

TEST_F(SumoPeople, AFlowTakesEveryFormOfRate) {
  const auto walks = [&](const std::string& rate) {
    return load(R"(<personFlow id="f" begin="0" end="100" )" + rate + R"(><walk edges="WC"/></personFlow>)").walks;
  };
  for (const char* rate : {R"(personsPerHour="720")", R"(perHour="720")", R"(period="5")", R"(number="20")",
                           R"(probability="0.2")", R"x(period="exp(0.2)")x"}) {
    const Period period = walks(rate).at(0).periods.at(0);
    EXPECT_DOUBLE_EQ(period.per_second, 0.2) << rate;
    EXPECT_EQ(period.spacing == Period::Spacing::Random, std::string_view(rate).contains("0.2")) << rate;
  }
  EXPECT_EQ(walks(R"(probability="0.5" number="3")").size(), 3U);
  EXPECT_GT(walks(R"(period="5" departPos="random")").at(0).from.size(), 5U);
}

TEST_F(SumoPeople, ThoseWhoRideAreSkippedWholeAndCounted) {
  const Scenario scenario = load(R"(<person id="a" depart="0"><walk edges="WC"/><ride to="CE" lines="1"/></person>
    <person id="b" depart="0"><personTrip from="WC" to="CE" modes="public"/></person>
    <person id="c" depart="triggered"><ride from="WC" to="CE" lines="car"/><walk to="park"/></person>)" +
                                 over_the_street());
  EXPECT_EQ(scenario.walks.size(), 1U);
  EXPECT_EQ(scenario.warnings, Warnings{"skipped in the SUMO files: people who ride or drive (3)"});
}

TEST_F(SumoPeople, BadPlansAreRefusedWithTheirLine) {
  EXPECT_TRUE(is_refused(person(R"(<walk from="WC" to="parc"/>)"), "did you mean 'park'"));
  EXPECT_TRUE(is_refused(person(R"(<walk to="park"/>)"), "tee.rou.xml:2: <walk> has no start"));
  EXPECT_TRUE(is_refused(person(R"(<walk from="WC"/>)"), "has no end"));
  EXPECT_TRUE(is_refused(person(R"(<walk edges="WC" arrivalPos="far"/>)"), "max, center or random"));
  EXPECT_TRUE(is_refused(person(R"(<stroll edges="WC"/>)"), "is no stage"));
  EXPECT_TRUE(is_refused(over_the_street() + over_the_street(), "defined twice"));
}

TEST_F(SumoPeople, AWalkWithNoWayIsSkippedOnlyWhenTheConfigurationSaysSo) {
  drop_lines_with(R"(from=":C_c0")");
  EXPECT_TRUE(is_refused(over_the_street(), "no way on foot from edge 'WC' to 'CW'"));
  options = R"(<ignore-route-errors value="true"/>)";
  const Scenario scenario = load(over_the_street());
  EXPECT_TRUE(scenario.walks.empty());
  EXPECT_TRUE(scenario.warnings.at(0).contains("people with no way on foot (1)"));
}

TEST_F(SumoPeople, ScootersAndEbikesAreToldByClassAndShape) {
  const auto kind = [&](const std::string& attributes) {
    return load("<vType id='t' " + attributes + "/><trip id='a' type='t' depart='0' from='WC' to='CE'/>")
        .vehicle_types.at(0)
        .kind;
  };
  EXPECT_EQ(kind("vClass='scooter'"), Kind::Scooter);
  EXPECT_EQ(kind("vClass='bicycle' guiShape='scooter'"), Kind::Scooter);
  EXPECT_EQ(kind("vClass='bicycle' guiShape='moped'"), Kind::Ebike);
  EXPECT_EQ(kind("vClass='moped' guiShape='bicycle'"), Kind::Ebike);
  EXPECT_EQ(kind("vClass='moped'"), Kind::Motorcycle);
  EXPECT_EQ(kind("vClass='bicycle'"), Kind::Bike);
}

}  // namespace
}  // namespace crossway
