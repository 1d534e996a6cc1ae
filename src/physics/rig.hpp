#pragma once

#include <map>
#include <memory>
#include <vector>

#include "physics/autopilot/autopilot.hpp"
#include "physics/bodies.hpp"

namespace crossway::physics {

/// What follows from the site, and what lasts for one step.
struct Rig {
  struct Harness {
    const CarModel* model = nullptr;  ///< None for a vacant place.
    BodyId body;
    std::shared_ptr<const DrivingPlan> plan;  ///< None without a course.
    std::vector<Push> pushes;
  };
  struct Loose {
    PropId prop;
    BodyId body;
    Vec3 centre;  ///< Of its mass, in its own axes.
    double volume = 0;
  };

  Rig(const Site& site, const RunSettings& settings);

  std::shared_ptr<const Physical> physical;  ///< The site's, or else a plain under its streets.
  int steps;                                 ///< In a tick.
  double seconds;                            ///< Of each.
  Space space;
  Table<CarId, Harness> cars;
  std::vector<CarId> present;  ///< In order.
  std::map<TypeId, CarModel> fitted;
  std::vector<Loose> loose;
  std::vector<CarContact> contacts;
  std::size_t older_contacts = 0;  ///< Before the last step.

  [[nodiscard]] bool is_idle() const { return present.empty() && loose.empty(); }
};

/// Adds the loose props, the cars and the springs, each where it starts.
void set_up(Rig& rig, Bodies& bodies);

/// At rest on its wheels, on whatever is fixed under a point.
Motion standing_at(const Rig& rig, const CarModel& model, Vec2 position, Vec2 heading, BodyId body = {});

/// Likewise, on what is under a point that may be on a bridge.
Motion standing_near(const Rig& rig, const CarModel& model, Vec3 place, Vec2 heading);

/// Gives a guest of `bodies` its body.
void harness_guest(Rig& rig, const Site& site, CarId id, const CarRun& car);

/// Resets a car that has been on its side or roof, drowned or out of bounds for long enough.
void rescue_if_due(Rig& rig, CarId id, CarRun& car);
/// Puts it somewhere else, at rest, and counts a reset.
void restart(Rig& rig, CarId id, CarRun& car, const Motion& motion);
/// Sets it upright in the nearest free spot.
void reset(Rig& rig, CarId id, CarRun& car);

/// Counts the contacts that began in the last step.
void note_contacts(Rig& rig, Bodies& bodies);

}  // namespace crossway::physics
