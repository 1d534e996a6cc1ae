#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "crowd/people.hpp"

namespace crossway::crowd {

/// Finds the walkers in a rectangle. Its rows of cells lie one after another round a ring, so its size follows the
/// crowd's and not the site's. Their pitch is odd, or a long pavement would fall on the same few cells again and again.
class Grid {
 public:
  struct Entry {
    Point at;
    float pace = 0;
    std::uint32_t walker = 0;
  };

  void fill(std::span<const Walker> walkers);
  /// Row by row.
  [[nodiscard]] std::span<const Entry> entries() const { return run(0, static_cast<std::uint32_t>(cells_.size())); }
  [[nodiscard]] float top_pace() const { return top_pace_; }

  /// Calls `visit` with runs of entries that hold everyone between two corners, and some others.
  template <class Visit>
  void scan(Point low, Point high, Visit visit) const {
    const std::uint32_t columns = cell_of(high.x) - cell_of(low.x) + 1;
    const std::uint32_t rows = cell_of(high.y) - cell_of(low.y) + 1;
    if (columns > pitch_ || rows * pitch_ > mask_) {
      visit(entries());
      return;
    }
    for (std::uint32_t row = 0, first = place_of(low); row < rows; ++row, first = (first + pitch_) & mask_) {
      const std::uint32_t end = first + columns;
      visit(run(starts_[first], starts_[std::min(end, mask_ + 1)]));
      if (end > mask_ + 1) visit(run(starts_[0], starts_[end & mask_]));
    }
  }

  /// Likewise as one run, until the next call. Short runs are copied without a loop, whose end the processor would
  /// guess wrongly.
  std::span<const Entry> gather(Point low, Point high) {
    Entry* end = gathered_.data();
    scan(low, high, [&](std::span<const Entry> found) {
      std::memcpy(end, found.data(), kShortRun * sizeof(Entry));
      if (found.size() > kShortRun) std::ranges::copy(found.subspan(kShortRun), end + kShortRun);
      end += found.size();
    });
    return {gathered_.data(), end};
  }

 private:
  static constexpr std::size_t kShortRun = 8;

  /// Cells are 2 m wide. The offset makes the conversion round down.
  static std::uint32_t cell_of(float coordinate) { return static_cast<std::int32_t>((coordinate * 0.5) + 0x1p24); }
  [[nodiscard]] std::uint32_t place_of(Point at) const { return (cell_of(at.x) + (cell_of(at.y) * pitch_)) & mask_; }
  [[nodiscard]] std::span<const Entry> run(std::uint32_t from, std::uint32_t to) const {
    return {entries_.data() + from, to - from};
  }

  std::uint32_t pitch_ = 0;
  std::uint32_t mask_ = 0;
  float top_pace_ = 0;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> cells_;
  std::vector<Entry> unsorted_;
  std::vector<Entry> entries_;  ///< With a short run to spare at the end.
  std::vector<Entry> gathered_;
};

}  // namespace crossway::crowd
