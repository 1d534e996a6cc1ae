#pragma once

#include <string>

#include "edit/value.hpp"
#include "scenario/scenario.hpp"

namespace crossway::cli {

/// A `[[signal]]` with numbered phases, or with none.
edit::Value signal_table(const scenario::Signal& signal);

/// A whole TOML file of a scenario that has only roads, such signals, and endless flows along routes and walks between
/// points.
std::string site_text(const Scenario& scenario);

}  // namespace crossway::cli
