#pragma once

// A step's forces are found together, from the velocities at its end, which is what keeps stiff tyres and light wheels
// stable. The chassis is our forecast of the body's velocity; only the sum of the forces reaches the real body.

#include "physics/space.hpp"

namespace crossway::physics {

/// A direction in which a force acts at a point of the body.
struct Line {
  Vec3 direction;
  Vec3 moment;
  Vec3 turning;     ///< The spin that one newton gives in a step.
  double give = 0;  ///< The speed along the line that one newton gives in a step.
  double base = 0;  ///< The speed along the line of what is pushed against.
  double force = 0;
};

class Chassis {
 public:
  Chassis(const CarModel& model, const Motion& motion, double seconds)
      : motion_(motion), per_newton_(seconds / model.mass) {
    const Vec3 inertia = model.inertia();
    per_torque_ = {seconds / inertia.x, seconds / inertia.y, seconds / inertia.z};
    motion_.velocity.z -= kGravity * seconds;
  }

  [[nodiscard]] Line line(Vec3 point, Vec3 direction, Vec3 other_velocity = {}) const {
    const Vec3 moment = cross(point - motion_.position, direction);
    const Vec3 turning = turning_by(moment);
    return {.direction = direction,
            .moment = moment,
            .turning = turning,
            .give = (dot(direction, direction) * per_newton_) + dot(moment, turning),
            .base = dot(other_velocity, direction)};
  }

  [[nodiscard]] double speed(const Line& line) const {
    return dot(motion_.velocity, line.direction) + dot(motion_.spin, line.moment) - line.base;
  }
  /// As it would be without the line's own force.
  [[nodiscard]] double free_speed(const Line& line) const { return speed(line) - (line.give * line.force); }

  /// How fast the body will really move: Jolt drops a turn of under a millionth of a radian. A tread that counted such
  /// turns would let a parked car creep.
  [[nodiscard]] double true_speed(const Line& line, double seconds) const {
    return speed(line) - (length_of(motion_.spin) * seconds > 1e-6 ? 0 : dot(motion_.spin, line.moment));
  }

  void set(Line& line, double force) {
    const double more = force - line.force;
    line.force = force;
    apply(line.direction * more, line.moment * more, line.turning * more);
  }
  void add(Vec3 force, Vec3 torque) { apply(force, torque, turning_by(torque)); }

  [[nodiscard]] Vec3 force() const { return force_; }
  [[nodiscard]] Vec3 torque() const { return torque_; }

 private:
  [[nodiscard]] Vec3 turning_by(Vec3 torque) const {
    const Vec3 own = motion_.rotation.inverse().turn(torque);
    return motion_.rotation.turn({own.x * per_torque_.x, own.y * per_torque_.y, own.z * per_torque_.z});
  }
  void apply(Vec3 force, Vec3 torque, Vec3 turning) {
    force_ = force_ + force;
    torque_ = torque_ + torque;
    motion_.velocity = motion_.velocity + (force * per_newton_);
    motion_.spin = motion_.spin + turning;
  }

  Motion motion_;
  double per_newton_;
  Vec3 per_torque_;
  Vec3 force_;
  Vec3 torque_;
};

}  // namespace crossway::physics
