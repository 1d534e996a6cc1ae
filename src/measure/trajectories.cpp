#include "measure/trajectories.hpp"

#include <cmath>

#include "measure/cells.hpp"
#include "site/physical.hpp"

namespace crossway {
namespace {

using cells::append_cell;
using cells::kPartsOfMetre;
using cells::kPartsOfRadian;
using cells::kPartsOfSecond;

struct Shape {
  std::string_view kind;
  double length;
  double width;
};

struct Place {
  Vec3 centre;
  Attitude attitude;
  double speed = 0;
};

void append_row(std::string& csv, double time, std::string_view id, const Place& place, const Shape& shape) {
  const auto& [centre, attitude, speed] = place;
  append_cell<kPartsOfSecond>(csv, time);
  csv.append(id).push_back(',');
  csv.append(shape.kind).push_back(',');
  for (const double metres : {centre.x, centre.y, centre.z}) append_cell<kPartsOfMetre>(csv, metres);
  for (const double angle : {attitude.heading, attitude.pitch, attitude.roll}) append_cell<kPartsOfRadian>(csv, angle);
  for (const double metres : {speed, shape.length, shape.width}) append_cell<kPartsOfMetre>(csv, metres);
  csv.back() = '\n';
}

/// Lanes have no camber, so nothing on them rolls.
Attitude upright(Vec2 facing, double slope) {
  return {.heading = std::atan2(facing.y, facing.x), .pitch = std::atan(slope)};
}

Vec2 middle_of(const CarPose& pose, const CarModel& model) {
  return (pose.position - (pose.rotation.ahead() * model.mass_ahead)).xy();
}

void append_car(std::string& csv, double time, std::string_view id, const CarPose& pose, const CarModel& model,
                double ground) {
  append_row(csv, time, id,
             {at_height(middle_of(pose, model), ground), attitude_of(pose.rotation), length_of(pose.velocity)},
             {"physics", model.length, model.width});
}

}  // namespace

void append_trajectory_row(std::string& csv, double time, std::string_view id, const Body& body,
                           const VehicleType& type) {
  append_row(csv, time, id, {body.centre, upright(body.facing, body.slope), body.speed},
             {name_of(type.kind), type.length, type.width});
}

void append_trajectory_row(std::string& csv, double time, std::string_view id, const Figure& walker) {
  append_row(csv, time, id, {walker.centre, upright(walker.facing, 0), walker.speed},
             {"pedestrian", Figure::kDiameter, Figure::kDiameter});
}

void append_trajectory_row(std::string& csv, double time, const CarPose& pose, const Physical& physical) {
  const Car& car = physical.cars[pose.car];
  const CarModel& model = physical.models[car.model];
  append_car(csv, time, car.name, pose, model, physical.terrain.height_at(middle_of(pose, model)));
}

void append_trajectory_row(std::string& csv, double time, const GuestPose& guest, const Physical* physical) {
  const CarPose& pose = guest.pose;
  // A pose gives the ground under the centre of mass, and that may be a road above the terrain.
  const bool is_on_terrain =
      physical != nullptr && std::abs(physical->terrain.height_at(pose.position.xy()) - pose.ground) < 1e-3;
  const double ground = is_on_terrain ? physical->terrain.height_at(middle_of(pose, *guest.model)) : pose.ground;
  append_car(csv, time, guest.name, pose, *guest.model, ground);
}

}  // namespace crossway
