#pragma once

// When to reverse, when to drive on, and when the course is over.

#include "physics/autopilot/guidance.hpp"

namespace crossway::physics::autopilot {

/// Nearer than this to the end of its course or of a backward leg, the car stops.
constexpr double kThere = 0.15;

/// `means_to_move` is false while it waits of its own accord.
void choose_manoeuvre(const Situation& now, const Aim& wish, bool means_to_move, Autopilot& pilot);

}  // namespace crossway::physics::autopilot
