#pragma once

// Roads and junctions as a user or an importer describes them. Layout works out whatever is left empty.
//
// A road has up to two directions. Wherever one is meant, "ID" names the direction from `from` to `to`, and "-ID" the
// other (unless a road is itself called "-ID"). Lanes are counted from the kerb, starting at 0.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vec.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

struct Lane {
  double width = 3.5;
  std::optional<double> speed_limit;  ///< The road's by default.
  Permissions allowed;                ///< A lane that allows no vehicle is a footway.
  std::vector<Turn> turns;            ///< Its arrows.
  std::optional<double> bay_length;   ///< It exists only for this distance before the stop line.
  std::vector<Vec3> shape;            ///< Its own centre line, in driving direction, from junction edge to stop line.
};

struct Road {
  std::string id;
  Source source;
  std::string from;
  std::string to;
  std::vector<Vec3> via;  ///< The centre line curves smoothly through these, between the junctions.
  std::vector<Lane> lanes;
  std::vector<Lane> back_lanes;
  double speed_limit = 50 / 3.6;
  double pavement_width = 0;
  double median_width = 0;
  int priority = 0;  ///< The higher has right of way at a priority or stop junction.
  /// The length that positions along it (stops, departures) refer to, if that is not the length of its shape.
  std::optional<double> nominal_length;
  bool in_roundabout = false;
  std::optional<double> saturation_flow;  ///< Cars a second for each lane, at a signal.

  std::string name;  ///< For people to read.
  /// Where its centre line starts and ends, in a junction so large that its roads do not aim at one point.
  std::optional<Vec3> start;
  std::optional<Vec3> end;
  /// In place of `pavement_width` on one side, looking from `from` to `to`.
  std::optional<double> left_pavement_width;
  std::optional<double> right_pavement_width;
};

enum class Control : std::uint8_t { Priority, Stop, AllWayStop, RightBeforeLeft, Zipper, Signal, Roundabout };

/// One way through a junction, from a lane to a lane.
struct Movement {
  Source source;
  std::string from_road;
  int from_lane = 0;
  std::string to_road;
  int to_lane = 0;
  std::optional<Turn> turn;
  std::vector<Vec3> shape;
  std::optional<double> speed_limit;
  Permissions allowed;
  /// Indices into the junction's movements.
  std::optional<std::vector<int>> yields_to;
  bool must_stop = false;
  std::string signal;  ///< The signal whose stages have an aspect for it, at index `signal_group`.
  int signal_group = 0;
};

/// A crosswalk with its own place.
struct Crosswalk {
  Vec3 from;
  Vec3 to;
  double width = 4;
  std::string id;
  bool priority = true;  ///< Without a signal, drivers stop for those who wait.
  std::string signal;    ///< As for a movement.
  int signal_group = 0;
};

struct Junction {
  std::string id;
  Source source;
  Vec3 position;
  Control control = Control::Priority;
  double corner_radius = 6;
  double crosswalk_width = 0;     ///< Above zero, every arm gets a crosswalk.
  double stop_line_setback = 2;   ///< Behind the crosswalk.
  double roundabout_radius = 16;  ///< Of the middle of the ring.
  int roundabout_lanes = 1;
  bool u_turns = false;  ///< Also at a dead end, which is otherwise an edge of the site.
  std::vector<Vec3> outline;
  std::optional<std::vector<Movement>> movements;
  std::vector<Crosswalk> crosswalks;

  std::string name;  ///< For people to read.
  /// Each is the direction of a road that leads in and one that leads out. Any before those are the way there, after
  /// which alone the turn is banned.
  std::vector<std::vector<std::string>> banned_turns;
  /// The approaches that have each sign. They rank below all the others.
  std::vector<std::string> stop_signs;
  std::vector<std::string> give_way_signs;
  std::optional<std::vector<std::string>> crosswalk_roads;  ///< The only arms that get a crosswalk.
};

}  // namespace crossway::scenario
