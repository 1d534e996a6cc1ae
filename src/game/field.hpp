#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/box.hpp"
#include "site/physical.hpp"
#include "site/site.hpp"

namespace crossway::game {

/// A map of where a car can go: not into water, up steep ground, off the terrain or through anything that is fixed.
class Field {
 public:
  /// Metres between the places that routes pass through.
  static constexpr int kNodeSpacing = 2;
  /// The least room at a node. Two neighbours that have it cannot have a fence between them.
  static constexpr double kNodeRoom = 1.5;

  explicit Field(const Site& site);

  /// Metres to the nearest place where a car cannot go. Inside one, it is negative and rises towards the way out.
  [[nodiscard]] double room_at(Vec2 point) const;
  /// Whether a straight line keeps this much room, or as much as its ends have.
  [[nodiscard]] bool is_open(Vec2 from, Vec2 to, double room) const;
  /// A point near this one, moved away from what is in the way until it has this much room, if it can.
  [[nodiscard]] Vec2 clear_of(Vec2 point, double room) const;
  /// The short way round, or to as near as one can get. The end comes first.
  [[nodiscard]] std::vector<Vec2> route(Vec2 from, Vec2 to) const;

  /// Roomy, level places away from trees, between any two of which there is a way. There is at least one.
  [[nodiscard]] std::span<const Vec2> spots() const { return spots_; }
  /// The mean of the spots.
  [[nodiscard]] Vec2 middle() const { return middle_; }

 private:
  [[nodiscard]] Vec2 point_of(std::size_t cell) const;
  [[nodiscard]] std::size_t node_near(Vec2 point) const;
  [[nodiscard]] std::vector<std::size_t> largest_region() const;
  void mark_ground(const Terrain& terrain);
  void mark(const Box& box);
  void spread(std::vector<float>& metres) const;
  [[nodiscard]] std::vector<bool> woods_of(const Physical& physical) const;
  void find_spots(const Physical& physical);

  Vec2 origin_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<float> room_;  ///< One for each square metre, row by row. There is none round the edge.
  std::vector<Vec2> spots_;
  Vec2 middle_;
};

}  // namespace crossway::game
