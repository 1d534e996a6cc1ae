#pragma once

// The ground, the props and the rigid-body cars that a user describes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/car_model.hpp"
#include "scenario/terrain.hpp"

namespace crossway::scenario {

struct Prop {
  std::string id;
  Source source;
  PropKind kind = PropKind::Block;
  Vec2 position;
  Vec2 heading{1, 0};
  Vec3 size;        ///< For a fence, that of its longest panel.
  double mass = 0;  ///< Zero for one that is fixed.
  double lift = 0;  ///< Of its base above the ground.
  std::uint64_t seed = 0;
  std::vector<Vec3> points;  ///< A fence's line.
};

/// Copies of a prop, at random places and of random sizes.
struct Scatter {
  /// Grass is only drawn. An eraser takes away the trees, rocks and grass that are in its area so far.
  enum class Makes : std::uint8_t { Props, Grass, Clearing };
  Makes makes = Makes::Props;
  Prop prop;
  int count = 0;
  std::optional<double> density;  ///< Tries for each square metre, in place of a count.
  Span scale{.from = 0.7, .to = 1.3};
  Area area;
  double clearance = 6;  ///< From courses, cars, roads and footpaths.
  double steepest = 0;   ///< Radians.
};

struct SpringEnd {
  enum class On : std::uint8_t { Site, Ground, Prop, Car, PropOrCar };
  On on = On::Site;
  std::string name;
  std::optional<Vec3> point;  ///< In the body's own axes, or the site's. None for the middle of the body.
};

struct Spring {
  std::string id;
  Source source;
  SpringEnd from;
  SpringEnd to;
  std::optional<double> length;
  double stiffness = 0;
  double damping = 0;
};

/// What a course says of one of its points.
struct CoursePoint {
  std::string id;
  Source source;
  std::optional<double> width;  ///< Its course's by default.
  double branch_ratio = 0.5;
  std::vector<std::string> branches;  ///< Points that it also leads to.
};

struct Course {
  std::string id;
  Source source;
  std::vector<Vec2> points;  ///< With `gpx`, none until import has read the file.
  std::string gpx;
  int track = 0;  ///< Which of the file's, from 1. Zero if the scenario does not say.
  bool loop = false;
  bool smooth = true;
  std::optional<double> width;
  std::vector<CoursePoint> details;  ///< One for each point. None with `gpx`.
};

/// One car, or several alike.
struct Car {
  std::string id;
  Source source;
  std::size_t model = 0;  ///< Among `Physical::models`.
  int count = 1;
  std::optional<double> spacing;
  std::optional<Vec2> position;
  std::optional<Vec2> heading;
  double speed = 0;
  std::string course;
  std::optional<double> start;
  double speed_limit = 50 / 3.6;
  CarControls controls;
  bool levelling = true;
};

struct Physical {
  double step = 0.02;
  std::optional<Terrain> terrain;
  SurfaceFeels feels = kUsualFeels;
  std::vector<Patch> patches;
  std::vector<Prop> props;
  std::vector<Scatter> scatters;
  std::vector<Spring> springs;
  std::vector<Course> courses;
  std::vector<CarModel> models;
  std::vector<Car> cars;
};

}  // namespace crossway::scenario
