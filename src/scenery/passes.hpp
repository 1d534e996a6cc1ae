#pragma once

#include "scenery/carriageway.hpp"
#include "scenery/footways.hpp"
#include "scenery/scenery.hpp"
#include "scenery/streetscape.hpp"

namespace crossway {
struct MapSheet;
struct Terrain;
}  // namespace crossway

namespace crossway::scenery {

class Room;

// Heights above a track, which keep the layers apart in any glTF viewer.
constexpr double kGroundHeight = -0.06;
constexpr double kPaintHeight = 0.012;
constexpr double kKerbHeight = 0.15;

constexpr std::uint32_t kLawnColour = 0x86b565;

/// How far asphalt reaches beyond a track's edge. It closes the cracks between lanes whose shapes were rounded.
constexpr double kShoulder = 0.2;

/// Strips run on a little, to close the wedge that is left where two meet at an angle.
constexpr double kOverrun = 0.2;

// The passes that build scenery.

void add_ground(Scenery& scenery);
/// A map's water, green areas and paving, and the yards round its buildings.
void add_map_cover(const Site& site, Scenery& scenery);
void add_road_surfaces(const Site& site, Streetscape& streets, Meshes& meshes);
/// Decks and piers for whatever is above the ground.
void add_bridges(const Site& site, const Carriageway& carriageway, Scenery& scenery);
/// Pavements, footpaths, paved areas, and whatever else people walk on.
void add_pavements(const Site& site, Streetscape& streets, Meshes& meshes);
void add_medians(const Site& site, Streetscape& streets, Meshes& meshes);
void add_roundabout_islands(const Site& site, Streetscape& streets, Meshes& meshes);
/// After all that raises ground.
void add_kerbs(const Site& site, const Streetscape& streets, Meshes& meshes);
void add_backdrop(const Site& site, Streetscape& streets, Room& room, Scenery& scenery);
void add_street_lamps(const Site& site, Room& room, Scenery& scenery);
/// Beside streets and footpaths, and on islands.
void add_street_trees(const Site& site, const Streetscape& streets, Room& room, Scenery& scenery);
/// A map's own trees, and its woods.
void add_map_trees(const MapSheet& sheet, Room& room, Scenery& scenery);
/// Edge, centre and lane lines, and the hatching before turn bays.
void add_lane_lines(const Site& site, Meshes& meshes);
/// Stop lines, give-way lines and zebras.
void add_junction_markings(const Site& site, Meshes& meshes);
void add_turn_arrows(const Site& site, Meshes& meshes);
void add_bus_stops(const Site& site, Streetscape& streets, Scenery& scenery);
void add_signals(const Site& site, const Streetscape& streets, Scenery& scenery);
/// Copies of one link's `heads`, beyond its junction.
void add_repeaters(const Site& site, const Link& link, std::span<const SignalHead> heads, const Streetscape& streets,
                   Scenery& scenery);
void add_walk_signals(const Site& site, const Carriageway& carriageway, const Footways& footways, Scenery& scenery);
void add_cycle_lanes(const Site& site, Meshes& meshes);
void add_waiting_areas(const Site& site, Meshes& meshes);
void add_buildings(const Site& site, Scenery& scenery);
void add_obstacles(const Site& site, Meshes& meshes);
/// Where a terrain has too many samples to draw, it keeps most of them within `driven`.
void add_land(const Terrain& terrain, const Bounds& driven, Scenery& scenery);
void add_water(double level, Scenery& scenery);
void add_fixed_props(const Physical& physical, Scenery& scenery);
void add_courses(const Physical& physical, Meshes& meshes);

/// How far the ground reaches from the middle of a site.
double horizon_of(const Bounds& bounds);
/// On the right of a wall, as one goes along it.
void add_windows(Mesh& glass, Vec2 from, Vec2 to, double floor, double height);

void add_pole(Mesh& mesh, Vec3 foot, double radius, double height);
/// The box behind a head's face, for a column of `lamps`.
void add_housing(Meshes& meshes, const SignalHead& head, int lamps);
constexpr double housing_depth(double pitch) { return 0.4 * pitch; }

}  // namespace crossway::scenery
