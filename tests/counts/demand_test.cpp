// What a run requests, once counts are joined to a junction.

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace crossway {
namespace {

using testing::HasSubstr;
using Totals = std::map<std::string, int>;

constexpr std::string_view kSheet = "time,NBL,NBT,EBR,WBT\n17:00,3,10,4,0\n17:05,5,12,*,6\n";
constexpr std::string_view kTwoJunctions = R"(format = 1
junction = [{ id = "a", arms = ["north", "south", "west"], position = [0, 0] },
            { id = "b", name = "Mill Lane / High Street", position = [300, 0] },
            { id = "up", position = [300, 200] }, { id = "far", position = [500, 0] }]
road = [{ id = "ab", from = "a", to = "b" }, { id = "up", from = "up", to = "b" }, { id = "far", from = "far", to = "b" }]
flow = [{ id = "own", from = "west", per_hour = 600 }]
)";

class Counts : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    write("c.csv", std::string(kSheet));
  }

  static bool has_shared() { return std::filesystem::exists(CROSSWAY_SOURCE_DIR "/../shared/data/counts"); }

  Outcome crossway(const std::string& arguments) {
    return shell("E='" CROSSWAY_SOURCE_DIR "/examples'; D=$E/../../shared/data; crossway " + arguments);
  }

  void run(const std::string& arguments) {
    const Outcome outcome = crossway("run --step 0.5 --summary - " + arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    summary = nlohmann::json::parse(outcome.out);
    warnings = outcome.err;
  }

  /// By the first `letters` of the movements' names, without those that have none.
  [[nodiscard]] Totals requested(const std::string& junction = "centre", std::size_t letters = 3) const {
    Totals totals;
    for (const auto& movement : summary.at("movements")) {
      if (movement.at("junction") != junction || movement.at("requested") == 0) continue;
      totals[movement.at("name").get<std::string>().substr(0, letters)] += movement.at("requested").get<int>();
    }
    return totals;
  }

  Totals counted{{"NBL", 8}, {"NBT", 22}, {"EBR", 4}, {"WBT", 6}};
  nlohmann::json summary;
  std::string warnings;
};

TEST_F(Counts, TheMadeUpSheetsRequestTheSameTotals) {
  if (!has_shared()) GTEST_SKIP();
  for (const std::string name : {"clean", "synchro", "chinese_gbk"}) {
    run("$E/four-phase.toml --counts $D/counts/made_up_" + name + ".csv");
    EXPECT_EQ(requested(), (Totals{{"NBL", 72},
                                   {"NBT", 369},
                                   {"NBR", 102},
                                   {"SBL", 58},
                                   {"SBT", 343},
                                   {"SBR", 76},
                                   {"EBL", 85},
                                   {"EBT", 445},
                                   {"EBR", 99},
                                   {"WBL", 70},
                                   {"WBT", 399}}))
        << name;
    EXPECT_EQ(summary.at("simulated_s"), 3600);
  }
}

TEST_F(Counts, TorontoRequestsItsFourLegTotals) {
  if (!has_shared()) GTEST_SKIP();
  run("$E/four-phase.toml --counts $D/counts/toronto_dufferin_bloor_pm.csv");
  EXPECT_EQ(requested("centre", 2), (Totals{{"SB", 2297}, {"NB", 2721}, {"WB", 2030}, {"EB", 1949}}));
  EXPECT_EQ(summary.at("vehicles").at("removed"), 0);
}

TEST_F(Counts, ReplaceAMapsTripsThroughTheirJunction) {
  if (!has_shared()) GTEST_SKIP();
  run("$D/osm/tempe_split.osm --counts c.csv");
  EXPECT_EQ(requested("n41662590"), counted);
}

TEST_F(Counts, ReplaceTheScenariosOwnTrafficAndSetTheRunsTimes) {
  run("site.toml --counts c.csv");
  EXPECT_EQ(requested(), counted);
  EXPECT_EQ(summary.at("simulated_s"), 600);
  EXPECT_THAT(warnings, HasSubstr("replace the trips of the scenario's flows in-north"));
  run("site.toml --counts c.csv --set run.clock_start=17:05:00");
  EXPECT_EQ(requested(), (Totals{{"NBL", 5}, {"NBT", 12}, {"WBT", 6}}));
  EXPECT_EQ(summary.at("simulated_s"), 300);
}

TEST_F(Counts, ComeToTheSameInAFileAsOnTheCommandLine) {
  run("site.toml --counts c.csv");
  const nlohmann::json hash = summary.at("state_hash");
  ASSERT_EQ(
      shell("mkdir in; mv c.csv in; (cat site.toml; echo '[[counts]]'; echo 'file = \"c.csv\"') >in/site.toml").status,
      0);
  run("in/site.toml");
  EXPECT_EQ(summary.at("state_hash"), hash);
}

TEST_F(Counts, AreWrittenIntoAnImportedSite) {
  if (!has_shared()) GTEST_SKIP();
  ASSERT_EQ(crossway("import $D/osm/tempe_split.osm -o map.toml --counts c.csv --junction 'Mill & University'").status,
            0);
  EXPECT_THAT(read("map.toml"), HasSubstr("[[counts]]\nfile = \"c.csv\""));
  run("map.toml");
  EXPECT_EQ(requested("n41662590"), counted);
}

TEST_F(Counts, BringRidersAndWalkers) {
  write("c.csv", "time,NBT,NBT bikes,North peds,East peds\n8:00-8:05,5,7,9,4\n");
  run("$E/four-phase.toml --counts c.csv --duration 600");
  EXPECT_EQ(requested(), (Totals{{"NBT", 5}}));
  EXPECT_EQ(summary.at("vehicles").at("requested"), 12);
  EXPECT_EQ(summary.at("pedestrians").at("crossings"), 13);
  run("site.toml --counts c.csv --set junction.centre.crosswalk_width=0");
  EXPECT_THAT(warnings, HasSubstr(R"(the people of cell D2 ("North peds"))"));
}

TEST_F(Counts, LeadRoundARoundabout) {
  write("c.csv", "time,NBL,NBU,EBT,South peds\n8:00-8:05,5,2,7,3\n");
  run("$E/roundabout.toml --counts c.csv --duration 500");
  Totals leaving;
  for (const auto& movement : summary.at("movements")) {
    const std::string to = movement.at("to");
    if (to.starts_with('-')) leaving[to] += movement.at("served").get<int>();
  }
  EXPECT_EQ(leaving, (Totals{{"-west", 5}, {"-south", 2}, {"-east", 7}, {"-north", 0}}));
  EXPECT_EQ(summary.at("pedestrians").at("crossings"), 3);
}

TEST_F(Counts, OfTwoJunctionsDoNotDoubleUp) {
  write("two.toml", std::string(kTwoJunctions));
  write("a.csv", "time,EBT,WBL\n8:00-8:10,20,5\n");
  write("b.csv", "time,EBT,WBT\n8:00-8:10,30,9\n");
  run("two.toml --counts b.csv --junction 'high st'");
  EXPECT_EQ(requested("b"), (Totals{{"EBT", 30}, {"WBT", 9}}));
  EXPECT_GT(requested("a")["EBL"], 0);  // The scenario's own trips that turn off before it.
  run("two.toml --counts a.csv --junction a --counts b.csv --junction b");
  EXPECT_EQ(requested("a"), (Totals{{"EBT", 20}, {"WBL", 5}}));
  EXPECT_EQ(requested("b"), (Totals{{"EBT", 30}, {"WBT", 9}}));
  EXPECT_THAT(warnings, HasSubstr(R"(the EB traffic starts on road "ab")"));
}

TEST_F(Counts, AreRefusedWhereTheyDoNotFit) {
  write("two.toml", std::string(kTwoJunctions));
  write("u.csv", "time,EBT,EBU\n8:00,1,0\n8:15,1,2\n");
  for (const auto& [arguments, message] : std::map<std::string, std::string>{
           {"site.toml --counts u.csv", R"(u.csv:3: cell C3 ("EBU") counts traffic on EBU)"},
           {"two.toml --counts u.csv", R"("a", "b" (Mill Lane / High Street))"},
           {"two.toml --counts c.csv --junction b", R"(cell D2 ("EBR") counts traffic on EBR)"},
           {"site.toml --counts c.csv --junction nowhere", R"(--counts: there is no junction "nowhere")"},
           {"site.toml --counts c.csv --counts c.csv", "the same traffic twice"},
           {"site.toml --counts none.csv", "none.csv"},
           {"site.toml --junction centre", "no file that it is about"},
           {"site.toml --set flow.in.spacing=counted", "has no end"}}) {
    const Outcome outcome = crossway("check " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace crossway
