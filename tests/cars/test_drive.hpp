#pragma once

// One car in a world of its own, driven by commands and watched through frames.

#include <memory>
#include <string>

#include "scenario/toml/car_models.hpp"
#include "site/physical.hpp"
#include "world/world.hpp"

namespace crossway::testing {

constexpr double kKmh = 1 / 3.6;

/// As a scenario reads it from `[car_model.NAME]` with these keys.
inline CarModel car_model(const std::string& name, const std::string& keys = "") {
  const scenario::Node root = scenario::parse_document("[" + name + "]\n" + keys, "test.toml");
  scenario::Node text;
  text.type = scenario::Node::Type::Text;
  text.text = name;
  return scenario::CarModels(scenario::Value(root, "car_model"), "test.toml").named({text, "model"});
}

class TestDrive {
 public:
  /// Each tick is one step of the physics.
  explicit TestDrive(const CarModel& model, const Car& car = {}, Physical ground = {})
      : step_(ground.step), world_(site_with(model, car, std::move(ground)), {.step = step_}) {
    world_.capture(frame_);
  }

  void step(const CarControls& controls) {
    world_.submit({.tick = world_.tick(), .action = ControlCar{.car = CarId(0), .controls = controls}});
    world_.step();
    world_.capture(frame_);
  }
  /// Holds the controls, and calls `watch` with the car after each step.
  void hold(const CarControls& controls, double seconds, auto&& watch) {
    for (const double end = time() + seconds - (step_ / 2); time() < end;) {
      step(controls);
      watch(car());
    }
  }
  void hold(const CarControls& controls, double seconds) {
    hold(controls, seconds, [](const CarPose&) {});
  }

  [[nodiscard]] const CarPose& car() const { return frame_.cars.front(); }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] double time() const { return frame_.time; }
  [[nodiscard]] const CarRecord& record() const { return world_.record_of(CarId(0)); }

 private:
  static std::shared_ptr<const Site> site_with(const CarModel& model, Car car, Physical ground) {
    car.name = "car";
    car.model = ground.models.add(model);
    ground.cars.add(car);
    auto site = std::make_shared<Site>();
    site->physical = std::make_shared<Physical>(std::move(ground));
    return site;
  }

  double step_;
  World world_;
  Frame frame_;
};

}  // namespace crossway::testing
