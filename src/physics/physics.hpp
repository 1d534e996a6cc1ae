#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "core/workers.hpp"
#include "physics/command.hpp"
#include "physics/poses.hpp"
#include "physics/sensor_ray.hpp"
#include "site/site.hpp"

namespace crossway::physics {

struct Bodies;
struct Guest;
struct Motion;
struct Rig;
class Space;
using BodyId = Id<struct BodyTag>;

/// How many cars can have joined a run at once.
constexpr std::size_t kMostGuests = 96;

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
  /// The same in parts: this, and then `step_once` for each of `steps`.
  void begin_tick();
  void step_once(const Workers& workers);
  /// In a tick. One while there are no bodies.
  [[nodiscard]] std::uint32_t steps() const;
  /// Of a step, where there are bodies.
  [[nodiscard]] double seconds() const;

  [[nodiscard]] bool has(CarId car) const;
  void control(const ControlCar& command);

  /// Whether there is a model for it.
  [[nodiscard]] bool knows(const Guest& guest) const;
  /// Whether a guest could be added now: there is a model for it, and a place.
  [[nodiscard]] bool admits(const Guest& guest) const;
  /// Gives the guest its number, and stands it on what is fixed under `place`, whatever else is there.
  CarId add(const Guest& guest, Vec3 place, Vec2 heading, Vec2 velocity = {});
  /// Only a guest can leave.
  void remove(CarId car);
  /// Stands a car somewhere else, at rest, and counts a reset.
  void reset_to(CarId car, Vec3 place, Vec2 heading);
  void place(CarId car, const Motion& motion);

  /// Those of the site, and the guests that are there.
  [[nodiscard]] std::span<const CarId> cars() const;
  [[nodiscard]] const CarModel& model_of(CarId car) const;
  /// Round it, seen from above, however it lies.
  [[nodiscard]] Box box_of(CarId car) const;
  /// For queries, while there are bodies. A car's own body is `body_of` it.
  [[nodiscard]] const Space& space() const;
  [[nodiscard]] BodyId body_of(CarId car) const;

  /// Only the site's cars.
  void capture(std::vector<CarPose>& cars, std::vector<PropPose>& props) const;
  void capture(CarId car, CarPose& pose) const;
  [[nodiscard]] const CarRecord& record(CarId car) const;
  /// Those that began in the last tick.
  [[nodiscard]] std::span<const CarContact> contacts() const;
  /// Those of them that began in its last step.
  [[nodiscard]] std::span<const CarContact> newest_contacts() const;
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
  Rig& rig();

  const Site* site_;
  RunSettings settings_;
  std::unique_ptr<Bodies> bodies_;
  std::unique_ptr<Rig> rig_;  ///< Made when it is first needed.
};

}  // namespace crossway::physics
