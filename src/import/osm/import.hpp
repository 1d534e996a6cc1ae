#pragma once

// A map becomes a scenario in named passes, which share this.

#include <string>
#include <unordered_map>
#include <vector>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "import/osm/map.hpp"
#include "import/osm/options.hpp"
#include "import/osm/street.hpp"
#include "scenario/scenario.hpp"

namespace crossway::osm {

/// Where one of the scenario's roads came from.
struct RoadOrigin {
  /// In the road's direction, from the node at which it leaves one junction to that at which it joins the other.
  std::vector<NodeIndex> nodes;
  Id way = 0;
  Street street;
};

struct JunctionOrigin {
  std::vector<NodeIndex> nodes;  ///< More than one where it was merged: those inside it too.
  bool is_edge = false;          ///< Its road goes on beyond the map.
};

struct Import {
  const Map* map = nullptr;
  Options options;
  Scenario scenario;
  Dressing dressing;
  MapSheet sheet;
  // One for each of the scenario's.
  std::vector<RoadOrigin> roads;
  std::vector<JunctionOrigin> junctions;

  void note(ImportNote::Kind kind, const Way& way, std::string_view reason);
  void note(ImportNote::Kind kind, std::string subject, std::string_view reason);
};

// The passes, in order.

void choose_driving_side(Import& import);
/// Roads and junctions, with their controls, names and banned turns. All are at height 0.
void add_roads(Import& import);
/// Heights above the ground for bridges and tunnels, and ramps to them.
void separate_layers(Import& import);
/// Buildings, water, green areas and trees.
void add_surroundings(Import& import);
/// Footpaths and crosswalks.
void add_footways(Import& import);
/// The terrain, if there is a file of elevations.
void add_elevation(Import& import);
/// Vehicle types and flows.
void add_traffic(Import& import);
void add_people(Import& import);

}  // namespace crossway::osm
