#include <algorithm>
#include <cmath>

#include "game/bearings.hpp"
#include "game/computer/view.hpp"
#include "physics/car/handling.hpp"

namespace crossway::game {
namespace {

/// Radians of steering, for each radian a second that the turning is out.
constexpr double kYawDamping = 0.25;
constexpr double kUndersteer = 1.15;
constexpr double kStandstill = 0.5;
constexpr double kBlockedSeconds = 1;
constexpr double kBackingSeconds = 1.9;
constexpr double kBackingSpeed = 3.5;
constexpr double kLeastBacking = 0.9;
constexpr double kSliding = 0.2;

double steering_for(const View& view, Vec2 heading) {
  const Seen& own = view.own;
  const double speed = std::max(2.0, own.speed());
  const double most = 1.15 * view.cornering() / speed;
  const double rate = std::clamp(kEagerness * angle_between(own.body.axis, heading), -most, most);
  const double geometric = kUndersteer * physics::steering_of(*view.model).wheelbase * rate / speed;
  return std::clamp((geometric + (kYawDamping * (rate - own.yaw_rate))) / view.model->max_steer, -1.0, 1.0);
}

CarControls drive_on(const View& view, const Mind& mind) {
  const Seen& own = view.own;
  const double lack = mind.speed - own.speed();
  const double slide = std::abs(cross(own.body.axis, own.velocity)) / std::max(6.0, own.speed());
  CarControls controls{.steer = steering_for(view, mind.heading)};
  if (mind.speed == 0) {
    controls.brake = 1;
  } else if (lack < -1) {
    // Tyres that brake hard have little left to turn with.
    controls.brake = std::min(-0.2 * lack, 1.0) * std::min(1.0, view.grip / view.model->braking);
  } else {
    const double ease = std::clamp(2 - (slide / kSliding), 0.2, 1.0);
    controls.throttle = std::clamp(0.3 + (0.5 * lack), 0.0, ease);
  }
  return controls;
}

CarControls back_out(const View& view, Mind& mind, double seconds) {
  const Seen& own = view.own;
  const auto room_behind = [&](double metres) { return view.field->room_at(own.tail() - (own.body.axis * metres)); };
  const bool is_backed_up = own.speed() < -1 && room_behind(1) < std::min(0.5, room_behind(0));
  const bool is_clear = mind.speed > kBackingSpeed && mind.backing_for < kBackingSeconds - kLeastBacking &&
                        dot(own.body.axis, mind.heading) > 0.8;
  mind.backing_for = is_backed_up || is_clear ? 0 : mind.backing_for - seconds;
  return {.steer = mind.backing_steer, .throttle = own.speed() > -kBackingSpeed ? -1 : -0.1};
}

}  // namespace

CarControls work_controls(const View& view, Mind& mind, double seconds) {
  if (mind.backing_for > 0) return back_out(view, mind, seconds);
  // It need not push for long against what it can see.
  const double blocking = mind.speed == 0 ? 5 * seconds : seconds;
  mind.blocked_for = std::abs(view.own.speed()) < kStandstill ? mind.blocked_for + blocking : 0;
  if (mind.blocked_for > kBlockedSeconds) {
    mind.blocked_for = 0;
    mind.backing_for = kBackingSeconds;
    // In reverse, the opposite lock swings the nose to where it wants to go.
    mind.backing_steer = cross(view.own.body.axis, mind.heading) > 0 ? -1 : 1;
  }
  return drive_on(view, mind);
}

}  // namespace crossway::game
