#pragma once

#include <string>
#include <string_view>

#include "core/dressing.hpp"
#include "core/input_file.hpp"

namespace crossway::assets {

/// Of a picture, and of a model with all its parts.
constexpr std::size_t kLargestAsset = 256 * kMegabyte;

/// `cause` goes on from the file's path.
[[noreturn]] void refuse(const UserFile& file, std::string_view cause, std::string_view fix);
std::string read_bytes(const UserFile& file);

}  // namespace crossway::assets
