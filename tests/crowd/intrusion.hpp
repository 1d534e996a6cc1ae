#pragma once

// A crowd among scripted rigid-body cars, which also checks that nobody moves into one.

#include <gtest/gtest.h>

#include "crowd/watch.hpp"

namespace crossway::testing {

/// Of 4.4 m by 1.8 m.
inline Intruder car_at(Vec2 centre, Vec2 axis = {1, 0}, double speed = 0) {
  return {.box = {centre, unit(axis), 2.2, 0.9}, .velocity = unit(axis) * speed};
}

/// From the edge of a walker's disc. Negative where they overlap.
inline double gap_between(const Box& box, Vec2 point) {
  const Vec2 offset = point - box.centre;
  const Vec2 beyond{std::abs(dot(offset, box.axis)) - box.half_length,
                    std::abs(cross(offset, box.axis)) - box.half_width};
  return (beyond.x > 0 && beyond.y > 0 ? norm(beyond) : std::max(beyond.x, beyond.y)) - kBodyRadius;
}

class Intrusion : public Watch {
 public:
  using Watch::Watch;

  bool brakes = false;        ///< Cars stop short of walkers, as in a world. Otherwise nothing stops them.
  double nearest = kForever;  ///< That any car has come to a walker.

  void drive_to(double limit, const std::function<void()>& after = {}) {
    run_to(limit, [&] {
      check_cars();
      if (after) after();
      for (Intruder& car : intruders) drive(car);
    });
  }

  /// How far everyone walks in all, from now until `limit`.
  double metres_walked_to(double limit) {
    double metres = 0;
    drive_to(limit, [&] {
      for (const Figure& figure : figures) metres += figure.speed * settings.step;
    });
    return metres;
  }

  [[nodiscard]] double gap_to_walkers(const Box& box) const {
    double least = kForever;
    for (const Figure& figure : figures) least = std::min(least, gap_between(box, figure.centre.xy()));
    return least;
  }

 private:
  static constexpr double kMargin = 0.1;

  void check_cars() {
    for (const Figure& figure : figures) {
      const bool is_new = figure.serial > last_serial_;
      for (const Intruder& car : intruders) {
        if (std::abs(car.ground - figure.centre.z) > Intruder::kStorey) continue;
        const double least = is_new ? kMargin : std::min(kMargin, gap_between(car.box, before(figure).centre.xy()));
        if (fault.empty() && gap_between(car.box, figure.centre.xy()) < least - kSlack)
          fault = std::format("{} goes into a car at {:.1f} s", crowd::name_of(site, figure), time());
      }
    }
    for (const Figure& figure : figures) last_serial_ = std::max(last_serial_, figure.serial);
  }

  void drive(Intruder& car) {
    constexpr int kParts = 10;
    const double seconds = settings.step / kParts;
    for (int part = 0; part < kParts && car.velocity != Vec2{}; ++part) {
      Box box = car.box;
      box.centre = box.centre + (car.velocity * seconds);
      box.axis = unit(box.axis + (left_of(box.axis) * (car.turn_rate * seconds)));
      const double gap = gap_to_walkers(box);
      if (brakes && gap < kMargin) {
        car.velocity = {};
        return;
      }
      car.velocity = box.axis * dot(car.velocity, car.box.axis);
      car.box = box;
      nearest = std::min(nearest, gap);
    }
  }

  std::uint32_t last_serial_ = 0;
};

/// Runs at a short step and at the longest.
class AtEachStep : public ::testing::TestWithParam<double> {};
inline auto each_step() { return ::testing::Values(0.1, 1.0); }

}  // namespace crossway::testing
