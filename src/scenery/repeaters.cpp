// A driver at the stop line is right under its heads, and so looks at a post on the far side of the junction.

#include <algorithm>
#include <array>

#include "scenery/passes.hpp"
#include "scenery/signal_heads.hpp"

namespace crossway::scenery {
namespace {

constexpr double kHeight = 4.4;
constexpr double kLampPitch = 0.42;
constexpr double kApart = 0.75;
constexpr double kBeyond = 1.5;

/// Beyond the junction, on the side of the kerb, and out of everyone's way.
std::optional<Vec3> foot_for(const Site& site, const Link& link, const Streetscape& streets) {
  const Track& lane = site.tracks[link.lanes.front()];
  const Vec3 line = lane.path.at(lane.length());
  const Vec2 ahead = lane.path.direction_at(lane.length());
  const Vec2 outwards = left_of(ahead) * kerb_side(site);
  double across = 0;
  for (const Vec3& corner : site.junctions[link.to].outline)
    across = std::max(across, dot((corner - line).xy(), ahead));
  if (across == 0) return std::nullopt;
  const Vec3 start = moved(line, ahead * (across + kBeyond));
  // Where the road does not go on, the post faces its end.
  for (const Vec2 way : {outwards, ahead}) {
    const std::optional<Vec3> foot = streets.footways.behind(streets.carriageway, start, way);
    if (foot && !streets.footways.covers(*foot, 0.1) && !streets.is_road(*foot, 0.3)) return foot;
  }
  return std::nullopt;
}

}  // namespace

void add_repeaters(const Site& site, const Link& link, std::span<const SignalHead> heads, const Streetscape& streets,
                   Scenery& scenery) {
  // One head counts down for all those that look alike.
  std::vector<SignalHead> repeated;
  std::ranges::copy_if(heads, std::back_inserter(repeated),
                       [](const SignalHead& head) { return head.counts_down && head.symbol != Symbol::Bicycle; });
  const std::optional<Vec3> foot = link.to && !repeated.empty() ? foot_for(site, link, streets) : std::nullopt;
  if (!foot) return;
  const Vec2 facing = repeated.front().facing;
  const Vec2 sideways = left_of(facing);
  std::ranges::stable_sort(repeated, {}, [&](const SignalHead& head) { return dot(head.position.xy(), sideways); });
  const double span = kApart * static_cast<double>(repeated.size() - 1);
  Mesh& metal = scenery.meshes[Material::Metal];
  add_pole(metal, *foot, 0.08, kHeight + 0.3);
  metal.box(raised(*foot, kHeight), sideways, {span + 0.2, 0.16, 0.1});
  for (double aside = -span / 2; SignalHead& head : repeated) {
    head.position = raised(moved(*foot, (sideways * aside) + (facing * (housing_depth(kLampPitch) + 0.08))), kHeight);
    head.facing = facing;
    head.pitch = kLampPitch;
    head.bar_width = 0;
    add_housing(scenery.meshes, head, 3);
    scenery.heads.push_back(head);
    aside += kApart;
  }
}

}  // namespace crossway::scenery
