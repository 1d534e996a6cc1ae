#pragma once

// The tread bends as the tyre slips, and straightens as it rolls on. Its force follows the bend: so a rolling tyre has
// a slip curve, and a standing one holds like a spring.

#include "physics/car/suspension.hpp"

namespace crossway::physics {

/// What the driver and the electronics ask of one wheel.
struct WheelOrders {
  double brake = 0;  ///< Torques.
  double handbrake = 0;
  int traction = 0;  ///< The way in which traction control keeps it from spinning, or zero.
};

/// One wheel's spin and grip through one step.
class RollingWheel {
 public:
  RollingWheel() = default;
  RollingWheel(const CarStep& step, std::size_t index, const Footing& footing, const WheelState& state,
               const WheelOrders& orders, Chassis& chassis);

  /// Improves the tyre's force and the spin, for this torque from the engine. Returns how much the force changed.
  double roll(double torque, Chassis& chassis);

  [[nodiscard]] double spin() const { return spin_; }
  /// How much more it would spin for each newton-metre more.
  [[nodiscard]] double give() const { return give_; }
  /// The most spin that traction control lets the engine give it, in the way that it drives.
  [[nodiscard]] double traction_limit(double slack = 1) const;
  /// What rolling and cornering hold the car back by.
  [[nodiscard]] double resistance() const;
  [[nodiscard]] Vec3 force() const { return (along_.direction * along_.force) + (across_.direction * across_.force); }

  /// Gives the body the torque that changed the spin, and keeps what the next step needs.
  void finish(Chassis& chassis, WheelState& state) const;

 private:
  /// The brake tries to hold the wheel at a spin, with a torque against forward spin between two bounds.
  struct Hold {
    double spin = 0;
    double least = 0;
    double most = 0;
  };
  struct Grip {
    Vec2 force;
    double stiffness = 0;  ///< Newtons more along the tyre for each m/s more of slip.
  };

  [[nodiscard]] Hold hold() const;
  /// `slip` is the tread's speed over the ground before any force, and `give` what each newton takes from it.
  [[nodiscard]] Grip grip(Vec2 slip, Vec2 give) const;
  void weigh();

  const CarModel* model_ = nullptr;
  const Footing* footing_ = nullptr;
  WheelOrders orders_;
  double seconds_ = 0;
  double per_torque_ = 0;  ///< Spin gained in the step.
  bool leading_ = false;
  Line along_;
  Line across_;
  Vec2 tilt_;  ///< How much of a force along and across the tyre pushes the wheel up its strut.
  double cosine_ = 1;
  Vec2 peak_;
  Vec2 tread_;       ///< At the start.
  double kept_ = 0;  ///< The share of that which rolling leaves.
  double friction_ = 0;
  double spin_before_ = 0;

  double load_ = 0;
  Vec2 most_;  ///< The half axes of the friction ellipse.
  Vec2 ground_speed_;
  double spin_ = 0;
  double give_ = 0;
};

}  // namespace crossway::physics
