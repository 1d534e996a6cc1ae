#pragma once

#include "scenery/mesh.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {

/// What a prop looks like, in its own axes. A panel of fence that `runs_on` leaves its last post to the next panel.
Meshes meshes_of(const Prop& prop, bool runs_on = false);

}  // namespace crossway::scenery
