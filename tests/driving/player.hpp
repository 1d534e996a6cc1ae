#pragma once

#include "core/car_model.hpp"
#include "support/scenes.hpp"

namespace crossway::testing {

using Order = TakeWheel::Order;

/// A run with someone at the wheel, seen physics step by physics step.
class Player {
 public:
  explicit Player(const Scenario& scenario) : world(site_of(scenario), scenario.run) {}

  World world;
  Frame frame;
  std::vector<Command> sent;

  void order(TakeWheel command) {
    sent.push_back({.tick = world.tick(), .action = std::move(command), .substep = world.substeps_done()});
    world.submit(sent.back());
  }
  void steer(const CarControls& controls) { order({.order = Order::Steer, .controls = controls}); }
  void start(Vec2 near, const std::string& model = "") {
    order({.order = Order::NewCar, .model = model, .near = near});
    substep();
  }

  void substep() {
    world.substep();
    world.capture(frame);
  }
  /// Says whether `is_done` came true within the time.
  bool run_until(double seconds, const std::function<bool()>& is_done) {
    for (const double end = world.time() + seconds - 1e-6; world.time() < end;) {
      substep();
      if (is_done()) return true;
    }
    return false;
  }
  void run(double seconds, const std::function<void()>& watch = {}) {
    run_until(seconds, [&] {
      if (watch) watch();
      return false;
    });
  }

  [[nodiscard]] const GuestPose& car() const {
    return frame.guests.at(std::ranges::find(frame.guests, 1U, [](const GuestPose& each) { return each.pose.driver; }) -
                           frame.guests.begin());
  }
  [[nodiscard]] const GuestPose* guest(const std::string& name) const {
    const auto found = std::ranges::find(frame.guests, name, &GuestPose::name);
    return found == frame.guests.end() ? nullptr : &*found;
  }
  [[nodiscard]] const Body* body(const std::string& name) const {
    const auto found = std::ranges::find(frame.bodies, name, [&](const Body& each) { return world.name_of(each); });
    return found == frame.bodies.end() ? nullptr : &*found;
  }

  /// Holds a speed, and makes for a point.
  void head_for(Vec2 point, double speed) {
    const CarPose& pose = car().pose;
    const Vec2 way = unit(point - pose.position.xy());
    const Vec2 ahead = pose.rotation.ahead().xy();
    const double turn = dot(ahead, way) > 0 ? cross(ahead, way) : std::copysign(1.0, cross(ahead, way));
    steer({.steer = 1.5 * turn, .throttle = std::clamp(speed - pose.speed, 0.0, 1.0)});
  }
};

inline Box box_of(const GuestPose& guest) {
  const CarModel& model = *guest.model;
  const Vec2 ahead = unit(guest.pose.rotation.ahead().xy());
  return {guest.pose.position.xy() - (ahead * model.mass_ahead), ahead, model.length / 2, model.width / 2};
}

inline bool adds_up(const Totals& totals) {
  return totals.requested == totals.waiting_to_enter + totals.running + totals.arrived + totals.removed;
}

}  // namespace crossway::testing
