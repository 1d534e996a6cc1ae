#pragma once

#include "scenario/scenario.hpp"

namespace crossway::layout {

/// Whether any of its timing sheets has a plan that is not yet among its signals.
bool has_timings(const Scenario& scenario);

/// The scenario with each sheet's plan as an ordinary signal, in place of whatever controlled that junction.
/// The sheets stay for their volumes.
Scenario with_timings(Scenario scenario);

}  // namespace crossway::layout
