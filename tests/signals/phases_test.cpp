#include "signals/bench.hpp"

namespace crossway::testing {
namespace {

constexpr std::string_view kTimes = "green = 20\nyellow = 3\nall_red = 2\n";

TEST(Phases, AnArrowClearsBeforeItsTurnIsPermitted) {
  const Site site = timed(signalled(
      kTimes,
      "phases = [{protected = ['NBL', 'SBL'], green = 8}, {movements = ['NB', 'SB']}, {movements = ['EB', 'WB']}]"));
  EXPECT_EQ(cycle_of(site, "NBL"), "G8 y3 r2 g20 y3 r27");
  EXPECT_EQ(cycle_of(site, "SBT"), "r13 G20 y3 r27");
}

TEST(Phases, APermittedTurnGetsItsArrowOnceOncomingTrafficHasCleared) {
  const Site site = timed(signalled(
      kTimes, "flashing_arrow = true\n",
      "phases = [{movements = ['NB', 'SB']}, {protected = ['NBL', 'SBL'], green = 8}, {movements = ['EB', 'WB']}]"));
  EXPECT_EQ(cycle_of(site, "NBL"), "o25 G8 y3 r27");
}

TEST(Phases, ATurnIsNotTrappedByItsYellow) {
  const Site site = timed(signalled(
      kTimes, "phases = [{movements = ['NB', 'SB']}, {protected = 'SB', green = 8}, {movements = ['EB', 'WB']}]"));
  EXPECT_EQ(cycle_of(site, "NBT"), "G20 y3 r40");
  EXPECT_EQ(cycle_of(site, "NBL"), "g33 y3 r27");
  const Site basic =
      timed(signalled("phases = [{movements = ['NB', 'SB']}, {movements = 'SB'}, {movements = ['EB', 'WB']}]"));
  ASSERT_EQ(basic.warnings.size(), 1U);
  EXPECT_TRUE(basic.warnings[0].contains("yellow to \"south:left\""));
}

TEST(Phases, ConflictingProtectedGreensAreRefusedByName) {
  const auto refuses = [](const std::string& keys, std::initializer_list<std::string_view> parts) {
    return refused([&] { timed(signalled(keys)); }, parts);
  };
  EXPECT_TRUE(refuses("phases = [{movements = ['NB', 'SB'], protected = 'NBL'}, {movements = ['EB', 'WB']}]",
                      {"test.toml:10", "\"south:left\"", "\"north:", "both are protected"}));
  EXPECT_TRUE(refuses("phases = [{protected = ['NBT', 'EBT']}, {movements = ['NB', 'SB']}, {movements = ['EB', 'WB']}]",
                      {"\"south:straight\"", "\"west:straight\"", "both are protected"}));
  EXPECT_TRUE(
      refuses("phases = [{movements = ['NB', 'SB', 'EBT']}, {movements = ['EB', 'WB']}]\n" + std::string(kPeople),
              {"\"west:straight\"", "cross"}));
  EXPECT_TRUE(refuses("rings = [[[1, 6], [3, 4]], [[5, 2], [7, 8]]]\n" + std::string(kEightPhases),
                      {"can run together", ":left\"", "both are protected"}));
  EXPECT_TRUE(refuses("phases = [{movements = ['NB', 'SB'], crosswalks = 'north'}, {movements = ['EB', 'WB']}]",
                      {"walk to crosswalk \"centre.north\"", "drives over it"}));
  EXPECT_TRUE(refuses("phases = [{movements = ['NB', 'SB'], crosswalks = 'eest'}, {movements = ['EB', 'WB']}]",
                      {"did you mean \"east\""}));
}

Scenario staged(const std::string& stages, const std::string& more = "") {
  return four_arms(
      "crosswalks = [{from = [-9, 8], to = [9, 8], id = 'zebra', signal = 's', signal_group = 2}]\n"
      "movements = [{from = 'north', to = 'south', signal = 's'}, {from = 'east', to = 'west', signal = 's', "
      "signal_group = 1}]\n"
      "[[signal]]\nid = 's'\nstages = [" +
      stages + "]\n" + more);
}

TEST(Stages, ConflictingGreensAreRefusedUnlessTheyWereImported) {
  Scenario scenario = staged("{aspects = ['green', 'green', 'red'], duration = 9}");
  EXPECT_TRUE(refused([&] { timed(scenario); }, {"\"north:straight\"", "\"east:straight\"", "which cross"}));
  scenario.signals[0].refuses_conflicts = false;
  const Site site = timed(scenario);
  EXPECT_EQ(std::ranges::count(site.signals[SignalId(0)].stages[0].aspects, Aspect::Permitted), 1);
  EXPECT_EQ(site.warnings.size(), 1U);
  EXPECT_TRUE(refused(
      [] {
        timed(staged(
            "{aspects = ['green', 'red', 'green'], duration = 9}, {aspects = ['red', 'green', 'red'], duration = 9}"));
      },
      {"\"zebra\"", "\"north:straight\""}));
}

TEST(Stages, ACrosswalkGetsItsGroupUnlessThatNeverSaysWalk) {
  const std::string first = "{aspects = ['green', 'red', 'red'], duration = 9}, ";
  const Site site = timed(staged(first + "{aspects = ['red', 'green', 'green'], duration = 8}", std::string(kPeople)));
  EXPECT_EQ(cycle_of(site, "zebra"), "r9 G8");
  const Site never = timed(staged(first + "{aspects = ['red', 'green', 'red'], duration = 8}", std::string(kPeople)));
  EXPECT_EQ(group_called(never, "zebra"), -1);
  ASSERT_EQ(never.warnings.size(), 1U);
  EXPECT_TRUE(never.warnings[0].contains("never shows walk"));
}

TEST(WaitingArea, OpensWithTheThroughGreenAndEndsInTheArrow) {
  const Site site = timed(signalled(kTimes, "waiting_area = {south = 2, EB = 1}\n", kFourPhases));
  EXPECT_EQ(cycle_of(site, "NBL"), "a25 G10 y3 r42");
  EXPECT_EQ(cycle_of(site, "SBL"), "r25 G10 y3 r42");
  EXPECT_EQ(cycle_of(site, "EBL"), "r40 a25 G10 y3 r2");
  EXPECT_EQ(site.tracks[layout::movements_named(site, centre_of(site), "NBL", {}).front()].waiting_area, 2);
  EXPECT_EQ(site.warnings, Warnings{});
}

TEST(WaitingArea, IsLeftOutWithAReasonWhereItCannotWork) {
  const Site leading = timed(signalled("waiting_area = {south = 2}\n",
                                       "phases = [{protected = ['NBL', 'SBL']}, {movements = ['NBT', 'NBR', 'SBT', "
                                       "'SBR']}, {movements = ['EB', 'WB']}]"));
  ASSERT_EQ(leading.warnings.size(), 1U);
  EXPECT_TRUE(leading.warnings[0].contains("follows its own through green"));
  EXPECT_FALSE(cycle_of(leading, "NBL").contains('a'));
  const Site shared =
      timed(four_arms("[[signal]]\njunction = 'centre'\nwaiting_area = 2\n" + std::string(kFourPhases)));
  ASSERT_EQ(shared.warnings.size(), 4U);
  EXPECT_TRUE(shared.warnings[0].contains("a lane of its own"));
}

TEST(FreeTurns, GoBetweenTheirGreensButNotWhileEveryoneWalks) {
  const Site site =
      timed(signalled(kTimes, "right_on_red = 'south'\nright_arrow = 'north'\n",
                      "phases = [{movements = ['NB', 'SB']}, {movements = ['EB', 'WB']}, {crosswalks = 'all'}]"));
  EXPECT_EQ(cycle_of(site, "centre.north"), "r50 G7 y9 r2");
  EXPECT_EQ(cycle_of(site, "NBR"), "G20 y3 s22 y3 r20");
  EXPECT_EQ(cycle_of(site, "SBR"), "G20 g25 y3 r20");
  EXPECT_EQ(cycle_of(site, "EBR"), "r25 G20 y3 r20");
}

TEST(Walks, GoWithTheTrafficAlongsideAndTurnsGiveWay) {
  EXPECT_EQ(group_called(timed(signalled(kTimes, kFourPhases)), "centre.east"), -1);
  const Site site = timed(signalled("green = 30\nall_red = 2\n", kFourPhases, kPeople));
  EXPECT_EQ(cycle_of(site, "centre.east"), "G21 y9 r70");
  EXPECT_EQ(cycle_of(site, "centre.north"), "r50 G21 y9 r20");
  EXPECT_EQ(cycle_of(site, "NBR"), "g30 y3 r67");
  EXPECT_EQ(cycle_of(site, "NBL"), "r35 G10 y3 r52");
}

TEST(Walks, LeadTheirGreenAndLengthenAShortOne) {
  const Site site = timed(signalled("green = 10\nall_red = 2\nleading_walk = 4\n", kTwoPhases, kPeople));
  EXPECT_EQ(cycle_of(site, "centre.east"), "G7 y9 r26");
  EXPECT_EQ(cycle_of(site, "NBT"), "r4 G12 y3 r23");
  ASSERT_EQ(site.warnings.size(), 1U);
  EXPECT_TRUE(site.warnings[0].contains("so that people can cross"));
}

Scenario with_arms(const std::string& arms, const std::string& keys) {
  return four_arms("crosswalk_width = 4\n[[signal]]\njunction = 'centre'\n" + keys + std::string(kPeople),
                   {"junction.centre.arms=" + arms});
}

TEST(Walks, GetAPhaseOfTheirOwnWhereNoOtherFits) {
  const Site site = timed(with_arms("['east', 'west', 'south']", std::string(kTimes)));
  EXPECT_EQ(cycle_of(site, "centre.west"), "r50 G7 y6 r2");
  EXPECT_EQ(cycle_of(site, "centre.south"), "G14 y6 r30 G7 y6 r2");
}

TEST(Walks, AMidBlockCrossingWaitsForItsButton) {
  Bench bench(with_arms("['east', 'west']", "push_button = true\n" + std::string(kTimes)));
  const std::string crosswalk = bench.site.junctions[centre_of(bench.site)].crosswalks.at(0).name;
  bench.run_to(99.5);
  bench.press(crosswalk);
  bench.run_to(200);
  EXPECT_EQ(bench.seen(crosswalk), "r105 G7 y6 r82");
  EXPECT_EQ(bench.seen("EB"), "G100 y3 r17 G80");
}

TEST(Countdowns, ShowTheTimeToTheNextColourWhereItIsKnown) {
  Bench all(signalled(kTimes, "countdown = true\nwaiting_area = 2\n", kFourPhases));
  all.run_to(5);
  EXPECT_DOUBLE_EQ(all.countdown("NBT"), 15);
  EXPECT_DOUBLE_EQ(all.countdown("NBL"), 20);
  EXPECT_DOUBLE_EQ(all.countdown("EBL"), 60);

  Bench usual(signalled(kTimes, kTwoPhases, kPeople));
  usual.run_to(5);
  EXPECT_EQ(usual.countdown("centre.east"), 0);
  usual.run_to(12);
  EXPECT_DOUBLE_EQ(usual.countdown("centre.east"), 8);
  EXPECT_EQ(usual.countdown("NBT"), 0);

  Bench actuated(signalled(kTimes, "countdown = true\nmax_green = 40\n", kTwoPhases));
  actuated.busy = {"EBT"};
  actuated.run_to(5);
  EXPECT_EQ(actuated.countdown("NBT"), 0);
  actuated.run_to(21);
  EXPECT_DOUBLE_EQ(actuated.countdown("NBT"), 2);
}

}  // namespace
}  // namespace crossway::testing
