#include <algorithm>
#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <sstream>

#include "cli/program.hpp"

namespace crossway {
namespace {

using Json = nlohmann::json;
using Row = std::vector<std::string>;

const std::string kArena = "'" CROSSWAY_SOURCE_DIR "/tests/cli/data/arena.toml' ";

class RunningGuests : public Program {
 protected:
  Json summary_of(const std::string& arguments) {
    last = shell("crossway run --summary - " + arguments);
    EXPECT_EQ(last.status, 0) << last.err;
    return Json::parse(last.out);
  }

  std::map<std::string, std::vector<Row>> rows_by_id(const std::string& file) {
    std::map<std::string, std::vector<Row>> rows;
    std::istringstream lines(read(file));
    for (std::string line; std::getline(lines, line);) {
      const Row row = line | std::views::split(',') | std::ranges::to<Row>();
      rows[row.at(1)].push_back(row);
    }
    return rows;
  }

  Outcome last;
};

TEST_F(RunningGuests, AGameIsOneRoundOfAtLeastTwoComputerDrivers) {
  const Json summary = summary_of(kArena + "--set game.opponents=0 --set game.difficulty=hard --trajectories p.csv");
  EXPECT_EQ(summary["complete"], true);
  EXPECT_GE(summary["simulated_s"], 8);
  EXPECT_LT(summary["simulated_s"], 14);
  ASSERT_EQ(summary["game"]["rounds"].size(), 1U);
  const Json& round = summary["game"]["rounds"][0];
  EXPECT_EQ(round["finished"], true);
  ASSERT_EQ(round["players"].size(), 2U);
  EXPECT_EQ(summary["cars"].size(), 2U);
  const auto rows = rows_by_id("p.csv");
  for (const Json& player : round["players"]) {
    EXPECT_EQ(player["difficulty"], "hard");
    EXPECT_TRUE(last.err.contains(player["name"].get<std::string>())) << last.err;
    EXPECT_EQ(rows.at(player["car"]).back().at(2), "physics");
  }
}

TEST_F(RunningGuests, WithADurationRoundFollowsRoundAcrossASnapshotAndInAReplay) {
  const Json whole = summary_of(kArena + "--duration 45 --record r.jsonl");
  ASSERT_GE(whole["game"]["rounds"].size(), 2U);
  EXPECT_EQ(whole["game"]["rounds"][1]["finished"], true);
  EXPECT_EQ(summary_of(kArena + "--replay r.jsonl")["game"], whole["game"]);
  for (const std::string time : {"6", "12"}) {
    summary_of(std::format("{}--save s --duration {}", kArena, time));
    EXPECT_EQ(summary_of(kArena + "--restore s --duration 45")["state_hash"], whole["state_hash"]) << time;
  }
}

TEST_F(RunningGuests, CheckDescribesAGame) {
  const Outcome outcome = shell("crossway check " + kArena + "--set game.cars=van");
  EXPECT_TRUE(outcome.out.contains("Game       rounds of 8 s, opponents: 2 (normal), cars: van\nRun        one round"))
      << outcome.out << outcome.err;
}

TEST_F(RunningGuests, ACarThatDrivesARouteIsInEveryOutputAfterItHasLeft) {
  write("route.toml", R"(format = 1
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
arm_length = 80
[[vehicle]]
id = "probe"
rigid_body = "van"
from = "north"
to = "east"
)");
  const Json summary = summary_of("route.toml --trajectories p.csv --telemetry t.csv");
  EXPECT_FALSE(summary.contains("game"));
  EXPECT_EQ(summary["vehicles"]["arrived"], 1);
  ASSERT_EQ(summary["cars"].size(), 1U);
  const Json& car = summary["cars"][0];
  EXPECT_EQ(car["id"], "probe");
  EXPECT_EQ(car["laps"], 1);
  EXPECT_NEAR(car["distance_m"].get<double>(), 150, 25);

  const std::vector<Row> rows = rows_by_id("p.csv").at("probe");
  EXPECT_EQ(rows.size(), rows_by_id("t.csv").at("probe").size());
  EXPECT_TRUE(std::ranges::all_of(
      rows, [](const Row& row) { return row[2] == "physics" && row[10] == "4.569" && row[11] == "1.844"; }));
}

}  // namespace
}  // namespace crossway
