#include <gmock/gmock.h>

#include <format>

#include "utdf/sheets.hpp"

namespace crossway::testing {
namespace {

using scenario::Control;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Import : public Utdf {
 protected:
  Scenario imported(const Changes& changes = {}, const std::string& options = "") {
    write_sheet(changes);
    outcome = shell("rm -f made.toml; crossway import sheet.csv -o made.toml " + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return load("made.toml");
  }

  std::string refusal(const Changes& changes, const std::string& options = "") {
    write_sheet(changes);
    outcome = shell("crossway import sheet.csv -o made.toml " + options);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_FALSE(files().contains("made.toml"));
    return outcome.err;
  }

  Outcome outcome;
};

template <class Thing>
Thing with_id(const std::vector<Thing>& things, const std::string& id) {
  const auto found = std::ranges::find(things, id, &Thing::id);
  if (found == things.end()) throw std::out_of_range(id);
  return *found;
}

/// Vehicles an hour from one road to the next.
double volume(const Scenario& scenario, const std::string& from, const std::string& to) {
  double sum = 0;
  for (const scenario::Flow& flow : scenario.flows) {
    double shares = 0;
    for (const scenario::RouteShare& route : flow.routes) shares += route.share;
    for (const scenario::RouteShare& route : flow.routes) {
      if (!std::ranges::contains_subrange(route.roads, std::array{from, to})) continue;
      sum += flow.periods.front().per_second * 3600 * route.share / shares;
    }
  }
  return std::round(sum);
}

TEST_F(Import, MakesLanesBaysAndPlans) {
  const Scenario scenario = imported();
  EXPECT_THAT(outcome.err, IsEmpty());
  EXPECT_THAT(read("made.toml"), AllOf(Not(HasSubstr("sheet.csv")), HasSubstr("protected = \"EBL\"")));
  const scenario::Road west = with_id(scenario.roads, "5_1");
  EXPECT_EQ(west.name, "Alder St");
  EXPECT_NEAR(west.speed_limit, 35 * 0.44704, 0.02);
  ASSERT_EQ(west.lanes.size(), 3U);
  EXPECT_THAT(west.lanes[0].turns, ElementsAre(Turn::Straight, Turn::Right));
  EXPECT_THAT(west.lanes[2].turns, ElementsAre(Turn::Left));
  EXPECT_EQ(west.lanes[2].bay_length, 49);
  EXPECT_EQ(west.back_lanes.size(), 2U);
  EXPECT_NEAR(with_id(scenario.junctions, "n2").position.x - with_id(scenario.junctions, "n1").position.x, 396.24,
              0.02);

  const scenario::Signal signal = with_id(scenario.signals, "n1");
  EXPECT_EQ(signal.cycle, 100);
  EXPECT_EQ(signal.offset, 10);
  EXPECT_THAT(signal.rings, ElementsAre(scenario::RingOrder{{1, 2}, {4}}, scenario::RingOrder{{5, 6}, {8}}));
  const scenario::Phase& second = signal.phases.at(1);
  EXPECT_EQ(second.split, 54);
  EXPECT_THAT(second.movements, ElementsAre("EBT"));
  EXPECT_THAT(second.permitted_movements, ::testing::UnorderedElementsAre("EBL", "EBR"));
  EXPECT_THAT(second.crosswalks, ElementsAre("4_1"));
  EXPECT_EQ(signal.turns_on_red.size(), 4U);
}

TEST_F(Import, EveryMovementGetsItsVolumeThoughJunctionsDisagree) {
  const Scenario scenario = imported();
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("40 an hour between node 1 and node 2"),
                                 HasSubstr("40 an hour between node 2 and node 1")));
  EXPECT_EQ(volume(scenario, "5_1", "-2_1"), 700);
  EXPECT_EQ(volume(scenario, "-2_1", "-6_2"), 660);
  EXPECT_EQ(volume(scenario, "-2_1", "-7_2"), 100);
  EXPECT_EQ(volume(scenario, "7_2", "2_1"), 120);
  EXPECT_EQ(volume(scenario, "2_1", "-5_1"), 620);
  const Scenario busier = imported({{"Volume,2,120,,90,,,,,660", "Volume,2,120,,90,,,,,1000"}});
  EXPECT_EQ(volume(busier, "5_1", "-2_1"), 700);
  EXPECT_EQ(volume(busier, "-2_1", "-6_2"), 1000);
}

TEST_F(Import, TrafficGoesStraightThroughAJunctionWithoutVolumes) {
  const Scenario scenario = imported({{"Volume,2,120,,90,,,,,660,100,80,690,\n", ""}});
  EXPECT_EQ(volume(scenario, "-2_1", "-6_2"), 700 + 40 + 60);
  EXPECT_EQ(volume(scenario, "6_2", "2_1"), 90 + 620 + 60);
}

TEST_F(Import, SignalsRunAtTheirOffsets) {
  Drive drive(imported());
  ThroughLight first(drive.world.site(), "n1", {1, 0});
  ThroughLight second(drive.world.site(), "n2", {1, 0});
  drive.run_to(400, [&] {
    first.watch(drive);
    second.watch(drive);
  });
  EXPECT_TRUE(drive.is_sound());
  // The first's offset is of the start of its 48 s of green, and the second's of its yellow.
  ASSERT_GE(std::min(first.yellows.size(), second.yellows.size()), 3U);
  for (const double time : first.yellows) EXPECT_NEAR(std::fmod(time, 100), 58, 0.11);
  for (const double time : second.yellows) EXPECT_NEAR(std::fmod(time, 100), 90, 0.11);
}

TEST_F(Import, ReadsEachKindOfReference) {
  // Phase 2 then leads from 0 to 54 s, and 6 runs from 16 to 70 s.
  const auto offset_by = [&](int reference) {
    const Scenario scenario =
        imported({{"BRP,1,111,112", "BRP,1,112,111"}, {"To,1,3", std::format("To,1,{}", reference)}});
    return with_id(scenario.signals, "n1").offset;
  };
  EXPECT_EQ(offset_by(0), 110 - 16);
  EXPECT_EQ(offset_by(1), 110 - 48);
  EXPECT_EQ(offset_by(2), 110 - 54);
  EXPECT_EQ(offset_by(3), 10);
  EXPECT_EQ(offset_by(4), 110 - 36);
}

TEST_F(Import, TakesChosenNodesInMetres) {
  const Scenario scenario = imported({{"Metric,0", "Metric,1"}, {"DefWidth,12", "DefWidth,3.5"}}, "--nodes 2");
  EXPECT_EQ(scenario.roads.size(), 3U);
  EXPECT_EQ(scenario.signals.size(), 1U);
  EXPECT_EQ(with_id(scenario.junctions, "n1").position.x, -1300);
  EXPECT_NEAR(with_id(scenario.roads, "1_2").speed_limit, 35 / 3.6, 0.01);
  EXPECT_EQ(volume(scenario, "1_2", "-6_2"), 660);
}

TEST_F(Import, MergesABendAndPutsUpSigns) {
  const Scenario scenario =
      imported({{"2,0,1300,0,0", "2,3,1300,0,0\n8,1,1600,-900,0"},
                {"7,1,1300", "7,2,1300"},
                {"Up ID,7,,2,,\nLanes,7,,1,,", "Up ID,8,,7,,\nLanes,8,,1,,\nUp ID,7,8,2,,\nLanes,7,1,1,,"},
                {"Phase1,2,", "SignControl,2,1,,,,,,,0,,,0,\nPhase1,2,"}});
  EXPECT_THAT(outcome.out, HasSubstr("a bend is part of its road (1)\n    node 7\n"));
  EXPECT_EQ(with_id(scenario.roads, "8_2").via.size(), 1U);
  EXPECT_EQ(with_id(scenario.junctions, "n2").control, Control::Priority);
  EXPECT_THAT(with_id(scenario.junctions, "n2").stop_signs, ElementsAre("8_2"));
}

TEST_F(Import, NodesOnOneControllerKeepInStep) {
  const std::string text = text_of(std::string(kTwin) + "timing.csv");
  const std::size_t plan = text.find("Control Type,2");
  const Scenario scenario =
      imported({{text.substr(text.find("BRP,2")), ""},
                {text.substr(plan, text.find("\n\n", plan) - plan), "Node 0,1,1\nNode 1,1,2\nNode 2,1,0"}});
  Drive drive(scenario);
  ThroughLight first(drive.world.site(), "n1", {1, 0});
  ThroughLight second(drive.world.site(), "n2", {1, 0});
  drive.run_to(400, [&] {
    first.watch(drive);
    second.watch(drive);
  });
  EXPECT_GE(first.greens.size(), 3U);
  EXPECT_EQ(first.greens, second.greens);
  EXPECT_EQ(first.yellows, second.yellows);
}

TEST_F(Import, APhaseThatNothingCallsGivesItsTimeToTheNext) {
  const scenario::Signal signal =
      with_id(imported({{"Phase1,1,,8,,,4,,5,2,,1,6,", "Phase1,1,,8,,,4,,5,2,,,6,"}}).signals, "n1");
  EXPECT_EQ(signal.phases.front().number, 2);
  EXPECT_EQ(signal.phases.front().split, 70);
  EXPECT_EQ(signal.offset, 94);
}

TEST_F(Import, AnArrowAgainstOncomingTrafficGivesWay) {
  const Scenario scenario = imported({{"Phase1,2,8,,,,,,,2,,,6,", "Phase1,2,8,,,,,,,2,,6,6,"}});
  EXPECT_THAT(outcome.out, HasSubstr("gives way to it (1)\n    WBL at node 2"));
  EXPECT_THAT(with_id(scenario.signals, "n2").phases.at(1).permitted_movements, ElementsAre("WBL"));
}

TEST_F(Import, ASignalWithoutTimingsGetsAPlan) {
  const std::string text = text_of(std::string(kTwin) + "timing.csv");
  const Scenario scenario = imported({{text.substr(text.find("BRP,2")), ""}});
  EXPECT_THAT(outcome.out, HasSubstr("so its plan is worked out (1)\n    node 2"));
  EXPECT_EQ(lay_out(scenario).signals.size(), 2U);
}

TEST_F(Import, PeopleCrossWhereTheWalksFit) {
  // Those who conflict with the northbound right turn cross the east arm.
  const Changes people{{"Volume,1,", "Peds,1,,,200,,,,,,,,,\nVolume,1,"}};
  Drive drive(imported(people));
  drive.run_to(300);
  EXPECT_TRUE(drive.is_sound());
  EXPECT_GT(drive.world.walker_totals().crossings, 5U);
  const Scenario tight = imported({people.front(), {"MaxGreen,1,12,48,,24,12,48,,24", "MaxGreen,1,12,66,,6,12,66,,6"}});
  EXPECT_THAT(outcome.out, HasSubstr("people on an arm that has no crosswalk (1)"));
  EXPECT_EQ(with_id(tight.junctions, "n1").crosswalk_roads, (std::vector<std::string>{"4_1", "3_1"}));
  EXPECT_EQ(with_id(tight.signals, "n1").cycle, 100);
}

TEST_F(Import, NamesWhatIsWrong) {
  EXPECT_THAT(refusal({{"Dest Node,1,5", "Dest Node,1,"}}), HasSubstr("NBL at node 1 has no Dest Node"));
  EXPECT_THAT(refusal({{"Volume,1,50,210", "Volume,1,50,2l0"}}),
              AllOf(HasSubstr("sheet.csv:5"), HasSubstr("\"2l0\" in cell D5"), HasSubstr("NBT")));
  EXPECT_THAT(refusal({{"Up ID,1,4", "Up ID,1,44"}}), HasSubstr("node 44, which is not in [Nodes]"));
  EXPECT_THAT(refusal({{"Offset,1,10", "Offset,1,10\nOffset,1,20"}}), HasSubstr("repeats"));
  EXPECT_THAT(refusal({}, "--nodes 1,9"), AllOf(HasSubstr("\"9\""), HasSubstr("node 2 (")));
  EXPECT_THAT(shell("printf 'a,b\\n1,2\\n' >other.csv; crossway import other.csv").err,
              HasSubstr("not a Synchro UTDF file"));
}

TEST_F(Import, LeavesAnEditedFileAlone) {
  imported();
  EXPECT_EQ(shell("crossway import sheet.csv -o made.toml").status, 0);
  EXPECT_EQ(shell("echo '# Mine.' >>made.toml; crossway import sheet.csv -o made.toml").status, 2);
  EXPECT_THAT(read("made.toml"), HasSubstr("# Mine."));
}

TEST_F(Import, TheWholeOfTempeRuns) {
  const std::string file = std::string(kShared) + "signals/tempe_UTDF.csv";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is absent";
  outcome = shell("crossway import '" + file + "' -o tempe.toml");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  Scenario scenario = load("tempe.toml");
  EXPECT_EQ(scenario.signals.size(), 243U);
  scenario.run.step = 0.5;
  World world(site_of(scenario), scenario.run);
  while (world.time() < 600) world.step();
  EXPECT_GT(world.totals().arrived, 5000U);
  EXPECT_EQ(world.totals().removed, 0U);
}

}  // namespace
}  // namespace crossway::testing
