// The terrain is drawn on one grid of lines, which need not be evenly spaced. So it can be thinned away from the cars,
// and run on to the horizon, with no cracks.

#include <algorithm>
#include <cmath>

#include "core/workers.hpp"
#include "scenery/land_colours.hpp"
#include "scenery/land_country.hpp"
#include "scenery/passes.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr std::size_t kMostLines = 1025;
constexpr std::size_t kMostSamples = kMostLines * kMostLines;
constexpr std::size_t kTileCells = 256;
constexpr double kRoomRoundCars = 30;
constexpr int kMostThreads = 4;

/// One axis of the terrain.
struct Axis {
  double origin = 0;
  double spacing = 1;
  std::size_t samples = 0;

  [[nodiscard]] double at(std::size_t sample) const { return origin + (spacing * static_cast<double>(sample)); }
  [[nodiscard]] std::size_t nearest(double place) const {
    return static_cast<std::size_t>(
        std::clamp(std::round((place - origin) / spacing), 0.0, static_cast<double>(samples - 1)));
  }
};

/// About `most` of the samples, of which up to three quarters go to the stretch from `from` to `to`.
std::vector<double> lines_along(const Axis& axis, std::size_t most, double from, double to) {
  const std::size_t first = axis.nearest(from - kRoomRoundCars);
  const std::size_t last = axis.nearest(to + kRoomRoundCars);
  const std::size_t fine = axis.samples <= most ? 1 : 1 + ((last - first) / (3 * most / 4));
  const std::size_t left = most - std::min(most - 1, (last - first) / fine);
  const std::size_t coarse = axis.samples <= most ? 1 : std::max(fine, 1 + ((axis.samples - (last - first)) / left));
  std::vector<double> lines;
  for (std::size_t sample = 0; sample + 1 < axis.samples;) {
    lines.push_back(axis.at(sample));
    if (sample < first) {
      sample = std::min(first, sample + coarse);
    } else {
      sample += sample < last ? fine : coarse;
    }
  }
  lines.push_back(axis.at(axis.samples - 1));
  return lines;
}

/// Adds lines at both ends, further and further apart.
void run_on(std::vector<double>& lines, double first_gap, double reach) {
  const double start = lines.front();
  const double end = lines.back();
  double out = first_gap;
  while (out < 1.5 * reach) {
    lines.insert(lines.begin(), start - out);
    lines.push_back(end + out);
    out *= 1.5;
  }
}

/// The lines before and after one, or itself at an end.
std::pair<std::size_t, std::size_t> around(const std::vector<double>& lines, std::size_t i) {
  return {std::max<std::size_t>(i, 1) - 1, std::min(i + 1, lines.size() - 1)};
}

/// Where the lines cross.
struct Lattice {
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> heights;

  [[nodiscard]] double height(std::size_t i, std::size_t j) const { return heights[(j * xs.size()) + i]; }
};

LandTile tile_at(const Country& country, const Lattice& lattice, std::size_t column, std::size_t row,
                 const Workers& workers) {
  const std::vector<double>& xs = lattice.xs;
  const std::vector<double>& ys = lattice.ys;
  const std::size_t rows = std::min(kTileCells + 1, ys.size() - row);
  LandTile tile{.columns = std::min(kTileCells + 1, xs.size() - column)};
  for (std::vector<Vec3>* list : {&tile.positions, &tile.normals, &tile.colours}) list->resize(rows * tile.columns);
  tile.blends.resize(rows * tile.columns);
  workers.parallel_for(rows, [&](std::size_t up) {
    const std::size_t j = row + up;
    const auto [south, north] = around(ys, j);
    for (std::size_t i = column, at = up * tile.columns; i < column + tile.columns; ++i, ++at) {
      const Vec2 point{xs[i], ys[j]};
      const auto [west, east] = around(xs, i);
      tile.positions[at] = at_height(point, lattice.height(i, j));
      tile.normals[at] =
          direction_of({(lattice.height(west, j) - lattice.height(east, j)) / (xs[east] - xs[west]),
                        (lattice.height(i, south) - lattice.height(i, north)) / (ys[north] - ys[south]), 1});
      tile.blends[at] = country.blend_at(point);
      tile.colours[at] = colour_of(tile.blends[at]);
    }
  });
  return tile;
}

/// Level and square, out to the horizon.
LandTile level_tile(const Bounds& bounds, double height) {
  constexpr int kCells = 32;
  const double cell = 2 * horizon_of(bounds) / kCells;
  const Vec2 middle = mix(bounds.low, bounds.high, 0.5).xy();
  LandTile tile{.columns = kCells + 1};
  for (int y = -kCells / 2; y <= kCells / 2; ++y) {
    for (int x = -kCells / 2; x <= kCells / 2; ++x)
      tile.positions.push_back(at_height(middle + Vec2{x * cell, y * cell}, height));
  }
  tile.normals.assign(tile.positions.size(), {0, 0, 1});
  tile.colours.assign(tile.positions.size(), colour_of({}));
  tile.blends.resize(tile.positions.size());
  return tile;
}

}  // namespace

std::vector<std::uint32_t> LandTile::indices() const {
  std::vector<std::uint32_t> list;
  list.reserve(6 * positions.size());
  const auto north = static_cast<std::uint32_t>(columns);
  for (std::uint32_t i = 0; i + north < positions.size(); ++i) {
    if ((i + 1) % north != 0) list.insert(list.end(), {i, i + 1, i + north + 1, i, i + north + 1, i + north});
  }
  return list;
}

void add_land(const Terrain& terrain, const Bounds& driven, Scenery& scenery) {
  if (terrain.is_plain()) {
    scenery.land.push_back(level_tile(scenery.bounds, 0));
    scenery.land_is_endless = true;
    return;
  }
  std::vector<double> xs = lines_along({terrain.origin.x, terrain.spacing.x, terrain.columns},
                                       std::max(kMostLines, kMostSamples / terrain.rows), driven.low.x, driven.high.x);
  std::vector<double> ys =
      lines_along({terrain.origin.y, terrain.spacing.y, terrain.rows},
                  std::max(kMostLines, kMostSamples / terrain.columns), driven.low.y, driven.high.y);
  for (std::vector<double>* lines : {&xs, &ys}) {
    run_on(*lines, std::max({2.0, terrain.spacing.x, terrain.spacing.y}), horizon_of(scenery.bounds));
  }
  const Country country(terrain);
  const Workers workers(kMostThreads);
  Lattice lattice{.xs = xs, .ys = ys, .heights = std::vector<double>(xs.size() * ys.size())};
  workers.parallel_for(ys.size(), [&](std::size_t j) {
    for (std::size_t i = 0; i < xs.size(); ++i)
      lattice.heights[(j * xs.size()) + i] = country.height_at({xs[i], ys[j]});
  });
  for (std::size_t row = 0; row + 1 < ys.size(); row += kTileCells) {
    for (std::size_t column = 0; column + 1 < xs.size(); column += kTileCells) {
      scenery.land.push_back(tile_at(country, lattice, column, row, workers));
    }
  }
}

void add_water(double level, Scenery& scenery) {
  const LandTile sheet = level_tile(scenery.bounds, level);
  const std::vector<std::uint32_t> indices = sheet.indices();
  const auto corner = [&](std::size_t i) { return sheet.positions[indices[i]]; };
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    scenery.meshes[Material::Water].face(std::array{corner(i), corner(i + 1), corner(i + 2)});
  }
  scenery.water_level = level;
}

}  // namespace crossway::scenery
