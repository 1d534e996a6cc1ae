#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/workers.hpp"
#include "physics/command.hpp"
#include "physics/poses.hpp"
#include "physics/sensor_ray.hpp"
#include "site/site.hpp"

namespace crossway::physics {

struct Bodies;
struct Rig;

/// The rigid bodies of a world: all that a world knows of physics. Without any, it costs nothing.
class Physics {
 public:
  Physics(const Site& site, const RunSettings& settings);
  Physics(const Physics&) = delete;
  Physics(Physics&&) = delete;
  Physics& operator=(const Physics&) = delete;
  Physics& operator=(Physics&&) = delete;
  ~Physics();

  /// One tick, in equal steps no longer than the site's.
  void step(const Workers& workers);
  [[nodiscard]] bool has(CarId car) const;
  void control(const ControlCar& command);

  void capture(std::vector<CarPose>& cars, std::vector<PropPose>& props) const;
  [[nodiscard]] const CarRecord& record(CarId car) const;
  /// Those that began in the last tick.
  [[nodiscard]] std::span<const CarContact> contacts() const;
  /// What a car's autopilot casts in its next scan, from where it is now. Asking changes nothing.
  [[nodiscard]] std::vector<SensorRay> rays_of(CarId id) const;
  /// Every autopilot has come to the end of its course, and there is no other car.
  [[nodiscard]] bool is_over() const;

  // For snapshots.
  [[nodiscard]] Bodies& bodies() { return *bodies_; }
  [[nodiscard]] const Bodies& bodies() const { return *bodies_; }
  [[nodiscard]] std::string solver_memory() const;
  /// Puts the bodies where `bodies()` says. With the solver's memory too, the run goes on with the same bits.
  void restored();

 private:
  std::unique_ptr<Bodies> bodies_;
  std::unique_ptr<Rig> rig_;
};

}  // namespace crossway::physics
