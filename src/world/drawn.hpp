#pragma once

// Vehicles as a frame shows them. `share` is how much of the traffic's last move is over.

#include <optional>
#include <vector>

#include "traffic/traffic.hpp"
#include "world/frame.hpp"

namespace crossway {

/// None for a ghost or an escort.
std::optional<Body> drawn_body(const traffic::Traffic& traffic, const traffic::Slot& slot, double share);
/// Overwrites `bodies`.
void capture_vehicles(const traffic::Traffic& traffic, double share, std::vector<Body>& bodies);

}  // namespace crossway
