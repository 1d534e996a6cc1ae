#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"
#include "site/clearance.hpp"
#include "site/demand.hpp"
#include "site/network.hpp"
#include "site/walks.hpp"

namespace crossway {

struct Dressing;
struct GameRules;
struct Garage;
struct Physical;
struct Playback;

/// The compiled place. Layout makes it, and nothing changes it afterwards.
struct Site {
  std::string name;
  DrivingSide driving_side = DrivingSide::Right;
  Vec2 map_origin;

  Table<JunctionId, Junction> junctions;
  Table<LinkId, Link> links;
  Table<TrackId, Track> tracks;
  Table<SignalId, SignalPlan> signals;
  std::vector<Pavement> pavements;
  std::vector<BusStop> bus_stops;

  Table<TypeId, VehicleType> types;
  Table<FlowId, Flow> flows;
  /// For each link, where vehicles without a route go next. They leave the site where there is nowhere that they may
  /// go.
  Table<LinkId, std::vector<TurningShare>> turning_shares;

  Clearance clearance;

  Warnings warnings;

  std::vector<Crosswalk> road_crosswalks;  ///< Those that belong to no junction.
  std::vector<Pavement> footpaths;
  std::vector<PavedArea> paved_areas;
  std::vector<Building> buildings;
  Table<ObstacleId, Obstacle> obstacles;
  // The walk graph is laid out only where a scenario has walkers or footpaths.
  Table<WaypointId, Waypoint> waypoints;
  Table<WalkwayId, Walkway> walkways;
  Table<CrossingId, Crossing> crossings;
  Table<WalkerGroupId, WalkerGroup> walker_groups;

  std::shared_ptr<const Physical> physical;  ///< None without terrain, props or rigid-body cars.
  std::shared_ptr<const Dressing> dressing;  ///< None where the scenario says nothing of its look.
  std::shared_ptr<const Garage> garage;      ///< Without one, no car can join a run.
  std::shared_ptr<const GameRules> game;     ///< None unless the scenario is a game.
  std::shared_ptr<const Playback> playback;  ///< None unless an event log drives a signal.
};

inline bool is_in_roundabout(const Site& site, TrackId lane) {
  return lane && site.links[site.tracks[lane].link].in_roundabout;
}

inline bool enters_roundabout(const Site& site, const Track& movement) {
  return is_in_roundabout(site, movement.to) && !is_in_roundabout(site, movement.from);
}

}  // namespace crossway
