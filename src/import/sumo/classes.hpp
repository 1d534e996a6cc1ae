#pragma once

#include <optional>
#include <string_view>

#include "core/vocabulary.hpp"
#include "import/xml/element.hpp"

namespace crossway::sumo {

/// From `allow` and `disallow`. Classes that are not road vehicles have no effect.
Permissions read_permissions(const xml::Element& element);

bool allows_walking(const xml::Element& lane);

/// SUMO's defaults for a vClass. Nothing if it is not a class of road vehicle.
std::optional<VehicleType> class_defaults(std::string_view name);

/// Whether the class is one of SUMO's that do not drive on roads, such as trains and people.
bool is_off_road_class(std::string_view name);

}  // namespace crossway::sumo
