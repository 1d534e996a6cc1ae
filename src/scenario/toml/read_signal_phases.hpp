#pragma once

#include <vector>

#include "scenario/signals.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// The keys of a phase that a plan may give for all its phases.
void read_phase_timing(Reader& reader, Phase& phase);
void check_phase_timing(const Reader& reader, const Phase& phase);
/// Reads `phases`, and the keys that speak of them by their place or number.
void read_phases(Reader& reader, Signal& plan);
/// When a plan runs, from the keys `from` and `until`.
std::vector<DailyHours> read_hours(Reader& reader);

}  // namespace crossway::scenario
