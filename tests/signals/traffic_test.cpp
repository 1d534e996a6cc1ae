// Signals with vehicles and people in front of them.

#include "signals/bench.hpp"
#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

using Order = ControlSignal::Order;

constexpr std::string_view kTraffic =
    "[run]\nstep = 0.5\n[[flow]]\nid = 'in'\nfrom = ['north', 'east', 'south', 'west']\nper_hour = 250\nend = 500\n";
constexpr std::string_view kPlans =
    "plans = [{id = 'peak', from = 100, until = 250, nema = true, cycle = 90, phases = []},"
    "{id = 'night', from = 300, until = 380, flash = true}]\n";

/// When a movement first shows an aspect, after showing another.
double first_change_to(const Scenario& scenario, const std::string& name, Aspect aspect) {
  Drive drive(scenario);
  const int group = group_called(drive.world.site(), name);
  double time = kForever;
  bool has_shown_another = false;
  drive.run_to(90, [&] {
    const bool shows = drive.audit.frame().aspects[SignalId(0)][group] == aspect;
    if (shows && has_shown_another) time = std::min(time, drive.world.time());
    has_shown_another = has_shown_another || !shows;
  });
  return time;
}

TEST(Detectors, CallFromTheirSetback) {
  const auto called_at = [](int setback) {
    const std::string keys = std::format("green = 1\nmax_green = 30\ndetector_setback = {}\n", setback);
    return first_change_to(signalled(keys, kTwoPhases, alike(), vehicle("a", "west", "east")), "NBT", Aspect::Yellow);
  };
  EXPECT_NEAR(called_at(70) - called_at(140), 70 / kTownSpeed, 0.2);
  EXPECT_GT(called_at(0), called_at(70) + (64 / kTownSpeed));
}

TEST(Detectors, ALongOneBridgesGapsThatAShortOneDoesNot) {
  const auto green_with = [](int length) {
    const std::string keys =
        std::format("green = 16\nmax_green = 50\nmax_gap = 2.5\ndetector_setback = 0\ndetector_length = {}\n", length);
    const std::string demand = platoon("p", "south", "north", 20, 4) + vehicle("a", "west", "east");
    return first_change_to(signalled(keys, kTwoPhases, alike(), demand), "NBT", Aspect::Yellow);
  };
  EXPECT_LT(green_with(2), 22);
  EXPECT_NEAR(green_with(30), 50, 0.11);
}

TEST(SignalledTraffic, GetsThroughUnderEveryKindOfControl) {
  for (const std::string& keys :
       {std::string(kEightPhases), "waiting_area = 2\nmax_green = 'auto'\n" + std::string(kFourPhases),
        std::string("nema = true\ncycle = 80\nleft_turns = 'protected_permitted'\nflashing_arrow = true\n"),
        "right_arrow = true\n" + std::string(kPlans), std::string("flash = true\n")}) {
    EXPECT_TRUE(everyone_finishes(signalled(keys, kTraffic), 1000)) << keys;
  }
}

TEST(SignalledTraffic, NobodyWhoTurnsOnRedRunsIntoAnAllWalkPhase) {
  const std::string keys =
      "green = 9\nright_on_red = true\n"
      "phases = [{movements = ['EB', 'WB']}, {movements = ['NB', 'SB']}, {crosswalks = 'all', walk = 1}]\n";
  for (const double step : {0.1, 0.5}) {
    const std::string demand = flow("a", "west", "south", 500, 2000) + flow("b", "east", "north", 500, 2000);
    EXPECT_TRUE(everyone_finishes(signalled(keys, demand, "[run]\n" + std::format("step = {}", step)), 3000)) << step;
  }
}

TEST(SignalledTraffic, GoesOnFromASnapshotWhateverItsSignalIsDoing) {
  const Scenario scenario = signalled("max_green = 'auto'\nwaiting_area = 2\n", kFourPhases, kPlans, kPeople, kTraffic);
  const auto site = site_of(scenario);
  World unbroken(site, scenario.run);
  World resumed(site, scenario.run);
  for (World* world : {&unbroken, &resumed}) {
    world->submit({.tick = 100, .action = ControlSignal{.signal = SignalId(0), .order = Order::HoldPhase, .phase = 2}});
    world->submit({.tick = 160, .action = ControlSignal{.signal = SignalId(0), .order = Order::Resume}});
  }
  for (int tick = 0; tick < 900; ++tick) {
    if (tick % 7 == 0) resumed.restore(resumed.save(), "saved");
    unbroken.step();
    resumed.step();
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << "at " << resumed.time() << " s";
  }
}

}  // namespace
}  // namespace crossway::testing
