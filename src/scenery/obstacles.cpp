#include <algorithm>
#include <array>

#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

void add_column(Mesh& mesh, Vec3 base, double radius, double height) {
  add_turned(mesh, base, std::array<Ring, 3>{{{radius, kGroundHeight}, {radius, height}, {0, height}}});
}

/// A thin trunk stands in a bed of the size that walkers go round. The crown is above their heads if it can be.
void add_tree(const Obstacle& tree, Vec3 base, Meshes& meshes) {
  constexpr double kBedHeight = 0.25;
  const double bottom = std::min(std::max(2.1, 0.3 * tree.height), 0.6 * tree.height);
  const double depth = tree.height - bottom;
  const double spread = std::max(tree.box.half_width, 0.48 * depth);
  const double trunk = std::min(tree.box.half_width, 0.035 * tree.height);
  if (tree.box.half_width > 2 * trunk) add_column(meshes[Material::Concrete], base, tree.box.half_width, kBedHeight);
  add_column(meshes[Material::Wood], base, trunk, bottom + (depth / 4));
  add_turned(meshes[Material::Leaves], raised(base, bottom),
             std::array<Ring, 6>{{{0, 0},
                                  {0.7 * spread, 0.08 * depth},
                                  {spread, 0.35 * depth},
                                  {0.88 * spread, 0.65 * depth},
                                  {0.5 * spread, 0.9 * depth},
                                  {0, depth}}});
}

/// Its back is on the left of its axis.
void add_bench(const Obstacle& bench, Vec3 base, Meshes& meshes) {
  constexpr double kPlank = 0.07;
  const Box& box = bench.box;
  const double seat = std::min(bench.height, 0.45) + Footing::kPavingHeight;
  const double top = std::max(bench.height, 0.85) + Footing::kPavingHeight;
  for (const double end : {-0.8, 0.8}) {
    meshes[Material::Metal].box(raised(moved(base, box.axis * (end * box.half_length)), kGroundHeight), box.axis,
                                {kPlank, 1.8 * box.half_width, seat - kPlank - kGroundHeight});
  }
  Mesh& wood = meshes[Material::Wood];
  wood.box(raised(base, seat - kPlank), box.axis, {2 * box.half_length, 2 * box.half_width, kPlank});
  wood.box(raised(moved(base, left_of(box.axis) * (box.half_width - (kPlank / 2))), seat), box.axis,
           {2 * box.half_length, kPlank, top - seat});
}

}  // namespace

void add_obstacles(const Site& site, Meshes& meshes) {
  for (const Obstacle& obstacle : site.obstacles) {
    const Box& box = obstacle.box;
    const Vec3 base = at_height(box.centre, obstacle.ground);
    const double top = obstacle.height + Footing::kPavingHeight;
    switch (obstacle.kind) {
      case ObstacleKind::Block:
        meshes[Material::Stone].box(raised(base, kGroundHeight), box.axis,
                                    {2 * box.half_length, 2 * box.half_width, top - kGroundHeight});
        break;
      case ObstacleKind::Bench:
        add_bench(obstacle, base, meshes);
        break;
      case ObstacleKind::Post:
        add_column(meshes[Material::Metal], base, box.half_width, top);
        break;
      case ObstacleKind::Tree:
        add_tree(obstacle, base, meshes);
        break;
    }
  }
}

}  // namespace crossway::scenery
