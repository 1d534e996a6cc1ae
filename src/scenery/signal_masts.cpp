#include <algorithm>
#include <array>
#include <utility>

#include "scenery/passes.hpp"
#include "scenery/signal_heads.hpp"

namespace crossway::scenery {
namespace {

constexpr double kPoleRadius = 0.11;
constexpr double kArmWidth = 0.14;

Vec3 behind(const SignalHead& head, double depth) { return moved(head.position, head.facing * -depth); }

void add_arm(Mesh& metal, Vec3 from, Vec3 to) {
  const Vec2 span = (to - from).xy();
  metal.box(mix(from, to, 0.5), unit(span), {norm(span) + kArmWidth, kArmWidth, kArmWidth});
}

/// A pole behind the pavement, with an arm that carries the heads of one link.
void add_mast(std::span<SignalHead> heads, double kerb, const Carriageway& carriageway, const Footways& footways,
              Meshes& meshes) {
  const Vec2 outwards = left_of(-heads.front().facing) * kerb;
  std::ranges::stable_sort(heads, {}, [&](const SignalHead& head) { return -dot(head.position.xy(), outwards); });
  const auto mount = [](const SignalHead& head) { return behind(head, housing_depth(head.pitch) + (kArmWidth / 2)); };

  Vec3 reached = mount(heads.front());
  const Vec3 below = raised(reached, -kHeadHeight);
  auto foot = footways.behind(carriageway, below, outwards);
  if (!foot) foot = footways.behind(carriageway, below, -outwards);
  if (foot) {
    add_pole(meshes[Material::Metal], *foot, kPoleRadius, kHeadHeight + 0.5);
    reached = raised(*foot, kHeadHeight);
  }
  for (const SignalHead& head : heads) {
    add_arm(meshes[Material::Metal], std::exchange(reached, mount(head)), mount(head));
    add_housing(meshes, head, 3);
  }
}

}  // namespace

void add_pole(Mesh& mesh, Vec3 foot, double radius, double height) {
  const double shaft = 0.8 * radius;
  add_turned(
      mesh, foot,
      std::array<Ring, 5>{{{radius, kGroundHeight}, {radius, 1}, {shaft, 1.1}, {shaft, height}, {0, height + radius}}});
}

void add_housing(Meshes& meshes, const SignalHead& head, int lamps) {
  constexpr double kRim = 0.15;
  const Vec3 size{housing_depth(head.pitch), (1 + kRim) * head.pitch, (lamps + kRim) * head.pitch};
  meshes[Material::Housing].box(raised(behind(head, size.x / 2), -size.z / 2), head.facing, size);
}

void add_signals(const Site& site, const Streetscape& streets, Scenery& scenery) {
  const Carriageway& carriageway = streets.carriageway;
  const Footways& footways = streets.footways;
  add_walk_signals(site, carriageway, footways, scenery);
  for (const Link& link : site.links) {
    std::vector<SignalHead> heads = heads_of(site, link);
    if (heads.empty()) continue;
    add_mast(heads, kerb_side(site), carriageway, footways, scenery.meshes);
    scenery.heads.insert(scenery.heads.end(), heads.begin(), heads.end());
    add_repeaters(site, link, heads, streets, scenery);
  }
}

}  // namespace crossway::scenery
