#pragma once

#include <memory>
#include <string>

#include "core/garage.hpp"

namespace crossway::scenario {

/// For a scenario that has no models of its own.
std::shared_ptr<const Garage> garage_of_presets();

/// The vehicle type that stands for a model on the road. The vehicles of a flow of this type are rigid-body cars, and
/// layout lists it in the site's `Garage::flows`, since only layout knows what it will be called.
inline std::string rigid_body_type(const CarModel& model) { return "rigid-body " + model.name; }

}  // namespace crossway::scenario
