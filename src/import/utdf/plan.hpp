#pragma once

#include "import/utdf/nodes.hpp"

namespace crossway::utdf {

/// A node's movements and, if it has a signal with timings, its plan. It has no volumes.
scenario::TimingSheet sheet_of(const Records& records, const Node& node, Notes& notes);

}  // namespace crossway::utdf
