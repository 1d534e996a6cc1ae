#pragma once

#include "traffic/traffic.hpp"
#include "world/frame.hpp"

namespace crossway {

/// Follows from where the vehicle is and what it plans, so it is no part of the state.
Indicator indicator_of(const traffic::Traffic& traffic, const traffic::Vehicle& vehicle, const traffic::Slot& slot);

}  // namespace crossway
