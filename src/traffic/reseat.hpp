#pragma once

// Vehicles that were saved under another layout of their site.

#include <cstddef>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Works out afresh all that vehicles copy from the site, and their claims and waits under its bake. Each keeps its
/// place, its speed and, where it can, its grants. A leg without a track is one that the site no longer has.
/// Returns how many could not be kept on the road, and wait to enter again.
std::size_t reseat(Traffic& traffic);

/// Likewise for vehicles whose legs and passes are all known to be in the site. They keep their passes, and plan
/// afresh.
void reseat_after_edit(Traffic& traffic);

}  // namespace crossway::traffic
