#pragma once

#include <algorithm>
#include <cmath>

#include "signals/cycle.hpp"

namespace crossway {

struct ScheduleEntry {
  int timing = 0;
  double seconds_left = kForever;
};

/// The timing that a signal's schedule asks for, at a time that is counted from any midnight.
inline ScheduleEntry scheduled_at(const SignalPlan& plan, double time) {
  constexpr double kDay = 86400;
  if (plan.schedule.empty()) return {};
  const double today = time - (std::floor((time + kTimeRounding) / kDay) * kDay);
  const auto next =
      std::ranges::upper_bound(plan.schedule, today + kTimeRounding, {}, &SignalPlan::Change::time_of_day);
  const SignalPlan::Change& last = next == plan.schedule.begin() ? plan.schedule.back() : *(next - 1);
  const double ends = next == plan.schedule.end() ? plan.schedule.front().time_of_day + kDay : next->time_of_day;
  return {.timing = last.timing, .seconds_left = ends - today};
}

}  // namespace crossway
