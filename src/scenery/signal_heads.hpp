#pragma once

#include <vector>

#include "scenery/scenery.hpp"

namespace crossway::scenery {

constexpr double kHeadHeight = 5.6;

/// The heads over one link's stop line, lane by lane from the kerb, and from right to left within a lane.
std::vector<SignalHead> heads_of(const Site& site, const Link& link);

}  // namespace crossway::scenery
