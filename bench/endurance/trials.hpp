#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>

#include "scenario/scenario.hpp"

namespace crossway::endurance {

/// A long run under audit, measured as `crossway run` measures it.
nlohmann::json soak(const Scenario& scenario);
/// An hour at three times capacity, and then no demand until the roads are empty.
nlohmann::json drain(const Scenario& scenario);
/// One random site. A failure is shrunk to the fewest parts that still fail.
nlohmann::json sweep(std::uint64_t seed);

}  // namespace crossway::endurance
