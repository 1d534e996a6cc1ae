#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <ranges>

#include "measure/summary.hpp"
#include "measure/telemetry.hpp"
#include "measure/trajectories.hpp"
#include "site/physical.hpp"

namespace crossway {
namespace {

std::vector<std::string> cells_of(std::string line) {
  line.pop_back();
  return line | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
}

std::map<std::string, std::string> telemetry_of(const CarPose& pose, bool has_struts) {
  std::string row;
  append_telemetry_row(row, 1.5, "a", pose, has_struts);
  const std::vector<std::string> names = cells_of(telemetry_header());
  const std::vector<std::string> cells = cells_of(row);
  EXPECT_EQ(cells.size(), names.size());
  std::map<std::string, std::string> named;
  for (std::size_t i = 0; i < names.size(); ++i) named[names[i]] = cells.at(i);
  return named;
}

CarPose with_wheels(int count) {
  CarPose pose{.speed = -2, .rpm = 1500.4, .gear = -1};
  for (int i = 1; i <= count; ++i) pose.wheels.push_back({.strut = 0.5, .load = 100.0 * i, .slip_angle = 1});
  return pose;
}

TEST(Warnings, NameACarThatIsResetAgainAndAgainAndALongWaitOnFoot) {
  Summary summary{.simulated_seconds = 60, .walkers = {.longest_wait = 200}};
  summary.cars.push_back({.name = "diver", .record = {.resets = 2}});
  EXPECT_TRUE(summary_warnings(summary).empty());
  summary.cars.back().record.resets = 12;
  summary.walkers.longest_wait = 300;
  const Warnings warnings = summary_warnings(summary);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_TRUE(warnings[0].contains("300 s"));
  EXPECT_TRUE(warnings[1].contains(R"("diver" was reset 12 times)"));
}

TEST(Telemetry, LeavesEmptyWhatACarDoesNotHave) {
  auto row = telemetry_of(with_wheels(4), false);
  EXPECT_EQ((std::vector{row["speed"], row["rpm"], row["gear"], row["fl_load"], row["rr_load"], row["fr_slip_angle"]}),
            (std::vector<std::string>{"-2", "1500", "-1", "100", "400", "0.7854"}));
  EXPECT_EQ(row["fl_strut"] + row["ml_spin"] + row["mr_slip_angle"], "");
}

TEST(Telemetry, KeepsTheRearWheelsInTheirColumnsWhenThereAreSix) {
  auto row = telemetry_of(with_wheels(6), true);
  EXPECT_EQ((std::vector{row["fr_load"], row["ml_load"], row["rl_load"], row["mr_strut"]}),
            (std::vector<std::string>{"200", "300", "500", "0.5"}));
}

TEST(CarTrajectories, GiveTheMiddleOfTheBodyOnTheGroundAndItsWholeAttitude) {
  Physical physical{.terrain = {.spacing = {10, 10}, .columns = 2, .rows = 2, .heights = {0, 0, 10, 10}}};
  const CarId car =
      physical.cars.add({.name = "a", .model = physical.models.add({.length = 4, .width = 2, .mass_ahead = 1})});
  // It faces north, with its nose 0.2 up and its left side 0.1 up.
  const Rotation rotation = Rotation::facing({0, 1}) * Rotation{.y = std::sin(-0.1), .w = std::cos(0.1)} *
                            Rotation{.x = std::sin(0.05), .w = std::cos(0.05)};
  std::string row;
  append_trajectory_row(row, 2, {.car = car, .position = {5, 5, 6}, .rotation = rotation, .velocity = {0, -3, 0}},
                        physical);
  EXPECT_EQ(row, "2,a,physics,5,4.0199,4.0199,1.5708,0.2,0.1,3,4,2\n");
}

TEST(CarSummaries, TellOfCarsAndNotOfRoadsThatAreNotThere) {
  const CarRecord record{.laps = 3,
                         .distance = 1234,
                         .max_path_error = 0.7,
                         .path_error_squares = 1,
                         .path_error_seconds = 16,
                         .contacts = 2,
                         .resets = 1};
  const Summary summary{.cars = {{.name = "scout", .record = record, .has_course = true}}, .has_roads = false};
  const std::string text = summary_text(summary);
  EXPECT_TRUE(text.ends_with("scout        1234     3               0.25   0.70         2       1\n")) << text;
  EXPECT_FALSE(text.contains("Vehicles"));
  EXPECT_TRUE(summary_json(summary).contains(R"("rms_path_error_m": 0.25)"));
}

}  // namespace
}  // namespace crossway
