#include <algorithm>

#include "physics/rig.hpp"

namespace crossway::physics {
namespace {

constexpr double kTroubleSeconds = 3;
// The height of a unit vector up the body: below the first it is on its side, and above the second it is at ease.
constexpr double kToppled = 0.35;
constexpr double kUpright = 0.9;
constexpr double kFallenThrough = 3;
constexpr double kEdgeMargin = 8;
constexpr double kElbowRoom = 0.5;
constexpr double kSearchStep = 1.5;
constexpr int kSearchRings = 80;

bool is_dry(const Terrain& terrain, Vec2 point) {
  return !terrain.water_level || terrain.height_at(point) > *terrain.water_level;
}

bool is_good_ground(const Terrain& terrain, Vec2 point, double reach) {
  const Vec2 extent = terrain.far_corner() - terrain.origin;
  const auto is_good = [&](Vec2 way) {
    const Vec2 margin{way.x * std::min(kEdgeMargin, extent.x / 4), way.y * std::min(kEdgeMargin, extent.y / 4)};
    return terrain.contains(point + margin) && is_dry(terrain, point + (way * reach));
  };
  return std::ranges::all_of(std::array<Vec2, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, is_good);
}

/// `upright` is the least that the car's up may rise.
std::optional<Motion> spot_at(const Rig& rig, const Rig::Harness& car, Vec2 point, Vec2 heading, double upright) {
  const CarModel& model = *car.model;
  const Terrain& terrain = rig.physical->terrain;
  // The terrain alone rules most spots out, and costs little to ask.
  if (!is_dry(terrain, point) || terrain.normal_at(point).z < upright || !is_good_ground(terrain, point, model.length))
    return {};
  const Motion motion = standing_at(rig, model, point, heading, car.body);
  const Vec3 middle = motion.point({-model.mass_ahead, 0, (model.height / 2) - model.mass_height});
  const Vec3 half{(model.length / 2) + kElbowRoom, (model.width / 2) + kElbowRoom, model.height / 2};
  const bool on_the_ground = motion.position.z - terrain.height_at(point) < model.mass_height + kElbowRoom;
  if (motion.rotation.up().z < upright || !on_the_ground ||
      !rig.space.is_free(middle, motion.rotation, half, Sight::Obstacles, car.body))
    return {};
  return motion;
}

/// Searches outwards, in square rings.
std::optional<Motion> free_spot_near(const Rig& rig, const Rig::Harness& car, const Restart& wish, double upright) {
  for (int ring = 0; ring <= kSearchRings; ++ring) {
    std::optional<Motion> nearest;
    for (int east = -ring; east <= ring; ++east) {
      for (int north = -ring; north <= ring; north += std::abs(east) == ring ? 1 : 2 * ring) {
        const Vec2 shift = Vec2{static_cast<double>(east), static_cast<double>(north)} * kSearchStep;
        if (nearest && norm(shift) >= distance(nearest->position.xy(), wish.position)) continue;
        if (const auto spot = spot_at(rig, car, wish.position + shift, wish.heading, upright)) nearest = spot;
      }
    }
    if (nearest) return nearest;
  }
  return {};
}

bool is_out_of_bounds(const Terrain& terrain, Vec3 position) {
  return !terrain.contains(position.xy()) || position.z < terrain.height_at(position.xy()) - kFallenThrough;
}

}  // namespace

void restart(Rig& rig, CarId id, CarRun& car, const Motion& motion) {
  car.motion = motion;
  rig.space.place(rig.cars[id].body, motion);
  car.state = fresh_state(*rig.cars[id].model, 0);
  car.leveller = {};
  lose_place(car.pilot);
  car.in_trouble_for = 0;
  ++car.record.resets;
}

void reset(Rig& rig, CarId id, CarRun& car) {
  const Rig::Harness& harness = rig.cars[id];
  const Terrain& terrain = rig.physical->terrain;
  Restart wish{.position = car.motion.position.xy(), .heading = unit(car.motion.rotation.ahead().xy())};
  if (car.piloted) {
    wish = restart_of(*harness.plan, car.pilot);
  } else if (car.state.drowned || is_out_of_bounds(terrain, car.motion.position)) {
    // It faces away from where it came to grief.
    wish = {.position = car.last_safe.xy(), .heading = unit((car.last_safe - car.motion.position).xy())};
  }
  const Car start = car.guest.number == 0 ? rig.physical->cars[id] : Car{.position = car.last_safe.xy()};
  std::optional<Motion> spot = free_spot_near(rig, harness, wish, kUpright);
  if (!spot) spot = free_spot_near(rig, harness, {.position = start.position, .heading = start.heading}, kUpright);
  if (!spot) spot = free_spot_near(rig, harness, wish, kToppled);
  restart(rig, id, car, spot ? *spot : standing_at(rig, *harness.model, start.position, start.heading, harness.body));
}

void rescue_if_due(Rig& rig, CarId id, CarRun& car) {
  const Terrain& terrain = rig.physical->terrain;
  const Vec3 position = car.motion.position;
  const double upright = car.motion.rotation.up().z;
  const bool in_trouble = upright < kToppled || car.state.drowned || is_out_of_bounds(terrain, position);
  car.in_trouble_for = in_trouble ? car.in_trouble_for + rig.seconds : 0;
  if (!in_trouble && upright > kUpright && is_dry(terrain, position.xy())) car.last_safe = position;
  if (car.in_trouble_for > kTroubleSeconds) reset(rig, id, car);
}

}  // namespace crossway::physics
