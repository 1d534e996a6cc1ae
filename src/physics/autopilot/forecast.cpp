#include "physics/autopilot/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "physics/autopilot/guidance.hpp"

namespace crossway::physics::autopilot {
namespace {

constexpr double kCrawl = 1.5;
constexpr double kGathering = 2;
// A bend that the line's own speeds allow for must not slow the car a second time.
constexpr double kLeeway = 1.3;
constexpr double kOffTheLine = 1;
constexpr double kFarOff = 4;
constexpr double kSpeedFarOff = 9;

Vec2 turned(Vec2 heading, double angle) { return unit(heading + (left_of(heading) * tangent(angle))); }

void advance(Pose& pose, const Outline& car, double curvature, double length) {
  const Vec2 midway = turned(pose.heading, curvature * length / 2);
  const double crab = car.pivot * curvature;
  pose.position = pose.position + (unit(midway + (left_of(midway) * crab)) * length);
  pose.heading = turned(pose.heading, curvature * length * (1 - (crab * crab / 2)));
  pose.distance += std::abs(length);
}

}  // namespace

Forecast forecast(const Situation& now, const Detour& detour, double range) {
  const DrivingPlan& plan = *now.plan;
  Forecast way;
  way.slowing = {.speed = now.step->model->top_speed};
  double allowed = way.slowing.speed * way.slowing.speed;
  Pose pose{.position = now.position, .heading = now.heading};
  Place place = now.place;
  double speed = std::max(kCrawl, now.speed);
  double curvature = now.curvature;
  double braking = plan.line.near(place.station).braking;
  while (true) {
    pose.station = place.station;
    pose.offset = place.offset;
    way.steps[way.count++] = pose;
    double length = 0.5 + (0.12 * speed);
    const Aim wish = aim(plan, detour, place, {.heading = pose.heading, .speed = speed, .lead = length / 2});
    const Sample& ground = plan.line.near(place.station);
    const double cornering =
        std::abs(place.offset) > kOffTheLine ? ground.cornering_beside : ground.cornering * kLeeway;
    double safe = std::max(kCrawl, std::sqrt(cornering / std::max(std::abs(wish.curvature), 1e-4)));
    if (std::abs(place.offset) > kFarOff) safe = std::min(safe, kSpeedFarOff);
    if (wish.must_turn || wish.alignment < 0 || (detour.tight && detour.covers(place.station))) safe = kCrawl;
    braking = std::min(braking, ground.braking);
    if (const double square = (safe * safe) + (2 * braking * pose.distance); square < allowed) {
      allowed = square;
      way.slowing = {.speed = safe, .distance = pose.distance, .braking = braking};
    }
    const bool turns = wish.must_turn && speed <= 2 * kCrawl && pose.distance > 2;
    if (turns || wish.to_go < 0.05 || pose.distance >= range || way.count == way.steps.size()) return way;

    length = std::min(length, wish.to_go);
    const double swing = now.step->model->steer_rate * length / (speed * plan.car.wheelbase);
    const double grip = 1.8 * cornering / (speed * speed);
    // From rest there is time to turn the wheels first.
    if (way.count == 1 && now.speed < 1) curvature = wish.curvature;
    curvature = std::clamp(std::clamp(wish.curvature, curvature - swing, curvature + swing), -grip, grip);
    advance(pose, plan.car, curvature, length);
    pose.seconds += length / speed;
    const double wanted = std::min(safe, ground.speed);
    const double square = std::clamp(wanted * wanted, (speed * speed) - (3 * ground.braking * length),
                                     (speed * speed) + (2 * kGathering * length));
    speed = std::max(kCrawl, std::sqrt(square));
    place = plan.line.follow(place.station, pose.position, pose.heading);
  }
}

Forecast forecast_reversing(const Situation& now, double curvature, double range) {
  constexpr double kStep = 0.5;
  Forecast way;
  Pose pose{.position = now.position, .heading = now.heading, .station = now.place.station, .offset = now.place.offset};
  while (pose.distance <= range && way.count < way.steps.size()) {
    way.steps[way.count++] = pose;
    advance(pose, now.plan->car, curvature, -kStep);
    pose.seconds += kStep / kCrawl;
  }
  return way;
}

}  // namespace crossway::physics::autopilot
