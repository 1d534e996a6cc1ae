#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

Scenario crossroads(const Overrides& overrides) {
  return read_scenario(CROSSWAY_SOURCE_DIR "/examples/crossroads.toml", overrides);
}

TEST(Overrides, ChangeValuesWhetherOrNotTheFileHasThem) {
  const Scenario scenario = crossroads({"run.step=0.5", "run.duration = 60", "name=High Street #2", "driving_side=left",
                                        "vehicle_type.bus.length=15", "junction.centre.position=[100, 50]",
                                        "junction.0.position.1=70", "run.clock_start=07:30:00"});
  EXPECT_EQ(scenario.run.step, 0.5);
  EXPECT_EQ(scenario.run.duration, 60);
  EXPECT_EQ(scenario.run.clock_start, 27000);
  EXPECT_EQ(scenario.name, "High Street #2");
  EXPECT_EQ(scenario.driving_side, DrivingSide::Left);
  EXPECT_EQ(std::ranges::find(scenario.vehicle_types, "bus", &VehicleType::name)->length, 15);
  EXPECT_EQ(scenario.junctions[0].position, (Vec3{100, 70, 0}));
}

TEST(Overrides, ReachIntoShorthandsAndDefaults) {
  const Scenario scenario = crossroads({"road.north.lanes.1.width=3", "junction.centre.arms.east.lanes=3"});
  ASSERT_EQ(scenario.roads[0].lanes.size(), 2U);
  EXPECT_EQ(scenario.roads[0].lanes[0].width, 3.5);
  EXPECT_EQ(scenario.roads[0].lanes[1].width, 3);
  EXPECT_EQ(scenario.roads[1].lanes.size(), 3U);
  EXPECT_EQ(scenario.roads[2].lanes[1].width, 3.5);
}

TEST(Overrides, AddressEntriesByIdIndexOrStar) {
  const Scenario scenario = crossroads({"signal.centre.green=45", "signal.0.phases.1.green=20", "flow.*.per_hour=720",
                                        "vehicle.0={ id = 'a.b', from = 'east' }", "vehicle.a.b.depart=9"});
  EXPECT_EQ(scenario.signals[0].phases[0].green, 45);
  EXPECT_EQ(scenario.signals[0].phases[1].green, 20);
  EXPECT_DOUBLE_EQ(scenario.flows[3].periods[0].per_second, 0.2);
  EXPECT_EQ(scenario.flows.back().periods[0].begin, 9);
}

TEST(Overrides, FaultsNameTheOption) {
  EXPECT_TRUE(refused([] { crossroads({"run.stpe=1"}); }, {"--set run.stpe=1:", "did you mean \"step\""}));
  EXPECT_TRUE(refused([] { crossroads({"run.step=fast"}); }, {"--set run.step=fast:", "must be a number"}));
  EXPECT_TRUE(refused([] { crossroads({"road.nort.lanes=1"}); }, {"--set road.nort", "did you mean \"north\""}));
  EXPECT_TRUE(refused([] { crossroads({"flow.7.per_hour=1"}); }, {"--set flow.7", "no entry \"7\""}));
  EXPECT_TRUE(refused([] { crossroads({"run.step"}); }, {"--set run.step:", "KEY=VALUE"}));
  EXPECT_TRUE(refused([] { crossroads({"name.first=1"}); }, {"--set name.first", "single value"}));
  EXPECT_TRUE(refused([] { crossroads({"junction.0.arms=[north"}); }, {"--set junction", "not valid TOML"}));
}

TEST(Overrides, AreNamedInFaultsThatLayoutFinds) {
  EXPECT_TRUE(refused([] { plan(four_arms("[[vehicle]]\nfrom = 'north'", {"vehicle.0.to=nowhere"})); },
                      {"test.toml:5 with --set vehicle.0.to=nowhere:", "no road"}));
}

TEST(Overrides, AMisspeltTypeOrMixIsNotTakenForANewOne) {
  EXPECT_TRUE(refused([] { crossroads({"vehicle_type.buss.length=9"}); }, {"--set", "did you mean \"bus\""}));
  EXPECT_TRUE(refused([] { crossroads({"mix.twon.bus=9"}); }, {"--set", "did you mean \"town\""}));
  EXPECT_EQ(crossroads({"vehicle_type.limo.length=7", "mix.town.limo=1"}).flows[0].types.size(), 5U);
  EXPECT_EQ(four_arms("[vehicle_type.cars]\nlength = 5").warnings.size(), 1U);
}

TEST(Overrides, ReachASignalThatTheFileOnlyImplies) {
  for (const char* assignment : {"signal.centre.green=11", "defaults.signal.green=11"}) {
    const Site site = plan(four_arms("control = 'signal'", {assignment}));
    ASSERT_EQ(site.signals.size(), 1U);
    EXPECT_EQ(site.signals[SignalId(0)].stages[0].min_duration, 11) << assignment;
  }
}

Scenario imported(const Overrides& overrides) {
  Scenario scenario;
  scenario.roads = {{.id = "12.5#1", .lanes = {{.speed_limit = 30}, {}}}, {.id = "0", .lanes = {{}}}};
  scenario.signals = {{.id = "s", .stages = {{.min_duration = 30, .max_duration = 30}}}};
  scenario.vehicle_types = {{.name = "small.1"}, {.name = "big"}};
  scenario.flows = {{.id = "f", .periods = {{}}}, {.id = "v", .periods = {{.spacing = Period::Spacing::Single}}}};
  apply_overrides(scenario, overrides);
  return scenario;
}

TEST(Overrides, ChangeAnImportedScenario) {
  const Scenario scenario = imported({"run.seed=7", "road.12.5#1.speed_limit_kmh=36", "road.0.lanes.0.allow=bus",
                                      "signal.s.stages.0.duration=20", "vehicle_type.small.1.length=3",
                                      "flow.f.per_hour=360", "vehicle.v.depart=5", "flow.*.type=big"});
  EXPECT_EQ(scenario.run.seed, 7U);
  EXPECT_DOUBLE_EQ(*scenario.roads[0].lanes[0].speed_limit, 10);
  EXPECT_TRUE(scenario.roads[0].lanes[0].allowed.allows(VehicleClass::Car));
  EXPECT_FALSE(scenario.roads[1].lanes[0].allowed.allows(VehicleClass::Car));
  EXPECT_EQ(scenario.signals[0].stages[0].max_duration, 20);
  EXPECT_EQ(scenario.vehicle_types[0].length, 3);
  EXPECT_EQ(scenario.vehicle_types[1].length, 4.5);
  EXPECT_DOUBLE_EQ(scenario.flows[0].periods[0].per_second, 0.1);
  EXPECT_EQ(scenario.flows[1].periods[0].begin, 5);
  EXPECT_EQ(scenario.flows[1].types[0].type, "big");
}

TEST(Overrides, ThatCannotApplyToAnImportedScenarioAreRefused) {
  EXPECT_TRUE(refused([] { imported({"driving_side=left"}); }, {"--set driving_side", "imported"}));
  EXPECT_TRUE(refused([] { imported({"vehicle_type.bug.length=9"}); }, {"--set", "did you mean \"big\""}));
  EXPECT_TRUE(refused([] { imported({"road.0.lanes=3"}); }, {"--set road.0.lanes"}));
  EXPECT_TRUE(refused([] { imported({"signal.1.offset=3"}); }, {"--set signal.1", "cannot add"}));
  EXPECT_TRUE(refused([] { imported({"flow.f.id=g"}); }, {"--set flow.f.id", "rename"}));
}

}  // namespace
}  // namespace crossway::testing
