#pragma once

// All that traffic and the crowd tell each other. Each side brings its half up to date before the other reads it, so
// nothing here is saved.
//
// Bodies stay apart because a vehicle takes a band only while nobody on the crossing is in it, and nobody enters a band
// that is taken. A band that is taken while anyone is on the crossing is sure to be left without waiting for anyone, so
// whoever steps off the kerb gets across.

#include <cstdint>
#include <vector>

#include "core/span.hpp"
#include "site/ids.hpp"

namespace crossway {

/// Distances are along the crossing's walkway.
struct CrossingUse {
  struct Crosser {
    Span body;
    double speed = 0;  ///< That it would like. Negative towards the walkway's `from`.
  };

  // From the crowd.
  std::vector<Crosser> crossers;  ///< Those who have been let on, and are not yet clear of `road`.
  std::uint32_t waiting = 0;      ///< At either kerb, or within two seconds of it, and not held by a signal.
  double longest_wait = 0;        ///< Among those.

  // From traffic.
  std::vector<Span> taken;
  bool open = true;  ///< As far as vehicles go, people may step off the kerb.
};

using CrossingUses = Table<CrossingId, CrossingUse>;

}  // namespace crossway
