#pragma once

// Default traffic, in steps: the places where trips start and end, the trips between them, and their flows.

#include <string>
#include <vector>

#include "import/osm/import.hpp"
#include "scenario/route_graph.hpp"

namespace crossway::osm::demand {

using scenario::Direction;

/// One direction of a road. Road `i` has `2 * i`, and `2 * i + 1` against it.
struct Link {
  std::string name;
  const scenario::Road* road = nullptr;
  const Street* street = nullptr;
  std::size_t from = 0;  ///< Junctions.
  std::size_t to = 0;
  Permissions allowed;  ///< Nobody, against a one-way road.
  int lanes = 0;        ///< Those that carry its through traffic.
  double lane_width = 0;
  bool has_cycle_lane = false;
  double length = 0;
  Vec2 start;
  Vec2 end;
  Vec2 first_heading;
  Vec2 last_heading;

  [[nodiscard]] bool is_public() const { return allowed.allows(VehicleClass::Car); }
  [[nodiscard]] bool is_main() const { return is_public() && street->road_class <= RoadClass::Tertiary; }
};

/// The links of each junction that have a lane for cars, or for site traffic.
struct Arms {
  std::vector<Direction> in;
  std::vector<Direction> out;
  int roads = 0;
};

struct Network {
  explicit Network(const Import& import);
  [[nodiscard]] scenario::RouteGraph graph() const;

  const Import* source;
  std::vector<Link> links;
  std::vector<Arms> arms;
};

/// Where trips start, or where they end.
struct Terminal {
  enum class Kind : std::uint8_t { Edge, DeadEnd, Kerbside };
  Direction link = 0;
  Kind kind = Kind::Edge;
  double per_hour = 0;
};

struct Terminals {
  std::vector<Terminal> origins;
  std::vector<Terminal> destinations;
};

enum class Fleet : std::uint8_t { Cars, Site, Heavy, Bikes };

struct Trip {
  Terminal::Kind start = Terminal::Kind::Edge;
  Fleet fleet = Fleet::Cars;
  std::vector<Direction> route;
  double per_hour = 0;
};

/// A number in [0, 1) that a link keeps from one download to the next.
double lot_of(const Link& link);

/// Keeps cars with no business there off the lesser roads that have a gate.
void close_gates(Import& import);
Terminals find_terminals(const Network& network);
std::vector<Trip> choose_trips(const Network& network, const Terminals& terminals);
/// Raises the traffic of a very quiet map, and thins the trips that load any approach too near its capacity.
void fit_to_capacity(const Network& network, std::vector<Trip>& trips);

}  // namespace crossway::osm::demand
