#include "crowd/grid.hpp"

#include <algorithm>
#include <numeric>

namespace crossway::crowd {

void Grid::fill(std::span<const Walker> walkers) {
  shift_ = 3;
  while ((std::size_t{1} << (2 * shift_)) < 2 * walkers.size()) ++shift_;
  mask_ = (1U << shift_) - 1;
  starts_.assign((std::size_t{1} << (2 * shift_)) + 2, 0);
  cells_.resize(walkers.size());
  unsorted_.resize(walkers.size());
  entries_.resize(walkers.size());
  top_pace_ = 0;
  for (std::uint32_t i = 0; i < walkers.size(); ++i) {
    const Walker& walker = walkers[i];
    cells_[i] = ((cell_of(walker.at.y) & mask_) << shift_) | (cell_of(walker.at.x) & mask_);
    unsorted_[i] = {.at = walker.at, .pace = walker.pace, .walker = i};
    top_pace_ = std::max(top_pace_, walker.pace);
    ++starts_[cells_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = 0; i < walkers.size(); ++i) entries_[starts_[cells_[i] + 1]++] = unsorted_[i];
}

}  // namespace crossway::crowd
