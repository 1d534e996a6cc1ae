#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/vec.hpp"

namespace crossway::scenery {

/// Things that are filed by the squares of ground that they reach into.
template <class Thing>
class Cells {
 public:
  static constexpr double kSize = 8;

  static std::int64_t index_of(double coordinate) { return static_cast<std::int64_t>(std::floor(coordinate / kSize)); }

  /// In every square that the box from `low` to `high` touches.
  void file(const Thing& thing, Vec2 low, Vec2 high) {
    for (std::int64_t x = index_of(low.x); x <= index_of(high.x); ++x) {
      for (std::int64_t y = index_of(low.y); y <= index_of(high.y); ++y) things_[key_of(x, y)].push_back(thing);
    }
  }

  [[nodiscard]] bool empty() const { return things_.empty(); }
  [[nodiscard]] std::span<const Thing> near(Vec2 point) const {
    const auto cell = things_.find(key_of(index_of(point.x), index_of(point.y)));
    return cell == things_.end() ? std::span<const Thing>() : cell->second;
  }

 private:
  static std::uint64_t key_of(std::int64_t x, std::int64_t y) {
    return (static_cast<std::uint64_t>(x) << 32U) + static_cast<std::uint64_t>(y);
  }

  std::unordered_map<std::uint64_t, std::vector<Thing>> things_;
};

}  // namespace crossway::scenery
