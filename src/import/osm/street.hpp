#pragma once

// What a way's tags say of the road that it is.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/osm/map.hpp"
#include "scenario/roads.hpp"

namespace crossway::osm {

struct Import;

/// From the greatest.
enum class RoadClass : std::uint8_t { Motorway, Trunk, Primary, Secondary, Tertiary, Minor, LivingStreet, Service };

struct Street {
  RoadClass road_class = RoadClass::Minor;
  std::string name;
  bool is_link = false;
  bool is_roundabout = false;
  bool is_private = false;  ///< Open only to those who have business there.
  bool is_bridge = false;
  bool is_tunnel = false;  ///< Underground: not a passage through a building.
  int layer = 0;
  /// From the kerb, in the way's direction and against it. Arrows are for the far end of each. Either may be empty.
  std::vector<scenario::Lane> forward;
  std::vector<scenario::Lane> backward;
  double speed_limit = 0;
  double pavement_left = 0;  ///< Widths, looking along the way.
  double pavement_right = 0;
};

/// Nothing for a way that is no road for vehicles. One with a `highway` that nothing takes is noted as dropped.
std::optional<Street> read_street(const Way& way, Import& import);

/// Who may pass a gate, a bollard or another barrier. Everyone, for a node that is none.
Permissions passing(const Node& node);

}  // namespace crossway::osm
