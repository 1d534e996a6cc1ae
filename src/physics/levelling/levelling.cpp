#include "physics/levelling/levelling.hpp"

namespace crossway::physics {

void level(const CarStep& /*step*/, bool /*on*/, CarState& /*state*/, Leveller& /*leveller*/) {}

}  // namespace crossway::physics
