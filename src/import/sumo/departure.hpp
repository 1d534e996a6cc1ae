#pragma once

#include <string_view>

#include "core/vocabulary.hpp"
#include "import/sumo/skipped.hpp"
#include "import/xml/element.hpp"

namespace crossway::sumo {

// Each leaves `departure` alone if the attribute is absent.
void read_depart_lane(const xml::Element& element, std::string_view attribute, Departure& departure);
void read_depart_speed(const xml::Element& element, std::string_view attribute, Departure& departure);

/// How a <vehicle>, <trip> or <flow> joins and leaves the road.
Departure read_departure(const xml::Element& vehicle, const Departure& defaults, Skipped& skipped);

}  // namespace crossway::sumo
