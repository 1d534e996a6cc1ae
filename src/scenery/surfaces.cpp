#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/pavement_corners.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

constexpr double kKerbWidth = 0.18;
/// Strips run on a little, to close the wedge that is left where two meet at an angle.
constexpr double kOverrun = 0.2;

/// The stretches of a pavement that do not lie across a carriageway.
std::vector<Stretch> clear_stretches(const Path& path, const Carriageway& carriageway) {
  constexpr double kSpacing = 0.5;
  const auto count = static_cast<int>(std::ceil(path.length() / kSpacing));
  std::vector<Stretch> stretches;
  bool was_clear = false;
  for (int i = 0; i < count; ++i) {
    const Stretch piece{.from = path.length() * i / count, .to = path.length() * (i + 1) / count};
    const bool clear = !carriageway.covers(path.at((piece.from + piece.to) / 2));
    if (clear && was_clear) stretches.back().to = piece.to;
    if (clear && !was_clear) stretches.push_back(piece);
    was_clear = clear;
  }
  // What is left between two carriageways would be a stray block in the road.
  constexpr double kShortestIsland = 4;
  std::erase_if(stretches, [&](Stretch stretch) {
    return stretch.from > 0 && stretch.to < path.length() - (kSpacing / 2) &&
           stretch.to - stretch.from < kShortestIsland;
  });
  return stretches;
}

void add_pavement(Meshes& meshes, const Path& path, double width) {
  const Band whole = Band::around(0, width);
  const double kerb = std::min(kKerbWidth, width / 4);
  // Paving stands a little proud of the kerbs, so that it hides those that it overlaps where pavements meet.
  constexpr double kProud = 0.012;
  const Band paved = Band::around(0, width - (2 * kerb));
  add_ribbon(meshes[Material::Paving], path, paved, kKerbHeight + kProud);
  add_ribbon(meshes[Material::Concrete], path, {.right = whole.right, .left = paved.right + kProud}, kKerbHeight);
  add_ribbon(meshes[Material::Concrete], path, {.right = paved.left - kProud, .left = whole.left}, kKerbHeight);
  add_walls(meshes[Material::Concrete], path, whole, kGroundHeight, kKerbHeight);
}

}  // namespace

void add_ground(Scenery& scenery) {
  // In tiles, because depth is too coarse across one huge triangle.
  constexpr int kTiles = 32;
  const auto [low, high] = scenery.bounds;
  const double tile = std::max(8000.0, 40 * distance(low.xy(), high.xy())) / kTiles;
  const Vec2 middle = mix(low, high, 0.5).xy();
  const auto corner = [&](int x, int y) { return at_height(middle + Vec2{x * tile, y * tile}, low.z + kGroundHeight); };
  for (int x = -kTiles / 2; x < kTiles / 2; ++x) {
    for (int y = -kTiles / 2; y < kTiles / 2; ++y) {
      scenery.meshes[Material::Grass].face(
          std::array{corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)});
    }
  }
}

void add_road_surfaces(const Site& site, Meshes& meshes) {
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
  for (const Junction& junction : site.junctions) fill_outline(asphalt, junction.outline);
}

void add_pavements(const Site& site, const Carriageway& carriageway, Meshes& meshes) {
  std::vector<Pavement> pavements = missing_corners(site);
  pavements.insert(pavements.end(), site.pavements.begin(), site.pavements.end());
  for (const Pavement& pavement : pavements) {
    // A stub between two junctions: the corners on either side of it cover it.
    if (pavement.path.length() < 2 * kOverrun) continue;
    for (const auto [from, to] : clear_stretches(pavement.path, carriageway)) {
      add_pavement(meshes, pavement.path.slice(from - kOverrun, to + kOverrun), pavement.width);
    }
  }
}

}  // namespace crossway::scenery
