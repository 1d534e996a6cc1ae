#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vec.hpp"
#include "core/vocabulary.hpp"
#include "scenario/demand.hpp"
#include "scenario/roads.hpp"
#include "scenario/signals.hpp"
#include "scenario/walking.hpp"

namespace crossway {

struct Dressing;
struct GameRules;
struct Garage;

namespace scenario {
struct Field;
struct Physical;
}  // namespace scenario

/// What a user describes, as plain data. Metres, seconds and radians.
struct Scenario {
  std::string name;
  std::string file;
  RunSettings run;
  DrivingSide driving_side = DrivingSide::Right;
  Vec2 map_origin;  ///< Where the site's (0, 0) lies in the coordinates of the file that it came from.

  std::vector<scenario::Junction> junctions;
  std::vector<scenario::Road> roads;
  std::vector<scenario::Signal> signals;
  std::vector<scenario::BusStop> bus_stops;

  std::vector<VehicleType> vehicle_types;
  std::vector<scenario::Flow> flows;
  std::vector<scenario::TurningShares> turning_shares;

  Warnings warnings;

  std::vector<scenario::Footpath> footpaths;
  std::vector<scenario::WalkingArea> walking_areas;
  std::vector<scenario::RoadCrosswalk> road_crosswalks;
  std::vector<scenario::Obstacle> obstacles;
  std::vector<scenario::Building> buildings;
  std::vector<scenario::Spawner> spawners;
  std::vector<scenario::Walk> walks;
  /// It came from another format, which says itself what joins what. A walk that cannot be made is then only left out.
  bool imported = false;

  std::shared_ptr<const scenario::Physical> physical;  ///< None without terrain, props or rigid-body cars.
  std::shared_ptr<const Dressing> dressing;            ///< None where the scenario says nothing of its look.
  std::shared_ptr<const Garage> garage;                ///< None for just the presets.
  std::shared_ptr<const GameRules> game;               ///< None unless it is a game.
  /// It was made from a map, whose faults its user cannot be asked to mend: layout makes do, and refuses no road.
  bool from_map = false;
  std::shared_ptr<const scenario::Field> field;  ///< None without counts, timing sheets or event logs.

  [[nodiscard]] bool has_walkers() const { return !spawners.empty() || !walks.empty(); }
};

}  // namespace crossway
