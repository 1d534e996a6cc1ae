#pragma once

#include "scenery/strips.hpp"
#include "site/network.hpp"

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

}  // namespace crossway::scenery
