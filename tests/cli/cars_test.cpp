#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace crossway {
namespace {

using Json = nlohmann::json;

class RunningCars : public Program {
 protected:
  Json summary_of(const std::string& scenario, const std::string& arguments = "", int status = 0) {
    write("cars.toml", "format = 1\n" + scenario);
    last = shell("crossway run cars.toml --summary - " + arguments);
    EXPECT_EQ(last.status, status) << last.err;
    return Json::parse(last.out);
  }

  static std::string car_on(const std::string& course) {
    return "[[course]]\nid = 'way'\n" + course + "\n[[car]]\nid = 'a'\nmodel = 'saloon'\ncourse = 'way'\n";
  }

  Outcome last;
};

TEST_F(RunningCars, EndWhenTheirOpenCoursesAreDrivenAndFillEveryOutput) {
  const Json summary =
      summary_of(car_on("points = [[0, 0], [60, 0]]"), "--step 0.1 --telemetry t.csv --trajectories p.csv");
  const Json& car = summary["cars"][0];
  EXPECT_EQ(car["id"], "a");
  EXPECT_EQ(car["finished"], true);
  EXPECT_NEAR(car["distance_m"].get<double>(), 60, 4);
  const auto lines = 1 + std::lround(summary["simulated_s"].get<double>() / 0.1);
  EXPECT_LT(lines, 600);
  EXPECT_EQ(std::ranges::count(read("t.csv"), '\n'), lines);
  EXPECT_EQ(std::ranges::count(read("p.csv"), '\n'), lines);
  EXPECT_TRUE(read("p.csv").contains("\n0.1,a,physics,"));
}

TEST_F(RunningCars, StopAfterAnHourIfTheyWouldNeverEnd) {
  EXPECT_EQ(summary_of("[[prop]]\nkind = 'crate'\nposition = [0, 0]\n")["simulated_s"], 3600);
  EXPECT_EQ(summary_of("[[car]]\nid = 'a'\nmodel = 'saloon'\nposition = [0, 0]\n")["simulated_s"], 3600);
}

TEST_F(RunningCars, AreGivenUpOnIfTheirWayIsBarred) {
  const std::string pen = "[[prop]]\nkind = 'fence'\npoints = [[-8, -8], [8, -8], [8, 8], [-8, 8], [-8, -8]]\n";
  const Json summary = summary_of(car_on("points = [[0, 0], [60, 0]]") + pen, "", 1);
  EXPECT_EQ(summary["complete"], false);
  EXPECT_TRUE(last.err.contains("car \"a\" has not come to the end of its course after 360 s")) << last.err;
}

TEST_F(RunningCars, RefuseTelemetryThatWouldOverwriteAnotherFile) {
  for (const char* outputs : {"--telemetry site.toml", "--telemetry - --trajectories -"}) {
    const Outcome outcome = shell(std::string("crossway run site.toml ") + outputs);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.err.contains("is already used for")) << outcome.err;
  }
}

}  // namespace
}  // namespace crossway
