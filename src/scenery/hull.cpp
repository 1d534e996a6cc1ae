#include <algorithm>
#include <cmath>
#include <set>

#include "scenery/mesh.hpp"

namespace crossway::scenery {
namespace {

constexpr double kFlat = 1e-6;

/// The points that lie in a plane, or none if any is in front of it.
std::vector<std::size_t> face_in(std::span<const Vec3> points, Vec3 origin, Vec3 normal) {
  if (std::ranges::any_of(points, [&](Vec3 point) { return dot(point - origin, normal) > kFlat; })) return {};
  std::vector<std::size_t> face;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (dot(points[i] - origin, normal) > -kFlat) face.push_back(i);
  }
  return face;
}

/// Counter-clockwise about `normal`.
std::vector<Vec3> in_order(std::span<const Vec3> points, const std::vector<std::size_t>& face, Vec3 normal) {
  std::vector<Vec3> corners;
  Vec3 middle;
  for (const std::size_t i : face)
    middle = middle + (corners.emplace_back(points[i]) * (1 / static_cast<double>(face.size())));
  const Vec3 first = corners.front() - middle;
  const Vec3 side = cross(normal, first);
  std::ranges::sort(corners, {},
                    [&](Vec3 corner) { return std::atan2(dot(corner - middle, side), dot(corner - middle, first)); });
  return corners;
}

}  // namespace

// A prop has few corners, so the plane of every three is tried.
void Mesh::hull(std::span<const Vec3> points) {
  std::set<std::vector<std::size_t>> faces;
  const auto try_plane = [&](Vec3 origin, Vec3 normal) {
    const std::vector<std::size_t> found = face_in(points, origin, normal);
    if (!found.empty() && faces.insert(found).second) face(in_order(points, found, normal));
  };
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const Vec3 area = cross(points[b] - points[a], points[c] - points[a]);
        if (length_of(area) < kFlat) continue;
        try_plane(points[a], direction_of(area));
        try_plane(points[a], -direction_of(area));
      }
    }
  }
}

}  // namespace crossway::scenery
