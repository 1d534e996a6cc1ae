#include "layout/drape/bending.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/drape/laid.hpp"
#include "layout/ground/samples.hpp"

namespace crossway::layout::drape {
namespace {

/// The widths of the cells in which differences are averaged: first the hillside, then the street.
constexpr std::array kScales{48.0, 24.0, 12.0};
/// Where there is less road in a cell than this share of its width, the land bends less.
constexpr double kStiffness = 0.03;
constexpr double kRoadPerSection = 4;
constexpr double kFreeboard = 1.2;
constexpr double kDeepValley = 15;

Terrain lattice_over(const Terrain& terrain, double cell) {
  const Vec2 size = terrain.far_corner() - terrain.origin;
  Terrain lattice{.origin = terrain.origin,
                  .spacing = {cell, cell},
                  .columns = static_cast<std::size_t>(size.x / cell) + 2,
                  .rows = static_cast<std::size_t>(size.y / cell) + 2};
  lattice.heights.resize(lattice.columns * lattice.rows);
  return lattice;
}

float& nearest_in(Terrain& lattice, Vec2 point) {
  const auto index = [](double cells, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(std::round(cells), 0.0, count - 1.0));
  };
  const Vec2 cells = (point - lattice.origin) * (1 / lattice.spacing.x);
  return lattice.heights[(index(cells.y, lattice.rows) * lattice.columns) + index(cells.x, lattice.columns)];
}

void blur(Terrain& lattice) {
  std::vector<float>& values = lattice.heights;
  for (const std::size_t step : {1UZ, lattice.columns, 1UZ, lattice.columns}) {
    const std::vector<float> old = values;
    for (std::size_t i = 0; i < old.size(); ++i) {
      const std::size_t place = step == 1 ? i % lattice.columns : i / lattice.columns;
      const std::size_t count = step == 1 ? lattice.columns : lattice.rows;
      values[i] = (old[place > 0 ? i - step : i] + (2 * old[i]) + old[place + 1 < count ? i + step : i]) / 4;
    }
  }
}

/// A tunnel may be as far under the land as it likes, and a bridge over it. A road that is raised further than a bridge
/// needs to be is a ramp, and is taken to span only a deep valley.
bool is_clear_of_land(double own, double above) {
  if (above < 0) return own < kTunnelFrom;
  return own > kBridgeFrom && (own < kOneLevel || above > kDeepValley);
}

/// How far the land should rise.
Terrain shortfall_of(const Streets& streets, const Terrain& terrain, double cell) {
  Terrain sums = lattice_over(terrain, cell);
  Terrain counts = sums;
  for (const Street& street : streets.all()) {
    for (const Section& section : street.sections) {
      const double above = section.lift - terrain.height_at(section.centre.xy());
      if (is_clear_of_land(section.centre.z, above)) continue;
      nearest_in(sums, section.centre.xy()) += static_cast<float>(above);
      nearest_in(counts, section.centre.xy()) += 1;
    }
  }
  blur(sums);
  blur(counts);
  const auto stiffness = static_cast<float>(kStiffness * cell / kRoadPerSection);
  for (std::size_t i = 0; i < sums.heights.size(); ++i) sums.heights[i] /= counts.heights[i] + stiffness;
  return sums;
}

}  // namespace

void bend_land(const Streets& streets, Terrain& terrain) {
  const double water = terrain.water_level.value_or(-kForever);
  const ground::Window whole(terrain, ground::Extent().hold({}, kForever));
  for (const double cell : kScales) {
    const Terrain shortfall = shortfall_of(streets, terrain, cell);
    ground::for_samples_in(terrain, whole, [&](const ground::Sample& sample) {
      float& height = terrain.heights[sample.index];
      if (height < water) return;
      const double least = std::min<double>(height, water + kFreeboard);
      height = static_cast<float>(std::max(least, height + shortfall.height_at(sample.place)));
    });
  }
}

}  // namespace crossway::layout::drape
