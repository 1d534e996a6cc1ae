#pragma once

#include <memory>
#include <vector>

#include "physics/autopilot/autopilot.hpp"
#include "physics/bodies.hpp"

namespace crossway::physics {

/// What follows from the site, and what lasts for one step.
struct Rig {
  struct Harness {
    const CarModel* model = nullptr;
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

  const Physical* physical;
  int steps;       ///< In a tick.
  double seconds;  ///< Of each.
  Space space;
  Table<CarId, Harness> cars;
  std::vector<Loose> loose;
  std::vector<CarContact> contacts;
};

/// Adds the loose props, the cars and the springs, each where it starts.
void set_up(Rig& rig, Bodies& bodies);

/// At rest on its wheels, on whatever is fixed under a point.
Motion standing_at(const Rig& rig, const CarModel& model, Vec2 position, Vec2 heading, BodyId body = {});

/// Resets a car that has been on its side or roof, drowned or out of bounds for long enough.
void rescue_if_due(Rig& rig, CarId id, CarRun& car);
/// Sets it upright in the nearest free spot.
void reset(Rig& rig, CarId id, CarRun& car);

/// Counts the contacts that began in the last step.
void note_contacts(Rig& rig, Bodies& bodies);

}  // namespace crossway::physics
