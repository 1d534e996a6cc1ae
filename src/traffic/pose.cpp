#include "traffic/pose.hpp"

#include <algorithm>

#include "traffic/files.hpp"

namespace crossway::traffic {
namespace {

// A body forgets its heading by a factor of e in each wheelbase, so what it did before this many does not show.
constexpr double kMemory = 9;
constexpr double kSwerveSteps = 16;

double swerve_end(const Stride& stride) {
  return stride.swerve.from ? stride.swerve.start + stride.swerve.swerve : -kForever;
}

Vec3 axle_at(const Traffic& traffic, const Stride& stride, double mile) {
  const Vec3 point = traffic.track(stride.track).path.at(mile - stride.start);
  if (mile >= swerve_end(stride)) return point;
  const LaneChange& change = stride.swerve;
  const double t = std::max(0.0, (mile - change.start) / change.swerve);
  return mix(traffic.track(change.from).path.at(change.old_position(mile)), point, t * t * (3 - (2 * t)));
}

Vec2 facing_after(const Traffic& traffic, const Stride& stride, Span miles, Vec2 facing, double wheelbase) {
  const double until = std::min(miles.to, swerve_end(stride));
  const double each = stride.swerve.swerve / kSwerveSteps;
  // The steps are counted from the start of the swerve, so that they are the same from one pose to the next.
  for (int step = 1; miles.from < until; ++step) {
    const double next = std::min(until, stride.swerve.start + (step * each));
    if (next <= miles.from) continue;
    const Vec2 shift = (axle_at(traffic, stride, next) - axle_at(traffic, stride, miles.from)).xy();
    if (norm(shift) > 0) facing = trail(facing, unit(shift), norm(shift), wheelbase);
    miles.from = next;
  }
  return trail_along(facing, traffic.track(stride.track).path, miles.from - stride.start, miles.to - stride.start,
                     wheelbase);
}

Stride stride_of(const Vehicle& vehicle, std::size_t leg, double until) {
  return {.track = vehicle.legs[leg].track,
          .start = vehicle.legs[leg].start,
          .until = until,
          .swerve = leg == 0 ? vehicle.swerve : LaneChange{}};
}

/// A vehicle's way up to a mile, which need not be on its present leg.
struct Way {
  const Vehicle* vehicle = nullptr;
  double mile = 0;
  std::size_t earlier = 0;  ///< How many strides come before the last: those of its wake, and then its legs.

  [[nodiscard]] Stride stride(std::size_t index) const {
    const std::size_t leg = index - vehicle->wake.size();
    return index < vehicle->wake.size() ? vehicle->wake[index] : stride_of(*vehicle, leg, vehicle->legs[leg].end());
  }
  [[nodiscard]] Stride last() const {
    Stride last = stride(earlier);
    last.until = mile;
    return last;
  }
  /// From the oldest.
  template <class Visit>
  void for_each_stride(Visit visit) const {
    for (std::size_t i = 0; i < earlier; ++i) visit(stride(i));
    visit(last());
  }
};

/// How far from its track's line a rider was at a mile, away from the kerb.
double offset_at(const Traffic& traffic, const Vehicle& vehicle, const Stride& stride, double mile) {
  const Site& site = *traffic.site;
  const RiderFiles& files = *site.clearance.rider_files;
  const Riding& riding = vehicle.riding;
  const double reach = reach_at(site, files, stride.track, mile - stride.start);
  const double old_reach =
      mile < swerve_end(stride) ? reach_at(site, files, stride.swerve.from, stride.swerve.old_position(mile)) : reach;
  const double t = riding.swerve > 0 ? std::clamp((mile - riding.start) / riding.swerve, 0.0, 1.0) : 1;
  const double from = riding.from_file == kOnTheLine ? 0 : files.offset(old_reach, riding.from_file);
  return std::lerp(from, files.offset(reach, riding.file), t * t * (3 - (2 * t)));
}

/// Moves a pose over into the rider's file. Its rear is as far over as its front was a length ago, so it steers there.
Pose in_file(const Traffic& traffic, const Way& way, const Pose& pose) {
  const Vehicle& vehicle = *way.vehicle;
  const double mile = way.mile;
  const SizeClass& size = traffic.size(vehicle);
  const double earlier = mile - size.swerve_lag();
  double from = mile - (kMemory * size.wheelbase());
  // The heading that it would have without its lane changes, which is what "sideways" is measured from.
  std::optional<Vec2> along;
  std::optional<double> rear;
  way.for_each_stride([&](const Stride& stride) {
    const Path& path = traffic.track(stride.track).path;
    if (!rear && stride.until >= earlier) rear = offset_at(traffic, vehicle, stride, earlier);
    if (stride.until < from || (!along && path.length() == 0)) return;
    if (!along) from = std::max(from, stride.start);
    along = trail_along(along.value_or(path.direction_at(from - stride.start)), path, from - stride.start,
                        stride.until - stride.start, size.wheelbase());
    from = stride.until;
  });
  const double front = offset_at(traffic, vehicle, way.last(), mile);
  const Vec2 outwards = left_of(*along) * away_from_kerb(*traffic.site);
  const double slope = (front - *rear) / size.swerve_lag();
  return {.centre = pose.centre + at_height(outwards * ((front + *rear) / 2), 0),
          .facing = unit(pose.facing + outwards * (slope * dot(pose.facing, *along))),
          .slope = pose.slope};
}

Pose pose_on(const Traffic& traffic, const Way& way, const Slot& slot) {
  const Vehicle& vehicle = *way.vehicle;
  const double mile = way.mile;
  const double wheelbase = traffic.size(vehicle).wheelbase();
  const double to_centre = (static_cast<double>(slot.tail) - slot.nose) / 2;
  double from = mile - (kMemory * wheelbase);
  std::optional<Vec2> facing;
  std::optional<double> ground;
  const auto drive = [&](const Stride& stride) {
    const Track& track = traffic.track(stride.track);
    if (stride.until < from || (!facing && track.length() == 0)) return;
    if (!facing) from = std::max(from, stride.start);
    facing = facing_after(traffic, stride, {.from = from, .to = stride.until},
                          facing.value_or(track.path.direction_at(from - stride.start)), wheelbase);
    if (!ground && stride.until >= mile - to_centre) ground = axle_at(traffic, stride, mile - to_centre).z;
    from = stride.until;
  };
  way.for_each_stride(drive);
  const Vec3 axle = axle_at(traffic, way.last(), mile);
  const Pose pose{.centre = at_height(axle.xy() - *facing * to_centre, *ground),
                  .facing = *facing,
                  .slope = (axle.z - *ground) / to_centre};
  return rides_in_files(*traffic.site, vehicle.size) ? in_file(traffic, way, pose) : pose;
}

}  // namespace

Pose pose_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  return pose_on(traffic, {&vehicle, vehicle.leg().start + slot.position, vehicle.wake.size() + vehicle.at}, slot);
}

Pose pose_at(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile) {
  Way way{&vehicle, mile};
  const auto is_past = [&](const Stride& stride) {
    return stride.until <= mile || traffic.track(stride.track).length() == 0;
  };
  while (way.earlier + 1 < vehicle.wake.size() + vehicle.legs.size() && is_past(way.stride(way.earlier))) ++way.earlier;
  return pose_on(traffic, way, slot);
}

Progress progress_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double share) {
  const double mile = vehicle.leg().start + slot.position;
  // One that has just entered waits out the step.
  if (slot.advance == 0 || share >= 1) return {.mile = mile, .speed = slot.speed};
  const double before = std::max(0.0, (2 * slot.advance / traffic.step) - slot.speed);
  const double speed = std::lerp(before, slot.speed, share);
  return {.mile = mile - ((1 - share) * traffic.step * (speed + slot.speed) / 2),
          .speed = speed,
          .acceleration = (slot.speed - before) / traffic.step};
}

void leave_behind(const Traffic& traffic, Vehicle& vehicle, double until) {
  const double forgotten = until - (kMemory * traffic.size(vehicle).wheelbase());
  std::erase_if(vehicle.wake, [&](const Stride& stride) { return stride.until < forgotten; });
  vehicle.wake.push_back(stride_of(vehicle, 0, until));
  vehicle.swerve = {};
}

}  // namespace crossway::traffic
