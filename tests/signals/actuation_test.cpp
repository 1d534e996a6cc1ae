#include "signals/bench.hpp"

namespace crossway::testing {
namespace {

constexpr std::string_view kActuated = "green = 10\nmax_green = 30\nyellow = 3\nall_red = 2\n";
constexpr std::string_view kCoordinated =
    "green = 5\nyellow = 3\nall_red = 2\ncycle = 100\noffset = 15\nsplits = [15, 40, 15, 30, 15, 40, 15, 30]\n";
const std::vector<std::string> kEveryone{"NBL", "NBT", "SBL", "SBT", "EBL", "EBT", "WBL", "WBT"};

TEST(Actuated, RestsInGreenAndSkipsWhatIsNotCalled) {
  Bench bench(signalled(kActuated, kFourPhases));
  bench.run_to(99.5);
  bench.busy = {"EBL"};
  bench.run_to(150);
  EXPECT_EQ(bench.seen("NBT"), "G100 y3 r47");
  EXPECT_EQ(bench.seen("EBT"), "r150");
  EXPECT_EQ(bench.seen("EBL"), "r105 G45");
}

TEST(Actuated, GapsOutOrMaxesOut) {
  Bench bench(signalled(kActuated, "max_gap = 2.5\n", kTwoPhases));
  bench.busy = {"NBT", "EBT"};
  bench.run_to(15.5);
  bench.busy = {"EBT"};
  bench.run_to(20);
  bench.busy = {"NBT", "EBT"};
  bench.run_to(60);
  EXPECT_EQ(bench.seen("NBT"), "G17.5 y3 r37 G2.5");
  EXPECT_EQ(bench.seen("EBT"), "r22.5 G30 y3 r4.5");
}

TEST(Actuated, RecallServesAPhaseWithoutACall) {
  Bench bench(signalled(
      kActuated, "phases = [{movements = ['NB', 'SB'], recall = 'max'}, {movements = ['EB', 'WB'], recall = 'min'}]"));
  bench.run_to(100);
  EXPECT_EQ(bench.seen("NBT"), "G30 y3 r17 G30 y3 r17");
}

TEST(Actuated, KeepsItsCycleAtAnyStep) {
  for (const double step : {0.1, 0.3, 0.7, 1.0}) {
    Bench bench(signalled("green = 10\nmax_green = 30.25\nyellow = 3.3\nall_red = 1.45\n", kTwoPhases), step);
    bench.busy = {"NBT", "EBT"};
    bench.run_to(2100 - step);
    EXPECT_EQ(bench.shown("NBT"), Aspect::Red) << step;
    bench.step();
    EXPECT_EQ(bench.shown("NBT"), Aspect::Green) << step;
  }
}

TEST(Actuated, NeverSkipsTheArrowOfAnOpenWaitingArea) {
  Bench bench(signalled(kActuated, "waiting_area = 2\n", kFourPhases));
  bench.busy = {"EBT"};
  bench.run_to(40);
  EXPECT_EQ(bench.seen("NBL"), "a15 G10 y3 r12");
}

TEST(Actuated, ShowsAWalkOnlyWhenItsButtonWasPressed) {
  Bench bench(signalled(kActuated, kTwoPhases, kPeople));
  bench.run_to(19.5);
  bench.press("centre.north");
  bench.run_to(26);
  bench.busy = {"NBT"};
  bench.run_to(59.5);
  bench.press("centre.east");
  bench.run_to(100);
  EXPECT_EQ(bench.seen("centre.north"), "r25 G7 y9 r59");
  EXPECT_EQ(bench.seen("centre.south"), "r100");
  EXPECT_EQ(bench.seen("EBT"), "r25 G16 y3 r56");
  EXPECT_EQ(bench.seen("centre.east"), "r60 G7 y9 r24");
}

TEST(Actuated, ShowsAWalkForEveryPressAtAnyStep) {
  for (const double step : {0.05, 0.1, 0.15, 0.2, 0.3, 1.0}) {
    Bench bench(signalled(kActuated, kTwoPhases, kPeople), step);
    for (int round = 1; round <= 4; ++round) {
      bench.press("centre.north");
      bench.run_to(60 * round);
    }
    EXPECT_EQ(std::ranges::count(bench.seen("centre.north"), 'G'), 4) << step;
  }
}

TEST(Rings, MoveOnApartAndCrossTheBarrierTogether) {
  Bench bench(signalled("green = 10\nmax_green = 30\nyellow = 3\nall_red = 2\n", kEightPhases));
  bench.busy = {"SBL", "NBT", "SBT", "EBT"};
  bench.run_to(90);
  EXPECT_EQ(bench.seen("NBL"), "G10 y3 r77");
  EXPECT_EQ(bench.seen("SBL"), "G30 y3 r57");
  EXPECT_EQ(bench.seen("SBT"), "r15 G50 y3 r22");
  EXPECT_EQ(bench.seen("NBT"), "r35 G30 y3 r22");
  EXPECT_EQ(bench.seen("EBT"), "r70 G20");
  EXPECT_EQ(bench.seen("WBT"), "r70 G20");
  EXPECT_EQ(bench.seen("EBL"), "r90");
}

TEST(Rings, TheirStagesShowAllThatCanGoTogether) {
  const Site site = timed(signalled(kEightPhases));
  for (const std::string bound : {"SB", "NB", "EB", "WB"}) {
    EXPECT_TRUE(std::ranges::any_of(site.signals[SignalId(0)].stages, [&](const Stage& stage) {
      return is_go(stage.aspects[group_called(site, bound + "L")]) &&
             is_go(stage.aspects[group_called(site, bound + "T")]);
    })) << bound;
  }
}

TEST(Coordination, ForcesEachPhaseOffAtTheEndOfItsSplit) {
  Bench bench(signalled(kCoordinated, kEightPhases));
  bench.busy = kEveryone;
  bench.run_to(500);
  bench.forget();
  bench.run_to(600);
  EXPECT_EQ(bench.seen("SBL"), "G10 y3 r87");
  EXPECT_EQ(bench.seen("NBT"), "r15 G35 y3 r47");
  EXPECT_EQ(bench.seen("WBL"), "r55 G10 y3 r32");
  EXPECT_EQ(bench.seen("EBT"), "r70 G25 y3 r2");
}

TEST(Coordination, GivesTheSpareTimeToTheCoordinatedPhases) {
  Bench bench(signalled(kCoordinated, kEightPhases));
  bench.run_to(100);
  bench.forget();
  bench.run_to(200);
  EXPECT_EQ(bench.seen("NBT"), "G100");
  bench.forget();
  while (bench.now < 300) {
    bench.signals.detect(Bench::kSignal, bench.group("EBT"), false);
    bench.step();
  }
  EXPECT_EQ(bench.seen("EBT"), "r55 G5 y3 r37");
  EXPECT_EQ(bench.seen("NBT"), "G50 y3 r12 G35");
}

TEST(Coordination, KeepsItsBandWhateverIsCalled) {
  for (const std::string rings : {"", "rings = [[[2, 1], [3, 4]], [[5, 6], [8, 7]]]\n"}) {
    Bench bench(signalled(kCoordinated, rings, kEightPhases, kPeople));
    for (unsigned round = 1; bench.now < 4000; ++round) {
      bench.busy.clear();
      for (unsigned bits = (round * 2654435761U) >> 8U; const std::string& name : kEveryone) {
        if ((bits & 3U) == 0) bench.busy.push_back(name);
        bits >>= 2U;
      }
      if (round % 23 == 0) bench.press(round % 2 == 0 ? "centre.north" : "centre.east");
      bench.run_to(bench.now + 3.5);
      const double in_cycle = std::fmod(bench.now, 100);
      if (bench.now > 100 && in_cycle >= 15 && in_cycle < 50) {
        ASSERT_EQ(bench.shown("NBT"), Aspect::Green) << bench.now << rings;
      }
    }
  }
}

TEST(Coordination, SplitsThatDoNotFitAreRefused) {
  const auto refuses = [](const std::string& keys, std::string_view part) {
    return refused([&] { timed(signalled(keys, kEightPhases, kPeople)); }, {part});
  };
  EXPECT_TRUE(refuses("cycle = 100\nsplits = [15, 40, 15, 30, 15, 35, 15, 35]\n", "do not fit"));
  EXPECT_TRUE(refuses("cycle = 120\nsplits = [15, 40, 15, 30, 15, 40, 15, 30]\n", "do not fill"));
  EXPECT_TRUE(refuses("cycle = 100\nsplits = [15, 50, 15, 20, 15, 50, 15, 20]\n", "too short"));
  EXPECT_TRUE(refuses("cycle = 100\ncoordinated = [2, 8]\n", "one coordinated phase in each ring"));
  EXPECT_TRUE(refuses("splits = [15, 40]\n", "2 numbers, for 8 phases"));
  EXPECT_TRUE(refuses("rings = [[[1, 2], [3, 4]]]\n", "phase 5 is in no ring"));
}

}  // namespace
}  // namespace crossway::testing
