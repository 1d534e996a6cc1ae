#include "shapes/region.hpp"

#include <algorithm>

#include "shapes/geos.hpp"

namespace crossway::shapes {
namespace {

constexpr int kQuarterSegments = 3;
constexpr double kLongestMitre = 2;

GEOSCoordSequence* sequence_of(std::span<const Vec2> points, bool closes) {
  const auto count = static_cast<unsigned>(points.size() + (closes ? 1 : 0));
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(context(), count, 2);
  for (unsigned i = 0; i < count; ++i) {
    const Vec2 point = points[i % points.size()];
    GEOSCoordSeq_setXY_r(context(), sequence, i, point.x, point.y);
  }
  return sequence;
}

Geometry polygon_of(std::span<const Vec2> ring, std::span<const Ring> holes) {
  const auto closed = [](std::span<const Vec2> points) {
    return points.size() < 3 ? nullptr : GEOSGeom_createLinearRing_r(context(), sequence_of(points, true));
  };
  GEOSGeometry* shell = closed(ring);
  if (shell == nullptr) return nullptr;
  std::vector<GEOSGeometry*> inner;
  for (const Ring& hole : holes) {
    if (GEOSGeometry* made = closed(hole)) inner.push_back(made);
  }
  return Geometry(GEOSGeom_createPolygon_r(context(), shell, inner.data(), static_cast<unsigned>(inner.size())));
}

Ring corners_of(const GEOSGeometry* ring) {
  const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), ring);
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(context(), sequence, &count);
  Ring corners(std::max(count, 1U) - 1);
  for (unsigned i = 0; i < corners.size(); ++i)
    GEOSCoordSeq_getXY_r(context(), sequence, i, &corners[i].x, &corners[i].y);
  return corners;
}

std::vector<const GEOSGeometry*> polygons_in(const GEOSGeometry* whole) {
  std::vector<const GEOSGeometry*> polygons;
  std::vector<const GEOSGeometry*> parts{whole};
  for (std::size_t next = 0; next < parts.size(); ++next) {
    const GEOSGeometry* part = parts[next];
    if (part == nullptr || GEOSisEmpty_r(context(), part) != 0) continue;
    const int type = GEOSGeomTypeId_r(context(), part);
    if (type == GEOS_POLYGON) polygons.push_back(part);
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION) continue;
    for (int i = 0; i < GEOSGetNumGeometries_r(context(), part); ++i)
      parts.push_back(GEOSGetGeometryN_r(context(), part, i));
  }
  return polygons;
}

Geometry collection_of(int type, std::span<const GEOSGeometry* const> parts) {
  std::vector<GEOSGeometry*> copies;
  copies.reserve(parts.size());
  for (const GEOSGeometry* part : parts) copies.push_back(GEOSGeom_clone_r(context(), part));
  return Geometry(GEOSGeom_createCollection_r(context(), type, copies.data(), static_cast<unsigned>(copies.size())));
}

}  // namespace

double signed_area(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

bool is_simple(std::span<const Vec2> ring) {
  const Geometry polygon = polygon_of(ring, {});
  return polygon && GEOSisValid_r(context(), polygon.get()) == 1;
}

Region Region::adopt(GEOSGeometry* geometry) {
  Geometry owned(geometry);
  const std::vector<const GEOSGeometry*> polygons = polygons_in(geometry);
  if (polygons.empty()) return {};
  if (GEOSGeomTypeId_r(context(), geometry) == GEOS_GEOMETRYCOLLECTION)
    owned = collection_of(GEOS_MULTIPOLYGON, polygons);
  Region region;
  region.geometry_ = std::move(owned);
  return region;
}

Region::Region(std::span<const Vec2> ring, std::span<const Ring> holes) {
  Geometry polygon = polygon_of(ring, holes);
  if (!polygon) return;
  const bool is_valid = GEOSisValid_r(context(), polygon.get()) == 1;
  *this = adopt(is_valid ? polygon.release() : GEOSMakeValid_r(context(), polygon.get()));
}

Region::Region(const Extent& extent)
    : Region(Ring{extent.low, {extent.high.x, extent.low.y}, extent.high, {extent.low.x, extent.high.y}}) {}

Region Region::along(std::span<const Vec2> line, double width) {
  if (line.size() < 2) return {};
  const Geometry middle(GEOSGeom_createLineString_r(context(), sequence_of(line, false)));
  if (!middle) return {};
  return adopt(GEOSBufferWithStyle_r(context(), middle.get(), width / 2, kQuarterSegments, GEOSBUF_CAP_FLAT,
                                     GEOSBUF_JOIN_ROUND, kLongestMitre));
}

Region Region::all_of(std::span<const Region> regions) {
  if (regions.size() == 1) return regions.front();
  std::vector<const GEOSGeometry*> parts;
  for (const Region& region : regions) {
    if (!region.empty()) parts.push_back(region.geometry_.get());
  }
  if (parts.empty()) return {};
  const Geometry all = collection_of(GEOS_GEOMETRYCOLLECTION, parts);
  return all ? adopt(GEOSUnaryUnion_r(context(), all.get())) : Region();
}

Region Region::operator+(const Region& other) const {
  if (empty() || other.empty()) return empty() ? other : *this;
  return adopt(GEOSUnion_r(context(), geometry_.get(), other.geometry_.get()));
}

Region Region::operator-(const Region& other) const {
  if (empty() || other.empty()) return *this;
  return adopt(GEOSDifference_r(context(), geometry_.get(), other.geometry_.get()));
}

Region Region::operator&(const Region& other) const {
  if (empty() || other.empty()) return {};
  return adopt(GEOSIntersection_r(context(), geometry_.get(), other.geometry_.get()));
}

Region Region::grown(double margin) const {
  if (empty()) return {};
  return adopt(GEOSBufferWithStyle_r(context(), geometry_.get(), margin, kQuarterSegments, GEOSBUF_CAP_FLAT,
                                     GEOSBUF_JOIN_MITRE, kLongestMitre));
}

Region Region::simplified(double tolerance) const {
  if (empty()) return {};
  const Region plainer = adopt(GEOSTopologyPreserveSimplify_r(context(), geometry_.get(), tolerance));
  return !plainer.empty() && GEOSisValid_r(context(), plainer.geometry_.get()) == 1 ? plainer : *this;
}

double Region::area() const {
  double area = 0;
  if (!empty()) GEOSArea_r(context(), geometry_.get(), &area);
  return area;
}

Extent Region::extent() const {
  Extent box;
  if (!empty()) GEOSGeom_getExtent_r(context(), geometry_.get(), &box.low.x, &box.low.y, &box.high.x, &box.high.y);
  return box;
}

bool Region::meets(const Region& other) const {
  return !empty() && !other.empty() && GEOSIntersects_r(context(), geometry_.get(), other.geometry_.get()) == 1;
}

bool Region::contains(Vec2 point) const {
  if (empty()) return false;
  if (!prepared_) {
    prepared_.reset(GEOSPrepare_r(context(), geometry_.get()), [kept = geometry_](const GEOSPreparedGeometry* made) {
      GEOSPreparedGeom_destroy_r(context(), made);
    });
  }
  return prepared_ && GEOSPreparedIntersectsXY_r(context(), prepared_.get(), point.x, point.y) == 1;
}

std::vector<Polygon> Region::polygons() const {
  std::vector<Polygon> polygons;
  for (const GEOSGeometry* part : polygons_in(geometry_.get())) {
    Polygon& polygon = polygons.emplace_back(corners_of(GEOSGetExteriorRing_r(context(), part)));
    if (signed_area(polygon.outline) < 0) std::ranges::reverse(polygon.outline);
    for (int i = 0; i < GEOSGetNumInteriorRings_r(context(), part); ++i)
      polygon.holes.push_back(corners_of(GEOSGetInteriorRingN_r(context(), part, i)));
  }
  return polygons;
}

std::vector<std::array<Vec2, 3>> Region::triangles() const {
  std::vector<std::array<Vec2, 3>> triangles;
  for (const GEOSGeometry* part : polygons_in(geometry_.get())) {
    const Geometry all(GEOSConstrainedDelaunayTriangulation_r(context(), part));
    for (const GEOSGeometry* triangle : polygons_in(all.get())) {
      const Ring corners = corners_of(GEOSGetExteriorRing_r(context(), triangle));
      triangles.push_back({corners[0], corners[1], corners[2]});
    }
  }
  return triangles;
}

}  // namespace crossway::shapes
