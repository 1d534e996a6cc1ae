#include "scenery/bake/solids.hpp"

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "scenery/bake/light_map.hpp"

namespace crossway::scenery {
namespace {

/// For what stands beside the outermost roads, and its shadow.
constexpr Vec3 kMargin{80, 80, 0};
constexpr double kUsualTallest = 25;
constexpr int kPaintLayer = 2;

}  // namespace

void visit_solids(const Meshes& meshes, const SolidVisitor& visit) {
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    const Look& look = kLooks.at(i);
    const Mesh& mesh = meshes[static_cast<Material>(i)];
    if (look.opacity >= 1 && look.layer < kPaintLayer && !mesh.indices().empty())
      visit(mesh.positions(), mesh.indices());
  }
}

void visit_solids(const Scenery& scenery, const SolidVisitor& visit) {
  visit_solids(scenery.meshes, visit);
  for (const LandTile& tile : scenery.land) visit(tile.positions, tile.indices());
}

Bounds shaded_bounds(const Scenery& scenery) {
  auto [low, high] = scenery.bounds;
  for (const Copies& copies : scenery.copies) {
    if (!copies.gives_shade) continue;
    for (const Placement& placement : copies.placements) {
      const Vec3 point = placement.position;
      low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
      high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
  }
  return {.low = low - kMargin, .high = raised(high + kMargin, kUsualTallest)};
}

std::uint64_t fingerprint(std::uint64_t earlier, Vec3 more) {
  for (const double value : {more.x, more.y, more.z}) earlier = scramble(earlier ^ std::bit_cast<std::uint64_t>(value));
  return earlier;
}

std::uint64_t fingerprint(const Scenery& scenery, std::span<const Vec3> triangles) {
  std::uint64_t hash = scramble(kLightMapVersion);
  const auto add_solid = [&](std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
    hash = scramble(hash ^ positions.size());
    for (const Vec3& position : positions) hash = fingerprint(hash, position);
    for (const std::uint32_t index : indices) hash = scramble(hash ^ index);
  };
  for (const Vec3& point : {scenery.focus, scenery.bounds.low, scenery.bounds.high}) hash = fingerprint(hash, point);
  visit_solids(scenery, add_solid);
  add_solid(triangles, {});
  for (const Copies& copies : scenery.copies) {
    if (!copies.gives_shade) continue;
    hash = scramble(hash ^ copies.placements.size());
    visit_solids(copies.meshes, add_solid);
    for (const Placement& each : copies.placements) {
      for (const Vec3& part : {each.position, each.rotation.ahead(), each.rotation.up(), each.scale}) {
        hash = fingerprint(hash, part);
      }
    }
  }
  return hash;
}

}  // namespace crossway::scenery
