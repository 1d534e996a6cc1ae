#pragma once

// Ways to visit a part of a terrain's grid.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "layout/ground/region.hpp"
#include "site/terrain.hpp"

namespace crossway::layout::ground {

/// An upright rectangle round some points.
struct Extent {
  Vec2 low{kForever, kForever};
  Vec2 high{-kForever, -kForever};

  Extent& hold(Vec2 point, double reach = 0) {
    low = {std::min(low.x, point.x - reach), std::min(low.y, point.y - reach)};
    high = {std::max(high.x, point.x + reach), std::max(high.y, point.y + reach)};
    return *this;
  }
};

/// The samples within an extent. There may be none.
struct Window {
  std::size_t column = 0;
  std::size_t row = 0;
  std::size_t columns = 0;
  std::size_t rows = 0;

  Window(const Terrain& terrain, const Extent& extent) {
    const auto within = [](double index, std::size_t count) {
      return static_cast<std::size_t>(std::clamp(index, 0.0, static_cast<double>(count)));
    };
    const Vec2 low = extent.low - terrain.origin;
    const Vec2 high = extent.high - terrain.origin;
    column = within(std::ceil(low.x / terrain.spacing.x), terrain.columns);
    row = within(std::ceil(low.y / terrain.spacing.y), terrain.rows);
    columns = std::max(column, within(std::floor(high.x / terrain.spacing.x) + 1, terrain.columns)) - column;
    rows = std::max(row, within(std::floor(high.y / terrain.spacing.y) + 1, terrain.rows)) - row;
  }
};

struct Sample {
  std::size_t column = 0;
  std::size_t row = 0;
  std::size_t index = 0;
  Vec2 place;
};

template <class Visit>
void for_samples_in(const Terrain& terrain, const Window& window, const Visit& visit) {
  for (std::size_t row = window.row; row < window.row + window.rows; ++row) {
    for (std::size_t column = window.column; column < window.column + window.columns; ++column) {
      visit(Sample{.column = column,
                   .row = row,
                   .index = (row * terrain.columns) + column,
                   .place = terrain.origin + Vec2{terrain.spacing.x * column, terrain.spacing.y * row}});
    }
  }
}

/// Visits at least the samples within `reach` of a segment, some more than once. A long one is taken in pieces, so that
/// a diagonal does not cost the whole square round it.
template <class Visit>
void for_samples_along(const Terrain& terrain, Vec2 from, Vec2 to, double reach, const Visit& visit) {
  const int pieces = 1 + static_cast<int>(distance(from, to) / (4 * std::max(reach, terrain.spacing.x)));
  const Vec2 step = (to - from) * (1.0 / pieces);
  for (int i = 0; i < pieces; ++i) {
    const Vec2 start = from + (step * i);
    for_samples_in(terrain, Window(terrain, Extent().hold(start, reach).hold(start + step, reach)), visit);
  }
}

/// Calls `visit` with each sample and its distance, for each leg of the stroke that it is within `reach` of.
template <class Visit>
void for_samples_near(const Terrain& terrain, std::span<const Vec2> stroke, double reach, const Visit& visit) {
  for (std::size_t i = stroke.size() > 1 ? 1 : 0; i < stroke.size(); ++i) {
    const Vec2 from = stroke[i > 0 ? i - 1 : 0];
    const Vec2 to = stroke[i];
    for_samples_along(terrain, from, to, reach, [&](const Sample& sample) {
      const double away = distance(sample.place, from + ((to - from) * share_along(sample.place, from, to)));
      if (away <= reach) visit(sample, away);
    });
  }
}

/// From 0 to 1, with no slope at either end.
inline double ease(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - (2 * share));
}

}  // namespace crossway::layout::ground
