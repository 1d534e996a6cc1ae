#pragma once

#include "scenery/mesh.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {

/// What a prop looks like, in its own axes.
Meshes meshes_of(const Prop& prop);

}  // namespace crossway::scenery
