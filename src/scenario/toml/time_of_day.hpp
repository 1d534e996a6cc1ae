#pragma once

#include <optional>

#include "scenario/toml/value.hpp"

namespace crossway::scenario {

/// Seconds since midnight, for 07:30:00 or the text "7:30". Other text is refused, and anything else gives nothing.
std::optional<double> time_of_day(const Value& value);

}  // namespace crossway::scenario
