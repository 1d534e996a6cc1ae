#pragma once

#include "site/site.hpp"

namespace crossway::layout {

/// Warns of each waiting area that has room for fewer cars than it was given.
void check_waiting_areas(Site& site);

}  // namespace crossway::layout
