#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "core/dressing.hpp"

namespace crossway::assets {

/// Width and height in pixels, as the picture is shown.
using PictureSize = std::pair<std::size_t, std::size_t>;

/// Of a PNG, JPEG or WebP picture. Empty for anything else.
std::string_view media_type_of(std::string_view picture);

/// Reads its bytes, and refuses any other kind of file.
PictureSize read_picture(UserFile& picture);

}  // namespace crossway::assets
