// No car touches a walker or a rider. It brakes by itself for those in its way, and if that is not enough it is
// stopped dead.

#include <algorithm>

#include "traffic/kinematics.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

constexpr double kSureBraking = 6;
constexpr double kReaction = 0.2;
constexpr double kStandOff = 0.7;
constexpr double kBerth = 0.25;
constexpr double kTouching = 0.1;
constexpr double kAtRest = 0.3;
constexpr double kStride = 0.8;
constexpr double kTightestBend = 0.3;
constexpr double kRidersMargin = 0.3;
// Others see the car too, so they are expected to come on across its way only for this many seconds.
constexpr double kPersonsSwerve = 1;
constexpr double kVehiclesSwerve = 0.3;

double gap_between(const Box& a, const Box& b) { return -overlap_depth(a, b); }

/// The arc that a car would take if it braked now.
struct Arc {
  Box box;
  Vec2 way;  ///< Zero for a car that is going nowhere.
  double speed = 0;
  double bend = 0;
  double length = 0;

  [[nodiscard]] bool comes_near(const Neighbour& other) const {
    const double now = gap_between(box, other.box);
    const double seconds = kReaction + (speed / kSureBraking);
    if (now > length + kBerth + (norm(other.velocity) * seconds)) return false;
    const int strides = 1 + static_cast<int>(length / kStride);
    const double stride = length / strides;
    Box there = box;
    Vec2 heading = way;
    for (int i = 1; i <= strides; ++i) {
      there.centre = there.centre + (heading * stride);
      there.axis = unit(there.axis + (left_of(there.axis) * (bend * stride)));
      heading = unit(heading + (left_of(heading) * (bend * stride)));
      Box then = other.box;
      const double time = std::min(seconds, i * stride / std::max(speed, 1.0));
      const double swerving = std::min(time, other.is_person ? kPersonsSwerve : kVehiclesSwerve);
      then.centre = then.centre + (way * (dot(way, other.velocity) * time)) +
                    (left_of(way) * (cross(way, other.velocity) * swerving));
      // Braking is no help against one who runs into the car.
      const double gap = gap_between(there, then);
      if (gap < kBerth && gap < gap_between(box, then) - 0.01) return true;
    }
    return false;
  }
};

Arc arc_of(const WorldState& state, CarId id) {
  const physics::CarRun& car = run_of(state, id);
  Arc arc{.box = state.physics.box_of(id), .speed = norm(car.motion.velocity.xy())};
  if (arc.speed > kAtRest) {
    arc.way = unit(car.motion.velocity.xy());
    arc.bend = std::clamp(car.motion.spin.z / arc.speed, -kTightestBend, kTightestBend);
  } else if (car.controls.throttle != 0) {
    arc.way = arc.box.axis * (car.controls.throttle > 0 ? 1 : -1);
  }
  arc.length = traffic::stopping_distance(arc.speed, kSureBraking) + (kReaction * arc.speed) + kStandOff;
  return arc;
}

bool must_brake(const WorldState& state, CarId id) {
  const Ward* ward = ward_of(state, id);
  if (ward != nullptr && ward->is_close) return false;
  const Arc arc = arc_of(state, id);
  if (arc.way == Vec2{}) return false;
  const bool seeks = ward != nullptr && ward->mode == Ward::Mode::Piloted;
  const bool minds_vehicles = seeks || run_of(state, id).piloted;
  const auto is_in_the_way = [&](const Neighbour& other) {
    return (other.is_person || minds_vehicles) && is_level_with(state, id, other) && arc.comes_near(other);
  };
  if (std::ranges::any_of(state.driving.neighbours, is_in_the_way)) return true;
  // A car on a course sees other cars with its rays.
  return seeks && std::ranges::any_of(state.physics.cars(), [&](CarId other) {
           return other != id && is_in_the_way({.box = state.physics.box_of(other),
                                                .ground = ground_of(state, other),
                                                .height = 1,
                                                .velocity = run_of(state, other).motion.velocity.xy()});
         });
}

/// The road in front of a rider, in which it could not stop.
Box road_of(const Neighbour& rider) {
  Box road = rider.box;
  road.centre = road.centre + (road.axis * ((rider.to_stop + kRidersMargin) / 2));
  road.half_length += (rider.to_stop + kRidersMargin) / 2;
  return road;
}

bool has_come_too_near(const Box& before, const Box& after, const Neighbour& other, bool keeps_rules) {
  const double gap = gap_between(after, other.box);
  if (gap < kTouching && gap < gap_between(before, other.box) - 1e-4) return true;
  if (keeps_rules || other.to_stop == 0) return false;
  return gap_between(after, road_of(other)) <= 0 && gap_between(before, road_of(other)) > 0;
}

}  // namespace

void brake_for_neighbours(WorldState& state) {
  const bool is_alone = state.driving.neighbours.empty() && state.driving.wards.empty();
  for (const CarId car : state.physics.cars()) run_of(state, car).checked = !is_alone && must_brake(state, car);
}

std::vector<Stance> stances_near_people(const WorldState& state) {
  std::vector<Stance> stances;
  if (!std::ranges::contains(state.driving.neighbours, true, &Neighbour::is_person)) return stances;
  stances.reserve(state.physics.cars().size());
  for (const CarId car : state.physics.cars())
    stances.push_back({car, run_of(state, car).motion, state.physics.box_of(car), run_of(state, car).record.resets});
  return stances;
}

void stop_short(WorldState& state, const std::vector<Stance>& before) {
  for (const auto& [car, motion, box, resets] : before) {
    const Ward* ward = ward_of(state, car);
    const Box after = state.physics.box_of(car);
    const auto is_endangered = [&](const Neighbour& other) {
      return other.is_person && has_come_too_near(box, after, other, ward != nullptr && ward->is_close) &&
             is_level_with(state, car, other);
    };
    if (run_of(state, car).record.resets != resets || std::ranges::none_of(state.driving.neighbours, is_endangered))
      continue;
    if (norm(motion.velocity.xy()) > 1) ++state.driving.totals.stopped_short;
    state.physics.place(car, {.position = motion.position, .rotation = motion.rotation});
    for (physics::WheelState& wheel : run_of(state, car).state.wheels) wheel.spin = 0;
  }
}

}  // namespace crossway::driving
