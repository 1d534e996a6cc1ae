#pragma once

// The engine, its clutch and the differentials. Each wheel says how its spin would answer more torque; differentials
// join those answers in pairs up to the clutch, and the torque found there is shared out again.

#include <array>
#include <span>

#include "physics/car/tyre.hpp"

namespace crossway::physics {

class Driveline {
 public:
  Driveline(const CarModel& model, const CarState& state, double throttle, double speed, double seconds);

  /// Improves the torques, from how the wheels answered the last ones. Returns how much their sum changed.
  double share_out(std::span<const RollingWheel> wheels);
  [[nodiscard]] double torque(std::size_t wheel) const { return shafts_[wheel].torque; }
  /// The engine's speed at the end of the step.
  [[nodiscard]] double revs() const;

 private:
  /// It turns at `spin` + `give` × `torque`. The first are the wheels'; each of the others drives two earlier ones.
  struct Shaft {
    double spin = 0;
    double give = 0;
    double torque = 0;
    double share = 0;  ///< Of the engine's torque.
    std::size_t first = 0;
    std::size_t second = 0;
    Differential differential = Differential::Open;
  };

  std::size_t join(std::size_t first, std::size_t second, Differential differential);
  /// The torque that a differential would have to pass from its first side to its second to turn them alike.
  [[nodiscard]] double locking_torque(const Shaft& shaft) const;
  [[nodiscard]] double locking_limit(const Shaft& shaft) const;
  void gather(Shaft& shaft) const;
  void open_throttle(double throttle, double speed);

  const CarModel* model_;
  const CarState* state_;
  double seconds_;
  double ratio_;
  std::array<Shaft, (2 * kMostWheels) - 1> shafts_{};
  std::size_t count_ = kMostWheels;

  double engine_torque_ = 0;
  double least_revs_ = 0;  ///< The clutch slips to keep the engine at this speed.
  double least_clutch_ = 0;
  double most_clutch_ = 0;
  double clutch_ = 0;
  bool cut_ = false;  ///< The limiter or traction control has taken torque away.
};

}  // namespace crossway::physics
