#include <algorithm>
#include <cmath>

#include "physics/autopilot/forecast.hpp"

namespace crossway::physics::autopilot {
namespace {

constexpr double kMoving = 0.8;
// How far ahead the path of a crossing car is foreseen. One from the right is given way to sooner.
constexpr double kSecondsForRight = 4.5;
constexpr double kSecondsForLeft = 2;
constexpr double kRoomToCross = 2;
constexpr double kRoomToMerge = 4;
constexpr double kAlike = 0.8;  // The cosine between two ways that do not cross.
constexpr double kOffTheLine = 1.5;
constexpr double kSteepest = 0.86;  // As the height of the ground's normal.

double gap_to(const Outline& car, const Pose& pose, Vec2 point) {
  const Vec2 to = point - pose.position;
  const double along = dot(to, pose.heading);
  const Vec2 outside{std::max(along - car.nose, -car.tail - along), std::abs(cross(pose.heading, to)) - car.half_width};
  if (outside.x < 0 && outside.y < 0) return std::max(outside.x, outside.y);
  return norm({std::max(0.0, outside.x), std::max(0.0, outside.y)});
}

/// The point moves at `velocity`, and is only looked at for `seconds`.
std::optional<Obstruction> meeting(const Outline& car, std::span<const Pose> poses, const Sighting& seen, Vec2 velocity,
                                   double seconds, double margin) {
  double gap = gap_to(car, poses.front(), seen.point);
  margin = std::min(margin, gap - 0.03);
  const bool still = velocity == Vec2{};
  double checked = 0;
  for (std::size_t i = 1; i < poses.size() && poses[i].seconds <= seconds; ++i) {
    const Pose& pose = poses[i];
    // No corner of the body moves half as fast again as its middle.
    if (still && 1.5 * (pose.distance - checked) < gap - margin) continue;
    checked = pose.distance;
    const Vec2 point = seen.point + (velocity * pose.seconds);
    gap = gap_to(car, pose, point);
    if (gap >= margin) continue;
    const double overrun = car.nose + margin - dot(point - pose.position, pose.heading);
    const double back = std::clamp(overrun, 0.0, pose.distance - poses[i - 1].distance);
    const double along = dot(seen.velocity, pose.heading);
    return Obstruction{.distance = pose.distance - back,
                       .station = pose.station - back,
                       .point = point,
                       .speed = std::abs(along) > kAlike * norm(seen.velocity) ? along : 0,
                       .is_car = static_cast<bool>(seen.car)};
  }
  return {};
}

/// Positive for ground that the car must keep off, and the more so the worse it is.
double hazard_at(const Terrain& terrain, const Outline& car, const Pose& pose, Vec2 point) {
  const Vec2 low = terrain.origin - point;
  const Vec2 high = point - terrain.far_corner();
  double hazard = terrain.is_plain() ? -1 : std::max({low.x, low.y, high.x, high.y}) + car.half_width;
  if (terrain.water_level) {
    // It fords shallows on the course, but does not choose to.
    const double wading = std::abs(pose.offset) > kOffTheLine ? 0 : car.wading;
    hazard = std::max(hazard, *terrain.water_level - wading - terrain.height_at(point));
  }
  if (std::abs(pose.offset) > kOffTheLine && !terrain.is_plain()) {
    // Over the car's own length, so that a bump is no cliff.
    const auto rise = [&](Vec2 way) { return (terrain.height_at(point + way) - terrain.height_at(point - way)) / 4; };
    hazard = std::max(hazard, kSteepest - direction_of({rise({2, 0}), rise({0, 2}), 1}).z);
  }
  return hazard;
}

std::optional<Obstruction> bad_ground(const Terrain& terrain, const Outline& car, std::span<const Pose> poses) {
  if (poses.size() < 2) return {};
  const bool forwards = dot(poses[1].position - poses[0].position, poses[0].heading) > 0;
  const auto end_of = [&](const Pose& pose) {
    return pose.position + (pose.heading * (forwards ? car.nose : -car.tail));
  };
  // A car that is there already may leave.
  const double borne = std::max(0.0, hazard_at(terrain, car, poses[0], end_of(poses[0])));
  for (std::size_t i = 1; i < poses.size(); ++i) {
    if (hazard_at(terrain, car, poses[i], end_of(poses[i])) > (borne > 0 ? borne + 0.15 : 0)) {
      return Obstruction{.distance = poses[i - 1].distance, .station = poses[i - 1].station, .point = end_of(poses[i])};
    }
  }
  return {};
}

void keep_nearer(std::optional<Obstruction>& kept, const std::optional<Obstruction>& other) {
  if (other && (!kept || other->distance < kept->distance)) kept = other;
}

/// Where the car would meet something that moves into its way.
std::optional<Obstruction> foreseen(const Situation& now, const Forecast& way, const Sighting& seen, double margin) {
  const Outline& car = now.plan->car;
  const Vec2 to = seen.point - now.position;
  if (dot(to, now.heading) < 0) return {};
  const bool crosses = std::abs(dot(unit(seen.velocity), now.heading)) < kAlike;
  if (!crosses || cross(now.heading, seen.velocity) < 0) {
    return meeting(car, way.poses(), seen, seen.velocity, kSecondsForLeft, crosses ? kRoomToCross : margin);
  }
  // One from the right may slow down or speed up, and still has room.
  std::optional<Obstruction> first;
  for (const double share : {0.6, 0.8, 1.0, 1.25}) {
    keep_nearer(first, meeting(car, way.poses(), seen, seen.velocity * share, kSecondsForRight, kRoomToCross));
  }
  return first;
}

}  // namespace

Outlook look_along(const Situation& now, const Forecast& way, std::span<const Sighting> sightings, double margin) {
  const Outline& car = now.plan->car;
  Outlook outlook{.standing = bad_ground(*now.step->terrain, car, way.poses())};
  for (const Sighting& seen : sightings) {
    const double speed = norm(seen.velocity);
    const std::optional<Obstruction> met = meeting(car, way.poses(), seen, {}, kForever, margin);
    if (speed < kMoving) {
      keep_nearer(outlook.standing, met);
      continue;
    }
    if (met) keep_nearer(met->speed < 0 ? outlook.standing : outlook.moving, met);
    if (!met) keep_nearer(outlook.moving, foreseen(now, way, seen, margin));
  }
  return outlook;
}

void fall_in_behind(const Situation& now, const Forecast& way, std::span<const Sighting> sightings, Outlook& outlook) {
  const Outline& car = now.plan->car;
  for (const Sighting& seen : sightings) {
    const double along = dot(seen.velocity, now.heading);
    const double lead = dot(seen.point - now.position, now.heading) - car.nose;
    if (!seen.car || lead < 0 || along < std::max(kMoving, kAlike * norm(seen.velocity))) continue;
    if (std::ranges::any_of(way.poses(),
                            [&](const Pose& pose) { return gap_to(car, pose, seen.point) < kRoomToMerge; })) {
      keep_nearer(outlook.moving, Obstruction{.distance = lead,
                                              .station = now.place.station + lead,
                                              .point = seen.point,
                                              .speed = along,
                                              .is_car = true});
    }
  }
}

}  // namespace crossway::physics::autopilot
