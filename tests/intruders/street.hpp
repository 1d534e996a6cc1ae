#pragma once

// A run with traffic and one rigid-body car, which keeps the least gap between the two as they are drawn.

#include <algorithm>
#include <format>
#include <optional>
#include <string>

#include "site/physical.hpp"
#include "support/scenes.hpp"
#include "world/inspect/agents.hpp"

namespace crossway::testing {

constexpr double kSaloonWidth = 1.61;
/// The engine keeps 0.4 m. This measure is up to √2 times less, from corner to corner.
constexpr double kLeastSeenGap = 0.28;

inline std::string parked(Vec2 place, double heading = 0) {
  return std::format("[[car]]\nposition = [{}, {}]\nheading_deg = {}\n", place.x, place.y, heading);
}

/// A car that keeps to a line at one speed.
inline std::string cruising(const std::vector<Vec2>& line, double kmh) {
  std::string points;
  for (const Vec2 point : line) points += std::format("[{}, {}],", point.x, point.y);
  return std::format(
      "[[course]]\nid = 'line'\npoints = [{0}]\n[[car]]\ncourse = 'line'\nspeed_kmh = {1}\n"
      "speed_limit_kmh = {1}\n",
      points, kmh);
}

class Street : public Drive {
 public:
  explicit Street(const Scenario& scenario) : Drive(scenario) {}

  Traces traces;
  double least_gap = kForever;

  /// Unlike `run_to`, it goes on when the roads are empty.
  void go_to(double time, const Watch& watch = {}) {
    while (world.time() < time - 1e-6) {
      audit.step(world);
      for (const Body& body : bodies()) {
        traces[world.name_of(body)].samples.push_back({body, world.time(), Audit::bumper_of(world, body)});
        if (const std::optional<Box> box = car(); box && std::abs(body.centre.z - pose().position.z) < 2.5)
          least_gap = std::min(least_gap, gap_to(body, *box));
      }
      if (watch) watch();
    }
  }

  void control(const CarControls& controls) {
    world.submit({.tick = world.tick(), .action = ControlCar{.car = CarId(0), .controls = controls}});
  }

  /// Has the car go straight on at one speed, whatever is in its way. It lasts for one step.
  void hold_speed(double speed) { control({.throttle = std::clamp(0.06 + (0.1 * (speed - pose().speed)), 0.0, 1.0)}); }

  [[nodiscard]] const CarPose& pose() const {
    const Frame& frame = audit.frame();
    return frame.cars.empty() ? frame.guests.at(0).pose : frame.cars.front();
  }

  /// The scenario's car, or else the player's.
  [[nodiscard]] std::optional<Box> car() const {
    const Frame& frame = audit.frame();
    if (!frame.cars.empty()) {
      const Physical& physical = *world.site().physical;
      return box_of(pose(), physical.models[physical.cars[CarId(0)].model]);
    }
    if (frame.guests.empty()) return std::nullopt;
    return box_of(pose(), *frame.guests.front().model);
  }

  [[nodiscard]] double gap_to(const Body& body, const Box& box) const {
    return -overlap_depth(Audit::box_of(world, body), box);
  }

  /// How many vehicles say that they wait for a rigid-body car.
  [[nodiscard]] long waiting_for_car() const {
    return std::ranges::count_if(bodies(), [&](const Body& body) {
      const std::optional<Waiting> wait = inspect_vehicle(world, body.serial)->wait;
      return wait && wait->reason == WaitReason::RigidCar;
    });
  }

  /// It is sound, and nobody has touched the car or come nearer than `gap`.
  [[nodiscard]] ::testing::AssertionResult kept_clear(double gap = kLeastSeenGap) const {
    const WreckTotals& wrecks = world.wreck_totals();
    if (least_gap >= gap && wrecks.rammed == 0 && wrecks.stopped_short == 0) return is_sound();
    return ::testing::AssertionFailure() << std::format("the least gap was {:.2f} m, with {} rammed and {} dead stops",
                                                        least_gap, wrecks.rammed, wrecks.stopped_short);
  }

  [[nodiscard]] bool have_all_arrived() const {
    return world.totals().arrived > 0 && world.totals().arrived == world.totals().requested;
  }

 private:
  static Box box_of(const CarPose& pose, const CarModel& model) {
    const Vec2 axis = unit(pose.rotation.ahead().xy());
    return {.centre = pose.position.xy() - (axis * model.mass_ahead),
            .axis = axis,
            .half_length = model.length / 2,
            .half_width = model.width / 2};
  }
};

}  // namespace crossway::testing
