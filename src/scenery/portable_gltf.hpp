#pragma once

#include <string>

#include "site/site.hpp"

namespace crossway::scenery {

/// A site's scenery as a binary glTF file for other programs: named nodes, y up, baked light, and no extensions.
/// docs/gltf.md describes it.
std::string to_portable_glb(const Site& site, Vec3 towards_sun);

}  // namespace crossway::scenery
