#pragma once

#include <cstdint>

#include "core/box.hpp"
#include "site/ids.hpp"

namespace crossway {

/// A rigid-body car as traffic and walkers see it, at the start of a tick. It keeps to no rules.
struct Intruder {
  /// Nothing touches it from further above or below than this.
  static constexpr double kStorey = 3;

  CarId car;
  Box box;  ///< Round it, seen from above.
  double ground = 0;
  Vec2 velocity;
  double turn_rate = 0;      ///< Radians a second, to the left.
  std::uint32_t escort = 0;  ///< The serial of the vehicle that it is making for, which takes no notice of it.
};

}  // namespace crossway
