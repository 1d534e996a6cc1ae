#pragma once

#include <optional>
#include <vector>

#include "scenario/signals.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// A phase, with its movements found.
struct PlacedPhase {
  scenario::Phase timing;
  std::vector<TrackId> green;
};

/// Finds the movements of a signal's phases, and refuses a plan that is unsafe or that leaves a movement out.
std::vector<PlacedPhase> place_phases(Site& site, JunctionId junction, const scenario::Signal& signal);

/// Opposite approaches go together, and every other approach goes alone.
std::vector<PlacedPhase> default_phases(const Site& site, JunctionId junction,
                                        const std::optional<scenario::Phase>& timing);

/// Gives the signal its green, yellow and all-red stages, and each movement of the junction its group.
void stage_phases(Site& site, JunctionId junction, SignalId signal, const std::vector<PlacedPhase>& phases);

}  // namespace crossway::layout
