#include "layout/walks/grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crossway::layout::walks {
namespace {

constexpr double kCellSize = 6;

std::int32_t cell_of(double metres) { return static_cast<std::int32_t>(std::floor(metres / kCellSize)); }

/// A long box goes in parts, so that one on a diagonal does not take every cell of its bounds.
template <class Visit>
void for_each_cell(const Box& box, Visit visit) {
  const int parts = 1 + static_cast<int>(box.half_length / std::max(kCellSize, box.half_width));
  Box part = box;
  part.half_length /= parts;
  const Vec2 reach{part.reach({1, 0}), part.reach({0, 1})};
  for (int i = 0; i < parts; ++i) {
    const Vec2 centre = box.centre + (box.axis * ((((2 * i) + 1) * part.half_length) - box.half_length));
    for (std::int32_t x = cell_of(centre.x - reach.x); x <= cell_of(centre.x + reach.x); ++x) {
      for (std::int32_t y = cell_of(centre.y - reach.y); y <= cell_of(centre.y + reach.y); ++y) {
        visit((std::uint64_t{static_cast<std::uint32_t>(x)} << 32U) | static_cast<std::uint32_t>(y));
      }
    }
  }
}

}  // namespace

void Grid::add(std::size_t number, const Box& box) {
  if (number >= last_found_in_.size()) last_found_in_.resize(number + 1);
  for_each_cell(box, [&](std::uint64_t key) {
    std::vector<std::uint32_t>& cell = cells_[key];
    if (cell.empty() || cell.back() != number) cell.push_back(static_cast<std::uint32_t>(number));
  });
}

std::vector<std::uint32_t> Grid::near(const Segment& segment, double reach) const {
  std::vector<std::uint32_t> found;
  if (cells_.empty()) return found;
  Box box = box_along(segment, 2 * reach);
  box.half_length += reach;
  ++searches_;
  for_each_cell(box, [&](std::uint64_t key) {
    const auto cell = cells_.find(key);
    if (cell == cells_.end()) return;
    for (const std::uint32_t number : cell->second) {
      if (std::exchange(last_found_in_[number], searches_) != searches_) found.push_back(number);
    }
  });
  return found;
}

}  // namespace crossway::layout::walks
