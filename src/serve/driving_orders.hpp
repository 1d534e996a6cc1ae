#pragma once

#include <nlohmann/json_fwd.hpp>

#include "serve/orders.hpp"

namespace crossway::serve {

/// The part of `parse_order` that is about driving and playing. `message` is an object.
std::optional<Order> parse_driving(std::string_view command, const nlohmann::json& message, const Site& site);

}  // namespace crossway::serve
