#pragma once

#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway {

/// Compiles a scenario. Throws InputError for one that cannot be built.
Site lay_out(const Scenario& scenario);

}  // namespace crossway
