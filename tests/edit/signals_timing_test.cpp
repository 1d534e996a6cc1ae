#include <random>

#include "edit/signals_bench.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::HasSubstr;

std::string with_signal(std::string_view keys) {
  return std::format("{}\n[[signal]]\njunction = \"centre\"\n{}\n", kBays, keys);
}

constexpr std::string_view kRings = R"(cycle = 100
splits = [15, 40, 15, 30, 15, 40, 15, 30]
phases = [
  { number = 1, movements = "SBL" },
  { number = 2, movements = ["NBT", "NBR"], permitted = "SBL" },
  { number = 3, movements = "WBL" },
  { number = 4, movements = ["EBT", "EBR"] },
  { number = 5, movements = "NBL" },
  { number = 6, movements = ["SBT", "SBR"], permitted = "NBL" },
  { number = 7, movements = "EBL" },
  { number = 8, movements = ["WBT", "WBR"] },
]
plans = [
  { id = "evening", from = 19:00:00, until = 23:00:00, cycle = 80 },
  { id = "night", from = 23:00:00, until = 05:30:00, flash = true },
])";

/// All that a controller is given.
std::string behaviour_of(const Site& site) {
  const SignalPlan& plan = *site.signals.begin();
  std::string text;
  const auto add = [&](auto... numbers) { ((text += std::format("{:.3f} ", static_cast<double>(numbers))), ...); };
  for (const SignalGroup& group : plan.groups) text += std::format("{} {}\n", group.name, group.arrow);
  for (const Stage& stage : plan.stages) {
    for (const Aspect aspect : stage.aspects) text += std::to_string(std::to_underlying(aspect));
    add(stage.min_duration, stage.max_duration);
    text += '\n';
  }
  for (const SignalTiming& timing : plan.timings) {
    add(std::to_underlying(timing.mode), timing.offset, timing.cycle, timing.push_button);
    for (const TimedPhase& phase : timing.phases) {
      add(phase.ring, phase.side, phase.min_green, phase.max_green, phase.yellow, phase.all_red, phase.force_off,
          phase.coordinated, std::to_underlying(phase.recall));
      for (const int caller : phase.callers) add(caller);
      text += '\n';
    }
  }
  return text;
}

std::vector<std::string> automatic_plans() {
  std::vector<std::string> texts{std::string(kBays), std::string(kBays) + std::string(kWalkers)};
  for (const char* keys :
       {"max_green = \"auto\"", "cycle = 90", "left_turns = \"protected\"\nwaiting_area = 2", "nema = true",
        "nema = true\ncycle = 110\nleft_turns = \"protected_permitted\"", "green = 20\nmax_green = 45",
        "nema = true\nleft_turns = \"protected\"\nwaiting_area = 2", "cycle = 90\nmax_green = \"auto\"\noffset = 12"}) {
    texts.push_back(with_signal(keys));
    texts.push_back(with_signal(keys) + std::string(kWalkers));
  }
  for (const char* arms : {R"("west", "east", "south")", R"("west", "east", "south", "north", "northeast")"}) {
    for (const char* road : {"lanes = 2", "cycle_lane_width = 2"}) {
      texts.push_back(std::format(R"(format = 1
driving_side = "left"
defaults.road = {{ pavement_width = 2, {} }}
junction = [{{ id = "centre", arms = [{}], crosswalk_width = 4, control = "signal", u_turns = true }}]
flow = [{{ from = ["west", "east"], per_hour = 500 }}]
spawner = [{{ count = 20 }}]
)",
                                  road, arms));
    }
  }
  texts.emplace_back(R"(format = 1
defaults.road.pavement_width = 2
junction = [{ id = "centre", arms = ["west", "east"], crosswalk_width = 4 }]
signal = [{ junction = "centre", push_button = true }]
flow = [{ from = ["west", "east"], per_hour = 500 }]
spawner = [{ count = 20 }]
)");
  return texts;
}

TEST(SignalTiming, AnAutomaticPlanIsWrittenOutAsItRuns) {
  for (const std::string& text : automatic_plans()) {
    SCOPED_TRACE(text);
    SignalBench bench(text);
    const std::string before = behaviour_of(bench.site());
    EXPECT_FALSE(bench.plan()["isWritten"].flag());
    bench.time(0, "yellow", bench.phase(0)["yellow"].number());
    EXPECT_TRUE(bench.plan()["isWritten"].flag());
    EXPECT_EQ(behaviour_of(bench.site()), before) << bench.text();
    bench.act("automatic");
    EXPECT_EQ(behaviour_of(bench.site()), before);
    EXPECT_EQ(bench.model().document.get(KeyPath("signal")).list(), Document(text).get(KeyPath("signal")).list());
  }
}

TEST(SignalTiming, AChangeTouchesOnlyItsOwnKey) {
  std::string text = text_of(example_file("four-phase"));
  SignalBench bench(text);
  bench.time(1, "green", 18);
  EXPECT_EQ(bench.text(), text.replace(text.find("green = 15"), 10, "green = 18"));
  bench.time(1, "yellow", 4);
  bench.time(1, "all_red", 1);
  EXPECT_EQ(bench.cycle(), 116 + 3 + 0.5 - 1);
}

TEST(SignalTiming, AGreenIsLongEnoughToCrossIn) {
  SignalBench bench(text_of(example_file("crossroads")));
  const double least = bench.phase(0)["least"].number();
  EXPECT_GT(least, 7);
  EXPECT_THAT(bench.refusal_of(bench.request("time", R"("phase":0,"key":"green","value":7)")),
              HasSubstr("time to cross"));
  bench.time(0, "green", least);
  EXPECT_THAT(bench.site().warnings, ::testing::IsEmpty());
}

TEST(SignalTiming, FixedGreensBecomeMaximumsAndBack) {
  SignalBench bench(text_of(example_file("crossroads")));
  bench.act("actuate", R"("value":true)");
  EXPECT_EQ(bench.site().signals.begin()->timings.front().mode, SignalTiming::Mode::Rings);
  EXPECT_EQ(bench.plan()["longestCycle"].number(), 69);
  bench.time(0, "max_green", 40);
  bench.act("actuate", R"("value":false)");
  EXPECT_EQ(bench.site().signals.begin()->timings.front().mode, SignalTiming::Mode::Stages);
  EXPECT_EQ(bench.cycle(), 79);

  SignalBench automatic(kBays);
  automatic.act("actuate", R"("value":true)");
  EXPECT_TRUE(automatic.plan()["isActuated"].flag());
  EXPECT_FALSE(automatic.plan()["isWritten"].flag());
}

TEST(SignalTiming, RingsStillMeetAtTheirBarriers) {
  SignalBench bench(with_signal(kRings));
  const Value evening = bench.plan(1)["phases"];
  bench.time(1, "green", bench.phase(1)["green"].number() + 10);
  EXPECT_EQ(to_json(bench.get("signal.0.splits")), "[15,50,15,30,15,50,15,30]");
  EXPECT_EQ(bench.cycle(), 110);
  EXPECT_EQ(bench.get("signal.0.phases"), Document(with_signal(kRings)).get(KeyPath("signal") / 0 / "phases"));
  EXPECT_EQ(bench.plan(1)["phases"], evening);
  EXPECT_EQ(bench.get("signal.0.plans.1").members().size(), 4);
  bench.act("shift_phase", R"("phase":0,"later":true)");
  EXPECT_EQ(to_json(bench.get("signal.0.rings")), "[[[2,1],[3,4]],[[5,6],[7,8]]]");
  bench.time(1, "green", bench.phase(1, 1)["green"].number() + 4, 1);
  EXPECT_EQ(bench.cycle(1), 84);
  bench.set(bench.ref, "cycle", 120);
  EXPECT_EQ(bench.cycle(), 120);
}

TEST(SignalTiming, SettingsAndPlansAreWrittenOnDemand) {
  SignalBench bench(kBays);
  bench.set(bench.ref, "offset", 12);
  bench.set(bench.ref, "countdown", true);
  bench.act("add_plan");
  bench.set(bench.ref, "plans.0.from", "6:30");
  const SignalPlan& plan = *bench.site().signals.begin();
  EXPECT_EQ(plan.offset, 12);
  EXPECT_EQ(plan.countdowns, SignalPlan::Countdowns::All);
  EXPECT_EQ(plan.schedule.front().time_of_day, 6.5 * 3600);
  const double main = bench.cycle();
  bench.time(0, "green", bench.phase(0, 1)["green"].number() + 6, 1);
  EXPECT_EQ(bench.cycle(), main);
  EXPECT_EQ(bench.cycle(1), main + 6);
  bench.act("remove_plan", R"("plan":1)");
  bench.set(bench.ref, "offset", 0);
  bench.set(bench.ref, "countdown", {});
  EXPECT_TRUE(bench.get("signal").list().empty());
}

/// The editor's own rules may say no. Layout should never have to.
TEST(SignalTiming, WhateverThePanelOffersLeavesAValidPlan) {
  std::vector<std::string> texts = automatic_plans();
  // Lights at the crosswalks would not fit the evening's own cycle, which layout refuses and no edit here changes.
  std::string rings = with_signal(kRings);
  texts.push_back(rings.insert(rings.find(R"({ id = "evening")"), "# "));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test repeats.
  for (const std::string& text : texts) {
    SignalBench bench(text);
    for (int step = 0; step < 25; ++step) {
      const Value picture = bench.inspect(bench.ref).extra;
      const Value::List& phases = picture["plans"].list().front()["phases"].list();
      const std::size_t phase = random() % phases.size();
      const Value::List& streams = picture["streams"].list();
      const std::array ops{"pick", "pick", "move_here", "add_phase", "remove_phase", "shift_phase", "time", "actuate"};
      const std::string op = ops.at(random() % ops.size());
      const std::string flag = random() % 2 == 0 ? "true" : "false";
      const std::string request = bench.request(
          op, std::format(R"("phase":{},"stream":{},"way":"{}","later":{},"key":"green","value":{})", phase,
                          to_json(streams[random() % streams.size()]["name"]), flag == "true" ? "out" : "auto", flag,
                          op == "time" ? std::to_string(phases[phase]["least"].number() + (random() % 20)) : flag));
      const std::string refusal = bench.refusal_of(request);
      ASSERT_THAT(refusal, ::testing::Not(HasSubstr("test.toml"))) << request << "\n" << bench.text();
    }
  }
}

}  // namespace
}  // namespace crossway::edit::test
