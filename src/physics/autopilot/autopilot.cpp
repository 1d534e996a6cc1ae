#include "physics/autopilot/autopilot.hpp"

#include <algorithm>
#include <cmath>

#include "physics/autopilot/avoidance.hpp"
#include "physics/autopilot/manoeuvres.hpp"
#include "physics/autopilot/pedals.hpp"
#include "physics/autopilot/senses.hpp"

namespace crossway::physics {
namespace autopilot {
namespace {

constexpr double kSteeringLag = 0.2;
constexpr double kLearningSeconds = 0.6;
constexpr double kMostSlip = 0.08;
constexpr double kReversingSpeed = 2;
constexpr double kGentleStop = 1.5;
constexpr double kWorthStarting = 0.8;
constexpr double kOnTheLine = 0.25;
constexpr double kRejoining = 5;
constexpr std::uint32_t kScanPhases = 5;

Situation situation_of(const DrivingPlan& plan, const CarStep& step, const CarState& state, Autopilot& pilot) {
  const Vec3 ahead = step.motion.rotation.ahead();
  Situation now{.plan = &plan,
                .step = &step,
                .position = step.motion.position.xy(),
                .heading = unit(ahead.xy()),
                .speed = dot(step.motion.velocity, ahead),
                .curvature = tangent(state.steer) / plan.car.wheelbase};
  if (!pilot.placed) {
    pilot.progress =
        plan.line.find(now.position, now.heading, pilot.started ? std::optional(pilot.progress) : std::nullopt);
    pilot.excused_to = pilot.progress - 1;
  }
  now.place = plan.line.follow(pilot.progress, now.position, now.heading);
  pilot.progress = now.place.station;
  if (!pilot.started) pilot.start = pilot.progress;
  pilot.started = pilot.placed = true;
  return now;
}

/// Tyres slip in a bend and on a side slope. How much is learnt from how the car moves.
void learn_slip(const Situation& now, const CarState& state, Autopilot& pilot) {
  const Motion& motion = now.step->motion;
  double slip = 0;
  double understeer = 0;
  if (now.speed > 1) {
    const double turning = dot(motion.spin, motion.rotation.up()) / now.speed;
    slip = (cross(now.heading, motion.velocity.xy()) / now.speed) - (now.plan->car.pivot * turning);
    understeer = state.steer - angle_of(std::clamp(now.plan->car.wheelbase * turning, -2.0, 2.0));
  }
  const double share = now.step->seconds / kLearningSeconds;
  pilot.slip += (std::clamp(slip, -kMostSlip, kMostSlip) - pilot.slip) * share;
  pilot.understeer += (std::clamp(understeer, -kMostSlip, kMostSlip) - pilot.understeer) * share;
}

double curvature_for(const Situation& now, const Aim& wish, const Autopilot& pilot) {
  switch (pilot.manoeuvre) {
    case Manoeuvre::Following: {
      // More lock than the tyres can use only makes it slide or roll.
      const double grip = 2 * now.plan->line.near(pilot.progress).cornering_beside;
      const double most =
          std::max(grip, 2 * now.plan->line.near(pilot.progress).cornering) / std::max(1.0, now.speed * now.speed);
      return std::clamp(wish.curvature, -most, most);
    }
    case Manoeuvre::Turning:
      return std::copysign(now.plan->car.tightest, now.speed > 0.3 ? wish.curvature : -wish.curvature);
    case Manoeuvre::Backing:
      return aim_backwards(*now.plan, pilot.detour, now.place, now.heading);
    case Manoeuvre::Parked:
      break;
  }
  return 0;
}

void scan_if_due(const Situation& now, double curvature, Autopilot& pilot) {
  const double seconds = now.step->seconds;
  pilot.slowing.distance -= (now.speed - pilot.slowing.drift) * seconds;
  pilot.next_scan -= seconds;
  if (pilot.next_scan > seconds / 2 || pilot.manoeuvre == Manoeuvre::Parked) return;
  // Cars take turns, so that no step has all the scans.
  const std::uint32_t phases = pilot.scans == 0 ? 1 + (now.step->body.index % kScanPhases) : kScanPhases;
  pilot.next_scan = kScanSeconds * phases / kScanPhases;
  ++pilot.scans;
  age_sightings(now, kScanSeconds, pilot);
  if (pilot.manoeuvre == Manoeuvre::Following) {
    look_ahead(now, pilot);
  } else {
    look_behind(now, curvature, pilot);
  }
}

Pace pace_for(const Situation& now, const Aim& wish, const Autopilot& pilot) {
  const Line& line = now.plan->line;
  const double planned = line.value_at(pilot.progress, &Sample::speed);
  const double gently = std::min(kGentleStop, line.near(pilot.progress).braking);
  if (pilot.manoeuvre == Manoeuvre::Parked) return {};
  if (pilot.manoeuvre != Manoeuvre::Following) {
    const Slowing stop{.distance = pilot.leg_limit - pilot.leg, .braking = gently};
    return {.speed = -std::min({kReversingSpeed, planned, stop.allows()})};
  }
  const bool standing = std::abs(now.speed) < 0.2;
  if (wish.to_go < kThere || pilot.slowing.allows() < (standing ? kWorthStarting : 0.3)) return {};

  // What it wants a moment from now shows how the speed must change, so that braking begins in time and softly.
  const double reach = 0.3 + (0.5 * std::max(0.0, now.speed));
  Pace pace{.speed = planned};
  double later = line.value_at(pilot.progress + reach, &Sample::speed);
  for (Slowing slowing : {pilot.slowing, Slowing{.distance = wish.to_go, .braking = gently}}) {
    pace.speed = std::min(pace.speed, slowing.allows());
    slowing.distance -= reach * std::max(0.0, 1 - (slowing.drift / std::max(now.speed, 0.5)));
    later = std::min(later, slowing.allows());
  }
  const double share = std::clamp(now.speed / pace.speed, 0.0, 1.0);
  pace.acceleration = share * share * ((later * later) - (pace.speed * pace.speed)) / (2 * reach);
  return pace;
}

void keep_record(const Situation& now, const Aim& wish, Autopilot& pilot, CarRecord& record) {
  const Line& line = now.plan->line;
  record.finished = pilot.manoeuvre == Manoeuvre::Parked;
  const double laps =
      line.is_loop() ? (pilot.progress - pilot.start) / line.lap_length() : static_cast<double>(record.finished);
  record.laps = std::max(record.laps, static_cast<std::uint32_t>(std::max(0.0, laps)));

  if (pilot.detour.covers(pilot.progress)) pilot.excused_to = std::max(pilot.excused_to, pilot.progress + kRejoining);
  if (norm({now.place.offset, now.place.beyond}) < kOnTheLine && wish.alignment > 0.98) pilot.joined = true;
  // A car that cannot get onto its line at all must not pass for one that never left it.
  constexpr double kLongestJoin = 100;
  if (record.path_error_seconds == 0 && pilot.progress - pilot.start > std::min(kLongestJoin, line.length() / 2))
    pilot.joined = true;
  if (!pilot.joined || pilot.progress <= pilot.excused_to || record.finished) return;
  const double error = line.error_at(pilot.progress, now.position);
  record.max_path_error = std::max(record.max_path_error, error);
  record.path_error_squares += error * error * now.step->seconds;
  record.path_error_seconds += now.step->seconds;
}

}  // namespace
}  // namespace autopilot

CarControls steer(const DrivingPlan& plan, const CarStep& step, const CarState& state, Autopilot& pilot,
                  CarRecord& record) {
  using namespace autopilot;
  const Situation now = situation_of(plan, step, state, pilot);
  learn_slip(now, state, pilot);
  const double speed = std::max(0.0, now.speed);
  const Going going{.heading = now.heading, .speed = speed, .lead = kSteeringLag * speed, .slip = pilot.slip};
  const Aim wish = aim(plan, pilot.detour, now.place, going);
  const double curvature = curvature_for(now, wish, pilot);
  scan_if_due(now, curvature, pilot);

  const double angle = angle_of(curvature * plan.car.wheelbase) + pilot.understeer;
  CarControls controls{.steer = std::clamp(angle / step.model->max_steer, -1.0, 1.0),
                       .handbrake = pilot.manoeuvre == Manoeuvre::Parked};
  const Pace pace = pace_for(now, wish, pilot);
  work_pedals(now, pace, pilot.feet, controls);

  choose_manoeuvre(now, wish, pace.speed != 0, pilot);
  keep_record(now, wish, pilot, record);
  return controls;
}

Restart restart_of(const DrivingPlan& plan, const Autopilot& pilot) {
  // A little way on, so that it does not come to grief at the same spot for ever.
  const autopilot::Sample& sample = plan.line.near(pilot.progress + plan.car.nose + plan.car.tail);
  return {.position = sample.point, .heading = sample.tangent};
}

void lose_place(Autopilot& pilot) {
  pilot = {.progress = pilot.progress, .start = pilot.start, .started = pilot.started};
}

}  // namespace crossway::physics
