#pragma once

// The ground that people walk on, and the people that demand asks for.
//
// Layout promises that no vehicle can touch a body that lies wholly within a plain walkway's capsule (the segment
// between its waypoints, thickened by half its width), or within a crossing's rectangle and outside its `road`.

#include <cstdint>
#include <string>
#include <vector>

#include "core/box.hpp"
#include "core/span.hpp"
#include "core/vocabulary.hpp"
#include "site/ids.hpp"

namespace crossway {

/// No walkway is narrower, so two people can always pass each other.
constexpr double kLeastWalkwayWidth = 1;

struct Waypoint {
  std::string name;  ///< Unique in the site, and the same from one layout to the next.
  Vec3 position;
  double width = 2;
  double branch_ratio = 0.5;  ///< The chance that a wanderer who could go on takes a branch instead.
  WalkwayId next;
  WalkwayId previous;
  std::vector<WalkwayId> branches;  ///< Every other walkway that starts or ends here.
};

/// A straight piece of the walk graph, of some length, that is walked either way.
struct Walkway {
  std::string name;  ///< Unique and stable too.
  WaypointId from;
  WaypointId to;
  Vec2 direction;
  double length = 0;
  double width = 2;
  CrossingId crossing;                ///< None for a plain walkway.
  std::vector<ObstacleId> obstacles;  ///< Those that reach into it, or into a crossing's landings.
};

/// A walkway over ground that vehicles use. It is a rectangle of the walkway's width, and distances along it are
/// measured from the walkway's `from`.
struct Crossing {
  std::string name;
  WalkwayId walkway;
  Span road;             ///< Vehicles can touch only this part. Each waypoint is at least half a metre outside it.
  Span landings;         ///< The whole rectangle, which reaches beyond the waypoints where there is ground to wait on.
  bool priority = true;  ///< Without a signal, drivers stop for those who wait. Otherwise walkers wait for a gap.
  bool marked = true;    ///< It is a crosswalk, and not just a path that meets a road.
  SignalId signal;       ///< Its group shows Green for walk, Yellow for flashing and Red for don't walk.
  int signal_group = 0;
};

struct Obstacle {
  std::string name;
  ObstacleKind kind = ObstacleKind::Block;
  Box box;  ///< A round kind is the disc of radius `half_width`.
  double ground = 0;
  double height = 1;
};

/// No walkway enters one.
struct Building {
  std::string name;
  std::vector<Vec3> outline;  ///< Counter-clockwise.
  double height = 10;
};

/// A point of a plain walkway.
struct WalkPlace {
  WalkwayId walkway;
  double along = 0;
  double share = 1;
  double stay = 0;  ///< Seconds spent at a place on the way.
};

/// A spawner, or a stream of trips.
struct WalkerGroup {
  std::string name;  ///< Unique among groups and flows, and safe in a CSV cell that is not quoted.
  Gait gait;

  std::uint32_t wanderers = 0;
  std::vector<WalkwayId> start_on;  ///< Plain walkways.

  std::vector<Period> periods;  ///< In time order, not overlapping.
  std::vector<Surge> surges;
  std::vector<WalkPlace> from;  ///< Each person draws one, by share. Every place can be reached from every other.
  std::vector<WalkPlace> via;
  std::vector<WalkPlace> to;
};

}  // namespace crossway
