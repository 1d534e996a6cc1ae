// Getting out of the path of a moving car, and keeping out of it.

#include <algorithm>
#include <cmath>
#include <optional>

#include "crowd/aim.hpp"

namespace crossway::crowd {
namespace {

// Clearances from a car's path. A dodge ends further out than it begins, so that nobody goes to and fro at the edge.
constexpr float kKeptClear = Car::kBerth + 0.1F;
constexpr float kWellClear = Car::kBerth + 0.2F;
constexpr float kLongestDodge = 5;
constexpr float kStride = 0.3F;
/// A walker does not move for less.
constexpr float kLeastGain = 0.02F;
/// How far ahead it looks for a path that it must keep out of.
constexpr float kWariness = 2;

/// What a walker must get out of: a piece of a car's path, made long so that the only way out is sideways, or the
/// body of one that has been put down on top of it.
std::optional<Block> danger_to(const Scene& scene, const Walker& walker) {
  for (const Car& car : scene.cars) {
    if (!car.may_be_near(walker.at, walker.z, kRadius + Car::kBerth)) continue;
    if (!car.moves) {
      if (car.body.edge_near(walker.at).clearance < -Car::kMargin) return car.body;
      continue;
    }
    for (Block piece : car.path) {
      const bool is_behind = dot(walker.at - piece.centre, piece.axis) < -piece.half_length;
      if (is_behind || piece.edge_near(walker.at).clearance >= Car::kBerth) continue;
      piece.half_length += 2 * kLongestDodge;
      return piece;
    }
  }
  return std::nullopt;
}

/// The nearest to a point that a walker can be, on its own ground or on the leg before or after.
Point foothold(const Scene& scene, const Walker& walker, Point point) {
  const auto holds = [&](Leg leg) { return leg && !scene.ground[leg].crossing && scene.ground.admits(leg, point); };
  const bool beyond = walker.progress != Progress::OnRoad && (holds(walker.next) || holds(walker.previous));
  return beyond && car_entered(scene.cars, walker, point) == nullptr ? point : confine(scene, walker, point);
}

struct Refuge {
  Point at;
  float clearance = 0;
};

/// The best place that a walker can get to in one direction.
Refuge refuge_towards(const Scene& scene, const Walker& walker, const Block& danger, Point direction) {
  Refuge best{walker.at, danger.edge_near(walker.at).clearance};
  for (int strides = 1; strides * kStride < kLongestDodge && best.clearance < kWellClear; ++strides) {
    const Point wanted = walker.at + (direction * (strides * kStride));
    const Point reached = foothold(scene, walker, wanted);
    const float clearance = danger.edge_near(reached).clearance;
    if (clearance > best.clearance + kLeastGain) best = {reached, clearance};
    if (reached != wanted) break;
  }
  return best;
}

/// Any place that the car misses is better than all that it does not. Among those, the nearer and the clearer.
float cost_of(const Walker& walker, const Refuge& refuge) {
  const float lacking = std::max(0.0F, kWellClear - refuge.clearance);
  return norm(refuge.at - walker.at) + (2 * lacking) + (refuge.clearance < 0 ? 4 * kLongestDodge : 0);
}

Aim aim_out_of(const Scene& scene, const Walker& walker, const Block& danger) {
  const Way& way = scene.way_under(walker);
  Refuge best{walker.at, danger.edge_near(walker.at).clearance};
  for (const Point line : {right_of(danger.axis), way.along, way.side, danger.axis}) {
    for (const Point direction : {line, -line}) {
      const Refuge refuge = refuge_towards(scene, walker, danger, direction);
      if (cost_of(walker, refuge) < cost_of(walker, best)) best = refuge;
    }
  }
  // One who can get no further turns to face the car.
  const Point step = best.at - walker.at;
  return {.heading = unit(step, -danger.axis),
          .speed = std::min(kHurry * walker.pace, norm(step) / scene.beat),
          .near_room = kLongestDodge,
          .far_room = kLongestDodge,
          .dodges = true};
}

float distance_to_paths(const Scene& scene, const Walker& walker, Point heading) {
  float nearest = kFar;
  for (const Car& car : scene.cars) {
    if (!car.moves || !car.may_be_near(walker.at, walker.z, kWariness)) continue;
    for (const Block& piece : car.path) {
      const Block::Edge edge = piece.edge_near(walker.at);
      const float closing = -dot(edge.outward, heading);
      if (closing > 0.05F && edge.clearance < kWariness)
        nearest = std::min(nearest, std::max(0.0F, edge.clearance - kKeptClear) / closing);
    }
  }
  return nearest;
}

}  // namespace

void shun_moving_cars(const Scene& scene, Walker& walker, Aim& aim) {
  if (const std::optional<Block> danger = danger_to(scene, walker)) {
    // This comes first, as it opens the road behind the walker.
    if (walker.heed != Heed::Retreats) walker.heed = Heed::Dodges;
    aim = aim_out_of(scene, walker, *danger);
    return;
  }
  if (aim.mode == Aim::Mode::Staying) return;
  const float free = distance_to_paths(scene, walker, aim.heading);
  aim.stop = std::min(aim.stop, free);
  if (free < kStride && walker.heed == Heed::None) walker.heed = Heed::Yields;
}

}  // namespace crossway::crowd
