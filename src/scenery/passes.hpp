#pragma once

#include "scenery/carriageway.hpp"
#include "scenery/scenery.hpp"

namespace crossway::scenery {

// Heights above a track, which keep the layers apart in any glTF viewer.
constexpr double kGroundHeight = -0.06;
constexpr double kPaintHeight = 0.012;
constexpr double kKerbHeight = 0.13;

/// How far asphalt reaches beyond a track's edge. It closes the cracks between lanes whose shapes were rounded.
constexpr double kShoulder = 0.2;

// The passes that build scenery.

void add_ground(Scenery& scenery);
void add_road_surfaces(const Site& site, Meshes& meshes);
/// Decks and piers for whatever is above the ground.
void add_bridges(const Site& site, const Carriageway& carriageway, Scenery& scenery);
void add_pavements(const Site& site, const Carriageway& carriageway, Meshes& meshes);
/// Edge, centre and lane lines, and the hatching before turn bays.
void add_lane_lines(const Site& site, Meshes& meshes);
/// Stop lines, give-way lines and zebras.
void add_junction_markings(const Site& site, Meshes& meshes);
void add_turn_arrows(const Site& site, Meshes& meshes);
void add_bus_stops(const Site& site, const Carriageway& carriageway, Meshes& meshes);
void add_signals(const Site& site, const Carriageway& carriageway, Scenery& scenery);

}  // namespace crossway::scenery
