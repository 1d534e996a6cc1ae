#pragma once

#include "layout/drape/streets.hpp"
#include "site/terrain.hpp"

namespace crossway::layout::drape {

/// Bends the land broadly towards roads that have been graded. A map knows where its roads are far better than
/// elevation data knows the ground, so this is truer than deep cuttings. The sea and its shore stay.
void bend_land(const Streets& streets, Terrain& terrain);

}  // namespace crossway::layout::drape
