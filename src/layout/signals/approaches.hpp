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

/// Its junctions may have any shape, and nobody has looked at their plans.
bool is_mapped(const Site& site);

std::vector<Approach> approaches_of(const Site& site, JunctionId junction);

/// The link that a movement comes from.
LinkId approach_of(const Site& site, TrackId movement);
/// The turn across oncoming traffic.
bool is_far_turn(const Site& site, TrackId movement);
bool is_near_turn(const Site& site, TrackId movement);
/// A far turn or a U-turn.
bool turns_across(const Site& site, TrackId movement);
/// Whether its lane serves nothing but far turns and U-turns.
bool has_turn_lane(const Site& site, TrackId movement);
/// Whether it is open to two-wheelers alone.
bool is_for_riders(const Site& site, TrackId movement);
bool are_opposite(const Site& site, TrackId a, TrackId b);

/// The movements meant by "ROAD", "ROAD:TURN", "ROAD:NEXT_ROAD", or a compass name such as "NB" or "NBL".
std::vector<TrackId> movements_named(const Site& site, JunctionId junction, const std::string& name,
                                     const Source& source);

/// A movement in words, for messages.
std::string describe_movement(const Site& site, TrackId movement);
std::string describe_movements(const Site& site, TrackId first, TrackId second);

}  // namespace crossway::layout
