#include <algorithm>
#include <array>
#include <utility>

#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

constexpr double kHeadHeight = 5.6;
constexpr Vec3 kHousing{0.3, 0.6, 1.6};
constexpr double kPoleWidth = 0.2;
constexpr double kArmWidth = 0.14;
/// Beyond the stop line, so that the first driver can see the heads and the arm does not hide the line.
constexpr double kMastAhead = 1;
constexpr double kBarAhead = 0.3;

/// Whether two movements' lamps always look the same.
bool look_alike(const Site& site, const Track& a, const Track& b) {
  const auto lamp = [](const Stage& stage, const Track& movement) {
    const Aspect aspect = stage.aspects.at(static_cast<std::size_t>(movement.signal_group));
    return aspect == Aspect::Permitted ? Aspect::Green : aspect;
  };
  return a.signal == b.signal && std::ranges::all_of(site.signals[a.signal].stages, [&](const Stage& stage) {
           return lamp(stage, a) == lamp(stage, b);
         });
}

/// One movement for each head that a lane needs, from right to left.
std::vector<const Track*> shown_movements(const Site& site, const Track& lane) {
  std::vector<const Track*> shown;
  for (const Track* exit : exits_of(site, lane)) {
    const auto alike = [&](const Track* other) { return look_alike(site, *exit, *other); };
    if (exit->signal && std::ranges::none_of(shown, alike)) shown.push_back(exit);
  }
  std::ranges::stable_sort(shown, {}, [&](const Track* movement) {
    const std::array leftness{0.0, 1.0, -1.0, -2 * kerb_side(site)};
    return leftness.at(std::to_underlying(movement->turn));
  });
  return shown;
}

void add_heads(const Site& site, const Track& lane, std::vector<SignalHead>& heads) {
  const std::vector<const Track*> shown = shown_movements(site, lane);
  double left = -lane.width / 2;
  for (const Track* movement : shown) {
    const double share = lane.width / static_cast<double>(shown.size());
    const double middle = left + (share / 2);
    heads.push_back({.signal = movement->signal,
                     .group = movement->signal_group,
                     .position = raised(beside(lane.path, lane.length() + kMastAhead, middle), kHeadHeight),
                     .facing = -lane.path.direction_at(lane.length()),
                     .bar = raised(beside(lane.path, lane.length() + kBarAhead, middle), kPaintHeight),
                     .bar_width = share});
    left += share;
  }
}

Vec3 behind(const SignalHead& head, double depth) { return moved(head.position, head.facing * -depth); }

void add_arm(Mesh& metal, Vec3 from, Vec3 to) {
  const Vec2 span = (to - from).xy();
  metal.box(mix(from, to, 0.5), unit(span), {norm(span) + kArmWidth, kArmWidth, kArmWidth});
}

/// A pole by the kerb, with an arm that carries the heads of one link.
void add_mast(std::span<SignalHead> heads, double kerb, const Carriageway& carriageway, Meshes& meshes) {
  const Vec2 outwards = left_of(-heads.front().facing) * kerb;
  std::ranges::stable_sort(heads, {}, [&](const SignalHead& head) { return -dot(head.position.xy(), outwards); });
  const auto mount = [](const SignalHead& head) { return behind(head, kHousing.x + (kArmWidth / 2)); };

  Vec3 reached = mount(heads.front());
  const Vec3 below = raised(reached, -kHeadHeight);
  auto foot = carriageway.roadside(below, outwards);
  if (!foot) foot = carriageway.roadside(below, -outwards);
  if (foot) {
    meshes[Material::Metal].box(raised(*foot, kGroundHeight), outwards, {kPoleWidth, kPoleWidth, kHeadHeight + 0.5});
    reached = raised(*foot, kHeadHeight);
  }
  for (const SignalHead& head : heads) {
    add_arm(meshes[Material::Metal], std::exchange(reached, mount(head)), mount(head));
    meshes[Material::Housing].box(raised(behind(head, kHousing.x / 2), -kHousing.z / 2), head.facing, kHousing);
  }
}

}  // namespace

void add_signals(const Site& site, const Carriageway& carriageway, Scenery& scenery) {
  for (const Link& link : site.links) {
    std::vector<SignalHead> heads;
    for (const TrackId lane : link.lanes) add_heads(site, site.tracks[lane], heads);
    if (heads.empty()) continue;
    add_mast(heads, kerb_side(site), carriageway, scenery.meshes);
    scenery.heads.insert(scenery.heads.end(), heads.begin(), heads.end());
  }
}

}  // namespace crossway::scenery
