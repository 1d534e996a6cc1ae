#include "edit/signals_bench.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

SignalBench crossroads() { return SignalBench(text_of(example_file("crossroads"))); }

TEST(SignalPhases, AJunctionShowsItsPlan) {
  const SignalBench bench = crossroads();
  const Value picture = bench.inspect({"junction", "centre"}).extra;
  EXPECT_EQ(picture, bench.inspect(bench.ref).extra);
  EXPECT_EQ(picture["streams"].list().size(), 16);
  EXPECT_EQ(bench.plan()["cycle"].number(), 69);
  EXPECT_THAT(bench.in_state(0, "protected"), UnorderedElementsAre("north:straight", "south:straight", "east", "west"));
  EXPECT_THAT(bench.in_state(0, "permitted"),
              UnorderedElementsAre("north:left", "north:right", "south:left", "south:right"));
  EXPECT_THAT(bench.in_state(0, "conflict"), IsSupersetOf({"east:straight", "east:right", "north", "south"}));
}

TEST(SignalPhases, AConflictIsRefusedWithBothNames) {
  SignalBench bench = crossroads();
  EXPECT_THAT(bench.refusal_of(bench.request("pick", R"("phase":0,"stream":"north")")),
              ::testing::ContainsRegex(R"(the crosswalk "north" conflicts with "(north|south):)"));
  EXPECT_THAT(bench.refusal_of(bench.request("pick", R"("phase":0,"stream":"north:left","way":"protected")")),
              HasSubstr(R"("north:left" conflicts with)"));
  EXPECT_THAT(bench.refusal_of(bench.request("pick", R"("phase":0,"stream":"north:lift")")), HasSubstr("north:left"));
  EXPECT_THAT(bench.refusal_of(bench.request("pick", R"("phase":2,"stream":"north:left")")), HasSubstr("below 2"));
}

TEST(SignalPhases, WhatShowsAsFreeCanBePickedAndWhatConflictsCannot) {
  for (const std::string& text : {text_of(example_file("four-phase")), std::string(kBays)}) {
    SignalBench bench(text);
    EXPECT_THAT(bench.in_state(1, "free"), Not(IsEmpty()));
    for (const std::string& name : bench.in_state(1, "free")) {
      bench.pick(1, name);
      EXPECT_THAT(bench.in_state(1, "free"), Not(Contains(name)));
      ASSERT_TRUE(bench.undo());
    }
    for (const std::string& name : bench.in_state(1, "conflict")) {
      EXPECT_THAT(bench.refusal_of(bench.request("pick", std::format(R"("phase":1,"stream":"{}")", name))),
                  HasSubstr("conflicts"));
    }
  }
}

TEST(SignalPhases, TurnsTakenOutOfTheirOnlyPhaseShareANewOne) {
  SignalBench bench = crossroads();
  bench.pick(0, "north:left", "out");
  bench.pick(0, "south:left", "out");
  ASSERT_EQ(bench.phases(), 3);
  EXPECT_THAT(bench.in_state(1, "protected"), UnorderedElementsAre("north:left", "south:left"));
  EXPECT_THAT(bench.in_state(1, "conflict"), Contains("north:straight"));
  EXPECT_THAT(bench.text(), HasSubstr("# add max_green to make it actuated"));
  bench.act("remove_phase", R"("phase":1)");
  ASSERT_EQ(bench.phases(), 2);
  EXPECT_THAT(bench.in_state(0, "permitted"), IsSupersetOf({"north:left", "south:left"}));
}

TEST(SignalPhases, ANewPhaseIsEmptyUntilSomethingIsMovedIntoIt) {
  SignalBench bench = crossroads();
  bench.act("add_phase", R"("phase":1)");
  EXPECT_EQ(bench.in_state(2, "free").size(), 16);
  bench.pick(2, "east:left", "protected");
  EXPECT_THAT(bench.in_state(1, "permitted"), Contains("east:left"));
  bench.act("move_here", R"("phase":2,"stream":"west:left")");
  EXPECT_THAT(bench.in_state(1, "permitted"), Not(Contains("west:left")));
  EXPECT_THAT(bench.in_state(2, "protected"), UnorderedElementsAre("east:left", "west:left"));
  bench.act("shift_phase", R"("phase":2,"later":false)");
  EXPECT_THAT(bench.in_state(1, "protected"), UnorderedElementsAre("east:left", "west:left"));
  EXPECT_EQ(bench.cycle(), bench.plan()["cycle"].number());
}

TEST(SignalPhases, APhaseWhoseMovementsFitNowhereElseStays) {
  SignalBench bench = crossroads();
  EXPECT_THAT(bench.refusal_of(bench.request("remove_phase", R"("phase":0)")), HasSubstr("fits no other"));
}

TEST(SignalPhases, CrosswalksTakenOutMakeAnAllWalkPhase) {
  SignalBench bench = crossroads();
  bench.act("add_phase", R"("phase":1,"stream":"east")");
  for (const char* name : {"north", "south", "west"})
    bench.act("move_here", std::format(R"("phase":2,"stream":"{}")", name));
  EXPECT_THAT(bench.in_state(2, "protected"), UnorderedElementsAre("north", "east", "south", "west"));
  EXPECT_THAT(bench.in_state(0, "protected"), Contains("north:right"));
  EXPECT_TRUE(bench.site().signals.begin()->timings.front().phases.at(2).all_walk);
  EXPECT_THAT(bench.site().warnings, IsEmpty());
  EXPECT_EQ(bench.cycle(), bench.plan()["cycle"].number());
}

TEST(SignalPhases, NamesThatStillFitKeepTheirSpelling) {
  SignalBench bench(text_of(example_file("four-phase")));
  bench.act("move_here", R"("phase":3,"stream":"north:right")");
  EXPECT_EQ(to_json(bench.get("signal.0.phases.0.movements")), R"(["NBT","NBR","SBT"])");
  EXPECT_EQ(to_json(bench.get("signal.0.phases.3.protected")), R"(["EBL","WBL"])");
  EXPECT_EQ(bench.get("signal.0.phases.3.movements").items(), Value::List{"north:right"});
}

TEST(SignalPhases, ATurnOnRedNeedsNoPhaseUntilItIsSwitchedOff) {
  SignalBench bench = crossroads();
  bench.set(bench.ref, "right_on_red", true);
  bench.pick(0, "north:right", "out");
  EXPECT_EQ(bench.phases(), 2);
  EXPECT_THAT(bench.in_state(0, "free"), Contains("north:right"));
  bench.set(bench.ref, "right_on_red", false);
  EXPECT_THAT(bench.in_state(0, "permitted"), Contains("north:right"));
  EXPECT_TRUE(bench.get("signal.0.right_on_red").is_nothing());
}

TEST(SignalPhases, EveryExampleTakesAChange) {
  for (const auto& [name, signal] : {std::pair("crossroads", "centre"), {"four-phase", "centre"}, {"campus", "gate"}}) {
    SignalBench bench(text_of(example_file(name)), signal, example_file(name));
    const double before = bench.cycle();
    EXPECT_EQ(bench.plan()["cycle"].number(), before) << name;
    bench.time(0, "green", bench.phase(0)["green"].number() + 5);
    EXPECT_NEAR(bench.cycle(), before + 5, 1e-6) << name;
  }
}

constexpr std::string_view kStages = R"(format = 1
[[junction]]
id = "x"
arms = ["north", "east", "south", "west"]
movements = [
  { from = "north", to = "-south", signal = "s", signal_group = 0 },
  { from = "south", to = "-north", signal = "s", signal_group = 1 },
  { from = "east", to = "-west", signal = "s", signal_group = 2, yields_to = [] },
]

[[signal]]
id = "s"
stages = [
  { aspects = ["green", "red", "red"], duration = 20 },
  { aspects = ["yellow", "red", "red"], duration = 3 },
  { aspects = ["red", "green", "red"], duration = 20 },
  { aspects = ["red", "yellow", "red"], duration = 3 },
  { aspects = ["red", "red", "green"], duration = 20 },
  { aspects = ["red", "red", "yellow"], duration = 3 },
]
)";

TEST(SignalStages, ALightsYellowFollowsItsGreen) {
  SignalBench bench(kStages, "s");
  EXPECT_EQ(bench.inspect({"junction", "x"}).extra["hasStages"], Value(true));
  EXPECT_THAT(bench.in_state(0, "free"), ElementsAre("1"));
  EXPECT_THAT(bench.in_state(0, "conflict"), ElementsAre("2"));
  EXPECT_THAT(bench.refusal_of(bench.request("pick", R"("phase":0,"stream":"2")")), HasSubstr("conflicts"));
  bench.pick(0, "1");
  EXPECT_THAT(bench.in_state(0, "protected"), ElementsAre("0", "1"));
  EXPECT_THAT(bench.in_state(1, "yellow"), ElementsAre("0", "1"));
  bench.pick(0, "1", "out");
  EXPECT_EQ(bench.text(), kStages);
}

TEST(SignalStages, OfAnImportedNetworkAreChangedByTheirId) {
  const std::filesystem::path real = CROSSWAY_SOURCE_DIR "/../shared/data/sumo/ingolstadt1/ingolstadt1.sumocfg";
  for (const auto& file : {std::filesystem::path(CROSSWAY_SOURCE_DIR "/tests/import/data/tee.sumocfg"), real}) {
    if (!exists(file)) continue;
    SignalBench bench(text_importing(file.filename().string()), "", file.parent_path() / "site.toml");
    bench.ref.id = bench.site().signals.begin()->name;
    const double cycle = bench.cycle();
    bench.time(0, "green", bench.phase(0)["green"].number() + 4);
    EXPECT_EQ(bench.cycle(), cycle + 4) << file;
    const std::string group = bench.in_state(0, "protected").at(0);
    bench.pick(0, group, "permitted");
    EXPECT_THAT(bench.in_state(0, "permitted"), Contains(group)) << file;
    EXPECT_THAT(bench.text(), HasSubstr("change.signal")) << file;
  }
}

TEST(SignalStages, AreTimedAddedMovedAndRemoved) {
  SignalBench bench(kStages, "s");
  bench.time(0, "green", 25);
  bench.act("add_phase", R"("phase":5)");
  EXPECT_EQ(bench.cycle(), 77);
  bench.act("shift_phase", R"("phase":6,"later":false)");
  bench.act("remove_phase", R"("phase":6)");
  bench.act("actuate", R"("value":true)");
  EXPECT_EQ(bench.plan()["longestCycle"].number(), 38 + 30 + 30 + 9);
  bench.act("actuate", R"("value":false)");
  bench.act("shift_phase", R"("phase":0,"later":true)");
  EXPECT_EQ(bench.phase(1)["green"].number(), 25);
  EXPECT_EQ(bench.plan()["longestCycle"].number(), 74);
}

}  // namespace
}  // namespace crossway::edit::test
