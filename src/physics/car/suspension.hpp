#pragma once

// A wheel has no mass of its own on its spring, and slides along the body's upright.

#include <span>

#include "physics/car/car.hpp"
#include "physics/car/chassis.hpp"

namespace crossway::physics {

/// A loose prop that a wheel touches.
struct Underfoot {
  BodyId body;
  Vec3 point;
  double most = 0;  ///< The greatest force that it is given.
};

/// Where one wheel meets the ground in one step.
struct Footing {
  Vec3 axle;
  double rest_load = 0;

  bool grounded = false;
  Vec3 point;
  Vec3 normal;
  Vec3 velocity;  ///< Of the ground.
  SurfaceFeel feel;
  Underfoot ground;
  Line spring;  ///< Its speed is that at which the spring and strut lengthen.
  double spring_force = 0;
  double damper = 0;
  double strut_speed = 0;

  bool stopped = false;  ///< It is near its bump stop, or something steep is in its way.
  Line stop;
  double overlap = 0;  ///< Negative for a gap.
  Underfoot obstacle;
};

/// In the car's own axes.
Vec3 wheel_centre(const CarModel& model, std::size_t wheel, double travel, double strut);
/// A unit vector in the car's own axes. All wheels roll about one point.
Vec2 wheel_heading(const CarModel& model, std::size_t wheel, double steer);

/// Casts the wheels, and sets their travel. Light props are brushed aside, by adding to `pushes`.
void find_footings(const CarStep& step, const Chassis& chassis, CarState& state, std::span<Footing> footings,
                   std::vector<Push>& pushes);

/// Improves the forces of the spring, the damper and the bump stop.
void bear(Footing& footing, Chassis& chassis, double seconds);

/// Gives a loose prop the opposite of a force on the car.
void push_back(const Space& space, const Underfoot& prop, Vec3 force, std::vector<Push>& pushes);

}  // namespace crossway::physics
