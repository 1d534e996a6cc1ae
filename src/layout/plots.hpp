#pragma once

#include "site/site.hpp"

namespace crossway::layout {

/// Takes from each building what lanes, junctions and pavements need at its height. One that falls apart keeps its name
/// for the largest piece, and the others are NAME.2 and so on. One that has nothing left is removed.
void cut_back_buildings(Site& site);

}  // namespace crossway::layout
