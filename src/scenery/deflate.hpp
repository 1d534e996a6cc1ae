#pragma once

#include <string>
#include <string_view>

namespace crossway {

/// In zlib's format.
std::string deflated(std::string_view bytes);

}  // namespace crossway
