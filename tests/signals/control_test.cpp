#include <random>

#include "signals/bench.hpp"

namespace crossway::testing {
namespace {

using Order = ControlSignal::Order;

constexpr std::string_view kTimes = "green = 20\nyellow = 3\nall_red = 2\n";

TEST(Schedule, ChangesPlanThroughYellowAndFindsTheNewOffset) {
  Bench bench(signalled(kTimes, kTwoPhases,
                        "plans = [{id = 'peak', from = 07:00:00, greens = [40, 10], offset = 35}]\n",
                        "[run]\nclock_start = 06:58:10"));
  bench.run_to(100);
  bench.forget();
  bench.run_to(155);
  // The peak plan began at 110 s, in a green that the two plans share.
  EXPECT_EQ(bench.seen("NBT"), "G35 y3 r17");
  bench.forget();
  bench.run_to(215);
  EXPECT_EQ(bench.seen("NBT"), "G40 y3 r17");
}

TEST(Schedule, FlashesThroughMidnight) {
  const auto at = [](const std::string& clock) {
    return signalled(kTimes, kTwoPhases, "plans = [{id = 'night', from = '23:59', until = 00:01:00, flash = true}]\n",
                     kPeople, "[run]\nclock_start = " + clock);
  };
  Bench bench(at("23:58:55"));
  bench.run_to(150);
  EXPECT_EQ(bench.seen("NBT"), "G5 y3 r8 o109 y3 r22");
  EXPECT_EQ(bench.seen("EBT"), "r16 s109 y3 r8 G9 y3 r2");
  EXPECT_EQ(bench.seen("centre.east"), "G5 y9 r2 O109 y9 r16");
  bench.run_to(200);
  bench.forget();
  bench.run_to(250);
  EXPECT_EQ(bench.seen("NBT"), "G20 y3 r27");
  EXPECT_EQ(Bench(at("00:00:30")).shown("centre.east"), Aspect::Dark);
}

TEST(Schedule, WaitsForTheArrowOfAnOpenWaitingArea) {
  Bench bench(signalled(kTimes, kFourPhases, "waiting_area = 2\nplans = [{id = 'night', from = 10, flash = true}]\n"));
  bench.run_to(34);
  EXPECT_EQ(bench.seen("NBL"), "a25 G5 y3 r1");
}

TEST(Commands, HoldAPhaseAndResumeInStep) {
  Bench bench(signalled(kTimes, kTwoPhases));
  bench.run_to(9.5);
  bench.order({.order = Order::HoldPhase, .phase = 1});
  bench.run_to(104.5);
  bench.order({.order = Order::Resume});
  bench.run_to(175);
  EXPECT_EQ(bench.seen("EBT"), "r15 G90 y3 r17 G20 y3 r27");
  EXPECT_EQ(bench.seen("NBT"), "G10 y3 r97 G10 y3 r27 G20 y3 r2");
  EXPECT_FALSE(bench.signals.controllers()[Bench::kSignal].supervision().active);
}

TEST(Commands, RunAPlanUntilToldOtherwise) {
  Bench bench(signalled(kTimes, kTwoPhases, "plans = [{id = 'event', cycle = 90}]"));
  bench.order({.order = Order::RunPlan, .plan = "event"});
  bench.run_to(180);
  EXPECT_EQ(bench.seen("NBT"), "G40 y3 r47 G40 y3 r47");
}

TEST(Commands, ThatDoNotFitAreIgnoredAndCounted) {
  Bench bench(signalled(kTimes, kTwoPhases));
  const std::vector all_green(bench.plan().groups.size(), Aspect::Green);
  const std::vector<std::pair<ControlSignal, std::string>> commands{
      {{.order = Order::Flash}, "no such signal"},
      {{.signal = Bench::kSignal, .order = Order::RunPlan, .plan = "x"}, R"(no plan "x"; it has "main")"},
      {{.signal = Bench::kSignal, .order = Order::HoldPhase, .phase = 2}, "no phase 2"},
      {{.signal = Bench::kSignal, .order = Order::HoldPhase, .phase = -1}, "no phase -1"},
      {{.signal = Bench::kSignal, .order = Order::Show, .aspects = {Aspect::Red}}, "gives 1 aspects"},
      {{.signal = Bench::kSignal, .order = Order::Show, .aspects = all_green}, "they conflict"}};
  for (const auto& [command, fault] : commands) {
    EXPECT_TRUE(bench.signals.fault_in(command).contains(fault)) << bench.signals.fault_in(command);
    bench.signals.control(command);
  }
  bench.run_to(50);
  EXPECT_EQ(bench.signals.ignored_commands(), commands.size());
  EXPECT_EQ(bench.seen("NBT"), "G20 y3 r27");
}

ControlSignal any_command(std::mt19937& random, const SignalPlan& plan) {
  ControlSignal command{.order = static_cast<Order>(random() % 5),
                        .plan = plan.timings[random() % plan.timings.size()].name,
                        .phase = static_cast<int>(random() % 5)};
  for (std::size_t i = 0; i < plan.groups.size(); ++i) {
    command.aspects.push_back(random() % 4 == 0 ? static_cast<Aspect>(random() % 8) : Aspect::Red);
  }
  return command;
}

void pester(Bench& bench, std::mt19937& random, bool with_commands) {
  const auto group = static_cast<int>(random() % bench.plan().groups.size());
  if (bench.plan().groups[group].walkers) {
    bench.signals.press_button(Bench::kSignal, group);
  } else {
    bench.signals.detect(Bench::kSignal, group, true);
  }
  if (with_commands && random() % 30 == 0) bench.order(any_command(random, bench.plan()));
  bench.step();
}

TEST(Commands, NeverGetRoundTheClearancesOrStopASignalForGood) {
  const std::string others =
      "plans = [{id = 'a', from = 700, until = 1500, max_green = 30, green = 10}, {id = 'b', from = 1800, cycle = 130},"
      "{id = 'c', from = 2500, until = 2600, flash = true}, {id = 'd', from = 3000, nema = true, cycle = 110, phases = "
      "[]}]\n";
  const std::vector<Scenario> scenarios{
      signalled(kTwoPhases),
      signalled(kFourPhases, others, "waiting_area = 2\nright_on_red = true\nleading_walk = 3\n", kPeople),
      signalled(kEightPhases, "right_arrow = true\nflashing_arrow = true\n", kPeople),
      signalled(others, "left_turns = 'protected_permitted'\nflashing_arrow = true\n", kPeople),
      signalled("nema = true\nwaiting_area = 1\ncycle = 100\n", kPeople)};
  for (unsigned seed = 0; seed < 3 * scenarios.size(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Bench bench(scenarios[seed % scenarios.size()], std::array{0.5, 1.0, 0.3}.at(seed % 3));
    while (bench.now < 4000) pester(bench, random, seed != 1);
    bench.order({.order = Order::Resume});
    while (bench.now < 4100) pester(bench, random, false);
    bench.forget();
    bench.busy = {"NBT", "SBL", "EBL", "WBT"};
    bench.run_to(4400);
    for (const std::string& name : bench.busy) {
      EXPECT_NE(bench.seen(name).find_first_of("Ggo"), std::string::npos) << name << ": " << bench.seen(name);
    }
  }
}

}  // namespace
}  // namespace crossway::testing
