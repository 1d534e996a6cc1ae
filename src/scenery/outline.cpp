#include "scenery/outline.hpp"

#include <algorithm>
#include <array>

#include "shapes/geos.hpp"

namespace crossway::scenery {
namespace {

using shapes::context;
using shapes::Geometry;

Geometry polygon_of(std::span<const Vec3> outline) {
  GEOSCoordSequence* points = GEOSCoordSeq_create_r(context(), static_cast<unsigned>(outline.size() + 1), 2);
  for (unsigned i = 0; i <= outline.size(); ++i) {
    const Vec3 point = outline[i % outline.size()];
    GEOSCoordSeq_setXY_r(context(), points, i, point.x, point.y);
  }
  GEOSGeometry* ring = GEOSGeom_createLinearRing_r(context(), points);
  return Geometry(ring == nullptr ? nullptr : GEOSGeom_createPolygon_r(context(), ring, nullptr, 0));
}

Geometry triangulate(std::span<const Vec3> outline) {
  const Geometry polygon = polygon_of(outline);
  if (!polygon) return nullptr;
  const Geometry valid(GEOSMakeValid_r(context(), polygon.get()));
  return Geometry(valid ? GEOSConstrainedDelaunayTriangulation_r(context(), valid.get()) : nullptr);
}

/// A triangle's corner, at the height of the outline's nearest point.
Vec3 corner_of(const GEOSGeometry* triangle, unsigned index, std::span<const Vec3> outline) {
  const GEOSCoordSequence* corners = GEOSGeom_getCoordSeq_r(context(), GEOSGetExteriorRing_r(context(), triangle));
  Vec2 corner;
  GEOSCoordSeq_getXY_r(context(), corners, index, &corner.x, &corner.y);
  return at_height(corner, std::ranges::min(outline, {}, [&](Vec3 point) { return distance(point.xy(), corner); }).z);
}

}  // namespace

void fill_outline(Mesh& mesh, std::span<const Vec3> outline) {
  if (outline.size() < 3) return;
  const Geometry triangles = triangulate(outline);
  if (!triangles) return;
  for (int i = 0; i < GEOSGetNumGeometries_r(context(), triangles.get()); ++i) {
    const GEOSGeometry* triangle = GEOSGetGeometryN_r(context(), triangles.get(), i);
    mesh.floor(
        std::array{corner_of(triangle, 0, outline), corner_of(triangle, 1, outline), corner_of(triangle, 2, outline)});
  }
}

Path closed(std::span<const Vec3> outline) {
  if (outline.empty()) return {};
  std::vector<Vec3> ring(outline.begin(), outline.end());
  double area = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) area += cross(ring[i].xy(), ring[(i + 1) % ring.size()].xy());
  if (area < 0) std::ranges::reverse(ring);
  ring.push_back(ring.front());
  return Path(ring);
}

Path ring_round(std::span<const Vec3> outline) {
  std::vector<Vec3> ring = closed(outline).points();
  if (ring.size() < 2) return {};
  ring.front() = mix(ring[0], ring[1], 0.5);
  ring.push_back(ring.front());
  return Path(ring);
}

}  // namespace crossway::scenery
