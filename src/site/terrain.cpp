#include "site/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "core/rotation.hpp"

namespace crossway {
namespace {

/// In samples from the origin.
Vec2 on_grid(const Terrain& terrain, Vec2 point) {
  const Vec2 offset = point - terrain.origin;
  return {std::clamp(offset.x / terrain.spacing.x, 0.0, static_cast<double>(terrain.columns - 1)),
          std::clamp(offset.y / terrain.spacing.y, 0.0, static_cast<double>(terrain.rows - 1))};
}

struct Facet {
  double height = 0;
  Vec2 rise;  ///< For each sample east and north.
};

Facet facet_at(const Terrain& terrain, Vec2 point) {
  if (terrain.is_plain()) return {.height = terrain.plain_height};
  const Vec2 at = on_grid(terrain, point);
  const std::size_t column = std::min(static_cast<std::size_t>(at.x), terrain.columns - 2);
  const std::size_t row = std::min(static_cast<std::size_t>(at.y), terrain.rows - 2);
  const Vec2 within{at.x - static_cast<double>(column), at.y - static_cast<double>(row)};
  const auto height = [&](std::size_t east, std::size_t north) -> double {
    return terrain.heights[((row + north) * terrain.columns) + column + east];
  };
  const Vec2 rise = within.x >= within.y ? Vec2{height(1, 0) - height(0, 0), height(1, 1) - height(1, 0)}
                                         : Vec2{height(1, 1) - height(0, 1), height(0, 1) - height(0, 0)};
  return {.height = height(0, 0) + dot(rise, within), .rise = rise};
}

}  // namespace

Vec2 Terrain::far_corner() const {
  return origin + Vec2{spacing.x * (static_cast<double>(columns) - 1), spacing.y * (static_cast<double>(rows) - 1)};
}

bool Terrain::contains(Vec2 point) const {
  const Vec2 far = far_corner();
  return is_plain() || (point.x >= origin.x && point.y >= origin.y && point.x <= far.x && point.y <= far.y);
}

double Terrain::height_at(Vec2 point) const { return facet_at(*this, point).height; }

Vec3 Terrain::normal_at(Vec2 point) const {
  const Vec2 rise = facet_at(*this, point).rise;
  return direction_of({-rise.x / spacing.x, -rise.y / spacing.y, 1});
}

Surface Terrain::surface_at(Vec2 point) const {
  if (is_plain()) return Surface::Tarmac;
  const Vec2 at = on_grid(*this, point);
  return surfaces[(static_cast<std::size_t>(std::round(at.y)) * columns) + static_cast<std::size_t>(std::round(at.x))];
}

}  // namespace crossway
