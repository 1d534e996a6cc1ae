#pragma once

// How a site looks, where that has no effect on a run.

namespace crossway {

struct Dressing {
  double latitude = 0.7;     ///< Radians north. It sets the path of the sun.
  bool street_trees = true;  ///< Planted beside the roads, wherever there is room.
  bool street_lamps = true;
};

}  // namespace crossway
