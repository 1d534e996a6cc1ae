

#include "crowd/corridor.hpp"
#include "results.hpp"
#include "streets/experiments.hpp"
#include "streets/handbook.hpp"

namespace crossway::validation {
namespace {
using experiments::FixedCycle;

constexpr int kSeeds = 20;
constexpr int kWalkerSeeds = 5;

void measure_at(double step, Json& results) {
  for (const double setting : {1300, 1600, 1900}) {
    const experiments::Discharge queue = experiments::discharge(setting, step, kSeeds);
    results["discharge"].push_back({{"step", step},
                                    {"setting", setting},
                                    {"flow", queue.flow},
                                    {"lost_time", queue.lost_time},
                                    {"headways", queue.headways}});
  }
  const auto add = [&](const char* name, double x, double measured, double published) {
    results[name].push_back({{"step", step}, {"x", x}, {"measured", measured}, {"published", published}});
  };
  for (const double saturation : {0.5, 0.6, 0.7, 0.8, 0.85}) {
    add("delay", saturation, experiments::control_delay(saturation, step, kSeeds),
        handbook::control_delay(FixedCycle::kCycle, FixedCycle::kGreen, FixedCycle::kFlow, saturation));
  }
  for (const double oncoming : {200, 400, 600, 800, 1000}) {
    add("left", oncoming, experiments::permitted_left_capacity(oncoming, step, kSeeds),
        handbook::permitted_left_capacity(oncoming));
    add("left-two-lanes", oncoming, experiments::permitted_left_capacity(oncoming, step, kSeeds, 2),
        handbook::permitted_left_capacity(oncoming));
  }
  for (const double density : {0.25, 0.5, 1.0, 1.5, 2.0}) {
    double speed = 0;
    for (int seed = 1; seed <= kWalkerSeeds; ++seed)
      speed += testing::corridor_speed(density, step, seed) / kWalkerSeeds;
    add("walking", density, speed, handbook::walking_speed(density));
  }
}

}  // namespace

Json measure_streets() {
  Json results;
  for (const double step : {0.1, 0.5, 1.0}) measure_at(step, results);
  return results;
}

}  // namespace crossway::validation
