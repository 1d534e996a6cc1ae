#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "core/random.hpp"
#include "layout/ground/steps.hpp"

namespace crossway::layout::ground {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kRootDepth = 0.5;
constexpr double kTrunkShare = 0.12;  ///< Of the crown's width.
constexpr double kThinnestTrunk = 0.15;

Hull box(Vec3 size) {
  Hull hull;
  for (const double z : {0.0, size.z}) {
    for (const double y : {-size.y / 2, size.y / 2}) {
      for (const double x : {-size.x / 2, size.x / 2}) hull.push_back({x, y, z});
    }
  }
  return hull;
}

/// It rises along its x.
Hull wedge(Vec3 size) {
  Hull hull = box(size);
  std::erase_if(hull, [](Vec3 corner) { return corner.x < 0 && corner.z > 0; });
  return hull;
}

void add_ring(Hull& hull, Vec2 size, double z) {
  constexpr int kSides = 12;
  for (int i = 0; i < kSides; ++i) {
    hull.push_back({size.x / 2 * std::cos(kTurn * i / kSides), size.y / 2 * std::sin(kTurn * i / kSides), z});
  }
}

Hull cone(Vec3 size) {
  Hull hull;
  add_ring(hull, size.xy(), 0);
  add_ring(hull, size.xy() * 0.15, size.z);
  return hull;
}

Hull trunk(Vec3 size) {
  const double width = std::max(kThinnestTrunk, kTrunkShare * std::min(size.x, size.y));
  Hull hull;
  add_ring(hull, {width, width}, -kRootDepth);
  add_ring(hull, {width, width}, size.z * 0.6);
  return hull;
}

/// Points at uneven places on a ball, so that each is a corner, stretched to fill the size.
Hull rock(Vec3 size, bool is_loose, Random random) {
  Hull hull;
  for (const double level : {-0.55, 0.1, 0.6, 0.92}) {
    const int corners = level > 0.9 ? 3 : 7;
    const double start = random.uniform();
    for (int i = 0; i < corners; ++i) {
      const double angle = kTurn * (start + ((i + random.between(-0.35, 0.35)) / corners));
      const double z = level < 0 ? level : level + (random.between(-0.3, 0.3) * (1 - level));
      const double radius = std::sqrt(1 - (z * z));
      hull.push_back({radius * std::cos(angle), radius * std::sin(angle), z});
    }
  }
  const auto stretch = [&](double Vec3::* axis, double from, double to) {
    const auto [least, most] = std::ranges::minmax(hull, {}, axis);
    for (Vec3& corner : hull)
      corner.*axis = std::lerp(from, to, (corner.*axis - least.*axis) / (most.*axis - least.*axis));
  };
  stretch(&Vec3::x, -size.x / 2, size.x / 2);
  stretch(&Vec3::y, -size.y / 2, size.y / 2);
  stretch(&Vec3::z, is_loose ? 0 : -size.z / 4, size.z);
  return hull;
}

}  // namespace

std::vector<Hull> hulls_of(PropKind kind, Vec3 size, bool is_loose, std::uint64_t seed) {
  switch (kind) {
    case PropKind::Rock:
      return {rock(size, is_loose, Random(seed))};
    case PropKind::Tree:
      return {trunk(size)};
    case PropKind::Ramp:
      return {wedge(size)};
    case PropKind::Cone:
      return {cone(size)};
    default:
      return {box(size)};
  }
}

}  // namespace crossway::layout::ground
