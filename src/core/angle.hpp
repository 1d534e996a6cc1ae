#pragma once

#include <cmath>

#include "core/vec.hpp"

namespace crossway {

/// Radians, counter-clockwise, within half a turn. Not for a step: the library's bits differ between platforms.
inline double turn_between(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }

}  // namespace crossway
