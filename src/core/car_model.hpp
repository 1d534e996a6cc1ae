#pragma once

// What a rigid-body car is made of. Its own axes start at its centre of mass: x ahead, y to its left, z up.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crossway {

enum class CarShape : std::uint8_t { Hatchback, Saloon, Van, Offroader, Rover };
constexpr std::array<std::string_view, 5> kCarShapeNames{"hatchback", "saloon", "van", "offroader", "rover"};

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
};

struct Tyre {
  double radius = 0.344;
  double width = 0.2;
  double friction = 1.05;  ///< On tarmac.
};

/// A hydraulic strut above each spring. The car stands as designed when all are at `target`.
struct Strut {
  double least = 0;
  double most = 2;
  double target = 0.5;
  double rate = 0.4;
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

  [[nodiscard]] std::size_t wheel_count() const { return 2 * axles.size(); }
};

}  // namespace crossway
