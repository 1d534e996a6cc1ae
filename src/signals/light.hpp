#pragma once

#include <cstdint>

namespace crossway {

/// One signal group among all those of a site.
using Light = std::uint32_t;
/// Always dark.
constexpr Light kNoLight = 0;

}  // namespace crossway
