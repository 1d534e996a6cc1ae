#pragma once

#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// Makes `site.physical`: the terrain, courses, props, rigid-body cars and springs. It comes after all other passes.
void lay_ground(const Scenario& scenario, Site& site);

}  // namespace crossway::layout
