#pragma once

#include <string>
#include <string_view>

#include "core/dressing.hpp"

namespace crossway::assets {

/// `cause` goes on from the file's path.
[[noreturn]] void refuse(const UserFile& file, std::string_view cause, std::string_view fix);
std::string read_bytes(const UserFile& file);
std::string in_lower_case(std::string text);

}  // namespace crossway::assets
