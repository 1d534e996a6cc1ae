#pragma once

#include "physics/car/car.hpp"
#include "physics/levelling/state.hpp"

namespace crossway::physics {

/// Moves a car's struts, no faster than their rate: so as to level its body or, when off, back to their target.
void level(const CarStep& step, bool on, CarState& state, Leveller& leveller);

}  // namespace crossway::physics
