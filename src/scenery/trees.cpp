#include "scenery/trees.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace crossway::scenery {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

Vec2 towards(double turns) { return {std::cos(kTurn * turns), std::sin(kTurn * turns)}; }

/// A faceted round shape, through its rings from the bottom up. Each is turned half a side from the one before, and
/// corners stray by up to `unevenness` of their radius.
void add_faceted(Mesh& mesh, Vec3 base, std::initializer_list<Ring> rings, std::size_t sides, double unevenness = 0) {
  Random random(mesh.positions().size());
  std::vector<Vec3> below;
  double start = random.uniform();
  for (const Ring ring : rings) {
    std::vector<Vec3> above;
    for (std::size_t i = 0; i < sides; ++i) {
      const auto stray = [&] { return ring.radius * random.between(-unevenness, unevenness); };
      const Vec2 out = towards((start + static_cast<double>(i)) / static_cast<double>(sides)) * (ring.radius + stray());
      above.push_back(base + at_height(out, ring.height + (stray() / 2)));
    }
    for (std::size_t i = 0; i < below.size(); ++i) {
      const std::size_t next = (i + 1) % sides;
      mesh.face(std::array{below[i], below[next], above[i]});
      mesh.face(std::array{below[next], above[next], above[i]});
    }
    below = std::move(above);
    start += 0.5;
  }
}

void add_ball(Mesh& mesh, Vec3 centre, double radius, double rise) {
  add_faceted(mesh, centre,
              {{0, -0.85 * rise}, {0.76 * radius, -0.6 * rise}, {radius, 0}, {0.72 * radius, 0.68 * rise}, {0, rise}},
              7, 0.1);
}

void add_coarse_ball(Mesh& mesh, Vec3 centre, double radius, double rise) {
  add_faceted(mesh, centre, {{0, -0.9 * rise}, {radius, -0.45 * rise}, {0.82 * radius, 0.52 * rise}, {0, rise}}, 6,
              0.1);
}

/// It reaches below the ground, which may slope.
void add_trunks(Copies& tree, double top) {
  add_faceted(tree.meshes[Material::Wood], {}, {{0.065, -0.08}, {0.042, 0.08}, {0.03, top}}, 5);
  add_faceted(tree.distant[Material::Wood], {}, {{0.06, -0.08}, {0.04, top}}, 3);
}

void grow_broadleaf(Copies& tree) {
  add_trunks(tree, 0.5);
  add_ball(tree.meshes[Material::Leaves], {0, 0, 0.72}, 0.36, 0.28);
  for (const double turns : {0.0, 0.36, 0.68})
    add_ball(tree.meshes[Material::Leaves], at_height(towards(turns) * 0.23, 0.5 + (0.12 * turns)), 0.28, 0.2);
  add_coarse_ball(tree.distant[Material::Leaves], {0, 0, 0.66}, 0.49, 0.34);
}

void grow_tall(Copies& tree) {
  add_trunks(tree, 0.4);
  add_faceted(tree.meshes[Material::Leaves], {},
              {{0, 0.24}, {0.34, 0.29}, {0.5, 0.44}, {0.47, 0.62}, {0.36, 0.79}, {0.19, 0.93}, {0, 1}}, 7, 0.1);
  add_faceted(tree.distant[Material::Leaves], {}, {{0, 0.23}, {0.52, 0.4}, {0.4, 0.76}, {0, 1}}, 5);
}

void grow_conifer(Copies& tree) {
  add_trunks(tree, 0.3);
  for (const auto [radius, bottom, top] :
       {Vec3{0.5, 0.2, 0.6}, {0.4, 0.39, 0.75}, {0.3, 0.57, 0.89}, {0.19, 0.75, 1.02}})
    add_faceted(tree.meshes[Material::Needles], {}, {{0, bottom + 0.03}, {radius, bottom}, {0, top}}, 7, 0.08);
  add_faceted(tree.distant[Material::Needles], {}, {{0, 0.22}, {0.5, 0.2}, {0, 0.8}}, 5);
  add_faceted(tree.distant[Material::Needles], {}, {{0.32, 0.54}, {0, 1.02}}, 5);
}

void add_two_sided(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
  mesh.face(std::array{a, b, c});
  mesh.face(std::array{c, b, a});
}

/// An arch that is folded along its rib.
void add_frond(Mesh& mesh, Vec3 root, Vec2 out, double lift) {
  const auto rib = [&](double share) {
    return root + at_height(out * (0.55 * share), (lift * share) - (0.3 * share * share));
  };
  for (const double side : {-1, 1}) {
    const Vec3 wing = at_height(left_of(out) * (0.085 * side), -0.035);
    add_two_sided(mesh, root, rib(0.35), rib(0.35) + wing);
    add_two_sided(mesh, rib(0.35), rib(0.7), rib(0.35) + wing);
    add_two_sided(mesh, rib(0.35) + wing, rib(0.7), rib(0.7) + wing);
    add_two_sided(mesh, rib(0.7), rib(1), rib(0.7) + wing);
  }
}

void grow_palm(Copies& tree) {
  constexpr int kJoints = 6;
  constexpr double kJoint = 0.155;
  const auto joint = [](int i) { return Vec3{0.0013 * i * i, 0, (kJoint * i) - 0.05}; };
  for (int i = 0; i < kJoints; ++i) {
    const double radius = 0.052 - (0.004 * i);
    add_faceted(tree.meshes[Material::Planks], joint(i), {{0.88 * radius, -0.01}, {radius, kJoint}, {0, kJoint}}, 5);
  }
  for (int i = 0; i < 10; ++i)
    add_frond(tree.meshes[Material::Leaves], joint(kJoints), towards(i / 10.0), i % 2 == 0 ? 0.34 : 0.14);
}

void grow_bush(Copies& bush) {
  add_ball(bush.meshes[Material::Leaves], {0, 0, 0.4}, 0.4, 0.6);
  for (const double turns : {0.1, 0.52})
    add_coarse_ball(bush.meshes[Material::Leaves], at_height(towards(turns) * 0.28, 0.22), 0.27, 0.42);
  add_coarse_ball(bush.distant[Material::Leaves], {0, 0, 0.35}, 0.48, 0.6);
}

void add_blades(Mesh& mesh, int count, double height) {
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const Vec2 out = towards(0.382 * i);
    const Vec2 root = out * random.between(0.04, 0.3);
    const Vec2 side = towards(random.uniform()) * 0.06;
    add_two_sided(mesh, at_height(root - side, -0.1), at_height(root + side, -0.1),
                  at_height(root + (out * 0.22), height * random.between(0.55, 1)));
  }
}

void grow_flowers(Copies& clump) {
  add_blades(clump.meshes[Material::Leaves], 4, 0.8);
  for (int i = 0; i < 4; ++i) {
    add_faceted(clump.meshes[Material::Band], at_height(towards(0.382 * i) * (0.2 + (0.08 * i)), 0.8 - (0.1 * i)),
                {{0, -0.1}, {0.085, 0}, {0, 0.04}}, 4);
  }
}

struct Species {
  const char* name = "";
  double width = 1;  ///< As a share of its height.
  Material foliage = Material::Leaves;
};
constexpr std::array<Species, 7> kSpecies{{{"broadleaf", 0.8},
                                           {"tall tree", 0.42},
                                           {"conifer", 0.52, Material::Needles},
                                           {"palm", 0.75},
                                           {"shrub", 1.7},
                                           {"tuft", 1.8},
                                           {"flowers", 1.7, Material::Band}}};

Random random_at(Vec3 foot) { return Random(0, std::llround(100 * foot.x), std::llround(100 * foot.y)); }

Vec3 tint_of(Plant kind, Random& random) {
  constexpr std::array<Vec3, 4> kPetals{{{1, 1, 1}, {1, 0.75, 0.1}, {1, 1, 1}, {0.85, 0.4, 0.75}}};
  if (kind == Plant::Flowers) return kPetals.at(random.bits() % kPetals.size());
  if (kind == Plant::Grass) return mix({2.3, 1.7, 1.4}, {3.6, 2.1, 1.9}, random.uniform());
  const double warmth = std::pow(random.uniform(), 1.6) * (kind == Plant::Conifer ? 0.4 : 1);
  return mix({0.9, 0.95, 0.95}, {2.1, 1.35, 0.8}, warmth) * random.between(0.88, 1.12);
}

template <class Make>
std::vector<Placement>& placements_of(Scenery& scenery, std::string_view name, Make make) {
  const auto found = std::ranges::find(scenery.copies, name, &Copies::name);
  return (found == scenery.copies.end() ? scenery.copies.emplace_back(make()) : *found).placements;
}

}  // namespace

Copies shape_of(Plant kind) {
  const Species& species = kSpecies.at(std::to_underlying(kind));
  Copies shape{.name = species.name, .gives_shade = kind < Plant::Grass, .foliage = species.foliage};
  constexpr std::array<void (*)(Copies&), kSpecies.size()> kGrowers{
      grow_broadleaf, grow_tall, grow_conifer,
      grow_palm,      grow_bush, [](Copies& tuft) { add_blades(tuft.meshes[Material::Leaves], 8, 1); },
      grow_flowers};
  kGrowers.at(std::to_underlying(kind))(shape);
  return shape;
}

Placement& plant(Scenery& scenery, Plant kind, Vec3 foot, double height, double width) {
  const Species& species = kSpecies.at(std::to_underlying(kind));
  Random random = random_at(foot);
  if (width == 0) width = species.width * height * random.between(0.9, 1.1);
  return placements_of(scenery, species.name, [&] { return shape_of(kind); })
      .emplace_back(Placement{.position = foot,
                              .rotation = Rotation::facing(towards(random.uniform())),
                              .scale = {width, width, height},
                              .tint = tint_of(kind, random)});
}

Placement& lay_stone(Scenery& scenery, Vec3 foot, double size) {
  Random random = random_at(foot);
  const auto make = [] {
    Copies stone{.name = "stone", .gives_shade = false, .foliage = Material::Rock};
    add_faceted(stone.meshes[Material::Rock], {}, {{0.42, -0.3}, {0.5, 0.3}, {0.3, 0.85}, {0, 1}}, 5, 0.22);
    return stone;
  };
  return placements_of(scenery, "stone", make)
      .emplace_back(Placement{.position = foot,
                              .rotation = Rotation::facing(towards(random.uniform())),
                              .scale = Vec3{1, random.between(0.65, 1), random.between(0.3, 0.5)} * size,
                              .tint = Vec3{1.05, 1, 0.95} * random.between(0.8, 1.3)});
}

}  // namespace crossway::scenery
