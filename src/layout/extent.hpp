#pragma once

#include "scenario/scenario.hpp"

namespace crossway::layout {

/// Refuses roads and junctions beyond the limits of docs/robustness.md, before anything is built of them.
void check_extent(const Scenario& scenario);

}  // namespace crossway::layout
