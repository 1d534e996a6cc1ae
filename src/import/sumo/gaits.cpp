#include "import/sumo/gaits.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::sumo {
namespace {

Spread speeds_of(const WalkerType& type) {
  const auto speed_at = [&](double factor) { return std::min(type.desired_speed * factor, type.max_speed); };
  return {.mean = speed_at(type.factor.mean),
          .deviation = type.desired_speed * type.factor.deviation,
          .low = speed_at(type.factor.low),
          .high = speed_at(type.factor.high)};
}

}  // namespace

Gait gait_of(std::span<const WalkerType> types) {
  if (types.size() == 1) return {.speed = speeds_of(types.front())};
  Spread all{.mean = 0, .low = kForever, .high = 0};
  double total = 0;
  double squares = 0;
  for (const WalkerType& type : types) total += type.share;
  for (const WalkerType& type : types) {
    const Spread one = speeds_of(type);
    all.mean += one.mean * type.share / total;
    squares += ((one.mean * one.mean) + (one.deviation * one.deviation)) * type.share / total;
    all.low = std::min(all.low, one.low);
    all.high = std::max(all.high, one.high);
  }
  all.deviation = std::sqrt(std::max(0.0, squares - (all.mean * all.mean)));
  return {.speed = all};
}

}  // namespace crossway::sumo
