#include "scenery/ribbon.hpp"

#include <algorithm>
#include <array>

namespace crossway::scenery {
namespace {

/// Keeps the mitre of a hairpin from reaching more than twice the offset.
constexpr double kLeastMitreCosine = 0.5;

/// Where a line one metre to the left of the path has its corner, relative to point `i`.
Vec2 mitre(const std::vector<Vec3>& points, std::size_t i) {
  const auto direction = [&](std::size_t segment) { return unit(points[segment + 1].xy() - points[segment].xy()); };
  const Vec2 before = direction(i == 0 ? 0 : i - 1);
  const Vec2 after = direction(std::min(i, points.size() - 2));
  const Vec2 middle = unit(before + after);
  return left_of(middle) * (1 / std::max(dot(middle, after), kLeastMitreCosine));
}

}  // namespace

Vec3 beside(const Path& path, double s, double left) { return moved(path.at(s), left_of(path.direction_at(s)) * left); }

std::vector<Vec3> offset_line(const Path& path, double left, double up) {
  const std::vector<Vec3>& points = path.points();
  std::vector<Vec3> line;
  if (points.size() < 2) return line;
  line.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) line.push_back(points[i] + at_height(mitre(points, i) * left, up));
  return line;
}

void add_ribbon(Mesh& mesh, const Path& path, Band band, double up) {
  const std::vector<Vec3> right = offset_line(path, band.right, up);
  const std::vector<Vec3> left = offset_line(path, band.left, up);
  for (std::size_t i = 1; i < right.size(); ++i) {
    // Inside a tight bend an edge runs backwards and the quadrilateral crosses itself, so each half is turned alone.
    if (dot((right[i] - right[i - 1]).xy(), (left[i] - left[i - 1]).xy()) > 0) {
      mesh.floor(std::array{right[i - 1], right[i], left[i], left[i - 1]});
    } else {
      mesh.floor(std::array{right[i - 1], right[i], left[i]});
      mesh.floor(std::array{right[i - 1], left[i], left[i - 1]});
    }
  }
}

void add_rounded_ribbon(Mesh& mesh, const Path& path, double width) {
  const std::vector<Vec3>& points = path.points();
  Vec2 before;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec3 from = points[i - 1];
    const Vec2 left = left_of(unit((points[i] - from).xy())) * (width / 2);
    mesh.floor(std::array{moved(from, -left), moved(points[i], -left), moved(points[i], left), moved(from, left)});
    if (i > 1) {
      const double outside = cross(before, left) > 0 ? -1 : 1;
      const Vec2 middle = unit(before + left) * (outside * width / 2);
      mesh.floor(std::array{from, moved(from, before * outside), moved(from, middle), moved(from, left * outside)});
    }
    before = left;
  }
}

void add_walls(Mesh& mesh, const Path& path, Band band, double low, double high) {
  std::vector<Vec3> ring = offset_line(path, band.right);
  const std::vector<Vec3> left = offset_line(path, band.left);
  ring.insert(ring.end(), left.rbegin(), left.rend());
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 from = ring[i];
    const Vec3 to = ring[(i + 1) % ring.size()];
    mesh.face(std::array{raised(from, low), raised(to, low), raised(to, high), raised(from, high)});
  }
}

}  // namespace crossway::scenery
