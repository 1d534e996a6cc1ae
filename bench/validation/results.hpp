#pragma once

#include <nlohmann/json.hpp>

namespace crossway::validation {

using Json = nlohmann::json;

Json measure_streets();
Json measure_cars();

}  // namespace crossway::validation
