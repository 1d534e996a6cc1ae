#pragma once

#include <cstddef>
#include <vector>

namespace crossway::layout::ground {

/// Douglas and Peucker's choice among `count` points of a line, in order and with both ends.
/// `error(first, last, i)` is how far point `i` is from the chord between two others.
template <class Error>
std::vector<std::size_t> points_to_keep(std::size_t count, double tolerance, const Error& error) {
  std::vector<std::size_t> kept;
  if (count > 0) kept.push_back(0);
  std::vector<std::size_t> ahead;
  if (count > 1) ahead.push_back(count - 1);
  while (!ahead.empty()) {
    std::size_t furthest = 0;
    double worst = tolerance;
    for (std::size_t i = kept.back() + 1; i < ahead.back(); ++i) {
      const double miss = error(kept.back(), ahead.back(), i);
      if (miss <= worst) continue;
      worst = miss;
      furthest = i;
    }
    if (furthest > 0) {
      ahead.push_back(furthest);
    } else {
      kept.push_back(ahead.back());
      ahead.pop_back();
    }
  }
  return kept;
}

}  // namespace crossway::layout::ground
