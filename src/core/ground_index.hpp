#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/vec.hpp"

namespace crossway {

/// A rectangle of ground whose sides run east and north. It starts empty.
struct GroundRect {
  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Vec2 low{kFar, kFar};
  Vec2 high{-kFar, -kFar};

  static GroundRect around(std::span<const Vec3> points) {
    GroundRect rect;
    for (const Vec3& point : points) rect.take_in(point.xy());
    return rect;
  }

  void take_in(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  [[nodiscard]] bool is_empty() const { return low.x > high.x || low.y > high.y; }
  [[nodiscard]] GroundRect widened(double margin) const {
    return {.low = low - Vec2{margin, margin}, .high = high + Vec2{margin, margin}};
  }
  [[nodiscard]] GroundRect within(const GroundRect& other) const {
    return {.low = {std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            .high = {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  /// Its north and east sides are not part of it, so that each point is in just one of several that adjoin.
  [[nodiscard]] bool holds(Vec2 point) const {
    return point.x >= low.x && point.y >= low.y && point.x < high.x && point.y < high.y;
  }
};

/// Finds the things in a part of a site, at a cost that does not depend on the size of the rest.
template <class Thing>
class GroundIndex {
 public:
  void file(Thing thing, const GroundRect& rect) {
    for_each_square(rect, [&](std::uint64_t square) { squares_[square].push_back({rect, thing}); });
  }

  /// Those whose rectangles touch this one, in order.
  [[nodiscard]] std::vector<Thing> touching(const GroundRect& rect) const {
    std::vector<Thing> found;
    for_each_square(rect, [&](std::uint64_t square) {
      const auto filed = squares_.find(square);
      if (filed == squares_.end()) return;
      for (const Entry& entry : filed->second) {
        if (!entry.rect.within(rect).is_empty()) found.push_back(entry.thing);
      }
    });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

 private:
  static constexpr double kSquare = 512;

  struct Entry {
    GroundRect rect;
    Thing thing;
  };

  static void for_each_square(const GroundRect& rect, const auto& visit) {
    if (rect.is_empty()) return;
    const auto line_at = [](double metres) { return static_cast<std::int64_t>(std::floor(metres / kSquare)); };
    for (std::int64_t x = line_at(rect.low.x); x <= line_at(rect.high.x); ++x) {
      for (std::int64_t y = line_at(rect.low.y); y <= line_at(rect.high.y); ++y)
        visit((static_cast<std::uint64_t>(x) << 32U) + static_cast<std::uint64_t>(y));
    }
  }

  std::unordered_map<std::uint64_t, std::vector<Entry>> squares_;
};

}  // namespace crossway
