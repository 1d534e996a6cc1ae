#pragma once

// The roads of a map while they are cut, joined and merged. A piece becomes a road, and a knot a junction.

#include <array>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/angle.hpp"
#include "core/id.hpp"
#include "core/path.hpp"
#include "import/osm/import.hpp"

namespace crossway::osm::roads {

constexpr double kDegree = std::numbers::pi / 180;

using PieceId = crossway::Id<struct Piece>;
using KnotId = crossway::Id<struct Knot>;
using Lanes = std::vector<scenario::Lane>;

Permissions open_to(const Lanes& lanes);
/// Cars, site traffic or buses.
bool has_motors(Permissions allowed);
inline bool has_motors(const Lanes& lanes) { return has_motors(open_to(lanes)); }
/// Neither a bus lane nor a cycle lane.
inline bool is_general(const scenario::Lane& lane) {
  return lane.allowed.allows(VehicleClass::Car) || lane.allowed.allows(VehicleClass::Private);
}

/// One end of a piece. As a direction of travel, it is the one that leaves from that end.
struct Arm {
  PieceId piece;
  bool is_end = false;

  [[nodiscard]] Arm other() const { return {.piece = piece, .is_end = !is_end}; }
  auto operator<=>(const Arm&) const = default;
};

/// One end of a piece, and the direction that leaves from it.
struct Side {
  KnotId knot;
  std::vector<NodeIndex> nodes;  ///< The other side's in reverse, unless two carriageways were made one.
  Lanes lanes;
  NodeIndex arrows_at = 0;  ///< Where the way ends that gave the lanes their arrows.
};

struct Piece {
  enum class State : std::uint8_t { Road, Inside, Gone };
  State state = State::Road;
  std::array<Side, 2> sides;
  Path line;
  std::vector<const Way*> ways;  ///< The first gives it its id, its direction and its street.
  Street street;                 ///< Without lanes.
  double median = 0;
  double ring_radius = 0;  ///< Of the roundabout that it is part of.

  [[nodiscard]] double width() const;
  /// For motor vehicles: bicycles may have a lane against them.
  [[nodiscard]] bool is_one_way() const { return !has_motors(sides[0].lanes) || !has_motors(sides[1].lanes); }
  [[nodiscard]] bool is_service() const { return street.road_class == RoadClass::Service; }
  [[nodiscard]] bool is_structure() const { return street.is_bridge || street.is_tunnel; }
  [[nodiscard]] bool is_level_with(const Piece& other) const;
};

struct Knot {
  std::vector<NodeIndex> nodes;
  std::vector<Arm> arms;  ///< Of roads. None once it is gone.
  std::vector<PieceId> inside;
  std::string_view merged_because;
  bool is_closed = false;  ///< A dead end at a barrier.
  bool is_apart = false;   ///< The user keeps it from being merged.
  bool is_circle = false;  ///< A roundabout too small to be a ring of roads.
  bool is_signal = false;
  bool is_crossing = false;  ///< Its signal is for people.
  std::vector<Arm> stop_signs;
  std::vector<Arm> give_way_signs;
  std::vector<std::vector<Arm>> banned;  ///< Directions of travel.

  [[nodiscard]] bool is_merged() const { return !merged_because.empty(); }
};

/// A step from one node to the next, as a key.
constexpr std::uint64_t step(NodeIndex from, NodeIndex to) { return (std::uint64_t{from} << 32U) | to; }

struct Network {
  Import* import = nullptr;
  Table<PieceId, Piece> pieces;
  Table<KnotId, Knot> knots;
  std::unordered_set<std::uint64_t> along_ways;  ///< The steps that go in their way's own direction.

  [[nodiscard]] const Node& node(NodeIndex index) const { return import->map->nodes[index]; }
  [[nodiscard]] Piece& piece(Arm arm) { return pieces[arm.piece]; }
  [[nodiscard]] const Piece& piece(Arm arm) const { return pieces[arm.piece]; }
  [[nodiscard]] Side& side(Arm arm) { return piece(arm).sides.at(arm.is_end ? 1 : 0); }
  [[nodiscard]] const Side& side(Arm arm) const { return piece(arm).sides.at(arm.is_end ? 1 : 0); }
  [[nodiscard]] Knot& knot(Arm arm) { return knots[side(arm).knot]; }
  [[nodiscard]] const Knot& knot(Arm arm) const { return knots[side(arm).knot]; }
  /// The pieces that are roads now.
  [[nodiscard]] std::vector<PieceId> roads() const;

  [[nodiscard]] bool leads_out(Arm arm) const { return !side(arm).lanes.empty(); }
  [[nodiscard]] bool leads_in(Arm arm) const { return leads_out(arm.other()); }
  [[nodiscard]] double length(Arm arm) const { return piece(arm).line.length(); }
  // Stations count outwards from the arm's knot.
  [[nodiscard]] Vec2 point(Arm arm, double station) const;
  [[nodiscard]] double station_of(Arm arm, Vec2 point) const;
  [[nodiscard]] std::vector<Vec3> points(Arm arm) const;
  /// Outwards, over its first metres.
  [[nodiscard]] Vec2 heading(Arm arm) const;
  /// The turn of one who comes in by one arm and leaves by another.
  [[nodiscard]] double turn(Arm in, Arm out) const { return turn_between(-heading(in), heading(out)); }
  /// The arm that continues the road of `in` beyond its knot, whichever way traffic goes.
  [[nodiscard]] std::optional<Arm> straight_on(Arm in) const;
  /// Three or more roads meet that are not service roads.
  [[nodiscard]] bool joins_streets(const Knot& knot) const;
  [[nodiscard]] bool is_edge(const Knot& knot) const;
  /// "n" and the lowest id of its nodes.
  [[nodiscard]] std::string id_of(const Knot& knot) const;
  /// From its streets, the greatest first.
  [[nodiscard]] std::string name_of(const Knot& knot) const;

  PieceId add(Piece piece);
  void attach(Arm arm, KnotId knot);
  /// Takes it from its knots.
  void remove(PieceId id, Piece::State state = Piece::State::Gone);
  void drop(PieceId id, std::string_view reason);
  /// Makes a knot at the node nearest to `where`. The part before it keeps the id. None if there is no node to cut at.
  KnotId cut(PieceId id, Vec2 where);

  /// How much of an arm its junction takes: up to there it overlaps other roads.
  [[nodiscard]] double reach(Arm arm) const;
  /// What is left of a piece between its junctions.
  [[nodiscard]] double room(PieceId id) const;
};

}  // namespace crossway::osm::roads
