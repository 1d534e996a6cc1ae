#include <algorithm>
#include <cmath>
#include <format>
#include <vector>

#include "layout/ground/samples.hpp"

namespace crossway::layout::ground {
namespace {

using scenario::Brush;

/// The share of its radius over which the smooth brush averages, in each of two rounds.
constexpr double kBlurReach = 0.3;

/// Replaces each of `count` values, `stride` apart, by the mean of those within `reach` of it. The reach shrinks
/// towards the ends, so that an even slope stays as it is.
void blur_line(std::span<float> values, std::size_t count, std::size_t stride, std::size_t reach) {
  std::vector<double> sums(count + 1);
  for (std::size_t i = 0; i < count; ++i) sums[i + 1] = sums[i] + values[i * stride];
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t half = std::min({reach, i, count - 1 - i});
    values[i * stride] = static_cast<float>((sums[i + half + 1] - sums[i - half]) / ((2.0 * half) + 1));
  }
}

std::vector<float> blurred(const Terrain& terrain, const Window& window, double reach) {
  std::vector<float> heights;
  heights.reserve(window.columns * window.rows);
  for_samples_in(terrain, window, [&](const Sample& sample) { heights.push_back(terrain.heights[sample.index]); });
  const auto samples = [&](double spacing) { return static_cast<std::size_t>(std::ceil(reach / spacing)); };
  for (int round = 0; round < 2; ++round) {
    for (std::size_t row = 0; row < window.rows; ++row) {
      blur_line(std::span(heights).subspan(row * window.columns), window.columns, 1, samples(terrain.spacing.x));
    }
    for (std::size_t column = 0; column < window.columns; ++column) {
      blur_line(std::span(heights).subspan(column), window.rows, window.columns, samples(terrain.spacing.y));
    }
  }
  return heights;
}

}  // namespace

void sculpt(Work& work, const scenario::Sculpt& stroke) {
  Terrain& terrain = work.made.terrain;
  const bool smooths = stroke.brush == Brush::Smooth;
  const bool is_share = smooths || stroke.brush == Brush::Flatten;
  const double cell = std::max(terrain.spacing.x, terrain.spacing.y);
  const double blur = kBlurReach * stroke.radius;
  Extent extent;
  for (const Vec2 point : stroke.points) extent.hold(point, stroke.radius + cell + (smooths ? (2 * blur) + cell : 0));
  const Window window(terrain, extent);
  const auto slot = [&](const Sample& sample) {
    return ((sample.row - window.row) * window.columns) + sample.column - window.column;
  };

  // A stroke that crosses itself counts once. Smoothing and flattening are in full within half of the radius.
  std::vector<float> weights(window.columns * window.rows);
  for_samples_near(terrain, stroke.points, stroke.radius, [&](const Sample& sample, double away) {
    float& weight = weights[slot(sample)];
    weight = std::max(weight, static_cast<float>(ease((1 - (away / stroke.radius)) * (is_share ? 2 : 1))));
  });
  if (std::ranges::all_of(weights, [](float weight) { return weight == 0; })) {
    work.warn(stroke.source,
              std::format("the sculpt has no effect: it is off the terrain, or between samples {:.2g} m apart", cell));
    return;
  }

  const std::vector<float> smooth = smooths ? blurred(terrain, window, blur) : std::vector<float>();
  const double level = stroke.height.value_or(terrain.height_at(stroke.points.front()));
  for_samples_in(terrain, window, [&](const Sample& sample) {
    float& height = terrain.heights[sample.index];
    double change = stroke.brush == Brush::Lower ? -1 : 1;
    if (is_share) change = (smooths ? smooth[slot(sample)] : level) - height;
    height += static_cast<float>(change * stroke.amount * weights[slot(sample)]);
  });
}

}  // namespace crossway::layout::ground
