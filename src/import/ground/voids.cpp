// A void is filled as a soap film would span it: each of its samples is the mean of its neighbours. Coarser and coarser
// copies of the grid give the first guess, so that a few sweeps settle a void of any size.

#include <cmath>

#include "import/ground/raster.hpp"

namespace crossway::ground {
namespace {

using scenario::HeightGrid;

constexpr int kSweeps = 60;
/// Moving each sample past the mean makes the sheet settle many times sooner.
constexpr float kOvershoot = 1.8F;

std::size_t halved_index(const HeightGrid& grid, std::size_t index) {
  return (index / grid.columns / 2 * ((grid.columns + 1) / 2)) + (index % grid.columns / 2);
}

HeightGrid halved(const HeightGrid& grid) {
  HeightGrid half{.columns = (grid.columns + 1) / 2, .rows = (grid.rows + 1) / 2};
  half.heights.resize(half.columns * half.rows);
  std::vector<float> counts(half.heights.size());
  for (std::size_t i = 0; i < grid.heights.size(); ++i) {
    if (std::isnan(grid.heights[i])) continue;
    half.heights[halved_index(grid, i)] += grid.heights[i];
    ++counts[halved_index(grid, i)];
  }
  for (std::size_t i = 0; i < counts.size(); ++i) half.heights[i] = counts[i] > 0 ? half.heights[i] / counts[i] : NAN;
  return half;
}

/// At an edge, the sample stands in for the neighbour that it lacks.
float mean_of_neighbours(const HeightGrid& grid, std::size_t i) {
  const std::vector<float>& heights = grid.heights;
  const std::size_t column = i % grid.columns;
  return (heights[column > 0 ? i - 1 : i] + heights[column + 1 < grid.columns ? i + 1 : i] +
          heights[i >= grid.columns ? i - grid.columns : i] +
          heights[i + grid.columns < heights.size() ? i + grid.columns : i]) /
         4;
}

}  // namespace

void fill_voids(HeightGrid& grid) {
  std::vector<std::size_t> voids;
  for (std::size_t i = 0; i < grid.heights.size(); ++i) {
    if (std::isnan(grid.heights[i])) voids.push_back(i);
  }
  if (voids.empty()) return;
  HeightGrid half = halved(grid);
  fill_voids(half);
  for (const std::size_t i : voids) grid.heights[i] = half.heights[halved_index(grid, i)];
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const std::size_t i : voids) grid.heights[i] += kOvershoot * (mean_of_neighbours(grid, i) - grid.heights[i]);
  }
}

}  // namespace crossway::ground
