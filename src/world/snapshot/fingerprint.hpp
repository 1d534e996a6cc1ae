#pragma once

#include <cstdint>

#include "site/site.hpp"

namespace crossway::snapshot {

/// A hash of the roads, signal plans, vehicle types and demand. The title and the scenery do not count.
std::uint64_t site_fingerprint(const Site& site);

/// A hash of the baked conflict zones, on which the grants that vehicles hold depend.
std::uint64_t clearance_fingerprint(const Site& site);

}  // namespace crossway::snapshot
