#pragma once

// The handbook's formulas for timing a signal.

#include <span>

#include "site/site.hpp"

namespace crossway::layout {

/// ITE: time to react, and then to reach the line from where it is too late to stop. `grade` is positive uphill.
constexpr double ite_yellow(double speed, double grade = 0) { return 1 + (speed / ((2 * 3.05) + (2 * 9.81 * grade))); }

/// ITE: time for a car that entered on the last of the yellow to get its tail across.
constexpr double ite_all_red(double speed, double width) { return (width + 6.1) / speed; }

/// Webster: the cycle with the least delay, from the lost time and the sum of the critical flow ratios.
constexpr double webster_cycle(double lost_time, double flow_ratio) {
  return flow_ratio < 1 ? ((1.5 * lost_time) + 5) / (1 - flow_ratio) : kForever;
}

struct ChangeTimes {
  double yellow = 0;
  double all_red = 0;
};

/// The ITE times for movements that stop together, rounded up to a tenth of a second. Yellow is from 3 to 6 s.
ChangeTimes change_times(const Site& site, std::span<const TrackId> movements);

}  // namespace crossway::layout
