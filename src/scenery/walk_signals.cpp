#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kHeight = 2.9;
constexpr double kLampPitch = 0.5;
constexpr double kPoleWidth = 0.12;
/// From the edge of the crosswalk to its poles.
constexpr double kAside = 0.2;
/// From the kerb to the middle of the bar, which is clear of the ramp.
constexpr double kBarInset = 0.6;

/// At the `kerb` end of a crosswalk, for those who wait at the other.
void add_head(const Crosswalk& crosswalk, Vec3 kerb, Vec2 facing, Vec3 foot, Scenery& scenery) {
  add_pole(scenery.meshes[Material::Metal], foot, 0.6 * kPoleWidth, kHeight + kLampPitch);
  scenery.walk_heads.push_back(
      {.signal = crosswalk.signal,
       .group = crosswalk.signal_group,
       .position = raised(moved(foot, facing * ((kPoleWidth / 2) + housing_depth(kLampPitch))), kHeight),
       .facing = facing,
       .bar = raised(moved(kerb, facing * kBarInset), kPaintHeight),
       .bar_width = crosswalk.width,
       .pitch = kLampPitch});
  add_housing(scenery.meshes, scenery.walk_heads.back(), 2);
}

/// The poles stand on the side that is further from `middle`, where they are not in the way round the corner.
void add_heads(const Crosswalk& crosswalk, Vec3 middle, const Carriageway& carriageway, const Footways& footways,
               Scenery& scenery) {
  if (!crosswalk.signal) return;
  const Vec2 across = unit((crosswalk.to - crosswalk.from).xy());
  const double side = cross(across, (middle - crosswalk.from).xy()) > 0 ? -1 : 1;
  const Vec2 aside = left_of(across) * (side * ((crosswalk.width / 2) + kAside));
  for (const auto& [kerb, facing] : {std::pair{crosswalk.from, across}, std::pair{crosswalk.to, -across}}) {
    const Vec3 start = moved(kerb, aside);
    add_head(crosswalk, kerb, facing, footways.behind(carriageway, start, -facing).value_or(start), scenery);
  }
}

}  // namespace

void add_walk_signals(const Site& site, const Carriageway& carriageway, const Footways& footways, Scenery& scenery) {
  for (const Junction& junction : site.junctions) {
    for (const Crosswalk& crosswalk : junction.crosswalks)
      add_heads(crosswalk, junction.position, carriageway, footways, scenery);
  }
  for (const Crosswalk& crosswalk : site.road_crosswalks)
    add_heads(crosswalk, crosswalk.from, carriageway, footways, scenery);
}

}  // namespace crossway::scenery
