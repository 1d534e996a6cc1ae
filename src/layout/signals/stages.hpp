#pragma once

#include "layout/draft.hpp"

namespace crossway::layout {

/// Plans the signals that are given as stages, and attaches the movements and crosswalks that name them.
void plan_stages(Draft& draft);

/// A junction that such a signal controls.
struct StagedJunction {
  JunctionId id;
  std::vector<std::size_t> crosswalks;  ///< Those that the signal controls.
};

/// Refuses conflicting greens or makes one of them give way, and gives the signal its groups.
void group_stages(Draft& draft, SignalId id, const scenario::Signal& signal,
                  const std::vector<StagedJunction>& junctions);

}  // namespace crossway::layout
