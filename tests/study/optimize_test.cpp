#include <filesystem>
#include <format>

#include "import/load.hpp"
#include "layout/layout.hpp"
#include "signals/greens.hpp"
#include "study/optimize/retiming.hpp"
#include "study/support.hpp"

namespace crossway {
namespace {

using edit::Value;
using testing::AllOf;
using testing::HasSubstr;

/// The second signal, 300 m on, turns red as the first one's traffic comes to it.
const std::string kCorridor = R"(format = 1
run = { step = 0.5, duration = 600 }
junction = [
  { id = "a", arms = ["west", { id = "a_side", angle_deg = 90 }] },
  { id = "b", position = [300, 0], arms = ["east", { id = "b_side", angle_deg = 90 }] },
]
road = [{ id = "link", from = "a", to = "b" }]
signal = [
  { junction = "a", green = 25.5, phases = [{ movements = ["west", "-link"] }, { movements = "a_side" }] },
  { junction = "b", green = 25.5, offset = 52, phases = [{ movements = ["link", "east"] }, { movements = "b_side" }] },
]
flow = [
  { from = "west", to = "east", per_hour = 550 },
  { from = "a_side", to = "west", per_hour = 450 },
  { from = "b_side", to = "east", per_hour = 350 },
]
)";

const std::string kBays = R"(format = 1
run = { step = 0.5, duration = 60, clock_start = 08:00:00 }
defaults.road = { pavement_width = 2, lanes = [{ turns = ["straight", "right"] }, { turns = ["left"], bay_length = 50 }] }
junction = [{ id = "centre", arms = ["north", "east", "south", "west"], crosswalk_width = 4, control = "signal" }]
flow = [{ from = ["north", "south"], per_hour = 500 }, { from = ["east", "west"], per_hour = 200 }]
spawner = [{ count = 5 }]
[[signal]]
junction = "centre"
)";

const std::string kNemaPhases = R"(phases = [
  { number = 1, movements = "SBL" }, { number = 2, movements = ["NBT", "NBR"] }, { number = 4, movements = "EB" },
  { number = 5, movements = "NBL" }, { number = 6, movements = ["SBT", "SBR"] }, { number = 8, movements = "WB" },
]
)";

class Optimize : public Study {
 protected:
  [[nodiscard]] double delay(const std::string& summary, std::size_t index) const {
    return measures(summary, index)["overall_delay_s"]["mean"].number();
  }

  /// The plan that is written, run with no options, gives the figures of the best that was confirmed.
  void expect_confirmed(const std::string& plan) {
    const std::size_t seeds = variant("s.json", 0)["runs"].list().size();
    const double first = variant("s.json", 0)["runs"].list().at(0)["seed"].number();
    succeed(std::format("crossway compare {} --seed {} --seeds {} --summary again.json", plan, first, seeds));
    EXPECT_EQ(delay("again.json", 0), std::min({delay("s.json", 0), delay("s.json", 1), delay("s.json", 2)}));
  }
};

/// What layout makes of a plan's text is the plan itself: the same greens, and nothing lengthened or refused.
void expect_read_back(study::Retiming& retiming, const study::Plan& plan, const RunSettings& settings) {
  const std::string text = retiming.text_of(plan);
  EXPECT_EQ(retiming.site_of(text)->warnings, retiming.given_site()->warnings) << text;
  const study::Retiming again(text, "plan.toml", settings, {});
  EXPECT_THAT(again.given()[0].greens, testing::Pointwise(testing::DoubleNear(0.011), plan[0].greens)) << text;
}

TEST(Retiming, WritesEveryKindOfPlanSoThatItReadsBack) {
  const RunSettings settings{.clock_start = 8 * 3600};
  for (const std::string& keys : std::vector<std::string>{
           "", "max_green = \"auto\"", "nema = true", "cycle = 70", "push_button = true\nleading_walk = 3",
           "greens = [30, 30, 21]\n" +
               std::string("phases = [{movements = ['NB', 'SB']}, {movements = ['EB', 'WB']}, {crosswalks = 'all'}]"),
           "cycle = 90\nsplits = [15, 40, 35, 20, 35, 35]\n" + kNemaPhases,
           "green = 25\nmax_green = 40\n" + kNemaPhases,
           "green = 30\nplans = [{ id = \"peak\", from = 07:00:00, until = 09:00:00, cycle = 100 }]"}) {
    SCOPED_TRACE(keys);
    study::Retiming retiming(kBays + keys, "plan.toml", settings, {});
    study::Plan plan = retiming.webster();
    expect_read_back(retiming, plan, settings);
    for (const study::Move& move : retiming.space().moves(7)) {
      if (move.seconds > 0) plan = retiming.space().moved(plan, move);
    }
    expect_read_back(retiming, plan, settings);
    expect_read_back(retiming, retiming.space().moved(plan, {.seconds = -200}), settings);
  }
}

TEST(Retiming, TakesWebstersPlanFromLayoutAndLeavesTimeToCross) {
  study::Retiming retiming(kBays + "green = 70", "plan.toml", {}, {});
  const auto worked_out = retiming.site_of(kBays);
  const std::vector<Green> greens = greens_of(worked_out->signals[SignalId(0)], 0);
  const study::Plan shortest = retiming.space().moved(retiming.webster(), {.seconds = -200});
  ASSERT_EQ(greens.size(), shortest[0].greens.size());
  for (std::size_t i = 0; i < greens.size(); ++i) {
    EXPECT_NEAR(retiming.webster()[0].greens[i], greens[i].seconds, 1e-6);
    EXPECT_NEAR(shortest[0].greens[i], greens[i].least, 0.1);
    EXPECT_GT(greens[i].least, 15);
  }
}

TEST_F(Optimize, EndsNoWorseThanWebstersFromAPoorPlan) {
  const Outcome outcome = succeed("crossway optimize poor.toml -o plan.toml --budget 90 --seeds 5 --summary s.json");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("on seeds 1 to 3"), HasSubstr("5 paired seeds (1001 to 1005)")));
  EXPECT_EQ(read("poor.toml"), kPoorCrossroads);
  EXPECT_THAT(read("plan.toml"), AllOf(HasSubstr("# The timing that was found"), HasSubstr("# the main road")));
  expect_confirmed("plan.toml");

  // On seeds that neither the search nor its confirmation has seen.
  succeed(
      "sed 's/green = [0-9]*/green = \"auto\"/' poor.toml >webster.toml; "
      "crossway compare webster.toml plan.toml poor.toml --seed 50 --seeds 12 --summary new.json");
  EXPECT_LE(measures("new.json", 1)["delay_s"]["difference"]["low"].number(), 0);
  EXPECT_LT(delay("new.json", 1), delay("new.json", 2) / 3);
}

TEST_F(Optimize, FindsTheOffsetOfACorridor) {
  write("corridor.toml", kCorridor);
  const Outcome outcome = succeed(
      "crossway optimize corridor.toml -o plan.toml --min-cycle 60 --max-cycle 60 --budget 100 --seeds 4 --summary "
      "s.json");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("Signal b, found +cycle 60 s"));
  EXPECT_LT(delay("s.json", 2), delay("s.json", 1));
  // The same greens, with the offset as it was.
  succeed(
      "crossway compare plan.toml --seeds 4 --summary best.json && "
      "crossway compare plan.toml --seeds 4 --set signal.b.offset=52 --summary old.json");
  EXPECT_LT(delay("best.json", 0), 0.8 * delay("old.json", 0));
}

TEST_F(Optimize, WritesItsOptionsIntoThePlanAndIsTheSameOnAnyThreads) {
  write("counts.csv", "time,SBT,WBT\n07:00,50,15\n07:05,60,10\n");
  const std::string command =
      "crossway optimize poor.toml --counts counts.csv --set road.north.speed_limit_kmh=30 "
      "--demand-scale 1.2 --warm-up 60 --budget 24 --seeds 2 --summary s.json ";
  succeed("mkdir out; " + command + "--threads 1 -o out/1.toml && " + command + "--threads 3 -o out/3.toml");
  EXPECT_EQ(read("out/1.toml"), read("out/3.toml"));
  EXPECT_THAT(read("out/1.toml"), HasSubstr("\"../counts.csv\""));
  expect_confirmed("out/1.toml");
  succeed(
      "crossway compare poor.toml --counts counts.csv --set road.north.speed_limit_kmh=30 --demand-scale 1.2 "
      "--warm-up 60 --seed 1001 --seeds 2 --summary given.json");
  EXPECT_EQ(variant("given.json", 0)["runs"], variant("s.json", 0)["runs"]);
}

TEST_F(Optimize, RetimesTheStagesOfASumoNetwork) {
  succeed(
      "cp '" CROSSWAY_SOURCE_DIR
      "'/tests/import/data/tee.* . && "
      "crossway optimize tee.sumocfg --set signal.light.stages.2.duration=90 --budget 20 --seeds 2 --summary s.json");
  EXPECT_THAT(read("tee.optimized.toml"), AllOf(HasSubstr("file = \"tee.sumocfg\""), HasSubstr("[[change.signal]]")));
  EXPECT_LT(delay("s.json", 2), delay("s.json", 0) / 2);
  expect_confirmed("tee.optimized.toml");
}

TEST_F(Optimize, RetimesAMapFromATimingSheet) {
  const std::string data = CROSSWAY_SOURCE_DIR "/../shared/data/";
  if (!std::filesystem::exists(data)) GTEST_SKIP() << "there is no ../shared";
  const std::string given = std::format(
      "'{0}osm/tempe_split.osm' --timing '{0}signals/tempe_UTDF.csv' --node 43 --duration 120 --step 0.5 ", data);
  succeed("crossway optimize " + given + "-o plan.toml --budget 10 --seeds 1 --summary s.json");
  EXPECT_THAT(read("plan.toml"), AllOf(HasSubstr("plan = false"), HasSubstr("number = 2")));
  expect_confirmed("plan.toml");
  succeed("crossway compare " + given + "--seed 1001 --seeds 1 --summary given.json");
  EXPECT_EQ(variant("given.json", 0)["runs"], variant("s.json", 0)["runs"]);
}

TEST_F(Optimize, KeepsTheGivenPlanIfNothingBeatsIt) {
  const Outcome outcome = succeed(
      "crossway optimize poor.toml --set signal.centre.greens=[25,10] -o - "
      "--min-cycle 150 --budget 10 --seeds 2");
  EXPECT_THAT(outcome.err, HasSubstr("the given plan, since the search did not beat it"));
  EXPECT_THAT(outcome.out, HasSubstr("greens = [25, 10]"));
}

TEST_F(Optimize, RefusesWhatItCannotDoAndSparesItsInput) {
  expect_refusal("crossway optimize poor.toml -o ./poor.toml", "--overwrite");
  expect_refusal("crossway optimize poor.toml -o plan.csv", ".toml");
  expect_refusal("crossway optimize poor.toml --signal center", "centre");
  expect_refusal("crossway optimize poor.toml --max-cycle 20 --min-green 10", "take 29.0 s");
  expect_refusal("crossway optimize poor.toml --min-cycle 90 --max-cycle 60", "--min-cycle");
  expect_refusal("crossway optimize poor.toml --set signal=[]", "no signal");
  EXPECT_EQ(files(), (std::set<std::string>{"poor.toml", "site.toml"}));
  EXPECT_EQ(read("poor.toml"), kPoorCrossroads);
  succeed("crossway optimize poor.toml -o poor.toml --overwrite --budget 10 --seeds 2");
  EXPECT_NE(read("poor.toml"), kPoorCrossroads);
}

}  // namespace
}  // namespace crossway
