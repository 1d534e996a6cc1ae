#include "scenery/street_solids.hpp"

#include <algorithm>
#include <array>

#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr std::array kPaving{Material::Asphalt, Material::Paving, Material::Kerb, Material::Lawn};
constexpr std::array kWalls{Material::Concrete, Material::Metal, Material::Wall, Material::Wood};
constexpr Vec3 kPost{0.25, 0.25, 3};
/// Nothing is reached that is further than this above the highest ground.
constexpr double kReach = 5;

void append(std::vector<Vec3>& corners, const Mesh& mesh, double ceiling = kForever) {
  for (const auto triangle : mesh.indices() | std::views::chunk(3)) {
    if (std::ranges::all_of(triangle, [&](std::uint32_t i) { return mesh.positions()[i].z > ceiling; })) continue;
    for (const std::uint32_t i : triangle) corners.push_back(mesh.positions()[i]);
  }
}

/// Lamps and trees have one, and shrubs have none.
bool has_post(const Copies& copies) {
  return !copies.meshes[Material::Metal].indices().empty() || !copies.meshes[Material::Wood].indices().empty();
}

}  // namespace

bool has_streets(const Site& site) {
  return !site.tracks.empty() || !site.footpaths.empty() || !site.paved_areas.empty();
}

double lawn_height(const Site& site) { return bounds_above_ground(site).low.z + kGroundHeight; }

StreetSolids street_solids(const Site& site) {
  StreetSolids solids;
  if (!has_streets(site)) return solids;
  Scenery scenery = build_ground(site);
  // Terrain and props have colliders of their own. The streets still keep clear of them.
  scenery.meshes = {};
  std::vector<std::size_t> earlier;
  earlier.reserve(scenery.copies.size());
  for (const Copies& copies : scenery.copies) earlier.push_back(copies.placements.size());
  add_streets(site, scenery);
  earlier.resize(scenery.copies.size());

  for (const auto& [copies, skipped] : std::views::zip(scenery.copies, earlier)) {
    if (!has_post(copies)) continue;
    for (const Placement& each : copies.placements | std::views::drop(skipped))
      scenery.meshes[Material::Metal].box(each.position, {1, 0}, kPost);
  }
  for (const Material material : kPaving) append(solids.paving, scenery.meshes[material]);
  for (const Material material : kWalls) append(solids.walls, scenery.meshes[material], scenery.bounds.high.z + kReach);
  return solids;
}

}  // namespace crossway::scenery
