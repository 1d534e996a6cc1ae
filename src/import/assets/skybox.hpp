#pragma once

#include <string_view>
#include <vector>

#include "core/dressing.hpp"

namespace crossway::assets {

/// Of a PNG, JPEG or WebP picture. Empty for anything else.
std::string_view media_type_of(std::string_view picture);

/// Reads six faces, or finds them by their names in one folder.
void read_skybox(std::vector<UserFile>& faces);

}  // namespace crossway::assets
