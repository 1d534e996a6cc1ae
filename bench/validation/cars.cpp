#include <filesystem>

#include "autopilot/trials.hpp"
#include "cars/trials.hpp"
#include "physics/rovers.hpp"
#include "results.hpp"

namespace crossway::validation {
namespace {

constexpr std::size_t kMostPoints = 400;
constexpr int kCourses = 100;

Json points(const std::vector<Vec2>& trace) {
  Json list = Json::array();
  for (const Vec2 point : trace | std::views::stride(1 + (trace.size() / kMostPoints)))
    list.push_back({point.x, point.y});
  return list;
}

Json at_both_steps(const auto& trial, const CarModel& model) {
  Json runs;
  for (const double step : {0.02, 0.01}) {
    const testing::Trial run = trial(model, step);
    runs.push_back({{"figure", run.figure}, {"trace", points(run.trace)}});
  }
  return runs;
}

Json measure_handling() {
  const CarModel saloon = testing::car_model("saloon");
  const CarModel brief = testing::car_model("short", "mass = 1200\ntop_speed_kmh = 160\ngears = 5");
  return {{"acceleration", at_both_steps(testing::acceleration_trial, saloon)},
          {"braking", at_both_steps(testing::braking_trial, saloon)},
          {"skid_pad", at_both_steps(testing::skid_pad_trial, saloon)},
          {"top_speed", at_both_steps(testing::top_speed_trial, saloon)},
          {"short_top_speed", at_both_steps(testing::top_speed_trial, brief)},
          {"set_kmh", saloon.top_speed * 3.6},
          {"short_set_kmh", brief.top_speed * 3.6}};
}

Json figures_of(const testing::CourseTrial& run) {
  return {{"finished", run.finished},    {"laps", run.record.laps},         {"contacts", run.record.contacts},
          {"resets", run.record.resets}, {"distance", run.record.distance}, {"seconds", run.seconds},
          {"rms_error", run.rms_error},  {"max_error", run.max_error},      {"measured_share", run.measured_share}};
}

Json measure_autopilot(const std::filesystem::path& root) {
  const testing::CourseTrial laps = testing::offroad_trial(root / "examples/offroad.toml");
  Json results{{"offroad", figures_of(laps)}};
  results["offroad"]["errors"] = points(laps.errors);
  for (int seed = 1; seed <= kCourses; ++seed) results["courses"].push_back(figures_of(testing::random_course(seed)));
  const std::filesystem::path drive = root / "../shared/data/terrain/around-visnjan-with-car.gpx";
  if (exists(drive)) results["gpx"] = figures_of(testing::gpx_trial(drive));
  return results;
}

Json figures_of(const testing::RoverRun& run) {
  return {{"tilts", points(run.tilts)},
          {"rms_tilt", run.rms_tilt},
          {"mean_speed", run.mean_speed},
          {"fastest_strut", run.fastest_strut},
          {"airborne_share", run.airborne_share}};
}

Json measure_levelling(const std::filesystem::path& root) {
  const testing::LevellingTrial trial = testing::cross_the_bumps(root / "examples/levelling.toml");
  Json results{{"active", figures_of(trial.active)}, {"passive", figures_of(trial.passive)}};
  for (const double heading : {0, 45, 90}) {
    results["parked"].push_back({{"heading", heading}, {"tilts", points(testing::settle_on_slope(10, heading, 8))}});
  }
  return results;
}

}  // namespace

Json measure_cars() {
  const std::filesystem::path root = CROSSWAY_SOURCE_DIR;
  return {
      {"handling", measure_handling()}, {"autopilot", measure_autopilot(root)}, {"levelling", measure_levelling(root)}};
}

}  // namespace crossway::validation
