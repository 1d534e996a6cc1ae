#pragma once

#include "import/utdf/nodes.hpp"

namespace crossway::utdf {

/// A node's cars, trucks and people, as one hour of counts.
scenario::CountSheet volumes_of(const Records& records, const Node& node, Warnings& warnings);

}  // namespace crossway::utdf
