#include "import/osm/levels/sea.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace crossway::osm {
namespace {

constexpr double kQuayHeight = 2;
constexpr double kDeepest = 12;
constexpr double kShelving = 0.2;
/// Of all the waters, only the sea is drawn this far beyond the map.
constexpr double kOffshore = 2000;
constexpr float kFar = 1e6F;

bool is_sea(const LandCover& cover, const MapSheet& sheet) {
  return cover.kind == LandCover::Kind::Water && std::ranges::any_of(cover.outline, [&](Vec2 point) {
           return std::max({sheet.low.x - point.x, sheet.low.y - point.y, point.x - sheet.high.x,
                            point.y - sheet.high.y}) > kOffshore;
         });
}

struct Lattice {
  Vec2 origin;
  Vec2 spacing;
  std::size_t columns = 0;
  std::size_t rows = 0;

  /// The first column and row at or beyond a point.
  [[nodiscard]] std::pair<std::size_t, std::size_t> after(Vec2 point) const {
    const auto first = [](double index, std::size_t count) {
      return static_cast<std::size_t>(std::clamp(std::ceil(index), 0.0, static_cast<double>(count)));
    };
    return {first((point.x - origin.x) / spacing.x, columns), first((point.y - origin.y) / spacing.y, rows)};
  }
};

/// Notes, for each row, the columns at which a ring crosses it.
void add_cuts(const Lattice& lattice, const std::vector<Vec2>& ring, std::vector<std::vector<std::size_t>>& cuts) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto [south, north] = std::ranges::minmax(ring[i], ring[(i + 1) % ring.size()], {}, &Vec2::y);
    const std::size_t end = lattice.after(north).second;
    for (std::size_t row = lattice.after(south).second; row < end; ++row) {
      const double share = (lattice.origin.y + (lattice.spacing.y * row) - south.y) / (north.y - south.y);
      cuts[row].push_back(lattice.after(south + ((north - south) * share)).first);
    }
  }
}

void flood(const Lattice& lattice, const LandCover& sea, std::vector<char>& wet) {
  std::vector<std::vector<std::size_t>> cuts(lattice.rows);
  add_cuts(lattice, sea.outline, cuts);
  for (const std::vector<Vec2>& island : sea.holes) add_cuts(lattice, island, cuts);
  for (std::size_t row = 0; row < lattice.rows; ++row) {
    std::ranges::sort(cuts[row]);
    for (std::size_t i = 1; i < cuts[row].size(); i += 2) {
      std::fill_n(wet.data() + (row * lattice.columns) + cuts[row][i - 1], cuts[row][i] - cuts[row][i - 1], 1);
    }
  }
}

/// From each sample to the shore: a chamfer distance, in one sweep each way.
std::vector<float> distances_to_shore(const Lattice& lattice, const std::vector<char>& wet) {
  std::vector<float> away(wet.size(), kFar);
  const auto east = static_cast<float>(lattice.spacing.x);
  const auto north = static_cast<float>(lattice.spacing.y);
  const float diagonal = std::hypot(east, north);
  for (const bool forwards : {true, false}) {
    const auto index = [&](std::size_t i) { return forwards ? i : wet.size() - 1 - i; };
    for (std::size_t i = 0, column = 0; i < wet.size(); ++i, column = column + 1 < lattice.columns ? column + 1 : 0) {
      const std::size_t own = index(i);
      const auto reach = [&](std::size_t back, float step) {
        const std::size_t other = index(i - back);
        away[own] = std::min(away[own], wet[other] == wet[own] ? away[other] + step : step / 2);
      };
      if (column > 0) reach(1, east);
      if (i < lattice.columns) continue;
      reach(lattice.columns, north);
      if (column > 0) reach(lattice.columns + 1, diagonal);
      if (column + 1 < lattice.columns) reach(lattice.columns - 1, diagonal);
    }
  }
  return away;
}

}  // namespace

bool carve_sea(const MapSheet& sheet, Vec2 size, double blur, scenario::HeightGrid& grid) {
  const Lattice lattice{.origin = size * -0.5,
                        .spacing = {size.x / (grid.columns - 1), size.y / (grid.rows - 1)},
                        .columns = grid.columns,
                        .rows = grid.rows};
  std::vector<char> wet(grid.heights.size());
  for (const LandCover& cover : sheet.cover) {
    if (is_sea(cover, sheet)) flood(lattice, cover, wet);
  }
  if (!std::ranges::contains(wet, 1)) return false;
  const std::vector<float> away = distances_to_shore(lattice, wet);
  for (std::size_t i = 0; i < wet.size(); ++i) {
    const double share = std::min(1.0, away[i] / blur);
    const double land = kQuayHeight + (std::max(0.0, grid.heights[i] - kQuayHeight) * share);
    const double bed = -std::min(kDeepest, kQuayHeight + (kShelving * away[i]));
    grid.heights[i] = static_cast<float>(wet[i] != 0 ? bed : land);
  }
  return true;
}

}  // namespace crossway::osm
