#pragma once

#include <vector>

#include "scenery/carriageway.hpp"
#include "scenery/strips.hpp"

namespace crossway::scenery {

/// The ground that is paved so far.
class Paving {
 public:
  void add(const Pavement& pavement) { strips_.add(pavement.path, pavement.width); }
  void add(const PavedArea& area);

  /// Whether all of a strip is paved, but for a little at its edges.
  [[nodiscard]] bool holds(const Pavement& strip) const;

 private:
  Strips strips_;
};

/// One for each street corner with two crosswalks, so that no slivers of grass are left between their landings.
std::vector<PavedArea> corner_squares(const Site& site, const Carriageway& carriageway);

}  // namespace crossway::scenery
