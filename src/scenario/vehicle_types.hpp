#pragma once

#include "core/vocabulary.hpp"

namespace crossway::scenario {

/// The type that every scenario has under the kind's name.
VehicleType built_in(Kind kind);

}  // namespace crossway::scenario
