#pragma once

#include <span>
#include <vector>

#include "scenery/carriageway.hpp"
#include "scenery/cover.hpp"
#include "scenery/footways.hpp"

namespace crossway::scenery {

/// A place that is kept for a plant, as on an island.
struct Bed {
  Vec3 foot;
  double radius = 0;
  bool blossoms = false;
};

/// What the passes have laid on the ground so far, for those that follow them.
struct Streetscape {
  explicit Streetscape(const Site& site) : carriageway(site), footways(site) {}

  Carriageway carriageway;
  Footways footways;
  Cover roadway;           ///< The road's surface beyond its tracks, as in a junction.
  Cover raised;            ///< Paving and islands.
  std::vector<Path> rims;  ///< Counter-clockwise round each piece of what is raised. Pieces may overlap.
  std::vector<Bed> beds;
  std::vector<Vec3> gardens;  ///< Places for a tree, if there is room.

  [[nodiscard]] bool is_road(Vec3 point, double margin) const {
    return roadway.covers(point, margin) || carriageway.covers(point, margin);
  }
  /// Adds a piece of ground that is as high as a pavement.
  void raise(Mesh& mesh, std::span<const Vec3> outline);
};

}  // namespace crossway::scenery
