#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

/// The way that traffic is going at its stop line, counter-clockwise from east in eighths of a turn.
enum class Bound : std::uint8_t { East, NorthEast, North, NorthWest, West, SouthWest, South, SouthEast };

/// What a column of a count sheet counts.
struct Counted {
  Bound bound = Bound::North;
  std::optional<Turn> turn;  ///< None where only the approach was counted.
  std::optional<Kind> kind;  ///< None for motor vehicles of any kind.
  bool walkers = false;      ///< People who cross the leg that this approach comes in on.

  auto operator<=>(const Counted&) const = default;
};

struct CountSheet {
  struct Bin {
    double begin = 0;  ///< Seconds from the sheet's `start`.
    double end = 0;
    std::uint32_t count = 0;
  };
  struct Series {
    Counted what;
    std::vector<Bin> bins;  ///< In time order, not overlapping.
    Source source;          ///< Of its first count above zero.
    std::string cell;       ///< Likewise, as in `D5 ("NBL")`.
  };

  double start = 0;  ///< The time of day.
  double duration = 0;
  std::vector<Series> series;
};

/// When a stretch of the day begins, in a run that starts at `clock_start`: negative if it is under way by then.
inline double time_in_run(double start, double duration, double clock_start) {
  constexpr double kDay = 86'400;
  const double ahead = std::fmod(std::fmod(start - clock_start, kDay) + kDay, kDay);
  return ahead > 0 && ahead + duration > kDay ? ahead - kDay : ahead;
}

}  // namespace crossway::scenario
