#pragma once

#include "core/path.hpp"
#include "scenery/cells.hpp"

namespace crossway::scenery {

/// Ground that is made up of strips, indexed by place. A margin is at most a metre.
class Strips {
 public:
  static constexpr double kWidestMargin = 1;
  /// Things that differ in height by more than this pass over each other.
  static constexpr double kSameLevel = 1.5;

  /// With round ends and bends.
  void add(const Path& path, double width);
  /// With square ends.
  void add_rectangle(Vec3 from, Vec3 to, double width);

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  /// Whether a strip passes within `margin` of `point`, at about its height.
  [[nodiscard]] bool covers(Vec3 point, double margin = 0) const;
  /// Whether a strip passes within `margin` of `point`, between two heights.
  [[nodiscard]] bool any_between(Vec2 point, double margin, double low, double high) const;

 private:
  struct Piece {
    Vec3 from;
    Vec3 to;
    double half_width = 0;
    bool square = false;
  };

  void add_straight(const Piece& whole);
  void file(const Piece& piece);

  Cells<Piece> cells_;
};

}  // namespace crossway::scenery
