#pragma once

#include <optional>

#include "site/counterparts.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// A copy of a vehicle of `from` in the ids of `to`, with its legs cut back to those that are left, and a route from
/// there. Nothing if it cannot go on from where it is. It still refers to other vehicles as `from` does.
std::optional<Vehicle> translate(const Traffic& from, const Traffic& to, const Counterparts& same, const Vehicle& old);

/// None if its flow is gone or, without one, its type or its way.
std::optional<Request> translate(const Traffic& to, const Counterparts& same, Request request);

}  // namespace crossway::traffic
