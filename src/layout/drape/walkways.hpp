#pragma once

#include "layout/drape/laid.hpp"
#include "site/site.hpp"

namespace crossway::layout::drape {

/// How far a walker's feet may be from the ground.
constexpr double kWalkTolerance = 0.03;

/// Lifts the walk graph. A walkway is straight, so one over uneven ground is cut into several.
void lay_walkways(Site& site, const Lift& lift);

}  // namespace crossway::layout::drape
