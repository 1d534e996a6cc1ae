#pragma once

#include <vector>

#include "site/site.hpp"

namespace crossway::scenery {

/// Pavements that join those which stop short at a junction's outline, as an imported network's footways do.
/// Each runs just inside the outline, from one loose end to the next, where no road comes between them.
std::vector<Pavement> missing_corners(const Site& site);

}  // namespace crossway::scenery
