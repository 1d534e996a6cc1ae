#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/people.hpp"

namespace crossway::crowd {

/// Finds the walkers in a rectangle. The cells wrap round, so its size follows the crowd's and not the site's.
class Grid {
 public:
  struct Entry {
    Point at;
    float pace = 0;
    std::uint32_t walker = 0;
  };

  void fill(std::span<const Walker> walkers);
  /// Row by row.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  [[nodiscard]] float top_pace() const { return top_pace_; }

  /// Calls `visit` with runs of entries that hold everyone between two corners, and some others.
  template <class Visit>
  void scan(Point low, Point high, Visit visit) const {
    const std::uint32_t first = cell_of(low.x) & mask_;
    const std::uint32_t last = first + std::min(cell_of(high.x) - cell_of(low.x), mask_);
    const std::uint32_t rows = std::min(cell_of(high.y) - cell_of(low.y), mask_);
    for (std::uint32_t row = 0; row <= rows; ++row) {
      const std::uint32_t* starts = &starts_[((cell_of(low.y) + row) & mask_) << shift_];
      visit(run(starts[first], starts[std::min(last, mask_) + 1]));
      if (last > mask_) visit(run(starts[0], starts[last - mask_]));
    }
  }

 private:
  /// Cells are 2 m wide. The offset makes the conversion round down.
  static std::uint32_t cell_of(float coordinate) { return static_cast<std::int32_t>((coordinate * 0.5) + 0x1p24); }
  [[nodiscard]] std::span<const Entry> run(std::uint32_t from, std::uint32_t to) const {
    return {entries_.data() + from, to - from};
  }

  std::uint32_t shift_ = 0;
  std::uint32_t mask_ = 0;
  float top_pace_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> cells_;
  std::vector<Entry> unsorted_;
  std::vector<Entry> entries_;
};

}  // namespace crossway::crowd
