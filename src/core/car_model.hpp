#pragma once

// What a rigid-body car is made of. Its own axes start at its centre of mass: x ahead, y to its left, z up.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"

namespace crossway {

enum class CarShape : std::uint8_t { Hatchback, Saloon, Van, Offroader, Rover };
constexpr std::array<std::string_view, 5> kCarShapeNames{"hatchback", "saloon", "van", "offroader", "rover"};

enum class Differential : std::uint8_t { Open, LimitedSlip, Locked };
constexpr std::array<std::string_view, 3> kDifferentialNames{"open", "limited_slip", "locked"};

constexpr std::size_t kMostWheels = 6;
constexpr double kRadiansASecondPerRpm = 0.10471975511965977;

/// Two wheels. A car's wheels are counted from the front, the left before the right.
struct Axle {
  double ahead = 0;  ///< Of the centre of mass; negative behind it.
  double track = 1.4;
  double spring = 22000;  ///< For each wheel, as is the damper.
  double damper = 1600;
  double anti_roll = 0;    ///< Newtons for each metre by which the two wheels' travel differs.
  double steer_share = 0;  ///< Of the steering angle.
  double drive_share = 0;
  double brake_share = 0.5;
  bool handbrake = false;
  Differential differential = Differential::Open;
};

struct Tyre {
  double radius = 0.344;
  double width = 0.2;
  double friction = 1.05;         ///< On tarmac.
  double side_share = 0.92;       ///< Of that friction, across the tyre.
  double peak_slip = 0.1;         ///< At which it grips best.
  double peak_slip_angle = 0.12;  ///< Likewise, as a tangent.
  double sliding_share = 0.8;     ///< Of its best grip, far beyond the peak.
};

/// A hydraulic strut above each spring. The car stands as designed when all are at `target`.
struct Strut {
  double least = 0;
  double most = 2;
  double target = 0.5;
  double rate = 0.4;
};

/// Its speeds are in radians a second.
struct CarEngine {
  std::vector<Vec2> torque_curve;  ///< Speeds and torques, by rising speed. It is level beyond its ends.
  double idle = 85;
  double limit = 680;
  double inertia = 0.15;
  double braking = 0.2;  ///< At the limit with the throttle shut, as a share of the peak torque.
  double intake_height = 0.6;

  [[nodiscard]] double torque_at(double speed) const;
  [[nodiscard]] double peak_torque() const;
  [[nodiscard]] double peak_power() const;
  /// At which the clutch holds it while the car moves off at full throttle.
  [[nodiscard]] double launch_speed() const { return idle + (0.35 * (limit - idle)); }
};

struct Gearbox {
  std::vector<double> ratios;
  double reverse = 3.5;
  double final_drive = 4;
  double efficiency = 0.88;
  double shift_time = 0.35;
  double shift_share = 0.96;  ///< Of the engine's limit, at which it changes up at full throttle.

  [[nodiscard]] int top_gear() const { return static_cast<int>(ratios.size()); }
  /// Turns of the engine for each of the wheels. Gears count from 1, and -1 is reverse, whose ratio is negative.
  [[nodiscard]] double overall(int gear) const { return final_drive * (gear < 0 ? -reverse : ratios[gear - 1]); }
};

struct CarModel {
  std::string name;
  CarShape shape = CarShape::Saloon;
  double mass = 1093;
  double length = 4.5;
  double width = 1.6;
  // Heights are above level ground, for the car at rest.
  double height = 1.45;
  double clearance = 0.15;  ///< Of the body's underside.
  double mass_height = 0.574;
  double mass_ahead = 0;  ///< Of the middle of the body.

  std::vector<Axle> axles;  ///< Two or three, from the front.
  Tyre tyre;
  double bump_travel = 0.1;  ///< How far a wheel can rise from where it rests, and how far it can drop.
  double droop_travel = 0.12;
  std::optional<Strut> strut;

  double max_steer = 0.6;  ///< Radians.
  double top_speed = 50;

  double steer_rate = 1.2;  ///< Radians a second.
  double yaw_inertia = 1791;
  double drag = 0.42;  ///< Newtons at 1 m/s.
  CarEngine engine;
  Gearbox gearbox;
  Differential centre_differential = Differential::Open;
  double braking = 12;  ///< The deceleration that full brake asks of the tyres.
  bool abs = true;
  bool traction_control = true;

  [[nodiscard]] std::size_t wheel_count() const { return 2 * axles.size(); }
  /// About its own axes.
  [[nodiscard]] Vec3 inertia() const;
  /// On each wheel of each axle, at rest on level ground.
  [[nodiscard]] std::array<double, kMostWheels / 2> rest_loads() const;
  /// The engine's speed in a gear, with no slip in the clutch or the tyres.
  [[nodiscard]] double revs_at(int gear, double speed) const;
  /// At the tyres, at full throttle, whatever the limiters say.
  [[nodiscard]] double gear_force(int gear, double speed) const;
};

}  // namespace crossway
