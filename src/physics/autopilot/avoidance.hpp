#pragma once

#include "physics/autopilot/plan.hpp"

namespace crossway::physics::autopilot {

constexpr double kScanSeconds = 0.1;

/// Scans, changes the detour if something is in the way, and decides what to slow for.
void look_ahead(const Situation& now, Autopilot& pilot);
/// Scans, and shortens the leg if something is in the way.
void look_behind(const Situation& now, double curvature, Autopilot& pilot);

}  // namespace crossway::physics::autopilot
