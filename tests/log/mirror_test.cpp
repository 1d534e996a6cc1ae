// A signal that follows a real controller: its lights, its phase numbers and its detectors.

#include <gmock/gmock.h>

#include <random>

#include "signals/bench.hpp"
#include "signals/nema.hpp"
#include "support/drive.hpp"

namespace crossway::testing {
namespace {

using Order = ControlSignal::Order;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr SignalId kSignal{0};
constexpr Aspect kGreen = Aspect::Green;

ControlSignal mirror_of(const Site& site, const nema::Phases& phases) {
  return {.signal = kSignal,
          .order = Order::Mirror,
          .aspects = nema::aspects_for(site.signals[kSignal], nema::wiring_of(site, kSignal), phases)};
}

std::string letters(const Site& site, const nema::Phases& phases, std::initializer_list<const char*> names) {
  const ControlSignal command = mirror_of(site, phases);
  std::string text;
  for (const char* name : names) text += letter_of(command.aspects.at(group_called(site, name)));
  return text;
}

TEST(Wiring, FollowsTheConventionWhereThereAreNoNumbers) {
  const Site site = timed(signalled(kFourPhases, kPeople));
  const nema::Wiring wiring = nema::wiring_of(site, kSignal);
  std::vector<int> numbers;
  for (const char* name : {"SBL", "NBT", "WBL", "EBT", "NBL", "SBT", "EBL", "WBT", "centre.east", "centre.north"}) {
    numbers.push_back(nema::main_phase(wiring.at(group_called(site, name))));
  }
  EXPECT_THAT(numbers, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 2, 8));
  EXPECT_EQ(letters(site, {.vehicles = {{2, kGreen}, {5, Aspect::Yellow}}, .walks = {{2, kGreen}}},
                    {"NBT", "NBR", "NBL", "SBT", "centre.east", "centre.west"}),
            "GgyrGr");
}

TEST(Wiring, FollowsTheScenariosNumbers) {
  const Site site = timed(signalled(R"(phases = [{number = 2, movements = ["EBT", "EBR"], permitted = "EBL"},
    {number = 5, movements = "EBL"}, {number = 6, movements = "WB"}, {number = 4, movements = ["NB", "SB"]}])"));
  EXPECT_THAT(nema::phases_in(site.signals[kSignal], nema::wiring_of(site, kSignal)), ElementsAre(2, 4, 5, 6));
  EXPECT_EQ(letters(site, {{{2, kGreen}, {5, kGreen}}}, {"EBT", "EBL", "WBT", "NBT"}), "GGrr");
  EXPECT_EQ(letters(site, {{{2, kGreen}, {5, Aspect::Yellow}}}, {"EBT", "EBL"}), "Gy");
  EXPECT_EQ(letters(site, {{{2, kGreen}, {6, kGreen}}}, {"EBT", "EBL", "WBT"}), "GgG");
}

TEST(Wiring, FitsAControllerWithFewerPhases) {
  const Site site = timed(signalled(kFourPhases));
  const auto phase_of = [&](const std::set<int>& phases, const char* name) {
    return nema::main_phase(nema::wiring_of(site, kSignal, phases).at(group_called(site, name)));
  };
  EXPECT_EQ(phase_of({2, 5, 6, 8}, "SBL"), 6);
  EXPECT_EQ(phase_of({2, 5, 6, 8}, "EBT"), 0);
  EXPECT_EQ(phase_of({2, 4}, "SBT"), 2);
  EXPECT_EQ(phase_of({2, 3, 4, 6}, "WBT"), 3);
}

TEST(Mirror, ShowsWhatItIsGivenAtOnceAndRefusesConflicts) {
  const Site site = timed(signalled(kEightPhases));
  Signals signals(site);
  const auto show = [&](const nema::Phases& phases) {
    signals.control(mirror_of(site, phases));
    signals.advance(0.1);
    return std::string{letter_of(signals.aspects(kSignal)[group_called(site, "NBT")]),
                       letter_of(signals.aspects(kSignal)[group_called(site, "EBT")])};
  };
  EXPECT_EQ(show({{{4, kGreen}}}), "rG");
  EXPECT_EQ(show({{{2, kGreen}}}), "Gr");
  EXPECT_THAT(signals.fault_in(mirror_of(site, {{{2, kGreen}, {4, kGreen}}})), HasSubstr("conflict"));
  EXPECT_EQ(show({{{2, kGreen}, {4, kGreen}}}), "Gr");
  EXPECT_EQ(signals.ignored_commands(), 1U);
  EXPECT_EQ(show({{{2, Aspect::Yellow}}}), "yr");
  const auto time_to_red = [&] {
    return signals.controllers()[kSignal].time_to_red(site.signals[kSignal], group_called(site, "NBT"));
  };
  const double at_first = time_to_red();
  EXPECT_GE(at_first, 3);
  EXPECT_EQ(show({{{2, Aspect::Yellow}}}), "yr");
  EXPECT_NEAR(time_to_red(), at_first - 0.1, 1e-9);
}

// The bench checks every yellow and all-red from the moment that the signal resumes.
TEST(Mirror, GoesBackToItsPlanThroughClearances) {
  for (const std::string_view plan : {kFourPhases, kEightPhases}) {
    for (const int phase : {1, 4, 6}) {
      Bench bench(signalled(plan, kPeople));
      bench.signals.control(mirror_of(bench.site, {{{phase, kGreen}}}));
      bench.signals.advance(0.5);
      bench.order({.order = Order::Resume});
      bench.busy = {"NBT", "EBT", "WBL"};
      bench.run_to(300);
      for (const std::string& name : bench.busy) EXPECT_THAT(bench.seen(name), HasSubstr(" G")) << name;
    }
  }
}

ControlSignal hostile_order(const Site& site, std::mt19937& random) {
  constexpr std::array kStates{Aspect::Red, Aspect::Red, Aspect::Yellow, Aspect::Green};
  const auto any_state = [&] { return kStates.at(random() % kStates.size()); };
  const auto kind = random() % 10;
  if (kind == 0) return {.signal = kSignal};
  nema::Phases phases;
  if (kind < 4) {
    for (int phase = 1; phase <= 8; ++phase) phases.vehicles[phase] = any_state();
  } else {
    // Two that go together, with no yellow before them.
    const int side = 2 * static_cast<int>(random() % 2);
    for (const int first : {1, 5}) phases.vehicles[first + side + (random() % 4 > 0 ? 1 : 0)] = kGreen;
  }
  for (const auto& [phase, state] : phases.vehicles) phases.walks[phase] = random() % 2 == 0 ? state : Aspect::Red;
  return mirror_of(site, phases);
}

TEST(Mirror, NoSequenceCausesAnOverlapAJumpOrAJolt) {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    const char* name = seed % 2 == 0 ? "four-phase" : "crossroads";
    Drive drive(example(name, {std::format("run.seed={}", seed), seed % 3 == 0 ? "run.step=0.5" : "run.step=0.1",
                               std::format("signal.centre.right_on_red={}", seed > 8)}));
    std::mt19937 random(seed);
    while (drive.world.time() < 240) {
      drive.world.submit({.action = hostile_order(drive.world.site(), random)});
      drive.run_to(drive.world.time() + 0.1 + (static_cast<double>(random() % 4 == 0 ? 0 : random() % 120) / 10));
    }
    // A driver who is given no yellow may be too near to stop.
    std::vector<std::string> faults = drive.audit.faults();
    std::erase_if(faults, [](const std::string& fault) { return fault.contains("runs the red light"); });
    EXPECT_THAT(faults, IsEmpty()) << name;
    EXPECT_GT(drive.audit.stop_lines_crossed(), 30) << name;
    EXPECT_GT(drive.world.walker_totals().crossings, 0U) << name;
    EXPECT_GT(drive.world.ignored_signal_commands(), 0U) << name;
  }
}

constexpr std::string_view kActuated = "green = 6\nmax_green = 20\n";

TEST(TripDetector, OneHitIsServedOnce) {
  for (const double when : {0.0, 0.5, 40.0}) {
    Bench bench(signalled(kActuated, kEightPhases));
    bench.run_to(when);
    bench.signals.trip({kSignal, bench.group("EBL")});
    bench.run_to(when + 40);
    EXPECT_EQ(bench.shown("EBL"), kGreen) << when;
    bench.signals.trip({kSignal, bench.group("NBT")});
    bench.run_to(when + 200);
    EXPECT_EQ(bench.shown("NBT"), kGreen) << when;
    EXPECT_EQ(std::ranges::count(bench.seen("EBL"), 'G'), 1) << bench.seen("EBL");
  }
}

TEST(TripDetector, HoldsAGreenPressesAButtonAndCountsNonsense) {
  Bench bench(signalled(kActuated, kEightPhases, kPeople));
  bench.signals.trip({kSignal, bench.group("EBT")});
  bench.run_to(60);
  ASSERT_EQ(bench.shown("EBT"), kGreen);
  for (int second = 60; second < 70; second += 2) {
    bench.signals.trip({kSignal, bench.group("EBT")});
    if (second == 60) bench.signals.trip({kSignal, bench.group("centre.east")});
    bench.run_to(second + 2);
    EXPECT_EQ(bench.shown("EBT"), kGreen) << second;
  }
  bench.run_to(100);
  EXPECT_THAT(bench.seen("centre.east"), HasSubstr(" G"));
  bench.signals.trip({kSignal, 99});
  bench.signals.trip({SignalId(5), 0});
  EXPECT_EQ(bench.signals.ignored_commands(), 2U);
}

}  // namespace
}  // namespace crossway::testing
