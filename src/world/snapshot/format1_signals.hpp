#pragma once

// A signal as version 0.1 planned it from the same phases.

#include <cstdint>
#include <vector>

#include "site/site.hpp"

namespace crossway::snapshot::format1 {

enum class Times : std::uint8_t { AsWritten, Default };

/// Otherwise it is given as stages, which every version takes as they are.
bool has_phases(const SignalPlan& plan);

/// Its stages then, for the signal's groups of today.
std::vector<Stage> old_stages(const Site& site, SignalId signal, Times times);

/// Likewise for its groups of then, whose numbers are put in `groups`.
std::vector<Stage> old_stages(const Site& site, SignalId signal, Times times, Table<TrackId, int>& groups);

}  // namespace crossway::snapshot::format1
