#include "physics/car/suspension.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/handling.hpp"
#include "physics/car/terrain_cast.hpp"

namespace crossway::physics {
namespace {

constexpr double kStopDepth = 0.08;    // How far the bump stop and the tyre can be squashed.
constexpr double kStopGive = 0.005;    // How far the wheel's load at rest squashes them.
constexpr double kStopDamping = 0.04;  // Seconds: damping over stiffness.
constexpr double kDroopGive = 0.03;    // The load fades over this last part of the droop.
// As shares of the wheel's load at rest.
constexpr double kWheelWeight = 0.1;
constexpr double kDamperBlowOff = 3;
// What meets the tyre at a cosine below this is a wall, which the wheel cannot ride up.
constexpr double kSteepest = 0.35;
// A prop lighter than this share of the car would be crushed, and cannot carry a wheel.
constexpr double kFlimsy = 0.01;
constexpr double kHardestShove = 4 * kGravity;

/// One wheel's sweep down its strut.
struct Sweep {
  Wheel wheel;
  Vec3 up;
  double top = 0;  ///< The travel at which it starts.
  double length = 0;
  bool only_terrain = false;  ///< Nothing else is within its reach.

  [[nodiscard]] double travel_at(const Hit& hit) const { return top - std::max(0.0, hit.distance); }
  /// Along the hit's normal, for the wheel at a travel.
  [[nodiscard]] double overlap(const Hit& hit, double travel) const {
    return ((travel_at(hit) - travel) * std::max(0.0, dot(hit.normal, up))) - std::min(0.0, hit.distance);
  }
};

double mass_of(const CarStep& step, const Hit& hit) {
  return hit.body && hit.owner.prop && step.props ? (*step.props)[hit.owner.prop].mass : step.model->mass;
}

Underfoot underfoot(const CarStep& step, const Hit& hit) {
  return {.body = hit.body, .point = hit.point, .most = mass_of(step, hit) * kHardestShove};
}

bool is_flimsy(const CarStep& step, const Hit& hit) { return mass_of(step, hit) < kFlimsy * step.model->mass; }

/// Whether the car is upright over a grid of heights, with nothing else near its wheels.
bool is_in_the_open(const CarStep& step, const CarState& state) {
  const CarModel& model = *step.model;
  if (step.terrain->is_plain() || step.space->has_paving() || step.motion.rotation.up().z < 0.7) return false;
  Vec3 half;
  double top = -kForever;
  double bottom = kForever;
  for (std::size_t i = 0; i < state.wheels.size(); ++i) {
    const Vec3 centre = wheel_centre(model, i, 0, state.wheels[i].strut);
    half = {std::max(half.x, std::abs(centre.x)), std::max(half.y, std::abs(centre.y)), 0};
    top = std::max(top, centre.z + model.bump_travel + kStopDepth);
    bottom = std::min(bottom, centre.z - model.droop_travel);
  }
  half.z = (top - bottom) / 2;
  const double margin = model.tyre.radius + (model.tyre.width / 2);
  return step.space->is_free(step.motion.point({.z = (top + bottom) / 2}), step.motion.rotation,
                             half + Vec3{margin, margin, margin}, Sight::Obstacles, step.body);
}

std::optional<Hit> cast(const CarStep& step, const Sweep& sweep, std::vector<Push>& pushes) {
  if (sweep.only_terrain) {
    const std::optional<Hit> hit = cast_wheel_on_terrain(*step.terrain, sweep.wheel, sweep.up, sweep.length);
    if (!hit || (hit->distance > 0 && dot(hit->normal, sweep.up) >= kSteepest)) return hit;
  }
  std::optional<Hit> hit = step.space->cast_wheel(sweep.wheel, -sweep.up, sweep.length, Sight::Footing);
  if (!hit || !is_flimsy(step, *hit)) return hit;
  const Vec3 away = at_height(-hit->normal.xy(), 0);
  const double closing = dot(step.motion.velocity_at(hit->point) - hit->velocity, away);
  if (closing > 0) {
    push_back(*step.space, underfoot(step, *hit), away * (-closing * mass_of(step, *hit) / step.seconds), pushes);
  }
  return step.space->cast_wheel(sweep.wheel, -sweep.up, sweep.length, Sight::Footing, hit->body);
}

/// For when the tyre's own sweep ends on something that cannot carry it.
std::optional<Hit> ground_below(const CarStep& step, const Sweep& sweep, BodyId ignored) {
  std::optional<Hit> hit =
      step.space->cast_ray(sweep.wheel.centre, -sweep.up, sweep.length + sweep.wheel.radius, Sight::Footing, ignored);
  if (!hit || hit->distance <= 0 || dot(hit->normal, sweep.up) < kSteepest || is_flimsy(step, *hit)) return {};
  hit->distance -= sweep.wheel.radius / dot(hit->normal, sweep.up);
  return hit;
}

void stand_on(const CarStep& step, const Chassis& chassis, const Sweep& sweep, const Hit& hit, Footing& footing) {
  // A real tyre flattens, so its load stays near its middle plane whichever shoulder touches first.
  const Vec3 centre = sweep.wheel.centre - (sweep.up * std::max(0.0, hit.distance));
  const Vec3 spoke = direction_of(hit.normal - (footing.axle * dot(hit.normal, footing.axle)));
  footing.grounded = true;
  footing.point = centre - (spoke * sweep.wheel.radius);
  footing.normal = hit.normal;
  footing.velocity = hit.velocity;
  footing.feel = step.terrain->feels[static_cast<std::size_t>(hit.surface)];
  footing.ground = underfoot(step, hit);
  footing.spring = chassis.line(footing.point, hit.normal * (1 / dot(hit.normal, sweep.up)), hit.velocity);
}

/// Returns the wheel's travel, which is `lowest` if it finds no ground.
double lower_wheel(const CarStep& step, const Chassis& chassis, const Sweep& sweep, double lowest, Footing& footing,
                   std::vector<Push>& pushes) {
  const std::optional<Hit> first = cast(step, sweep, pushes);
  if (!first) return lowest;
  const bool flimsy = is_flimsy(step, *first);
  const bool wall = !flimsy && dot(first->normal, sweep.up) < kSteepest;
  const std::optional<Hit> ground = wall || flimsy ? ground_below(step, sweep, first->body) : first;
  const double travel = ground ? std::max(lowest, sweep.travel_at(*ground)) : lowest;
  if (ground && sweep.travel_at(*ground) >= lowest) stand_on(step, chassis, sweep, *ground, footing);

  const std::optional<Hit>& hard = wall ? first : ground;
  if (!hard) return travel;
  footing.stopped = true;
  footing.overlap = std::min(kStopDepth, sweep.overlap(*hard, wall ? travel : step.model->bump_travel));
  footing.stop = chassis.line(footing.grounded && !wall ? footing.point : hard->point, hard->normal, hard->velocity);
  footing.obstacle = underfoot(step, *hard);
  return travel;
}

double spring_force(const Axle& axle, double rest_load, double travel, double other_travel) {
  return rest_load + (axle.spring * travel) + (axle.anti_roll * (travel - other_travel));
}

}  // namespace

Vec3 wheel_centre(const CarModel& model, std::size_t wheel, double travel, double strut) {
  const Axle& axle = model.axles[wheel / 2];
  const double lowered = model.strut ? strut - model.strut->target : 0;
  return {axle.ahead, axle.track * (wheel % 2 == 0 ? 0.5 : -0.5),
          model.tyre.radius - model.mass_height + travel - lowered};
}

Vec2 wheel_heading(const CarModel& model, std::size_t wheel, double steer) {
  const Axle& axle = model.axles[wheel / 2];
  if (axle.steer_share == 0) return {1, 0};
  const double turn = tangent(steer);
  const double inward = axle.track * (wheel % 2 == 0 ? 0.5 : -0.5) * turn / steering_of(model).wheelbase;
  return unit({1 - inward, axle.steer_share * turn});
}

void find_footings(const CarStep& step, const Chassis& chassis, CarState& state, std::span<Footing> footings,
                   std::vector<Push>& pushes) {
  const CarModel& model = *step.model;
  const auto rest_loads = model.rest_loads();
  const Vec3 up = step.motion.rotation.up();
  const double top = model.bump_travel + kStopDepth;
  const bool only_terrain = is_in_the_open(step, state);
  std::array<double, kMostWheels> travels{};
  for (std::size_t i = 0; i < footings.size(); ++i) {
    const Axle& axle = model.axles[i / 2];
    WheelState& wheel = state.wheels[i];
    Footing& footing = footings[i];
    footing.rest_load = rest_loads[i / 2];
    footing.axle = step.motion.rotation.turn(at_height(left_of(wheel_heading(model, i, state.steer)), 0));
    footing.damper = axle.damper;
    footing.strut_speed = (wheel.strut - wheel.strut_before) / step.seconds;
    wheel.strut_before = wheel.strut;

    // The damper lets a wheel drop only so fast.
    const double push = spring_force(axle, footing.rest_load, wheel.travel, state.wheels[i ^ 1U].travel) +
                        (kWheelWeight * footing.rest_load);
    const double drop = push / ((axle.damper / step.seconds) + axle.spring + (2 * axle.anti_roll));
    const double lowest = std::clamp(wheel.travel - drop, -model.droop_travel, model.bump_travel);
    const Vec3 centre = step.motion.point(wheel_centre(model, i, top, wheel.strut));
    // In a fall, the bump stop must see the ground a step ahead.
    const double fall = -dot(step.motion.velocity_at(centre), up) * step.seconds;
    const Sweep sweep{
        .wheel = {.centre = centre, .axle = footing.axle, .radius = model.tyre.radius, .width = model.tyre.width},
        .up = up,
        .top = top,
        .length = std::max(top - lowest, kStopDepth + fall),
        .only_terrain = only_terrain};
    travels[i] = lower_wheel(step, chassis, sweep, lowest, footing, pushes);
  }
  for (std::size_t i = 0; i < footings.size(); ++i) {
    Footing& footing = footings[i];
    state.wheels[i].travel = travels[i];
    footing.spring_force = std::min(spring_force(model.axles[i / 2], footing.rest_load, travels[i], travels[i ^ 1U]),
                                    footing.rest_load * (travels[i] + model.droop_travel) / kDroopGive);
  }
}

void bear(Footing& footing, Chassis& chassis, double seconds) {
  if (footing.grounded) {
    Line& line = footing.spring;
    const double closing = footing.strut_speed - chassis.free_speed(line);
    const double damped = (footing.spring_force + (footing.damper * closing)) / (1 + (footing.damper * line.give));
    chassis.set(line, std::max(0.0, std::min(damped, footing.spring_force + (kDamperBlowOff * footing.rest_load))));
  }
  if (footing.stopped) {
    Line& line = footing.stop;
    const double damping = footing.rest_load / kStopGive * (seconds + kStopDamping);
    const double parting = footing.overlap / (footing.overlap > 0 ? seconds + kStopDamping : seconds);
    const double force = std::max(0.0, damping * (parting - chassis.free_speed(line)) / (1 + (damping * line.give)));
    chassis.set(line, footing.obstacle.body ? std::min(force, footing.obstacle.most) : force);
  }
}

void push_back(const Space& space, const Underfoot& prop, Vec3 force, std::vector<Push>& pushes) {
  const double size = length_of(force);
  if (!prop.body || size == 0) return;
  const Vec3 push = force * -std::min(1.0, prop.most / size);
  pushes.push_back(
      {.body = prop.body, .force = push, .torque = cross(prop.point - space.motion(prop.body).position, push)});
}

}  // namespace crossway::physics
