#pragma once

#include <string>
#include <string_view>

#include "core/input_file.hpp"

namespace crossway::scenario {

constexpr std::size_t kLargestDocument = 64 * kMegabyte;

/// Refuses TOML that would take the parser too much memory or stack. It need not be valid.
void check_extent(std::string_view text, const std::string& file);

}  // namespace crossway::scenario
