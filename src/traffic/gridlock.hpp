#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// The vehicle that keeps this one standing, if one does.
Ref held_by(const Traffic& traffic, const Vehicle& vehicle);

}  // namespace crossway::traffic
