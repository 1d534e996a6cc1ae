// A shape is cut along the land's own triangles, so that it lies parallel to each.

#include <algorithm>
#include <ranges>

#include "scenery/clipping.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

using Shape = std::vector<Vec2>;

/// The cells along one axis of a tile that a shape reaches into.
auto cells_under(std::span<const Vec2> shape, const LandTile& tile, bool are_rows) {
  const std::size_t lines = are_rows ? tile.positions.size() / tile.columns : tile.columns;
  const auto place = [&](Vec2 point) { return are_rows ? point.y : point.x; };
  const auto lines_before = [&](Vec2 point) {
    const auto all = std::views::iota(0UZ, lines);
    const auto is_before = [&](std::size_t i) {
      return place(tile.positions[are_rows ? i * tile.columns : i].xy()) < place(point);
    };
    return static_cast<std::size_t>(std::ranges::partition_point(all, is_before) - all.begin());
  };
  if (shape.size() < 3) return std::views::iota(0UZ, 0UZ);
  const auto [least, most] = std::ranges::minmax(shape, {}, place);
  const std::size_t end = std::min(lines_before(most), lines - 1);
  return std::views::iota(std::min(std::max(lines_before(least), 1UZ) - 1, end), end);
}

/// The `corners` of the cell go counter-clockwise from the south-west.
void drape_cell(const Shape& strip, const std::array<Vec3, 4>& corners, double lift, Mesh& mesh) {
  const Vec3 low = corners[0];
  const Vec3 high = corners[2];
  const Shape square = left_part(left_part(strip, low.xy(), {0, -1}), high.xy(), {0, 1});
  for (const bool is_south : {true, false}) {
    const Shape half = left_part(square, low.xy(), (is_south ? low - high : high - low).xy());
    const double corner = corners.at(is_south ? 1 : 3).z;
    std::vector<Vec3> face(half.size());
    std::ranges::transform(half, face.begin(), [&](Vec2 point) {
      const double east = (point.x - low.x) / (high.x - low.x);
      const double north = (point.y - low.y) / (high.y - low.y);
      const double rise = (std::max(east, north) * (corner - low.z)) + (std::min(east, north) * (high.z - corner));
      return at_height(point, low.z + rise + lift);
    });
    mesh.floor(face);
  }
}

void drape_tile(std::span<const Vec2> shape, const LandTile& tile, double lift, double water, Mesh& mesh) {
  const std::vector<Vec3>& grid = tile.positions;
  for (const std::size_t row : cells_under(shape, tile, true)) {
    const std::size_t south = row * tile.columns;
    const std::size_t north = south + tile.columns;
    const Shape strip = left_part(left_part(shape, grid[south].xy(), {1, 0}), grid[north].xy(), {-1, 0});
    for (const std::size_t i : cells_under(strip, tile, false)) {
      const std::array corners{grid[south + i], grid[south + i + 1], grid[north + i + 1], grid[north + i]};
      if (std::ranges::max(corners, {}, &Vec3::z).z > water) drape_cell(strip, corners, lift, mesh);
    }
  }
}

}  // namespace

void drape(std::span<const Vec2> shape, double lift, const Scenery& scenery, Mesh& mesh) {
  for (const LandTile& tile : scenery.land)
    drape_tile(shape, tile, lift, scenery.water_level.value_or(-kForever), mesh);
  if (!scenery.land.empty()) return;
  std::vector<Vec3> face(shape.size());
  std::ranges::transform(shape, face.begin(),
                         [&](Vec2 point) { return at_height(point, scenery.bounds.low.z + kGroundHeight + lift); });
  mesh.floor(face);
}

}  // namespace crossway::scenery
