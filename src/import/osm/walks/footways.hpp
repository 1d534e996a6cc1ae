#pragma once

// The steps that turn a map's ways for people into footpaths and crosswalks, and what they share.

#include <optional>
#include <unordered_map>
#include <vector>

#include "import/osm/import.hpp"
#include "scenario/road_width.hpp"

namespace crossway::osm::walks {

constexpr double kLayerHeight = 5.5;

/// What a way's tags say of the footway that it is.
struct Footway {
  const Way* way = nullptr;
  double width = 2;
  int layer = 0;
  bool is_bridge = false;
  bool is_tunnel = false;
  bool is_steps = false;
  bool is_sidewalk = false;
  bool is_area = false;  ///< People walk round its rim.
};

/// In the order of their ids. The other ways for people are noted as dropped.
std::vector<Footway> read_footways(Import& import);

/// The footways as lines of points a few metres apart, which they share where they share a node.
struct Net {
  struct Point {
    Vec3 at;
    std::optional<NodeIndex> node;
  };
  struct Line {
    Footway footway;
    std::vector<std::size_t> points;
  };
  std::vector<Point> points;
  std::vector<Line> lines;
};

/// Finds numbered things by where they are.
class Cells {
 public:
  /// For a line of no more than some tens of metres.
  void add(std::size_t number, Vec2 from, Vec2 to);
  /// In order, each thing that is within `reach`, and some that are further away.
  [[nodiscard]] std::vector<std::size_t> near(Vec2 point, double reach) const;

 private:
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> cells_;
};

/// A short, straight part of a road's centre line.
struct RoadPiece {
  std::size_t road = 0;
  Vec3 from;
  Vec3 to;

  [[nodiscard]] Vec2 direction() const { return unit((to - from).xy()); }
  [[nodiscard]] Vec3 nearest(Vec2 point) const;
};

/// The scenario's roads, by place and by node.
class Roads {
 public:
  explicit Roads(const Import& import);

  [[nodiscard]] std::vector<RoadPiece> near(Vec2 point, double reach) const;
  [[nodiscard]] const std::vector<RoadPiece>& pieces() const { return pieces_; }
  /// Nothing for a node that is on no road.
  [[nodiscard]] std::optional<double> height_at(NodeIndex node) const;
  [[nodiscard]] std::size_t junction(const std::string& id) const { return junctions_.at(id); }
  [[nodiscard]] const std::vector<std::size_t>& roads_at(std::size_t junction) const { return arms_[junction]; }

 private:
  std::unordered_map<std::string, std::size_t> junctions_;
  std::vector<std::vector<std::size_t>> arms_;
  std::vector<RoadPiece> pieces_;
  Cells cells_;
  std::unordered_map<NodeIndex, double> heights_;
};

/// From its centre line to either kerb, about.
/// Looking from `from` to `to`.
inline double left_pavement(const scenario::Road& road) {
  return road.left_pavement_width.value_or(road.pavement_width);
}
inline double right_pavement(const scenario::Road& road) {
  return road.right_pavement_width.value_or(road.pavement_width);
}
inline bool has_pavement(const scenario::Road& road) { return left_pavement(road) > 0 || right_pavement(road) > 0; }
inline bool is_closed_to_people(const Street& street) {
  return street.is_tunnel || street.road_class == RoadClass::Motorway;
}

/// Lifts footbridges and lowers underpasses, with ramps. Cuts a line where it cannot get clear of a road that it
/// passes.
void set_heights(Import& import, const Roads& roads, Net& net);
/// Crosswalks at junctions and on roads, and footpaths for the unmarked crossings that are only a node.
void add_crosswalks(Import& import, const Roads& roads, const Net& net);

}  // namespace crossway::osm::walks
