#include <algorithm>
#include <array>

#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {

double horizon_of(const Bounds& bounds) { return std::max(4000.0, 20 * distance(bounds.low.xy(), bounds.high.xy())); }

void add_ground(Scenery& scenery) {
  // In tiles, because depth is too coarse across one huge triangle.
  constexpr int kTiles = 32;
  const auto [low, high] = scenery.bounds;
  const double tile = 2 * horizon_of(scenery.bounds) / kTiles;
  const Vec2 middle = mix(low, high, 0.5).xy();
  const auto corner = [&](int x, int y) { return at_height(middle + Vec2{x * tile, y * tile}, low.z + kGroundHeight); };
  for (int x = -kTiles / 2; x < kTiles / 2; ++x) {
    for (int y = -kTiles / 2; y < kTiles / 2; ++y) {
      scenery.meshes[Material::Grass].face(
          std::array{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)});
    }
  }
}

void add_road_surfaces(const Site& site, Streetscape& streets, Meshes& meshes) {
  Mesh& asphalt = meshes[Material::Asphalt];
  for (const Track& track : site.tracks) {
    if (!is_built(track) || track.length() == 0) continue;
    const double width = track.width + (2 * kShoulder);
    if (track.is_lane()) {
      add_ribbon(asphalt, track.path.slice(-kOverrun, track.length() + kOverrun), Band::around(0, width));
    } else {
      add_rounded_ribbon(asphalt, track.path, width);
    }
  }
  Mesh junctions;
  for (const Junction& junction : site.junctions) fill_outline(junctions, junction.outline);
  streets.roadway.add(junctions);
  asphalt.append(junctions, {}, {});
}

}  // namespace crossway::scenery
