#include <gmock/gmock.h>

#include <cmath>
#include <format>
#include <map>
#include <regex>

#include "utdf/sheets.hpp"

namespace crossway::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Volumes = std::map<std::string, double>;

class Timing : public Utdf {
 protected:
  void SetUp() override {
    Utdf::SetUp();
    shell(std::format("cp '{0}map.osm' '{0}counts.csv' .", kTwin));
    write_sheet();
  }

  /// A figure of each movement at a junction, from the summary of a run.
  Volumes figures(const std::string& arguments, const std::string& junction, const std::string& key) {
    const Outcome run = shell("crossway run " + arguments + " --step 0.5 --summary - | tr -d ' \\n'");
    const std::string movements = run.out.substr(std::min(run.out.size(), run.out.find("\"movements\"")));
    const std::regex entry(
        std::format(R"re(\{{"junction":"{}","name":"(\w{{3}})"[^{{}}]*"{}":(\d+))re", junction, key));
    Volumes found;
    for (std::sregex_iterator match(movements.begin(), movements.end(), entry); match != std::sregex_iterator();
         ++match) {
      found.emplace((*match)[1], std::stod((*match)[2]));
    }
    EXPECT_FALSE(found.empty()) << run.err;
    return found;
  }

  /// When the through traffic in one direction gets its yellow, with node `node` of `sheet` on a scenario.
  std::vector<double> yellows(const std::string& text, const std::string& junction, Vec2 heading, double seconds) {
    write("timed.toml", text);
    Drive drive(load("timed.toml"));
    ThroughLight light(drive.world.site(), junction, heading);
    drive.run_to(seconds, [&] { light.watch(drive); });
    EXPECT_TRUE(drive.is_sound());
    return light.yellows;
  }
};

auto near(double seconds) { return ::testing::DoubleNear(seconds, 0.11); }

TEST_F(Timing, TheStreetsNamesFindTheNode) {
  const Volumes requested = figures("map.osm --timing sheet.csv", "n1", "requested");
  EXPECT_EQ(requested.at("EBT"), 700);
  EXPECT_EQ(requested.at("NBL"), 50);
  EXPECT_EQ(figures("map.osm --counts sheet.csv", "n1", "requested"), requested);
  const Outcome nameless = shell("crossway check site.toml --timing sheet.csv");
  EXPECT_EQ(nameless.status, 2);
  EXPECT_THAT(nameless.err, AllOf(HasSubstr("--node"), HasSubstr("node 2 (Alder St & Cedar Rd)")));
}

TEST_F(Timing, CountsReplaceTheSheetsVolumes) {
  EXPECT_EQ(figures("map.osm --timing sheet.csv --counts counts.csv", "n1", "requested"),
            figures("map.osm --counts counts.csv", "n1", "requested"));
}

TEST_F(Timing, AStopJunctionGetsTheSignal) {
  const std::string text = R"(format = 1
defaults.road.lanes = 2
junction = [{ id = "x", control = "all_way_stop", arms = ["north", "east", "south", "west"] }]
timing = [{ file = "sheet.csv", node = 1 }]
)";
  EXPECT_THAT(yellows(text, "x", {1, 0}, 300), ::testing::ElementsAre(near(58), near(158), near(258)));
  EXPECT_GT(figures("timed.toml", "x", "served").at("WBT"), 550);
}

TEST_F(Timing, TellsOfMovementsThatOnlyOneSideHas) {
  const Outcome check = shell("crossway check map.osm --timing sheet.csv --node 2");
  EXPECT_EQ(check.status, 0) << check.err;
  EXPECT_THAT(check.err, HasSubstr("SBT at node 2 (Alder St & Cedar Rd): the movement is not in the timing sheet"));
}

TEST_F(Timing, MillAndUniversityRunsItsCycleAndServesItsVolumes) {
  if (!std::filesystem::exists(kShared)) GTEST_SKIP() << kShared << " is absent";
  const std::string text = std::format(
      "format = 1\nimport.file = '{0}osm/tempe_split.osm'\ntiming = [{{ file = '{0}signals/tempe_UTDF.csv', node = 43 "
      "}}]\n",
      kShared);
  const std::vector<double> times = yellows(text, "n41662590", {0, 1}, 600);
  ASSERT_GE(times.size(), 5U);
  for (std::size_t i = 1; i < times.size(); ++i) EXPECT_THAT(times[i] - times[i - 1], near(110));

  const Volumes requested = figures("timed.toml --duration 3600", "n41662590", "requested");
  const Volumes served = figures("timed.toml --duration 3600", "n41662590", "served");
  double total = 0;
  for (const auto& [name, volume] : requested) {
    total += volume;
    EXPECT_LT(std::abs(served.at(name) - volume) / std::sqrt((served.at(name) + volume) / 2), 5) << name;
  }
  EXPECT_EQ(requested.size(), 12U);
  EXPECT_EQ(total, 3001);
}

TEST_F(Utdf, TheTutorialsCommandsWork) {
  const std::string page = text_of(CROSSWAY_SOURCE_DIR "/docs/twin-tutorial.md");
  ASSERT_EQ(
      shell(std::format("mkdir examples; cp -r '{}' examples/; ln -s \"$(command -v crossway)\" run", kTwin)).status,
      0);
  int blocks = 0;
  for (std::size_t at = page.find("```sh\n"); at != std::string::npos; at = page.find("```sh\n", at), ++blocks) {
    at += 6;
    const std::string script = page.substr(at, page.find("```", at) - at);
    const Outcome outcome = shell("set -e\n" + script);
    EXPECT_EQ(outcome.status, 0) << script << outcome.err;
  }
  EXPECT_GE(blocks, 5);
  EXPECT_THAT(read("report.html"), AllOf(HasSubstr("<svg"), HasSubstr("GEH"), HasSubstr("NBT")));
  EXPECT_THAT(read("comparison.html"), HasSubstr("<table"));
  EXPECT_THAT(read("retimed.toml"), HasSubstr("cycle"));
}

}  // namespace
}  // namespace crossway::testing
