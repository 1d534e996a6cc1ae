#include "scenery/open_ground.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "scenery/clearings.hpp"
#include "scenery/passes.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr double kMargin = 100;
constexpr double kFinestCell = 0.5;
constexpr double kMostCells = 600'000;
constexpr double kCourseHalfWidth = 1.5;
constexpr std::uint8_t kFar = 250;

std::size_t index_among(double place, std::size_t count) {
  return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(count - 1)));
}

/// No cell is more than one move further than the one beside it in `others`.
void step_from(std::span<const std::uint8_t> others, std::span<std::uint8_t> cells) {
  const std::size_t count = std::min(others.size(), cells.size());
  for (std::size_t i = 0; i < count; ++i) cells[i] = std::min(cells[i], static_cast<std::uint8_t>(others[i] + 1));
}

}  // namespace

OpenGround::OpenGround(const Site& site, const Scenery& scenery)
    : origin_(scenery.bounds.low.xy() - Vec2{kMargin, kMargin}) {
  const Vec2 size = scenery.bounds.high.xy() + Vec2{kMargin, kMargin} - origin_;
  cell_ = std::max(kFinestCell, std::sqrt(size.x * size.y / kMostCells));
  columns_ = static_cast<std::size_t>(size.x / cell_) + 1;
  rows_ = static_cast<std::size_t>(size.y / cell_) + 1;
  moves_.assign(columns_ * rows_, kFar);

  take(scenery);
  Scenery stumps;
  add_fixed_props(felled_in(site), stumps);
  take(stumps);
  // One that has a user's model is in no mesh.
  for (const Building& building : site.buildings) {
    const std::vector<Vec3>& outline = building.outline;
    for (std::size_t i = 2; i < outline.size(); ++i)
      take_triangle(outline.front().xy(), outline[i - 1].xy(), outline[i].xy());
  }
  if (site.physical) {
    for (const Course& course : site.physical->courses) {
      const std::vector<Vec3>& points = course.path.points();
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 run = (points[i] - points[i - 1]).xy();
        take(Box{points[i].xy() - (run * 0.5), unit(run), (norm(run) / 2) + kCourseHalfWidth, kCourseHalfWidth});
      }
    }
  }
  spread();
}

double OpenGround::room_at(Vec2 point) const {
  return cell_ * std::max(0, moves_[(row_at(point.y) * columns_) + column_at(point.x)] - 1);
}

std::size_t OpenGround::column_at(double x) const { return index_among((x - origin_.x) / cell_, columns_); }
std::size_t OpenGround::row_at(double y) const { return index_among((y - origin_.y) / cell_, rows_); }

void OpenGround::take_triangle(Vec2 a, Vec2 b, Vec2 c) {
  const std::size_t first = row_at(std::min({a.y, b.y, c.y}));
  const std::size_t last = row_at(std::max({a.y, b.y, c.y}));
  for (std::size_t row = first; row <= last; ++row) {
    const double south = row == first ? -kForever : origin_.y + (cell_ * static_cast<double>(row));
    const double north = row == last ? kForever : origin_.y + (cell_ * static_cast<double>(row + 1));
    double west = kForever;
    double east = -kForever;
    // Each corner, and where an edge from it comes into the row.
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}, {b, a}, {c, b}, {a, c}}) {
      const double y = std::clamp(from.y, south, north);
      if (y < std::min(from.y, to.y) || y > std::max(from.y, to.y)) continue;
      const double x = y == from.y ? from.x : from.x + ((to.x - from.x) * (y - from.y) / (to.y - from.y));
      west = std::min(west, x);
      east = std::max(east, x);
    }
    for (std::size_t column = column_at(west); column <= column_at(east); ++column)
      moves_[(row * columns_) + column] = 0;
  }
}

void OpenGround::take(const Box& box) {
  const Vec2 along = box.axis * box.half_length;
  const Vec2 across = left_of(box.axis) * box.half_width;
  for (const double side : {-1, 1})
    take_triangle(box.centre - along - across, box.centre + ((along - across) * side), box.centre + along + across);
}

void OpenGround::take(const Scenery& scenery) {
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    const auto material = static_cast<Material>(i);
    if (material != Material::Grass && material != Material::Water) take(scenery.meshes[material]);
  }
  for (const Box& plot : scenery.plots) take(plot);
  for (const Copies& copies : scenery.copies) {
    for (const Placement& placement : copies.placements) take(Box{.centre = placement.position.xy()});
  }
}

void OpenGround::take(const Mesh& mesh) {
  const auto corner = [&](std::size_t i) { return mesh.positions()[mesh.indices()[i]].xy(); };
  for (std::size_t i = 0; i < mesh.indices().size(); i += 3) take_triangle(corner(i), corner(i + 1), corner(i + 2));
}

/// One sweep from the south-west, and one with the grid turned half round.
void OpenGround::spread() {
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (std::size_t row = 0; row < rows_; ++row) {
      const std::span<std::uint8_t> cells = std::span(moves_).subspan(row * columns_, columns_);
      if (row > 0) {
        const std::span<const std::uint8_t> south = std::span(moves_).subspan((row - 1) * columns_, columns_);
        step_from(south, cells);
        step_from(south.subspan(1), cells);
        step_from(south, cells.subspan(1));
      }
      for (int west = kFar; std::uint8_t& cell : cells) {
        west = std::min<int>(cell, west + 1);
        cell = static_cast<std::uint8_t>(west);
      }
    }
    std::ranges::reverse(moves_);
  }
}

}  // namespace crossway::scenery
