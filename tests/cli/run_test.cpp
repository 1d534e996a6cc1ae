#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace crossway {
namespace {

using Json = nlohmann::json;

int walker_rows(std::string_view csv) {
  int rows = 0;
  for (auto at = csv.find(",pedestrian,"); at != std::string_view::npos; at = csv.find(",pedestrian,", at + 1)) ++rows;
  return rows;
}

class Running : public Program {
 protected:
  Json summary_of(const std::string& arguments) {
    last = shell("crossway run --summary - " + arguments);
    EXPECT_EQ(last.status, 0) << last.err;
    Json summary = Json::parse(last.out);
    const auto count = [&](const char* key) { return summary["vehicles"][key].get<int>(); };
    EXPECT_EQ(count("requested"), count("waiting_to_enter") + count("running") + count("arrived") + count("removed"));
    return summary;
  }

  /// There is a header, and a whole row for each update that the summary counts and each vehicle that awaits one.
  /// The other rows are walkers'.
  static void expect_rows_match(const std::string& csv, const Json& summary) {
    const int vehicles = summary["vehicle_updates"].get<int>() + summary["vehicles"]["running"].get<int>();
    EXPECT_GT(vehicles, 0);
    const int lines = 1 + vehicles + walker_rows(csv);
    EXPECT_TRUE(csv.starts_with("time,id,kind,x,y,z,heading,pitch,roll,speed,length,width\n"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), lines);
    EXPECT_EQ(std::ranges::count(csv, ','), 11 * lines);
  }

  Outcome last;
};

/// A T-junction whose west arm has one lane in, and that lane's flow.
std::string one_lane(const std::string& flow) {
  return R"(format = 1
[defaults.road]
lanes = 1
[[junction]]
id = "centre"
position = [0, 0]
arms = ["north", "east", "west"]
[[signal]]
junction = "centre"
phases = [{ movements = ["east", "west"] }, { movements = ["north"] }]
[[flow]]
id = "in"
from = "west"
to = "east"
)" + flow +
         '\n';
}

TEST_F(Running, SumsUpTheCrossroads) {
  const Json summary = summary_of("site.toml --duration 900 --step 0.5 --seed 7");
  EXPECT_EQ(summary["simulated_s"], 900);
  EXPECT_EQ(summary["step_s"], 0.5);
  EXPECT_EQ(summary["seed"], 7);
  EXPECT_GT(summary["stepping_wall_s"], 0);
  EXPECT_NEAR(summary["trips"]["mean_route_length_m"].get<double>(), 400, 40);
  std::set<std::string> names;
  int served = 0;
  for (const Json& movement : summary["movements"]) {
    names.insert(movement["name"].get<std::string>());
    served += movement["served"].get<int>();
    EXPECT_LE(movement["served"], movement["requested"].get<int>() + summary["vehicles"]["off_route"].get<int>());
    EXPECT_GT(movement["mean_delay_s"], 0);
    EXPECT_GT(movement["queue95_m"], 0);
  }
  EXPECT_EQ(names, (std::set<std::string>{"NBL", "NBT", "NBR", "SBL", "SBT", "SBR", "EBL", "EBT", "EBR", "WBL", "WBT",
                                          "WBR"}));
  EXPECT_GE(served, summary["vehicles"]["arrived"].get<int>());
  EXPECT_TRUE(last.err.contains("NBL")) << "the readable summary moves to standard error";
}

TEST_F(Running, WritesTrajectoriesAloneOnStandardOutput) {
  const Outcome outcome = shell("crossway run site.toml --duration 60 --trajectories - --summary s.json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  expect_rows_match(outcome.out, Json::parse(read("s.json")));
}

TEST_F(Running, RepeatsOnAnyThreadsAndAcrossASnapshot) {
  const Json whole = summary_of("site.toml --duration 200 --trajectories whole.csv");
  EXPECT_EQ(summary_of("site.toml --duration 200 --threads 2")["state_hash"], whole["state_hash"]);
  EXPECT_NE(summary_of("site.toml --duration 200 --seed 2")["state_hash"], whole["state_hash"]);

  summary_of("site.toml --duration 90 --save state --trajectories first.csv");
  const Json rest = summary_of("site.toml --duration 200 --restore state --save state --trajectories rest.csv");
  EXPECT_EQ(rest["state_hash"], whole["state_hash"]);
  EXPECT_EQ(rest["vehicles"], whole["vehicles"]);
  EXPECT_EQ(shell("tail -n +2 rest.csv | cat first.csv - | cmp - whole.csv").status, 0);
}

TEST_F(Running, LeavesCompleteFilesWhenInterrupted) {
  for (const std::string signal : {"INT", "TERM"}) {
    const Outcome outcome = shell(
        "crossway run site.toml --duration 1e9 --summary s.json --trajectories t.csv --save state &\n"
        "while kill -0 $! && (($(awk '/wchar/ { print $2 }' /proc/$!/io) < 100000)); do sleep 0.01; done\n"
        "kill -" +
        signal + " $!; wait $!");
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_TRUE(outcome.out.contains("stopped early")) << outcome.out;
    EXPECT_EQ(files(), (std::set<std::string>{"s.json", "site.toml", "state", "t.csv"}));
    const Json summary = Json::parse(read("s.json"));
    EXPECT_EQ(summary["complete"], false);
    expect_rows_match(read("t.csv"), summary);
    const std::string until_then = "site.toml --restore state --duration " + summary["simulated_s"].dump();
    EXPECT_EQ(summary_of(until_then)["state_hash"], summary["state_hash"]);
  }
}

TEST_F(Running, ReportsMoreDemandThanOneLaneTakes) {
  write("busy.toml", one_lane("per_hour = 3000"));
  const Json summary = summary_of("busy.toml --step 0.5");
  EXPECT_EQ(summary["simulated_s"], 3600) << "endless demand runs for an hour";
  const int requested = summary["vehicles"]["requested"];
  const int waiting = summary["vehicles"]["waiting_to_enter"];
  EXPECT_NEAR(requested, 3000, 200);
  EXPECT_GT(waiting, 1000);
  const std::string counts = std::to_string(requested) + " vehicles requested, " + std::to_string(requested - waiting) +
                             " entered, " + std::to_string(waiting) + " still waiting";
  EXPECT_TRUE(last.err.contains("warning: ") && last.err.contains(counts)) << last.err;
  EXPECT_TRUE(last.err.contains("road \"west")) << last.err;

  const auto movements = summary["movements"].get<std::vector<Json>>();
  const auto through = std::ranges::find_if(movements, [](const Json& m) { return m["name"] == "EBT"; });
  ASSERT_NE(through, movements.end());
  EXPECT_EQ((*through)["requested"], requested);
  EXPECT_GT((*through)["mean_delay_s"], 600) << "waiting outside counts as delay";
  EXPECT_EQ((*through)["los"], "F");
}

constexpr const char* kPark = R"(format = 1
[[footpath]]
id = "path"
points = [[0, 0], [30, 0], [30, 20]]
)";

TEST_F(Running, WritesEveryWandererAtEveryStepOfASiteWithNoRoads) {
  write("park.toml", kPark + std::string("[[spawner]]\nid = \"strollers\"\ncount = 3\n"));
  const Json summary = summary_of("park.toml --step 1 --trajectories t.csv");
  EXPECT_EQ(summary["simulated_s"], 3600) << "wanderers never stop";
  EXPECT_EQ(summary["pedestrians"]["walking"], 3);
  EXPECT_NEAR(walker_rows(read("t.csv")), 3 * 3600, 10);
  EXPECT_EQ(shell("tail -n +2 t.csv | cut -d, -f2,11,12 | sort -u | grep -c ',0.44,0.44$'").out, "3\n");
  EXPECT_TRUE(last.err.contains("3 walking")) << last.err;
}

TEST_F(Running, StopsAfterAnHourOnlyIfWalkersKeepComing) {
  const auto seconds = [&](const std::string& demand) {
    write("park.toml", kPark + demand + "\nid = \"over\"\nfrom = \"path.0\"\nto = \"path.2\"\n");
    const Json summary = summary_of("park.toml --step 1");
    EXPECT_GT(summary["pedestrians"]["arrived"], 0) << demand;
    return summary["simulated_s"].get<double>();
  };
  EXPECT_EQ(seconds("[[walk]]\nper_hour = 60"), 3600);
  EXPECT_EQ(seconds("[[surge]]\nat = 0\ncount = 5\nevery = 900"), 3600);
  EXPECT_LT(seconds("[[walk]]\nper_hour = 600\nend = 60"), 300);
  EXPECT_LT(seconds("[[surge]]\nat = 0\ncount = 5"), 300);
}

TEST_F(Running, GoesOnUntilEmptyWhenDemandEnds) {
  write("short.toml", one_lane("per_hour = 600\nend = 120"));
  const Json summary = summary_of("short.toml");
  EXPECT_LT(summary["simulated_s"], 600);
  EXPECT_GT(summary["vehicles"]["arrived"], 0);
  EXPECT_EQ(summary["vehicles"]["arrived"], summary["vehicles"]["requested"]);
  EXPECT_EQ(summary_of("short.toml --demand-scale 0")["vehicles"]["requested"], 0);
}

}  // namespace
}  // namespace crossway
