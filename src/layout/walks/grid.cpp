#include "layout/walks/grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crossway::layout::walks {
namespace {

constexpr double kCellSize = 6;
constexpr std::size_t kUsualFinds = 64;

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
    const std::int32_t east = cell_of(centre.x + reach.x);
    const std::int32_t south = cell_of(centre.y - reach.y);
    const std::int32_t north = cell_of(centre.y + reach.y);
    for (std::int32_t x = cell_of(centre.x - reach.x); x <= east; ++x) {
      for (std::int32_t y = south; y <= north; ++y) {
        visit((std::uint64_t{static_cast<std::uint32_t>(x)} << 32U) | static_cast<std::uint32_t>(y));
      }
    }
  }
}

}  // namespace

std::vector<Grid::Run>& Grid::cell_at(std::uint64_t key) {
  auto& recent = recent_.at((((key >> 32U) % 4) * 4) + (key % 4));
  if (!recent || recent->first != key) {
    const auto [entry, is_new] = places_.try_emplace(key, cells_.size());
    if (is_new) cells_.emplace_back();
    recent = *entry;
  }
  return cells_[recent->second];
}

void Grid::add(std::size_t number, const Box& box) {
  if (number >= last_found_in_.size()) last_found_in_.resize(2 * (number + 1));
  const auto own = static_cast<std::uint32_t>(number);
  for_each_cell(box, [&](std::uint64_t key) {
    std::vector<Run>& cell = cell_at(key);
    if (cell.empty() || own < cell.back().first || own > cell.back().end) cell.push_back({.first = own, .end = own});
    cell.back().end = std::max(cell.back().end, own + 1);
  });
}

void Grid::for_each_cell_near(const Segment& segment, double reach,
                              const std::function<void(std::span<const Run>)>& visit) const {
  if (cells_.empty()) return;
  Box box = box_along(segment, 2 * reach);
  box.half_length += reach;
  for_each_cell(box, [&](std::uint64_t key) {
    const auto place = places_.find(key);
    if (place != places_.end()) visit(cells_[place->second]);
  });
}

std::vector<std::uint32_t> Grid::near(const Segment& segment, double reach) const {
  std::vector<std::uint32_t> found;
  ++searches_;
  for_each_cell_near(segment, reach, [&](std::span<const Run> runs) {
    found.reserve(kUsualFinds);
    for (const Run run : runs) {
      for (std::uint32_t number = run.first; number < run.end; ++number) {
        if (std::exchange(last_found_in_[number], searches_) != searches_) found.push_back(number);
      }
    }
  });
  return found;
}

}  // namespace crossway::layout::walks
