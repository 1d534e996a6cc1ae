#pragma once

#include <string>
#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// A link that enters a junction, and the movements from it.
struct Approach {
  LinkId link;
  Vec2 direction;  ///< Of travel, at the stop line.
  std::vector<TrackId> movements;
};

std::vector<Approach> approaches_of(const Site& site, JunctionId junction);

/// The movements meant by "ROAD", "ROAD:TURN", "ROAD:NEXT_ROAD", or a compass name such as "NB" or "NBL".
std::vector<TrackId> movements_named(const Site& site, JunctionId junction, const std::string& name,
                                     const Source& source);

/// A movement in words, for messages.
std::string describe_movement(const Site& site, TrackId movement);

}  // namespace crossway::layout
