#pragma once

// Drives of the autopilot, measured from frames and the course alone.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <format>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "import/ground/ground_files.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "site/physical.hpp"
#include "world/world.hpp"

namespace crossway::testing {

/// Path errors count further than this from every prop that is on the line.
constexpr double kAwayFromObstacles = 20;

struct CourseTrial {
  CarRecord record;
  double seconds = 0;
  double rms_error = 0;
  double max_error = 0;
  double measured_share = 0;  ///< Of the time, that was spent away from obstacles.
  double top_speed = 0;
  bool finished = false;  ///< A lap, or a stop at the end, with no reset.
  std::vector<Vec2> driven;
  std::vector<Vec2> course;
  std::vector<Vec2> obstacles;  ///< On the line.
  std::vector<Vec2> errors;     ///< Metres against seconds, near obstacles too.
};

inline double distance_from(const Path& path, Vec2 point) { return distance(path.at(path.project(point)).xy(), point); }

/// Those that a car on the line would touch.
inline std::vector<Vec2> props_on(const Physical& physical, const Path& path, double car_width) {
  std::vector<Vec2> found;
  for (const Prop& prop : physical.props) {
    const double radius = prop.kind == PropKind::Tree ? 0.3 : std::max(prop.size.x, prop.size.y) / 2;
    if (prop.kind != PropKind::Fence && distance_from(path, prop.position.xy()) < radius + (car_width / 2)) {
      found.push_back(prop.position.xy());
    }
  }
  return found;
}

/// Drives the scenario's first car for `seconds`, or until it has done `laps`.
inline CourseTrial course_trial(const Scenario& scenario, double seconds, std::uint32_t laps) {
  const auto site = std::make_shared<Site>(lay_out(scenario));
  const Physical& physical = *site->physical;
  const CarId id(0);
  const Path& path = physical.courses[physical.cars[id].course].path;
  CourseTrial trial{.obstacles = props_on(physical, path, physical.models[physical.cars[id].model].width)};
  for (const Vec3& point : path.points()) trial.course.push_back(point.xy());

  World world(site, scenario.run);
  Frame frame;
  double squares = 0;
  double counted = 0;
  while (world.time() < seconds - 1e-6 && world.record_of(id).laps < laps) {
    world.step();
    world.capture(frame);
    const Vec2 position = frame.cars.front().position.xy();
    const double error = distance_from(path, position);
    trial.driven.push_back(position);
    trial.errors.push_back({world.time(), error});
    trial.top_speed = std::max(trial.top_speed, frame.cars.front().speed);
    if (std::ranges::all_of(trial.obstacles,
                            [&](Vec2 prop) { return distance(prop, position) > kAwayFromObstacles; })) {
      squares += error * error;
      ++counted;
      trial.max_error = std::max(trial.max_error, error);
    }
  }
  trial.record = world.record_of(id);
  trial.seconds = world.time();
  trial.rms_error = std::sqrt(squares / std::max(1.0, counted));
  trial.measured_share = counted / trial.driven.size();
  const bool at_the_end =
      physical.courses[physical.cars[id].course].loop || distance(trial.driven.back(), trial.course.back()) < 3;
  trial.finished = trial.record.laps > 0 && trial.record.resets == 0 && at_the_end;
  return trial;
}

inline CourseTrial offroad_trial(const std::filesystem::path& file, double seconds = 900) {
  return course_trial(load_scenario(file), seconds, 1000);
}

/// Five to ten waypoints: round the middle for a loop, and otherwise zigzagging from west to east.
inline std::string random_points(Random& random, bool loop) {
  const int count = 5 + static_cast<int>(random.bits() % 6);
  const double way = random.uniform() < 0.5 ? 1 : -1;
  std::string points;
  for (int i = 0; i < count; ++i) {
    const double share = (i + random.between(-0.3, 0.3)) / count;
    const double angle = way * 2 * std::numbers::pi * share;
    const double size = random.uniform();
    const Vec2 point = loop ? Vec2{std::cos(angle), std::sin(angle)} * (30 + (70 * size))
                            : Vec2{(220 * share) - 100, (100 * size) - 50};
    points += std::format("[{:.2f}, {:.2f}], ", point.x, point.y);
  }
  return points;
}

inline std::string random_prop(Random& random, Vec2 position) {
  const double angle = random.between(0, 180);
  const double size = random.uniform();
  const std::array kinds{std::format("kind = 'rock'\nsize = [{:.2f}, {:.2f}, {:.2f}]", 0.8 + (3 * size),
                                     0.8 + (2 * size), 0.6 + (1.4 * size)),
                         std::string("kind = 'tree'"), std::string("kind = 'crate'"),
                         std::format("kind = 'block'\nsize = [{:.2f}, 0.5, 1.2]", 1 + (5 * size))};
  return std::format("[[prop]]\n{}\nposition = [{:.2f}, {:.2f}]\nangle_deg = {:.0f}\n",
                     kinds[random.bits() % kinds.size()], position.x, position.y, angle);
}

/// Hills of grass, sand or rock, and a loop or an open course, with 3 to 8 obstacles on it and 12 more close by.
inline std::string random_course_text(std::uint64_t seed) {
  Random random(seed);
  const bool loop = seed % 2 == 0;
  const double height = random.between(5, 18);
  const std::string_view surface = std::array{"grass", "grass", "sand", "rock"}[random.bits() % 4];
  std::string text = std::format(
      "format = 1\n[terrain]\ngenerate = 'hills'\nsize = [320, 320]\nseed = {}\nheight = [0, {:.1f}]\nsurface = '{}'\n"
      "[[course]]\nid = 'way'\nloop = {}\npoints = [{}]\n[[car]]\nid = 'car'\nmodel = 'offroader'\ncourse = 'way'\n",
      seed, height, surface, loop, random_points(random, loop));
  const Site bare = lay_out(parse_scenario(text, "random.toml", {}));
  const Path& path = bare.physical->courses[CourseId(0)].path;
  const int on_line = 3 + static_cast<int>(random.bits() % 6);
  for (int placed = 0; placed < on_line + 12;) {
    const double station = random.between(0, path.length());
    const double side = random.between(-1, 1);
    const double offset = placed < on_line ? side : std::copysign(3, side) + (9 * side);
    const Vec2 position = path.at(station).xy() + (left_of(path.direction_at(station)) * offset);
    if (distance(position, path.at(0).xy()) < 12 || distance(position, path.at(path.length()).xy()) < 18) continue;
    text += random_prop(random, position);
    ++placed;
  }
  return text;
}

inline CourseTrial random_course(std::uint64_t seed) {
  return course_trial(parse_scenario(random_course_text(seed), "random.toml", {}), 400, 1);
}

/// A recorded drive, laid over hills.
inline std::string gpx_text(const std::filesystem::path& file) {
  return std::format(
      "format = 1\n[terrain]\ngenerate = 'hills'\nheight = [0, 25]\nsurface = 'grass'\n"
      "[[course]]\nid = 'track'\ngpx = '{}'\n[[car]]\nid = 'car'\nmodel = 'offroader'\ncourse = 'track'\n",
      file.string());
}

inline CourseTrial gpx_trial(const std::filesystem::path& file) {
  Scenario scenario = parse_scenario(gpx_text(file), "gpx.toml", {});
  ground::read_ground_files(scenario);
  return course_trial(scenario, 900, 1);
}

}  // namespace crossway::testing
