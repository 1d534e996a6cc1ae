#pragma once

// Cars in a scenario of a few lines, which a test can watch and shove.

#include <algorithm>
#include <format>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "autopilot/trials.hpp"
#include "physics/bodies.hpp"
#include "physics/physics.hpp"

namespace crossway::testing {

inline std::string course(std::string_view points, std::string_view more = "", std::string_view id = "way") {
  return std::format("[[course]]\nid = '{}'\npoints = [{}]\n{}\n", id, points, more);
}

inline std::string piloted(std::string_view more = "", std::string_view model = "offroader",
                           std::string_view id = "way") {
  return std::format("[[car]]\nid = 'on-{0}'\ncourse = '{0}'\nmodel = '{1}'\n{2}\n", id, model, more);
}

inline std::string placed(Vec2 position, double degrees) {
  return std::format("position = [{}, {}]\nheading_deg = {}\n", position.x, position.y, degrees);
}

inline std::string prop(std::string_view kind, Vec2 position, std::string_view more = "") {
  return std::format("[[prop]]\nkind = '{}'\nposition = [{}, {}]\n{}\n", kind, position.x, position.y, more);
}

class Outing {
 public:
  explicit Outing(const std::string& text)
      : site_(lay_out(parse_scenario("format = 1\n" + text, "outing.toml", {}))), physics_(site_, RunSettings{}) {
    physics_.capture(cars, props_);
  }

  std::vector<CarPose> cars;
  double time = 0;
  /// Of the first car, after each tick.
  std::vector<CarPose> past;

  /// Until `limit`, until every course is driven, or until `done`.
  void run_to(double limit, const std::function<bool()>& done = {}) {
    while (time < limit - 1e-6 && !physics_.is_over() && !(done && done())) {
      physics_.step(workers_);
      physics_.capture(cars, props_);
      past.push_back(cars.front());
      time += RunSettings{}.step;
    }
  }

  void shove(Vec2 shift) {
    Vec3& position = physics_.bodies().cars[CarId(0)].motion.position;
    position = position + at_height(shift, 0);
    physics_.restored();
  }
  void control(const ControlCar& command) { physics_.control(command); }

  [[nodiscard]] const CarRecord& record(std::size_t car = 0) const { return physics_.record(CarId(car)); }
  [[nodiscard]] Vec2 position(std::size_t car = 0) const { return cars[car].position.xy(); }
  /// The greatest value that the first car has had.
  [[nodiscard]] double most(const std::function<double(const CarPose&)>& value) const {
    return value(std::ranges::max(past, {}, value));
  }
  [[nodiscard]] bool has_reversed() const {
    return most([](const CarPose& car) { return -car.speed; }) > 0.5;
  }
  /// In whole turns, to the left and to the right alike.
  [[nodiscard]] double turning() const {
    double angle = 0;
    for (std::size_t i = 1; i < past.size(); ++i) {
      angle += distance(unit(past[i].rotation.ahead().xy()), unit(past[i - 1].rotation.ahead().xy()));
    }
    return angle / (2 * std::numbers::pi);
  }

 private:
  Site site_;
  physics::Physics physics_;
  Workers workers_{1};
  std::vector<PropPose> props_;
};

}  // namespace crossway::testing
