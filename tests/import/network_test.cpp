#include <zlib.h>

#include <tuple>

#include "import/sumo_files.hpp"

namespace crossway {
namespace {

using SumoNetwork = SumoFiles;
using SumoSignals = SumoFiles;
using SumoConfig = SumoFiles;

std::vector<scenario::Movement> movements_of(const Scenario& scenario) { return *scenario.junctions.at(0).movements; }

TEST_F(SumoNetwork, EdgesBecomeOneWayRoadsAroundALocalOrigin) {
  const Scenario scenario = load();
  EXPECT_EQ(scenario.map_origin, (Vec2{1100, 1950}));
  ASSERT_EQ(scenario.roads.size(), 5U);
  const scenario::Road& road = scenario.roads[0];
  EXPECT_EQ(road.nominal_length, 100);
  EXPECT_TRUE(road.back_lanes.empty());
  EXPECT_FALSE(road.lanes.at(0).allowed.any());
  EXPECT_TRUE(road.lanes.at(1).allowed.allows(VehicleClass::Bus));
  EXPECT_FALSE(road.lanes[1].allowed.allows(VehicleClass::Truck));
  EXPECT_EQ(road.lanes[1].width, 3.2);
  EXPECT_EQ(road.lanes[1].shape.front().x, -100);
  EXPECT_EQ(scenario.roads[4].lanes[0].shape.back().z, 2);
  ASSERT_EQ(scenario.junctions.size(), 4U);
  EXPECT_TRUE(scenario.junctions[1].movements->empty());
  EXPECT_EQ(scenario.junctions[0].crosswalks.at(0).to, (Vec3{0, 42, 0}));
}

TEST_F(SumoNetwork, AMovementFollowsItsWholeChainOfInternalLanes) {
  const scenario::Movement left = movements_of(load()).at(1);
  EXPECT_EQ(left.turn, Turn::Left);
  EXPECT_EQ(left.shape.size(), 3U);
  EXPECT_EQ(left.speed_limit, 7);
  EXPECT_EQ(left.signal, "light");
  EXPECT_EQ(left.signal_group, 1);
}

TEST_F(SumoNetwork, RightOfWayCountsLinksByIncomingLaneAndAddsTheWaitingPoint) {
  const auto movements = movements_of(load());
  ASSERT_EQ(movements.size(), 4U);
  EXPECT_EQ(movements[2].to_road, "CS");
  EXPECT_EQ(movements[1].yields_to, (std::vector{2, 3}));
  EXPECT_EQ(movements[2].yields_to, std::vector<int>{});
}

TEST_F(SumoNetwork, ReadsLeftHandStopJunctionsWithoutInternalLanes) {
  change_network("<net ", R"(<net lefthand="true" )");
  change_network(" via=", " unused=");
  change_network(R"( tl="light")", "");
  change_network("traffic_light", "priority_stop");
  change_network(R"(state="o")", R"(state="s")");
  const Scenario scenario = load();
  EXPECT_EQ(scenario.driving_side, DrivingSide::Left);
  EXPECT_EQ(scenario.junctions[0].control, scenario::Control::Stop);
  EXPECT_TRUE(scenario.signals.empty());
  EXPECT_TRUE(movements_of(scenario)[1].must_stop);
  EXPECT_TRUE(movements_of(scenario)[1].shape.empty());
}

TEST_F(SumoNetwork, AllWayStopsAndZippersTakeTurns) {
  change_network(R"( tl="light")", "");
  change_network("traffic_light", "allway_stop");
  change_network(R"(state="o")", R"(state="w")");
  const Scenario all_way = load();
  EXPECT_EQ(all_way.junctions[0].control, scenario::Control::AllWayStop);
  EXPECT_TRUE(movements_of(all_way)[1].must_stop);
  EXPECT_EQ(movements_of(all_way)[1].yields_to, std::vector<int>{});

  change_network("allway_stop", "zipper");
  change_network(R"(state="w")", R"(state="Z")");
  const Scenario zipper = load();
  EXPECT_EQ(zipper.junctions[0].control, scenario::Control::Zipper);
  EXPECT_FALSE(movements_of(zipper)[1].must_stop);
  EXPECT_EQ(movements_of(zipper)[1].yields_to, std::vector<int>{});
}

TEST_F(SumoNetwork, MarksTheEdgesOfARoundabout) {
  change_network("</net>", R"(<roundabout nodes="C E" edges="CE EC"/></net>)");
  const Scenario scenario = load();
  EXPECT_FALSE(scenario.roads[0].in_roundabout);
  EXPECT_TRUE(scenario.roads[1].in_roundabout);
}

TEST_F(SumoNetwork, OldNetworksMayMisnumberInternalLanes) {
  change_network(R"(id=":C_0_0" index="0")", R"(id=":C_0_0" index="1")");
  EXPECT_EQ(movements_of(load()).size(), 4U);
}

TEST_F(SumoNetwork, ALaneDrawnAsAPointGetsALengthButOneOfLengthZeroIsRefused) {
  change_network("1110,1998.4 1200,1998.4", "1110,1998.4 1110,1998.4");
  EXPECT_NEAR(load().roads[1].lanes[0].shape.back().x, 10.1, 1e-9);
  change_network(R"(speed="8" length="90")", R"(speed="8" length="0")");
  EXPECT_TRUE(is_refused("", "tee.net.xml:19: lane 'CS_0' cannot have length"));
}

TEST_F(SumoSignals, AStaticPlanKeepsItsDurationsAndItsOffsetCountsFromBegin) {
  options = R"(<begin value="100"/>)";
  const scenario::Signal signal = load().signals.at(0);
  ASSERT_EQ(signal.stages.size(), 3U);
  EXPECT_EQ(signal.stages[0].min_duration, 30);
  EXPECT_EQ(signal.stages[0].max_duration, 30);
  EXPECT_EQ(signal.stages[0].aspects[1], Aspect::Permitted);
  EXPECT_EQ(signal.stages[2].aspects[2], Aspect::StopThenGo);
  EXPECT_EQ(signal.offset, 30);
}

TEST_F(SumoSignals, TheLastProgramRunsAsActuatedInTheOrderOfNext) {
  additions = R"(<tlLogic id="light" type="actuated" programID="1"><param key="max-gap" value="2"/>
    <phase duration="20" minDur="4" maxDur="40" state="GgGGr" next="2"/>
    <phase duration="9" state="rrrrG"/><phase duration="3" state="yyyyr"/></tlLogic>
    <tlLogic id="light" programID="1" offset="5"/>)";
  const scenario::Signal signal = load().signals.at(0);
  ASSERT_EQ(signal.stages.size(), 2U);
  EXPECT_EQ(signal.stages[0].min_duration, 4);
  EXPECT_EQ(signal.stages[0].max_duration, 40);
  EXPECT_EQ(signal.stages[1].max_duration, 3);
  EXPECT_EQ(signal.max_gap, 2);
  EXPECT_EQ(signal.offset, 5);
}

TEST_F(SumoSignals, AProgramCanBeOffButNotTooShort) {
  additions = R"(<tlLogic id="light" programID="off"/>)";
  EXPECT_EQ(movements_of(load())[0].signal, "");
  additions = R"(<tlLogic id="light" programID="1"><phase duration="9" state="GG"/></tlLogic>)";
  EXPECT_TRUE(is_refused("", "tee.add.xml:2: tlLogic 'light' has states for 2 links"));
}

TEST_F(SumoConfig, ReadsTheRunAndWritesNothing) {
  options = R"(<begin value="15:00:00"/><end value="57600"/><step-length value="0.5"/><scale value="2"/>
               <tripinfo-output value="trips.xml"/>)";
  const RunSettings run = load().run;
  EXPECT_EQ(run.clock_start, 54000);
  EXPECT_EQ(run.duration, 3600);
  EXPECT_EQ(run.step, 0.5);
  EXPECT_EQ(run.demand_scale, 2);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 4);
}

TEST_F(SumoConfig, KnowsGzipByContentAndExtensionsInAnyCase) {
  const std::string packed = (folder / "my net.xml").string();
  gzFile file = gzopen(packed.c_str(), "wb");
  gzputs(file, network.c_str());
  gzclose(file);
  write("A.SUMOCFG", R"(<configuration><net-file value="my%20net.xml"/></configuration>)");
  const Scenario scenario = load_scenario(folder / "A.SUMOCFG");
  EXPECT_EQ(scenario.roads.size(), 5U);
  EXPECT_FALSE(scenario.run.duration);

  std::filesystem::resize_file(packed, std::filesystem::file_size(packed) / 2);
  EXPECT_THROW(load_scenario(folder / "A.SUMOCFG"), InputError);
  EXPECT_THROW(load_scenario(packed), InputError);
}

TEST_F(SumoConfig, NamesTheLineOfAMissingFileAndOfBadMarkup) {
  EXPECT_TRUE(is_refused("<trip id=x/>", "tee.rou.xml:2: bad XML"));
  options = "\n<route-files value=\"gone.xml\"/>";
  EXPECT_TRUE(is_refused("", "tee.sumocfg:2: "));
  EXPECT_TRUE(is_refused("", "gone.xml\" cannot be read"));
}

TEST(SumoRealNetworks, LoadWithAllOfTheirDemand) {
  const std::filesystem::path data = CROSSWAY_SOURCE_DIR "/../shared/data/sumo";
  if (!std::filesystem::exists(data)) GTEST_SKIP() << "no ../shared";
  for (const auto& [file, flows, signals] : {std::tuple{"ingolstadt1/ingolstadt1.sumocfg", 1716U, 1U},
                                             {"ingolstadt7/ingolstadt7.sumocfg", 3031U, 7U},
                                             {"bologna_acosta/run.sumocfg", 8779U, 7U},
                                             {"wildau/flow1_Spaet.sumocfg", 95U, 3U}}) {
    const Scenario scenario = load_scenario(data / file);
    EXPECT_EQ(scenario.flows.size(), flows) << file;
    EXPECT_EQ(scenario.signals.size(), signals) << file;
  }
}

}  // namespace
}  // namespace crossway
