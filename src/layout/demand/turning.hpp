#pragma once

#include <vector>

#include "layout/demand/ways.hpp"
#include "layout/draft.hpp"

namespace crossway::layout {

/// Fills the site's turning shares, so that every type of vehicle leaves in the end from wherever it is.
void plan_turning_shares(Draft& draft, const Table<LinkId, std::vector<Way>>& ways);

}  // namespace crossway::layout
