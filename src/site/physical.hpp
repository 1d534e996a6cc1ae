#pragma once

// The part of a site that rigid bodies live in.

#include <memory>
#include <string>
#include <vector>

#include "core/car_model.hpp"
#include "core/path.hpp"
#include "core/rotation.hpp"
#include "site/ids.hpp"
#include "site/terrain.hpp"

namespace crossway {

/// The corners of a convex solid.
using Hull = std::vector<Vec3>;

struct Prop {
  std::string name;
  PropKind kind = PropKind::Block;
  Vec3 position;  ///< The middle of its base, where its own axes start.
  Rotation rotation;
  Vec3 size;                ///< Along its own axes.
  std::vector<Hull> hulls;  ///< What is solid, in its own axes. A tree's crown is not.
  double mass = 0;          ///< Zero for one that is fixed.

  [[nodiscard]] bool is_loose() const { return mass > 0; }
};

/// A point of a loose prop or of a car, in its own axes; or with neither, a fixed point of the site.
struct Anchor {
  PropId prop;
  CarId car;
  Vec3 point;
};

struct Spring {
  std::string name;
  Anchor from;
  Anchor to;
  double length = 0;  ///< At rest. Negative for the distance at the start.
  double stiffness = 0;
  double damping = 0;
};

/// A line for an autopilot to follow.
struct Course {
  std::string name;
  Path path;  ///< On the ground, with points at most a metre or so apart. A loop ends where it starts.
  bool loop = false;
  bool leads_on = false;       ///< A branch starts at its end, so cars do not stop there.
  std::vector<double> widths;  ///< At each point, of the strip that a car may swerve in. None for no bound.

  // Of a route that goes round for ever.
  double lead_in = 0;  ///< Its end joins it this far along.
  int laps = 1;        ///< How often it goes round from there to its end.
};

struct Car {
  std::string name;  ///< Unique among cars, flows and walkers, and safe in a CSV cell that is not quoted.
  CarModelId model;
  Vec2 position;  ///< Of its centre of mass. It starts standing on whatever is there.
  Vec2 heading{1, 0};
  double speed = 0;
  CourseId course;  ///< With one, the autopilot drives.
  double speed_limit = 0;
  CarControls controls{.handbrake = true};  ///< Held without a course, until a command says otherwise.
  bool levelling = true;                    ///< If it has struts.
  std::shared_ptr<const Course> route;      ///< Its own way through the branches. None if it keeps to its course.
};

struct Physical {
  double step = 0.02;  ///< The longest step of the rigid bodies.
  Terrain terrain;
  Table<PropId, Prop> props;
  std::vector<Spring> springs;
  Table<CourseId, Course> courses;  ///< The scenario's, and then one for each of their branches.
  Table<CarModelId, CarModel> models;
  Table<CarId, Car> cars;

  /// What the autopilot follows, of a car that has a course.
  [[nodiscard]] const Course& route_of(const Car& car) const { return car.route ? *car.route : courses[car.course]; }
};

}  // namespace crossway
