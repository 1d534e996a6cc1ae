#pragma once

// What a file calls the members of each enumeration, in their order.

#include <array>
#include <string_view>

namespace crossway::scenario {

constexpr std::array<std::string_view, 7> kControlNames{"priority", "stop",   "all_way_stop", "right_before_left",
                                                        "zipper",   "signal", "roundabout"};
constexpr std::array<std::string_view, 8> kAspectNames{"red",       "red_yellow",   "yellow",   "green",
                                                       "permitted", "stop_then_go", "flashing", "dark"};
constexpr std::array<std::string_view, 3> kSpacingNames{"random", "even", "counted"};  // None for `Single`.
constexpr std::array<std::string_view, 4> kLaneChoiceNames{"best", "kerb", "free", "random"};
constexpr std::array<std::string_view, 2> kPlaceNames{"start", "random"};
constexpr std::array<std::string_view, 2> kPaceNames{"fastest", "random"};

}  // namespace crossway::scenario
