#pragma once

#include <array>
#include <string_view>

#include "scenario/scenario.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

constexpr std::array<std::string_view, 3> kFieldSections{"counts", "timing", "signal_log"};

/// Whether an override, "KEY=VALUE", is about one of those.
bool is_about_field(std::string_view assignment);

/// Notes which files they name. `import` reads them.
void read_field(Reader& file, Scenario& scenario);

}  // namespace crossway::scenario
