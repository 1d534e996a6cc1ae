#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "layout/walks/geometry.hpp"

namespace crossway::layout::walks {

/// Finds numbered things by where they are.
class Grid {
 public:
  /// A thing may be added again when it has moved.
  void add(std::size_t number, const Box& box);
  /// Each thing that is within `reach` of the segment, once, and some that are further away.
  [[nodiscard]] std::vector<std::uint32_t> near(const Segment& segment, double reach) const;

 private:
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
  mutable std::vector<std::uint32_t> last_found_in_;
  mutable std::uint32_t searches_ = 0;
};

}  // namespace crossway::layout::walks
