#pragma once

#include <string>
#include <vector>

#include "scenery/mesh.hpp"
#include "site/site.hpp"

namespace crossway::scenery {

/// The corners of the box around a site's roads and pavements.
struct Bounds {
  Vec3 low;
  Vec3 high;
};

/// Where a signal group's state is shown. The housing is part of the meshes; the lamps are not, as they change.
struct SignalHead {
  SignalId signal;
  int group = 0;
  Vec3 position;  ///< Of the middle lamp.
  Vec2 facing;    ///< Towards the drivers.
  Vec3 bar;       ///< The middle of its share of the stop line.
  double bar_width = 0;
};

/// Everything that is drawn and stands still.
struct Scenery {
  Bounds bounds;
  Vec3 focus;  ///< The middle of the junction that has the most going on.
  Meshes meshes;
  std::vector<SignalHead> heads;
};

Bounds bounds_of(const Site& site);
Scenery build_scenery(const Site& site);

/// A binary glTF file. The scene's `extras` hold the bounds, the focus and the signal heads, in site coordinates.
std::string to_glb(const Scenery& scenery);

}  // namespace crossway::scenery
