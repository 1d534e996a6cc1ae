#include "crowd/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace crossway::crowd {

void Grid::fill(std::span<const Walker> walkers) {
  const std::size_t size = std::bit_ceil(std::max<std::size_t>(256, 3 * walkers.size()));
  mask_ = static_cast<std::uint32_t>(size - 1);
  pitch_ = static_cast<std::uint32_t>(1.3 * std::sqrt(static_cast<double>(size))) | 1U;
  starts_.assign(size + 2, 0);
  cells_.resize(walkers.size());
  unsorted_.resize(walkers.size());
  entries_.resize(walkers.size() + kShortRun);
  gathered_.resize(entries_.size());
  top_pace_ = 0;
  for (std::uint32_t i = 0; i < walkers.size(); ++i) {
    const Walker& walker = walkers[i];
    cells_[i] = place_of(walker.at);
    unsorted_[i] = {.at = walker.at, .pace = walker.pace, .walker = i};
    top_pace_ = std::max(top_pace_, walker.pace);
    ++starts_[cells_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t i = 0; i < walkers.size(); ++i) entries_[starts_[cells_[i] + 1]++] = unsorted_[i];
}

}  // namespace crossway::crowd
