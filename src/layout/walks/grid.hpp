#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "layout/walks/geometry.hpp"

namespace crossway::layout::walks {

/// Finds numbered things by where they are.
class Grid {
 public:
  /// The numbers from `first` to before `end`. The pieces of a sweep come in long runs.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  /// A thing may be added again when it has moved.
  void add(std::size_t number, const Box& box);
  /// Each thing that is within `reach` of the segment, once, and some that are further away.
  [[nodiscard]] std::vector<std::uint32_t> near(const Segment& segment, double reach) const;
  /// The same things cell by cell, so some of them more than once.
  void for_each_cell_near(const Segment& segment, double reach,
                          const std::function<void(std::span<const Run>)>& visit) const;

 private:
  std::vector<Run>& cell_at(std::uint64_t key);

  std::unordered_map<std::uint64_t, std::size_t> places_;  ///< In `cells_`.
  std::vector<std::vector<Run>> cells_;
  /// The keys and places of the last few cells that were added to, since the next thing is usually in those too.
  std::array<std::optional<std::pair<std::uint64_t, std::size_t>>, 16> recent_{};
  mutable std::vector<std::uint32_t> last_found_in_;
  mutable std::uint32_t searches_ = 0;
};

}  // namespace crossway::layout::walks
