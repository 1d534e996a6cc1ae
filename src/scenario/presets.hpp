#pragma once

#include <map>
#include <string>
#include <string_view>

namespace crossway::scenario {

/// The text of each file in presets/, by the name of its car.
const std::map<std::string, std::string_view>& car_presets();

}  // namespace crossway::scenario
