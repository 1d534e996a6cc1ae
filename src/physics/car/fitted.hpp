#pragma once

#include "core/car_model.hpp"
#include "core/vocabulary.hpp"

namespace crossway::physics {

/// Its own, or else what is usual for its kind and size.
double mass_of(const VehicleType& type);

/// `base`, remade with the size, mass and axles of a type of vehicle, and an engine that keeps up with traffic.
CarModel fitted_to(const VehicleType& type, CarModel base);

}  // namespace crossway::physics
