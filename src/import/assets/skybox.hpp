#pragma once

#include <vector>

#include "core/dressing.hpp"

namespace crossway::assets {

/// Reads six faces, or finds them by their names in one folder.
void read_skybox(std::vector<UserFile>& faces);

}  // namespace crossway::assets
