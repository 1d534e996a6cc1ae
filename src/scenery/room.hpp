#pragma once

#include <optional>
#include <vector>

#include "scenery/map_ground.hpp"
#include "scenery/scenery.hpp"
#include "scenery/streetscape.hpp"

namespace crossway::scenery {

/// Counter-clockwise, from the back right corner.
std::vector<Vec3> corners_of(const Box& box, double height);

/// Finds open ground beside the streets. A margin is at most a metre. What it is given must outlive it.
class Room {
 public:
  Room(const Site& site, const Streetscape& streets, Scenery& scenery);

  /// Whether vehicles, walkers or paving are within `margin`.
  [[nodiscard]] bool is_street(Vec3 point, double margin) const;
  /// Whether a building, an obstacle or anything else that stands is within `margin`.
  [[nodiscard]] bool is_taken(Vec3 point, double margin) const;
  /// Whether there is dry ground at about the height of `point`, with nothing on it or over it.
  [[nodiscard]] bool is_free(Vec3 point, double margin) const;
  [[nodiscard]] bool is_free(const Box& box, double height) const;
  /// Whether the crown of a tree here would come between a signal and those who obey it.
  [[nodiscard]] bool hides_signal(Vec3 foot) const;
  /// How far it is from `start`, along the unit vector `outwards`, to the first ground behind the street.
  [[nodiscard]] std::optional<double> depth_of_street(Vec3 start, Vec2 outwards, double margin) const;
  [[nodiscard]] Vec3 on_ground(Vec3 point) const;

  void take(const Box& box);

 private:
  void avoid(const Box& box);

  const Site* site_;
  const Streetscape* streets_;
  Scenery* scenery_;
  std::optional<MapGround> map_;
  // These are all at height zero.
  Cover taken_;
  Strips kept_clear_;
  Strips sight_lines_;
};

/// One side of a street, or of a footpath.
struct Roadside {
  const Path* path = nullptr;
  double side = 1;   ///< 1 for the path's left.
  double reach = 0;  ///< From the path to its edge.
  bool is_footpath = false;

  [[nodiscard]] Vec3 edge_at(double s) const;
  [[nodiscard]] Vec2 outwards_at(double s) const { return left_of(path->direction_at(s)) * side; }
};

/// Those nearest to `focus` come first, so that a large site is dressed from its middle outwards.
std::vector<Roadside> roadsides_of(const Site& site, Vec3 focus);

}  // namespace crossway::scenery
