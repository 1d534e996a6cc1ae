#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/vec.hpp"

struct GEOSGeom_t;
struct GEOSSTRtree_t;
struct GEOSPrepGeom_t;

namespace crossway::shapes {

/// Its last corner is joined to its first.
using Ring = std::vector<Vec2>;

struct Polygon {
  Ring outline;  ///< Counter-clockwise.
  std::vector<Ring> holes;
};

/// The corners of a box along the axes.
struct Extent {
  Vec2 low;
  Vec2 high;
};

/// Of one or more points, with a margin all round.
Extent extent_of(std::span<const Vec2> points, double margin = 0);
/// Positive for one that goes counter-clockwise.
double signed_area(std::span<const Vec2> ring);
/// Whether it encloses something, and neither crosses nor touches itself.
bool is_simple(std::span<const Vec2> ring);

/// A part of the plane, in any number of pieces and with any holes. An operation that fails gives an empty one.
class Region {
 public:
  Region() = default;
  /// The ring may go either way round, and touch or cross itself.
  explicit Region(std::span<const Vec2> ring, std::span<const Ring> holes = {});
  explicit Region(const Extent& extent);

  /// A strip with round bends and square ends.
  static Region along(std::span<const Vec2> line, double width);
  static Region all_of(std::span<const Region> regions);

  Region operator+(const Region& other) const;
  Region operator-(const Region& other) const;
  Region operator&(const Region& other) const;
  /// With sharp corners. A negative margin shrinks it.
  [[nodiscard]] Region grown(double margin) const;
  [[nodiscard]] Region simplified(double tolerance) const;

  [[nodiscard]] bool empty() const { return !geometry_; }
  [[nodiscard]] double area() const;
  /// Only of one that is not empty.
  [[nodiscard]] Extent extent() const;
  [[nodiscard]] bool meets(const Region& other) const;
  [[nodiscard]] bool contains(Vec2 point) const;
  [[nodiscard]] std::vector<Polygon> polygons() const;
  /// One simple ring for each piece, the largest first. A slit joins each hole to the outside.
  [[nodiscard]] std::vector<Ring> outlines() const;
  [[nodiscard]] std::vector<std::array<Vec2, 3>> triangles() const;

 private:
  /// Takes it over, and keeps only what has an area.
  static Region adopt(GEOSGeom_t* geometry);

  std::shared_ptr<const GEOSGeom_t> geometry_;
  mutable std::shared_ptr<const GEOSPrepGeom_t> prepared_;  ///< Made by the first `contains`.
};

/// Finds which of many boxes meet another.
class Finder {
 public:
  explicit Finder(std::span<const Extent> extents);

  /// Their indices, in order.
  [[nodiscard]] std::vector<std::size_t> near(const Extent& extent) const;

 private:
  std::shared_ptr<std::vector<std::size_t>> indices_;  ///< The tree points into it.
  std::shared_ptr<GEOSSTRtree_t> tree_;
};

}  // namespace crossway::shapes
