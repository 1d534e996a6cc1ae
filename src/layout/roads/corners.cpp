#include "layout/roads/corners.hpp"

#include <algorithm>
#include <cmath>
#include "core/angle.hpp"

namespace crossway::layout::roads {
namespace {
constexpr double kFullTurn = 360 * kDegree;
constexpr double kNoseAngle = 30 * kDegree;
constexpr double kFlatAngle = 135 * kDegree;
constexpr double kNearlyStraight = 170 * kDegree;
constexpr double kLeastAngle = 0.01 * kDegree;
constexpr double kLongestCorner = 300;
}  // namespace

double Corner::angle() const {
  const double difference = second->place - first->place;
  const double round = difference < 0 || first == second ? difference + kFullTurn : difference;
  return std::clamp(round + std::remainder(second->bearing - first->bearing - difference, kFullTurn), 0.0, kFullTurn);
}

bool Corner::is_flat() const { return angle() > kFlatAngle; }

bool Corner::is_nose() const { return is_irregular && angle() < kNoseAngle; }

double Corner::run_to_cut(double depth) const {
  const double half = std::min(angle(), kNearlyStraight) / 2;
  return depth * std::cos(half) / (1 - std::sin(half));
}

Corner::Meeting Corner::meeting(double first_offset, double second_offset) const {
  const double behind = -2 * std::max(first_offset, -second_offset);
  const auto line = [&](const Arm& arm, double offset) {
    // The two arms of a loop would otherwise be the same line.
    const double length = arm.street->axis.length() / (first->street == second->street ? 2.1 : 1);
    return arm.line(behind, std::min(length, kLongestCorner), offset);
  };
  if (const auto point = first_crossing(line(*first, first_offset), line(*second, second_offset))) {
    const double on_first = first->station_of(*point);
    const double on_second = second->station_of(*point);
    const double there = turn_between(first->at(on_first, 0).heading, second->at(on_second, 0).heading);
    return {.first = on_first, .second = on_second, .angle = std::max(std::abs(there), kLeastAngle)};
  }
  // One arm ends first: take both as straight.
  const double opening = std::max(angle(), kLeastAngle);
  return {.first = ((first_offset * std::cos(opening)) - second_offset) / std::sin(opening),
          .second = (first_offset - (second_offset * std::cos(opening))) / std::sin(opening),
          .angle = opening};
}

}  // namespace crossway::layout::roads
