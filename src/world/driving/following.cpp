// A car and its escort keep together: the car steers for the escort, and the escort waits for the car.

#include <algorithm>
#include <cmath>

#include "physics/autopilot/pursuit.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

using Mode = Ward::Mode;
using physics::Pursuit;

constexpr double kSameSpeed = 0.3;
constexpr double kPreview = 0.12;
constexpr double kLongestDrop = 20;
constexpr double kReaction = 0.7;
// An escort may be this much faster than its car, and less for each metre by which it leads.
constexpr double kLeeway = 0.85;
constexpr double kHoldBack = 0.8;
constexpr double kBriskest = 1.8;

struct Tolerance {
  double lag = 0;
  double aside = 0;
  double turn = 0;

  [[nodiscard]] bool admits(const Pursuit& mark) const {
    return std::abs(mark.lag) < lag && std::abs(mark.aside) < aside && std::abs(mark.turn) < turn;
  }
};
constexpr Tolerance kInLine{.lag = 0.15, .aside = 0.06, .turn = 0.025};
constexpr Tolerance kClose{.lag = 1, .aside = 0.4, .turn = 0.15};
constexpr double kFarBehind = 2;
constexpr double kOvershot = -3;

Pursuit pursuit_of(const WorldState& state, const Ward& ward, double share) {
  const traffic::Traffic& traffic = state.traffic;
  const traffic::Vehicle& escort = traffic[ward.escort];
  const traffic::Slot& slot = traffic.slot(escort);
  const traffic::Progress progress = progress_of(traffic, escort, slot, share);
  const auto pose = [&](double mile) { return pose_at(traffic, escort, slot, mile); };
  const Box car = state.physics.box_of(ward.car);
  const traffic::Pose there = pose(progress.mile);
  const double lag = dot(there.centre.xy() - car.centre, there.facing);

  // The car steers by the part of the escort's way that it is abreast of.
  const double mile = progress.mile - lag;
  const traffic::Pose abreast = pose(mile);
  const SizeClass& size = traffic.size(escort);
  const double to_rear = size.nose() + size.wheelbase() - (size.length / 2);
  const Vec2 error = abreast.centre.xy() - car.centre - ((abreast.facing - car.axis) * to_rear);
  const double soon = mile + (kPreview * progress.speed);
  const double swing = cross(pose(soon - 0.5).facing, pose(soon + 0.5).facing);
  const double sine = std::clamp(swing * size.wheelbase(), -0.8, 0.8);
  const double turn = cross(car.axis, abreast.facing);
  // Its speed is that of its front axle.
  const double shorter = std::sqrt(1 - (sine * sine));
  return {.lag = lag,
          .aside = cross(abreast.facing, error),
          .turn = dot(car.axis, abreast.facing) > 0 ? turn : std::copysign(1.0, turn),
          .speed = progress.speed * shorter,
          .acceleration = progress.acceleration,
          .bend = swing / shorter};
}

bool is_off_the_land(const WorldState& state, const physics::CarRun& car) {
  if (!state.site->physical) return false;
  const Terrain& terrain = state.site->physical->terrain;
  const Vec3 place = car.motion.position;
  // A road may run on beyond it.
  return !terrain.contains(place.xy()) &&
         !state.physics.space().cast_ray(place, {0, 0, -1}, kLongestDrop, physics::Sight::Footing);
}

}  // namespace

void lead(WorldState& state, Ward& ward) {
  const Pursuit mark = pursuit_of(state, ward, 1);
  if (mark.lag < kOvershot) {
    drop_escort(state, ward);
    return;
  }
  traffic::Vehicle& escort = state.traffic[ward.escort];
  const double ahead = std::max(0.0, mark.lag - kInLine.lag);
  const double most =
      speed_of(run_of(state, ward.car)) + (kBriskest * state.traffic.step) + kLeeway - (kHoldBack * ahead);
  escort.most_speed = std::max(0.0, most);
  state.traffic.slot(escort).wake();
  ward.is_close = kClose.admits(mark);
  if (mark.lag < kFarBehind) ward.astray_for = 0;
}

void steer_wards(WorldState& state, double share) {
  for (Ward& ward : state.driving.wards) {
    physics::CarRun& car = run_of(state, ward.car);
    // A wreck lies as it is, until it is cleared.
    if (car.driver == 0) car.in_trouble_for = 0;
    // Land is drawn beyond the terrain's edge, and a driver should not be seen to fall through it.
    if (car.driver != 0 && is_off_the_land(state, car)) recover(state, ward.car);
    if (ward.escort) {
      const Pursuit mark = pursuit_of(state, ward, share);
      set_controls(state, ward.car,
                   pursue(state.physics.model_of(ward.car), speed_of(car), car.motion.rotation.ahead().z, mark));
      if (!ward.is_close) continue;
      car.record.max_path_error = std::max(car.record.max_path_error, std::abs(mark.aside));
      car.record.path_error_squares += mark.aside * mark.aside * state.physics.seconds();
      car.record.path_error_seconds += state.physics.seconds();
    } else if (ward.mode != Mode::Driven) {
      const bool has_reacted = ward.mode == Mode::Piloted || ward.astray_for > kReaction;
      set_controls(state, ward.car, {.brake = has_reacted ? 0.5 : 0});
    }
  }
}

bool is_in_line(const WorldState& state, const Ward& ward) {
  const Pursuit mark = pursuit_of(state, ward, 1);
  return kInLine.admits(mark) && std::abs(mark.speed - speed_of(run_of(state, ward.car))) <= kSameSpeed;
}

}  // namespace crossway::driving
