#pragma once

#include <vector>

#include "layout/signals/phases.hpp"

namespace crossway::layout {

/// The time that a phase needs between its green and the end of its split. Rings go yellow together at a barrier, so
/// there the slowest sets it.
double change_time(const Phases& phases, const PlacedPhase& phase);

/// Fixes each phase's place in the cycle, and says when in it the coordinated greens start.
double coordinate(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases,
                  const std::vector<double>& splits, double cycle);

}  // namespace crossway::layout
