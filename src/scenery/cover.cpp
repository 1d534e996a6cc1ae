#include "scenery/cover.hpp"

#include <algorithm>

#include "core/vocabulary.hpp"
#include "scenery/outline.hpp"
#include "scenery/strips.hpp"

namespace crossway::scenery {
namespace {

bool is_within(const std::array<Vec2, 3>& corners, Vec2 point, double margin) {
  bool inside = true;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 side = corners.at((i + 1) % corners.size()) - corners.at(i);
    const Vec2 offset = point - corners.at(i);
    if (cross(side, offset) >= 0) continue;
    inside = false;
    const Vec2 gap = offset - (side * std::clamp(dot(offset, side) / dot(side, side), 0.0, 1.0));
    if (dot(gap, gap) <= (margin * margin) + 1e-12) return true;
  }
  return inside;
}

}  // namespace

void Cover::add(const Mesh& mesh) {
  const std::vector<std::uint32_t>& indices = mesh.indices();
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 a = mesh.positions()[indices[i]];
    const Vec3 b = mesh.positions()[indices[i + 1]];
    const Vec3 c = mesh.positions()[indices[i + 2]];
    if (cross((b - a).xy(), (c - a).xy()) < 1e-9) continue;
    file({.corners = {a.xy(), b.xy(), c.xy()},
          .low = {std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
          .high = {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})}});
  }
}

void Cover::add(std::span<const Vec3> outline) {
  Mesh mesh;
  fill_outline(mesh, outline);
  add(mesh);
}

// Row by row, as the box around a long diagonal would take in too many cells.
void Cover::file(const Triangle& triangle) {
  using Grid = Cells<std::uint32_t>;
  constexpr double kReach = Strips::kWidestMargin;
  const auto index = static_cast<std::uint32_t>(triangles_.size());
  triangles_.push_back(triangle);
  for (auto row = Grid::index_of(triangle.low.y - kReach); row <= Grid::index_of(triangle.high.y + kReach); ++row) {
    const double south = (row * Grid::kSize) - kReach;
    const double north = ((row + 1) * Grid::kSize) + kReach;
    double west = kForever;
    double east = -kForever;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 a = triangle.corners.at(i);
      const Vec2 b = triangle.corners.at((i + 1) % 3);
      if (a.y == b.y || std::max(a.y, b.y) < south || std::min(a.y, b.y) > north) continue;
      for (const double y : {south, north}) {
        const double x = a.x + ((b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0));
        west = std::min(west, x);
        east = std::max(east, x);
      }
    }
    const double middle = (south + north) / 2;
    if (west <= east) cells_.file(index, {west - kReach, middle}, {east + kReach, middle});
  }
}

bool Cover::covers(Vec3 point, double margin) const {
  return std::ranges::any_of(cells_.near(point.xy()), [&](std::uint32_t index) {
    const auto& [corners, low, high] = triangles_[index];
    return point.x >= low.x - margin && point.x <= high.x + margin && point.y >= low.y - margin &&
           point.y <= high.y + margin && point.z >= low.z - Strips::kSameLevel &&
           point.z <= high.z + Strips::kSameLevel && is_within(corners, point.xy(), margin);
  });
}

}  // namespace crossway::scenery
