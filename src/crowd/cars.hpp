#pragma once

// Rigid-body cars as walkers see them: where each is at the start of the tick, and where it is heading.

#include <array>
#include <span>
#include <vector>

#include "crowd/ground.hpp"
#include "site/intruder.hpp"

namespace crossway::crowd {

struct Car {
  /// No walker comes nearer to a car than this.
  static constexpr float kMargin = 0.1F;
  /// One who is nearer than this to a car's path, on top of the margin, gets out of it.
  static constexpr float kBerth = 0.2F;

  Block body;
  float z = 0;
  bool moves = false;
  std::array<Block, 4> path;  ///< The ground that it covers in the next few seconds, soonest first, if it moves.
  Block run_out;              ///< And what more it needs to stop with ease.
  float range = 0;            ///< All of these lie within it.

  [[nodiscard]] bool is_level_with(float height) const { return std::abs(height - z) <= Intruder::kStorey; }
  /// False only if nothing of it or of its path is within `distance` of a point.
  [[nodiscard]] bool may_be_near(Point point, float height, float distance) const {
    return square(point - body.centre) < square(range + distance) && is_level_with(height);
  }
};

/// `step` is for how long this view must last.
void see_cars(const Ground& ground, std::span<const Intruder> intruders, double step, std::vector<Car>& cars);

/// The car that a move would take a walker into, or deeper into. Null if none.
const Car* car_entered(std::span<const Car> cars, const Walker& walker, Point to);
/// Whether a move would take a walker into the ground that a car is just about to cover.
bool steps_in_front(std::span<const Car> cars, const Walker& walker, Point to);
/// Whether someone at a point would be in a car, or would have to dodge one.
bool is_in_way_of_cars(std::span<const Car> cars, Point point, float z);
/// Whether one is moving over a crossing's road, or cannot stop before it with ease.
bool is_car_coming(std::span<const Car> cars, const Way& crossing);

}  // namespace crossway::crowd
