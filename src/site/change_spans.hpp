#pragma once

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <span>

#include "core/span.hpp"
#include "core/vocabulary.hpp"

namespace crossway {

/// Where on one lane a size of vehicle may change lanes.
struct ChangeSpans {
  /// A vehicle comes to rest a little short of where it aims, and neighbouring lanes differ a little in length.
  static constexpr double kSpare = 1.5;

  std::span<const Span> shares;  ///< Of the lane's length.
  double length = 0;
  double shortest_change = 0;

  /// The last position from which `changes` lane changes can all end before `until`. Negative if there is none.
  [[nodiscard]] double last_chance(int changes, double until = kForever) const {
    const double each = shortest_change + kSpare;
    for (const Span share : shares | std::views::reverse) {
      const double end = std::min(share.to * length, until);
      const int fit = static_cast<int>(std::max(0.0, end - (share.from * length) - kSpare) / each);
      if (changes <= fit) return end - (changes * each);
      changes -= fit;
    }
    return -1;
  }

  /// The end of the span around `position`; `position` itself if it is in none.
  [[nodiscard]] double end_around(double position) const {
    for (const Span share : shares) {
      if (position >= share.from * length && position < share.to * length) return share.to * length;
    }
    return position;
  }

  /// How many metres of `part` allow lane changes.
  [[nodiscard]] double room_in(Span part) const {
    double metres = 0;
    for (const Span share : shares)
      metres += std::max(0.0, std::min(share.to * length, part.to) - std::max(share.from * length, part.from));
    return metres;
  }
};

/// What it costs, in about seconds, to get from one lane of a link to another within `part`. The less room, the more;
/// infinite if it cannot be done. By a lane's index, `spans_of` gives its ChangeSpans, and `open_from` the position
/// from which it may be entered.
template <class SpansOf, class OpenFrom>
double cost_of_changing(int from, int to, Span part, SpansOf spans_of, OpenFrom open_from) {
  if (from == to) return 0;
  const int way = to > from ? 1 : -1;
  for (int lane = from; lane != to; lane += way) {
    if (spans_of(lane).last_chance(std::abs(to - lane), part.to) < std::max(part.from, open_from(lane + way)))
      return kForever;
  }
  const ChangeSpans spans = spans_of(from);
  const int changes = std::abs(to - from);
  const double tightness = 2 * changes * spans.shortest_change / spans.room_in(part);
  return changes * (1 + tightness + (3 * tightness * tightness));
}

}  // namespace crossway
