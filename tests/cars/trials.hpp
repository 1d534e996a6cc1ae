#pragma once

// A road test on level tarmac, for the tests and the validation. `step` is that of the physics.

#include <algorithm>
#include <cmath>
#include <vector>

#include "cars/test_drive.hpp"

namespace crossway::testing {

struct Trial {
  double figure = 0;
  std::vector<Vec2> trace;
};

/// Seconds from rest to 100 km/h. The trace is km/h against seconds.
inline Trial acceleration_trial(const CarModel& model, double step) {
  TestDrive drive(model, {}, {.step = step});
  Trial trial{.trace = {{0, 0}}};
  while (trial.trace.back().y < 100 && drive.time() < 60) {
    drive.step({.throttle = 1});
    trial.trace.push_back({drive.time(), drive.car().speed / kKmh});
  }
  const Vec2 last = trial.trace.back();
  const Vec2 before = trial.trace[trial.trace.size() - 2];
  trial.figure = last.y < 100 ? last.x : last.x - (step * (last.y - 100) / (last.y - before.y));
  return trial;
}

/// Metres from pressing the pedal at 100 km/h to rest. The trace is km/h against metres.
inline Trial braking_trial(const CarModel& model, double step) {
  TestDrive drive(model, {.speed = 100 * kKmh}, {.step = step});
  Trial trial{.trace = {{0, 100}}};
  while (drive.car().speed > 0 && drive.time() < 60) {
    drive.step({.brake = 1});
    trial.trace.push_back({drive.car().position.x, drive.car().speed / kKmh});
  }
  trial.figure = trial.trace.back().x;
  return trial;
}

/// The most sideways acceleration, in g, that it keeps up for two seconds within 1 m of a circle of radius 40 m, as
/// its speed slowly rises. The trace is g against km/h.
inline Trial skid_pad_trial(const CarModel& model, double step) {
  constexpr double kRadius = 40;
  constexpr double kStartSpeed = 8;
  const double wheelbase = model.axles.front().ahead - model.axles.back().ahead;
  TestDrive drive(model, {.position = {0, -kRadius}, .speed = kStartSpeed}, {.step = step});
  Trial trial;
  double trim = 0;
  CarControls controls;
  while (drive.time() < 150) {
    const Vec2 before = drive.car().velocity.xy();
    double speeds = 0;
    const auto steps = static_cast<int>(std::lround(2 / step));
    for (int i = 0; i < steps; ++i) {
      const Vec2 position = drive.car().position.xy();
      const Vec2 velocity = drive.car().velocity.xy();
      const double wide = norm(position) - kRadius;
      if (std::abs(wide) > 1) return trial;
      trim += 0.02 * wide * step;
      const double angle = (wheelbase / kRadius) + trim + (0.04 * wide) + (0.03 * dot(velocity, unit(position)));
      controls.steer = angle / model.max_steer;
      controls.throttle = std::clamp(0.5 * (kStartSpeed + (0.12 * drive.time()) - norm(velocity)), 0.0, 1.0);
      drive.step(controls);
      speeds += norm(velocity);
    }
    const Vec2 after = drive.car().velocity.xy();
    const double turned = std::atan2(cross(before, after), dot(before, after));
    const double speed = speeds / steps;
    trial.trace.push_back({speed / kKmh, speed * turned / 2 / 9.81});
    trial.figure = std::max(trial.figure, trial.trace.back().y);
  }
  return trial;
}

/// In km/h, after three minutes at full throttle. The trace is km/h against seconds.
inline Trial top_speed_trial(const CarModel& model, double step) {
  TestDrive drive(model, {}, {.step = step});
  Trial trial{.trace = {{0, 0}}};
  for (int i = 0; i < 360; ++i) {
    drive.hold({.throttle = 1}, 0.5);
    trial.trace.push_back({drive.time(), drive.car().speed / kKmh});
  }
  trial.figure = trial.trace.back().y;
  return trial;
}

}  // namespace crossway::testing
