#pragma once

// The trials of levelling, measured from frames.

#include <format>

#include "physics/ground.hpp"

namespace crossway::testing {

struct RoverRun {
  std::vector<Vec2> tilts;  ///< Degrees against seconds.
  double rms_tilt = 0;
  double mean_speed = 0;
  double fastest_strut = 0;
  double airborne_share = 0;  ///< Of all its wheels and steps.
};

struct LevellingTrial {
  RoverRun active;
  RoverRun passive;
};

/// Ninety seconds of the example, at the physics step itself, so that no stroke of a strut is missed.
inline LevellingTrial cross_the_bumps(const std::string& example, std::vector<std::string> overrides = {}) {
  constexpr double kSeconds = 90;
  constexpr double kStep = 0.02;
  overrides.push_back(std::format("run.step={}", kStep));
  Ground ground(read_scenario(example, overrides));
  Frame before = ground.frame;
  LevellingTrial trial;
  const auto watch = [&](const std::string& name, RoverRun& run) {
    const CarPose& car = ground.car(name);
    const double tilt = tilt_of(car.rotation);
    run.tilts.push_back({ground.world.time(), tilt});
    run.rms_tilt += tilt * tilt * kStep / kSeconds;
    run.mean_speed += car.speed * kStep / kSeconds;
    for (std::size_t i = 0; i < car.wheels.size(); ++i) {
      const double stroke = car.wheels[i].strut - before.cars[car.car.index].wheels[i].strut;
      run.fastest_strut = std::max(run.fastest_strut, std::abs(stroke) / kStep);
      if (car.wheels[i].load <= 0) run.airborne_share += kStep / kSeconds / static_cast<double>(car.wheels.size());
    }
  };
  ground.run(kSeconds, [&] {
    watch("active", trial.active);
    watch("passive", trial.passive);
    before = ground.frame;
  });
  for (RoverRun* run : {&trial.active, &trial.passive}) run->rms_tilt = std::sqrt(run->rms_tilt);
  return trial;
}

inline std::string rover_on_slope(double slope_deg, double heading_deg) {
  return std::format(R"(terrain = {{ generate = "slope", slope_deg = {}, size = [60, 60], surface = "tarmac" }}
car = [{{ id = "rover", model = "rover", position = [0, 0], heading_deg = {}, brake = 1 }}]
)",
                     slope_deg, heading_deg);
}

/// Degrees against seconds, for a rover that is parked with its struts at their target.
inline std::vector<Vec2> settle_on_slope(double slope_deg, double heading_deg, double seconds) {
  Ground ground(rover_on_slope(slope_deg, heading_deg));
  std::vector<Vec2> tilts{{0, tilt_of(ground.car("rover").rotation)}};
  ground.run(seconds, [&] { tilts.push_back({ground.world.time(), tilt_of(ground.car("rover").rotation)}); });
  return tilts;
}

}  // namespace crossway::testing
