#include "traffic/pose.hpp"

namespace crossway::traffic {
namespace {

constexpr double kSwerveStep = 0.7;

Vec3 on_path(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  std::size_t i = vehicle.at;
  while (i > 0 && mile < vehicle.legs[i].start) --i;
  while (i + 1 < vehicle.legs.size() && mile > vehicle.legs[i].end()) ++i;
  return traffic.track(vehicle.legs[i].track).path.at(mile - vehicle.legs[i].start);
}

}  // namespace

Vec3 axle_at(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  const Vec3 point = on_path(traffic, vehicle, mile);
  const LaneChange& change = vehicle.change;
  if (!change.from || mile >= change.start + change.swerve) return point;
  const double t = (mile - change.start) / change.swerve;
  return mix(traffic.track(change.from).path.at(change.old_position(mile)), point, t * t * (3 - (2 * t)));
}

Vec2 facing_after(const Traffic& traffic, const Vehicle& vehicle, double from, double to) {
  const double wheelbase = traffic.size(vehicle).wheelbase();
  Vec2 facing = vehicle.facing;
  if (vehicle.change.from) {
    const double swerve_end = std::min(to, vehicle.change.start + vehicle.change.swerve);
    for (Vec2 here = axle_at(traffic, vehicle, from).xy(); from < swerve_end;) {
      from = std::min(swerve_end, from + kSwerveStep);
      const Vec2 there = axle_at(traffic, vehicle, from).xy();
      if (there != here) facing = trail(facing, unit(there - here), distance(there, here), wheelbase);
      here = there;
    }
  }
  for (std::size_t i = vehicle.at; i < vehicle.legs.size() && vehicle.legs[i].start < to; ++i) {
    const Leg& leg = vehicle.legs[i];
    facing = trail_along(facing, traffic.track(leg.track).path, from - leg.start, to - leg.start, wheelbase);
  }
  return facing;
}

Pose pose_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const double mile = vehicle.leg().start + slot.position;
  const Vec3 axle = axle_at(traffic, vehicle, mile);
  const double to_centre = (static_cast<double>(slot.tail) - slot.nose) / 2;
  const double rise = on_path(traffic, vehicle, mile).z - on_path(traffic, vehicle, mile - to_centre).z;
  return {.centre = at_height(axle.xy() - vehicle.facing * to_centre, axle.z - rise),
          .facing = vehicle.facing,
          .slope = rise / to_centre};
}

}  // namespace crossway::traffic
