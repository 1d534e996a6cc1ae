#pragma once

#include <memory>

#include "core/garage.hpp"

namespace crossway::scenario {

/// For a scenario that has no models of its own.
std::shared_ptr<const Garage> garage_of_presets();

}  // namespace crossway::scenario
