#pragma once

#include "layout/roads/plan.hpp"

namespace crossway::layout::roads {

/// What lies between the left side of one arm and the right side of another, anticlockwise from it.
struct Corner {
  Arm* first = nullptr;
  Arm* second = nullptr;
  bool is_irregular = false;

  /// From 0 to a full turn.
  [[nodiscard]] double angle() const;
  /// Its kerbs run on into each other, or bend round the outside of the junction.
  [[nodiscard]] bool is_flat() const;

  /// Its arms lie side by side, at an irregular junction, with a median or a gore between them.
  [[nodiscard]] bool is_nose() const;

  /// How much earlier a turn must start, to pass this much nearer to the corner.
  [[nodiscard]] double run_to_cut(double depth) const;

  struct Meeting {
    double first = 0;  ///< The station on the first arm.
    double second = 0;
    double angle = 0;  ///< Between the arms there.
  };
  /// Where two lines meet that run at these offsets from the arms' axes. The corner must not be flat.
  [[nodiscard]] Meeting meeting(double first_offset, double second_offset) const;
};

/// The corner between a junction's arm and the next.
inline Corner corner_after(const Node& node, std::size_t arm) {
  return {.first = node.arms[arm], .second = &node.next_arm(arm), .is_irregular = node.is_irregular};
}

}  // namespace crossway::layout::roads
