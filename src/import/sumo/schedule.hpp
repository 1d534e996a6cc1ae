#pragma once

#include <optional>
#include <vector>

#include "core/random.hpp"
#include "import/sumo/context.hpp"

namespace crossway::sumo {

/// When the vehicles or people of an element ask to enter, on the files' clock.
struct Schedule {
  Period period;
  std::optional<int> number;  ///< A random stream ends after this many.
};

/// The times that an <interval> gives to the flows inside it.
struct Interval {
  std::optional<double> begin;
  std::optional<double> end;
};

/// Nothing for a vehicle that waits for a person or a load.
std::optional<Schedule> read_schedule(const xml::Element& vehicle, const Interval& interval, const RunSettings& run);

/// The part of a period from `begin` on, counted from `begin`. Nothing if no vehicle is left in it.
std::optional<Period> part_from(Period period, double begin);

/// Each vehicle's time. Nothing if they are too many to list.
std::optional<std::vector<double>> departure_times(const Schedule& schedule, Random random);

}  // namespace crossway::sumo
