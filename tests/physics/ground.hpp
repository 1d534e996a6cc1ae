#pragma once

// Runs a scenario of rigid bodies, and keeps its last frame.

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "site/physical.hpp"
#include "world/world.hpp"

namespace crossway::testing {

/// How far a body leans from upright, in degrees.
inline double tilt_of(const Rotation& rotation) {
  return std::atan2(norm(rotation.up().xy()), rotation.up().z) * 180 / std::numbers::pi;
}

class Ground {
 public:
  explicit Ground(const Scenario& scenario) : world(std::make_shared<Site>(lay_out(scenario)), scenario.run) {
    world.capture(frame);
  }
  /// `text` lacks only the format.
  explicit Ground(const std::string& text, const std::vector<std::string>& overrides = {})
      : Ground(parse_scenario("format = 1\n" + text, "test.toml", overrides)) {}

  World world;
  Frame frame;
  std::vector<CarContact> contacts;

  void run(double seconds, const std::function<void()>& watch = {}) {
    for (const double end = world.time() + seconds - 1e-6; world.time() < end;) {
      world.step();
      world.capture(frame);
      contacts.append_range(world.car_contacts());
      if (watch) watch();
    }
  }

  [[nodiscard]] CarId id_of(const std::string& name) const {
    const auto& cars = world.site().physical->cars;
    return CarId(static_cast<std::size_t>(std::ranges::find(cars, name, &Car::name) - cars.begin()));
  }
  [[nodiscard]] const CarPose& car(const std::string& name) const { return frame.cars.at(id_of(name).index); }
  [[nodiscard]] const CarRecord& record(const std::string& name) const { return world.record_of(id_of(name)); }

  void order(const std::string& name, ControlCar::Order what, const CarControls& controls = {}) {
    world.submit({.tick = world.tick(), .action = ControlCar{.car = id_of(name), .order = what, .controls = controls}});
  }
};

}  // namespace crossway::testing
