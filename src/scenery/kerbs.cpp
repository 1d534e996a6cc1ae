// Paving is laid in pieces that overlap. Kerbs go only along those parts of a piece's rim that no other piece covers,
// so that the pieces show as one.

#include <array>

#include "scenery/map_ground.hpp"
#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/stretches.hpp"

namespace crossway::scenery {
namespace {

constexpr std::uint32_t kKerbstone = 0xdfdeda;
constexpr std::uint32_t kEdgingStone = 0xb9b1a2;
constexpr std::uint32_t kTactile = 0xe3bd6a;
constexpr double kKerbWidth = 0.2;
/// Just beyond an edge. Cracks that are narrower, as between rounded imported shapes, get no kerb.
constexpr double kProbe = 0.04;
constexpr double kShortest = 0.05;

enum class Beyond : std::uint8_t { Paving, Ground, Road, Crosswalk };

void add_stones(Mesh& mesh, const Path& path, Band band) {
  add_ribbon(mesh, path, band, kKerbHeight);
  add_walls(mesh, path, band, kGroundHeight, kKerbHeight);
}

/// The kerb slopes down to the road on its right, and has a strip of tactile paving behind it.
void add_ramp(Mesh& mesh, const Path& path) {
  constexpr double kRun = 0.4;
  constexpr double kTactileDepth = 0.6;
  add_ribbon(mesh.tint(kTactile), path, {.right = kKerbWidth, .left = kKerbWidth + kTactileDepth}, kKerbHeight);
  add_ribbon(mesh.tint(kKerbstone), path, {.right = 0, .left = kKerbWidth}, kKerbHeight);
  const std::vector<Vec3> top = offset_line(path, 0, kKerbHeight);
  const std::vector<Vec3> foot = offset_line(path, -kRun);
  for (std::size_t i = 1; i < top.size(); ++i) mesh.floor(std::array{foot[i - 1], foot[i], top[i], top[i - 1]});
  mesh.floor(std::array{path.at(-kRun), foot.front(), top.front()});
  mesh.floor(std::array{path.at(path.length() + kRun), top.back(), foot.back()});
}

/// Only its top and its face towards the road on its right, as paving hides the rest.
void add_plain_kerb(Mesh& mesh, const Path& path, Band band) {
  add_ribbon(mesh, path, band, kKerbHeight);
  const std::vector<Vec3> top = offset_line(path, band.right, kKerbHeight);
  for (std::size_t i = 1; i < top.size(); ++i)
    mesh.face(std::array{raised(top[i - 1], -kKerbHeight), raised(top[i], -kKerbHeight), top[i], top[i - 1]});
}

/// A plain one has no edging towards the ground.
void edge_rim(const Path& rim, const Streetscape& streets, const Strips& crosswalks, bool is_plain, Mesh& mesh) {
  constexpr double kProud = 0.005;
  const auto beyond = [&](double s) {
    const Vec3 point = beside(rim, s, -kProbe);
    const bool is_road = streets.is_road(point, kShoulder);
    if ((is_road || !is_plain) && streets.raised.covers(point)) return Beyond::Paving;
    if (!is_road) return Beyond::Ground;
    return crosswalks.covers(beside(rim, s, -0.5)) ? Beyond::Crosswalk : Beyond::Road;
  };
  for (const auto& [stretch, kind] : runs_of(rim.length(), 0.8, beyond)) {
    if (kind == Beyond::Paving || stretch.to - stretch.from < kShortest) continue;
    const Path piece = rim.slice(stretch.from, stretch.to);
    if (kind == Beyond::Crosswalk) {
      add_ramp(mesh, piece);
    } else if (kind == Beyond::Road) {
      (is_plain ? add_plain_kerb : add_stones)(mesh.tint(kKerbstone), piece, {.right = -kProud, .left = kKerbWidth});
    } else if (!is_plain) {
      add_stones(mesh.tint(kEdgingStone), piece, {.right = -kProud, .left = kKerbWidth / 2});
    }
  }
}

/// Along the `side` of a path (1 for its left) where the road ends `reach` from it, and no paving takes over.
void edge_road(const Path& path, double side, double reach, const Streetscape& streets, Meshes& meshes) {
  constexpr double kShortestAlone = 0.5;
  const auto is_bare = [&](double s) {
    const auto at = [&](double out) { return beside(path, s, side * (reach + kShoulder + out)); };
    return !streets.raised.covers(at(kProbe), 2 * kShoulder) && !streets.is_road(at(kProbe), kShoulder) &&
           !streets.is_road(at(kKerbWidth), kShoulder);
  };
  for (const auto& [stretch, bare] : runs_of(path.length(), 2, is_bare)) {
    if (!bare || stretch.to - stretch.from < kShortestAlone) continue;
    const Path piece = path.slice(stretch.from, stretch.to);
    const double middle = reach + kShoulder + (kKerbWidth / 2);
    add_stones(meshes[Material::Kerb].tint(kKerbstone), piece, Band::around(side * middle, kKerbWidth));
    // An outline has no shoulder of its own.
    if (reach == 0) add_ribbon(meshes[Material::Asphalt], piece, Band::around(0, 2 * middle));
  }
}

}  // namespace

void add_kerbs(const Site& site, const Streetscape& streets, Meshes& meshes) {
  const Strips crosswalks = crosswalk_strips(site);
  for (const Path& rim : streets.rims)
    edge_rim(rim, streets, crosswalks, sheet_of(site) != nullptr, meshes[Material::Kerb]);
  for (const Track& track : site.tracks) {
    if (!is_built(track)) continue;
    for (const double side : {-1, 1}) edge_road(track.path, side, track.width / 2, streets, meshes);
  }
  for (const Junction& junction : site.junctions) {
    if (junction.outline.size() > 2) edge_road(ring_round(junction.outline), -1, 0, streets, meshes);
  }
}

}  // namespace crossway::scenery
