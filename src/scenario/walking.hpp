#pragma once

// Where people can walk, and who does. Pavements, corners and the crosswalks of junctions come with the roads.

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vec.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

struct Waypoint {
  std::string id;  ///< "PATH.INDEX" if it is empty.
  Source source;
  Vec3 position;
  std::optional<double> width;  ///< Its footpath's by default.
  double branch_ratio = 0.5;
  std::vector<std::string> branches;  ///< Waypoints.
};

/// A hand-drawn path. Each waypoint is linked to the one before and the one after.
struct Footpath {
  std::string id;
  Source source;
  double width = 2;
  bool loop = false;
  std::vector<Waypoint> waypoints;
  bool from_map = false;  ///< It joins others only where it shares a point with them.
};

/// A piece of ground, such as a street corner, that joins the footways and crosswalks that end at its doors.
struct WalkingArea {
  std::string id;
  Source source;
  std::vector<Vec3> outline;
  std::vector<Vec3> doors;
  double width = 2;
};

/// An unsignalled crosswalk over a road, away from its junctions.
struct RoadCrosswalk {
  std::string id;
  Source source;
  std::string road;
  double position = 0;  ///< From the road's start; from its end if negative.
  double width = 4;
  bool priority = true;
};

struct Obstacle {
  std::string id;
  Source source;
  ObstacleKind kind = ObstacleKind::Block;
  Vec3 position;
  double length = 1;
  double width = 1;
  double height = 1;
  double angle = 0;
};

struct Building {
  std::string id;
  Source source;
  std::vector<Vec3> outline;
  double height = 10;
};

/// Where a walk starts, passes or ends: a name, a point, or a position beside a road.
struct Place {
  Source source;
  std::string name;  ///< Of a waypoint, a building, a bus stop, or a junction at the edge of the site.
  std::optional<Vec3> point;
  std::string road;     ///< The footway or pavement on this direction's kerb side.
  double position = 0;  ///< From the road's start; from its end if negative.
  double share = 1;
  double stay = 0;  ///< Seconds spent at a place on the way.
};

/// Keeps a number of people wandering.
struct Spawner {
  std::string id;
  Source source;
  int count = 0;
  std::vector<std::string> on;  ///< The footpaths and roads that they start on. Anywhere by default.
  Gait gait;
};

/// People who go from one place to another, in a stream, singly or in surges.
struct Walk {
  std::string id;
  Source source;
  std::vector<Period> periods;
  std::vector<Surge> surges;
  std::vector<Place> from;  ///< Each person draws one, by share.
  std::vector<Place> via;   ///< All, in order.
  std::vector<Place> to;
  Gait gait;
};

}  // namespace crossway::scenario
