#pragma once

#include <span>
#include <string>

#include "scenario/scenario.hpp"
#include "scenario/toml/node.hpp"

namespace crossway {

/// Which of the run's times the user has set.
struct TimesGiven {
  bool clock_start = false;
  bool duration = false;
};

/// Counts or a log on the command line outrank the times in the document, but not those on the command line.
TimesGiven times_given(const scenario::Node& document, std::span<const std::string> overrides);

/// Reads the count sheets, timing sheets and event logs that a scenario names, and makes its run cover them.
void read_field_files(Scenario& scenario, TimesGiven given);

}  // namespace crossway
