#include "scenery/props.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "scenery/land_country.hpp"
#include "scenery/passes.hpp"
#include "scenery/trees.hpp"

namespace crossway::scenery {
namespace {

void add_hulls(const Prop& prop, Mesh& mesh) {
  for (const Hull& hull : prop.hulls) mesh.hull(hull);
}

/// One end of a stretch of fence.
struct FenceEnd {
  Vec3 top;
  double foot = 0;
};

/// The middle of those corners of a thin hull that are nearer to `end` than to `other`.
FenceEnd end_of(const Hull& hull, Vec2 end, Vec2 other) {
  Vec2 sum;
  double count = 0;
  double top = -kForever;
  double foot = kForever;
  for (const Vec3& corner : hull) {
    if (distance(corner.xy(), end) > distance(corner.xy(), other)) continue;
    sum = sum + corner.xy();
    count += 1;
    top = std::max(top, corner.z);
    foot = std::min(foot, corner.z);
  }
  return {.top = at_height(sum * (1 / count), top), .foot = foot};
}

void add_fence(const Hull& hull, double height, bool has_last_post, Meshes& meshes) {
  constexpr double kPostGap = 2.5;
  constexpr double kPost = 0.12;
  const auto farthest = [&](Vec2 from) {
    return std::ranges::max(hull, {}, [&](Vec3 corner) { return distance(corner.xy(), from); }).xy();
  };
  const Vec2 one = std::ranges::min(hull, {}, &Vec3::x).xy();
  const FenceEnd from = end_of(hull, one, farthest(one));
  const FenceEnd to = end_of(hull, farthest(one), one);
  const Vec2 run = (to.top - from.top).xy();
  const int gaps = std::max(1, static_cast<int>(std::round(norm(run) / kPostGap)));
  for (int post = 0; post < gaps + (has_last_post ? 1 : 0); ++post) {
    const double share = static_cast<double>(post) / gaps;
    const Vec3 top = mix(from.top, to.top, share);
    const double foot = std::lerp(from.foot, to.foot, share);
    meshes[Material::Wood].box(at_height(top.xy(), foot), unit(run), {kPost, kPost, top.z - foot});
  }
  for (const double drop : {0.08, 0.38, 0.68}) {
    Hull rail;
    for (const Vec3& end : {from.top, to.top}) {
      for (const double side : {-kPost / 4, kPost / 4}) {
        const Vec3 edge = moved(end, left_of(unit(run)) * side);
        rail.append_range(std::array{raised(edge, -drop * height), raised(edge, -(drop + 0.11) * height)});
      }
    }
    meshes[Material::Planks].hull(rail);
  }
}

bool are_joined(const Prop& panel, const Prop& next) {
  constexpr double kOverlap = 0.6;
  const auto end = [](const Prop& prop, double side) {
    return prop.position + (prop.rotation.ahead() * (side * prop.size.x / 2));
  };
  return next.kind == PropKind::Fence && !next.is_loose() && length_of(end(panel, 1) - end(next, -1)) < kOverlap;
}

/// Palms line an island's beaches. Elsewhere kinds are mixed, so that a wood is not all alike.
Plant kind_of(const Prop& tree, std::optional<double> sea_level) {
  constexpr double kPalmsReach = 4;
  if (sea_level && tree.position.z < *sea_level + kPalmsReach) return Plant::Palm;
  const auto key = std::llround(std::abs((7 * tree.position.x) + (13 * tree.position.y)));
  return key % 3 == 1 ? Plant::Conifer : Plant::Broadleaf;
}

/// The trunk is about as thick as the solid one, as both are a share of the crown's width.
void plant_tree(const Prop& tree, std::optional<double> sea_level, Scenery& scenery) {
  const Plant kind = kind_of(tree, sea_level);
  plant(scenery, kind, tree.position, tree.size.z,
        std::min(tree.size.x, tree.size.y) * (kind == Plant::Conifer ? 1.1 : 1.35));
}

void add_house(const Prop& house, Meshes& meshes) {
  add_hulls(house, meshes[Material::Sandstone]);
  const auto [x, y, height] = house.size;
  const std::array<Vec2, 5> corners{{{x, y}, {-x, y}, {-x, -y}, {x, -y}, {x, y}}};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    add_windows(meshes[Material::Window], corners.at(i - 1) * 0.5, corners.at(i) * 0.5, 0, height);
  }
  // A hipped roof of tiles, with eaves.
  const double run = std::min(x, y) / 2;
  Hull roof;
  for (const Vec2 corner : corners | std::views::drop(1)) {
    const Vec2 out{std::copysign(1, corner.x), std::copysign(1, corner.y)};
    roof.push_back(at_height((corner * 0.5) + (out * 0.35), height - 0.1));
    roof.push_back(at_height((corner * 0.5) - (out * (0.9 * run)), height + std::min(0.5 * run, 2.5)));
  }
  meshes[Material::Wall].tint(0xc2705a).hull(roof);
}

/// Planks, and an orange stripe across the top that warns of the drop.
void add_ramp(const Prop& ramp, Meshes& meshes) {
  constexpr double kLift = 0.015;
  add_hulls(ramp, meshes[Material::Planks]);
  const auto edge = [&](double share, double side) {
    return Vec3{(share - 0.5) * ramp.size.x, side * ramp.size.y / 2, (share * ramp.size.z) + kLift};
  };
  meshes[Material::Orange].floor(std::array{edge(0.92, -1), edge(1, -1), edge(1, 1), edge(0.92, 1)});
}

void add_cone(Vec3 size, Meshes& meshes) {
  const auto ring = [&](double share) { return Ring{size.x * std::lerp(0.4, 0.06, share), size.z * share}; };
  meshes[Material::Orange].box({}, {1, 0}, {0.9 * size.x, 0.9 * size.y, 0.05 * size.z});
  add_turned(meshes[Material::Orange], {}, std::array{ring(0), ring(0.45)});
  add_turned(meshes[Material::Band], {}, std::array{ring(0.45), ring(0.7)});
  add_turned(meshes[Material::Orange], {}, std::array{ring(0.7), ring(1), Ring{0, size.z}});
}

/// Boards in a darker frame.
void add_crate(Vec3 size, Meshes& meshes) {
  constexpr double kBatten = 0.12;
  const auto add = [&](Material material, Vec3 middle, Vec3 shares) {
    meshes[material].box({middle.x * size.x, middle.y * size.y, (0.5 + middle.z - (shares.z / 2)) * size.z}, {1, 0},
                         {shares.x * size.x, shares.y * size.y, shares.z * size.z});
  };
  add(Material::Planks, {}, {0.94, 0.94, 0.94});
  constexpr double kEdge = (1 - kBatten) / 2;
  for (const double a : {-kEdge, kEdge}) {
    for (const double b : {-kEdge, kEdge}) {
      add(Material::Wood, {0, a, b}, {1, kBatten, kBatten});
      add(Material::Wood, {a, 0, b}, {kBatten, 1, kBatten});
      add(Material::Wood, {a, b, 0}, {kBatten, kBatten, 1});
    }
  }
}

}  // namespace

Meshes meshes_of(const Prop& prop, bool runs_on) {
  Meshes meshes;
  switch (prop.kind) {
    case PropKind::Fence:
      for (const Hull& hull : prop.hulls) add_fence(hull, prop.size.z, !runs_on, meshes);
      break;
    case PropKind::Rock:
      add_hulls(prop, meshes[Material::Rock]);
      break;
    case PropKind::Tree:
      add_hulls(prop, meshes[Material::Wood]);
      break;
    case PropKind::Ramp:
      add_ramp(prop, meshes);
      break;
    case PropKind::Building:
      add_house(prop, meshes);
      break;
    case PropKind::Block:
      add_hulls(prop, meshes[Material::Stone]);
      break;
    case PropKind::Cone:
      add_cone(prop.size, meshes);
      break;
    case PropKind::Crate:
      add_crate(prop.size, meshes);
      break;
  }
  return meshes;
}

void add_fixed_props(const Physical& physical, Scenery& scenery) {
  const Terrain& terrain = physical.terrain;
  const bool is_island = !terrain.is_plain() && Country(terrain).is_island();
  for (const PropId id : physical.props.ids()) {
    const Prop& prop = physical.props[id];
    const PropId next(id.index + 1);
    if (prop.is_loose()) continue;
    if (prop.kind == PropKind::Tree) {
      plant_tree(prop, is_island ? terrain.water_level : std::nullopt, scenery);
      continue;
    }
    constexpr std::array kRockTints{0xffffffU, 0xfffaeeU, 0xe6eaeeU};
    scenery.meshes[Material::Rock].tint(kRockTints.at(id.index % kRockTints.size()));
    const Meshes own = meshes_of(prop, next.index < physical.props.size() && are_joined(prop, physical.props[next]));
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      const auto material = static_cast<Material>(i);
      scenery.meshes[material].append(own[material], prop.position, prop.rotation);
    }
  }
}

}  // namespace crossway::scenery
