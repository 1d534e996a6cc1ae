#pragma once

// Angles without the library's trigonometry, whose bits differ between platforms.

#include <cmath>
#include <numbers>

#include "core/vec.hpp"
#include "physics/car/handling.hpp"

namespace crossway::game {

/// To the left, by up to a whole turn either way.
constexpr Vec2 turned(Vec2 way, double angle) {
  const double half = physics::tangent(angle / 8);
  Vec2 turn = Vec2{1 - (half * half), 2 * half} * (1 / (1 + (half * half)));
  for (int i = 0; i < 2; ++i) turn = (turn * turn.x) + (left_of(turn) * turn.y);
  return (way * turn.x) + (left_of(way) * turn.y);
}

/// To the left, between two unit vectors. It is good to 0.01 rad.
inline double angle_between(Vec2 from, Vec2 to) {
  const double sine = cross(from, to);
  const double cosine = dot(from, to);
  const double half = sine / (1 + std::abs(cosine));
  const double acute = 2 * half / (1 + (0.28 * half * half));
  return cosine >= 0 ? acute : std::copysign(std::numbers::pi, sine) - acute;
}

}  // namespace crossway::game
