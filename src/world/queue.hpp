#pragma once

#include "traffic/traffic.hpp"

namespace crossway {

/// A line of vehicles, followed back from a stop line. Its head may be moving off while its tail still stands.
struct Queue {
  static constexpr double kSpeed = 1.4;  ///< Anything slower is standing.
  static constexpr double kGap = 20;     ///< A longer one, beyond two seconds of driving, ends the line.

  double rear = 0;      ///< From the stop line to the tail of its last vehicle.
  double standing = 0;  ///< Likewise, of the last that stands.

  /// Takes in the vehicles of a track whose end is `behind` the stop line. False if the line ends among them.
  bool follow(const traffic::TrackState& track, double behind) {
    for (const traffic::Slot& slot : track.slots) {  // NOLINT(readability-use-anyofallof): it changes the line
      const double axle = behind + track.length - slot.position;
      if (axle + slot.tail <= rear) continue;  // It is beside the line.
      if (axle - slot.nose - rear > kGap + (2 * slot.speed)) return false;
      rear = axle + slot.tail;
      if (slot.speed < kSpeed) standing = rear;
    }
    return true;
  }
};

}  // namespace crossway
