#pragma once

// Vehicles that a command asks for. They belong to no flow: each request holds its own type and way.

#include <cstdint>
#include <string>
#include <vector>

#include "traffic/command.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

constexpr std::uint32_t kMostFedAtOnce = 10'000;
/// Of all commands, whose time has not yet come.
constexpr std::size_t kMostExpected = 100'000;
constexpr double kLongestWithin = 24 * 3600;

/// Why the command would have no effect; empty if it would have. Its ids must be the site's.
std::string fault_in(const Traffic& traffic, const RequestVehicles& command);
/// Draws the vehicles of a command, unless it has a fault, and puts them among those that are expected.
void expect_vehicles(Traffic& traffic, const RequestVehicles& command);

/// From where the vehicle has room to start, through its turn, to the edge of the site. Empty if there is no way.
std::vector<LinkId> route_of(const Site& site, const Call& call);

}  // namespace crossway::traffic
