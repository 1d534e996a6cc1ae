#pragma once

#include <array>
#include <string_view>

namespace crossway::scenario {

/// In the order of `Aspect`.
constexpr std::array<std::string_view, 8> kAspectNames{"red",       "red_yellow",   "yellow",   "green",
                                                       "permitted", "stop_then_go", "flashing", "dark"};

}  // namespace crossway::scenario
