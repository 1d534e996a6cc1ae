#include <algorithm>
#include <utility>

#include "scenery/passes.hpp"
#include "scenery/signal_heads.hpp"

namespace crossway::scenery {
namespace {

constexpr double kPoleWidth = 0.2;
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
    meshes[Material::Metal].box(raised(*foot, kGroundHeight), outwards, {kPoleWidth, kPoleWidth, kHeadHeight + 0.5});
    reached = raised(*foot, kHeadHeight);
  }
  for (const SignalHead& head : heads) {
    add_arm(meshes[Material::Metal], std::exchange(reached, mount(head)), mount(head));
    add_housing(meshes, head, 3);
  }
}

}  // namespace

void add_housing(Meshes& meshes, const SignalHead& head, int lamps) {
  constexpr double kRim = 0.15;
  const Vec3 size{housing_depth(head.pitch), (1 + kRim) * head.pitch, (lamps + kRim) * head.pitch};
  meshes[Material::Housing].box(raised(behind(head, size.x / 2), -size.z / 2), head.facing, size);
}

void add_signals(const Site& site, const Carriageway& carriageway, Scenery& scenery) {
  const Footways footways(site);
  add_walk_signals(site, carriageway, footways, scenery);
  for (const Link& link : site.links) {
    std::vector<SignalHead> heads = heads_of(site, link);
    if (heads.empty()) continue;
    add_mast(heads, kerb_side(site), carriageway, footways, scenery.meshes);
    scenery.heads.insert(scenery.heads.end(), heads.begin(), heads.end());
  }
}

}  // namespace crossway::scenery
