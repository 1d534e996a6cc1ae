#pragma once

// The passes of layout that concern people on foot. docs/pedestrians.md gives their rules.

#include <vector>

#include "layout/clearance/sweep.hpp"
#include "layout/draft.hpp"

namespace crossway::layout {

/// Buildings, obstacles, paved areas and the crosswalks between junctions. A site has them even with no walkers.
void place_furniture(Draft& draft);

/// Lays out the walk graph clear of the sweeps, with its walkers and crossing zones. Replaces any earlier result.
[[nodiscard]] Warnings lay_walks(Draft& draft, const std::vector<Sweep>& sweeps);

}  // namespace crossway::layout
