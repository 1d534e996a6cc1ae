#pragma once

#include <cstdint>
#include <vector>

#include "scenery/scenery.hpp"

namespace crossway::scenery {

/// Says how much room there is between all that a scenery holds so far, and its site's courses and buildings.
class OpenGround {
 public:
  OpenGround(const Site& site, const Scenery& scenery);

  /// Nothing is nearer to `point` than this. It errs on the low side, and more so on a large site.
  [[nodiscard]] double room_at(Vec2 point) const;

 private:
  void take_triangle(Vec2 a, Vec2 b, Vec2 c);
  void take(const Box& box);
  void take(const Scenery& scenery);
  void take(const Mesh& mesh);
  void spread();
  [[nodiscard]] std::size_t column_at(double x) const;
  [[nodiscard]] std::size_t row_at(double y) const;

  Vec2 origin_;
  double cell_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  /// For each cell, the king's moves to the nearest that is taken. Cells at the border stand for all beyond it.
  std::vector<std::uint8_t> moves_;
};

}  // namespace crossway::scenery
