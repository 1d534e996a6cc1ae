#include <algorithm>
#include <array>

#include "scenery/map_ground.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr double kDeckDepth = 0.6;
constexpr double kLowestDeck = 0.05;
/// A road that lies on a terrain is this near to it.
constexpr double kBedded = 0.2;
constexpr double kProbeSpacing = 4;
constexpr double kPierSpacing = 18;
constexpr double kPierWidth = 0.9;
/// On a map, a road that is no higher than this stands on walls.
constexpr double kHighestWall = 5;

void add_underside(Mesh& mesh, const Path& path, double width) {
  const std::vector<Vec3> right = offset_line(path, -width / 2, -kDeckDepth);
  const std::vector<Vec3> left = offset_line(path, width / 2, -kDeckDepth);
  for (std::size_t i = 1; i < right.size(); ++i) mesh.face(std::array{left[i - 1], left[i], right[i], right[i - 1]});
}

bool lies_on(const Terrain& terrain, const Path& path, double width) {
  const int probes = 1 + static_cast<int>(path.length() / kProbeSpacing);
  for (int i = 0; i <= probes; ++i) {
    for (const double side : {-0.5, 0.5}) {
      const Vec3 edge = beside(path, path.length() * i / probes, side * width);
      if (edge.z > terrain.height_at(edge.xy()) + kBedded) return false;
    }
  }
  return true;
}

/// Retaining walls under the low parts of both edges.
template <class Ground>
void add_retaining_walls(Mesh& mesh, const Path& path, double width, const Ground& ground_under) {
  const int pieces = 1 + static_cast<int>(path.length() / (kProbeSpacing / 2));
  for (const double side : {-0.5, 0.5}) {
    for (int i = 0; i < pieces; ++i) {
      Vec3 from = beside(path, path.length() * i / pieces, side * width);
      Vec3 to = beside(path, path.length() * (i + 1) / pieces, side * width);
      if (side > 0) std::swap(from, to);
      const double height = std::max(from.z - ground_under(from), to.z - ground_under(to));
      if (height < kDeckDepth || height > kHighestWall) continue;
      const double foot = -height - kDeckDepth;
      mesh.face(std::array{raised(from, foot), raised(to, foot), raised(to, -kDeckDepth), raised(from, -kDeckDepth)});
    }
  }
}

void add_bridge(const Site& site, const Path& path, double width, const Carriageway& carriageway, Scenery& scenery) {
  const Terrain* terrain = site.physical && !site.physical->terrain.is_plain() ? &site.physical->terrain : nullptr;
  if (terrain != nullptr && lies_on(*terrain, path, width)) return;
  if (std::ranges::none_of(path.points(), [&](Vec3 point) { return point.z > scenery.bounds.low.z + kLowestDeck; })) {
    return;
  }
  Mesh& concrete = scenery.meshes[Material::Concrete];
  // The walls stop short of the surface, so that those between neighbouring lanes stay hidden.
  add_walls(concrete, path, Band::around(0, width), -kDeckDepth, kGroundHeight);
  add_underside(concrete, path, width);
  const bool has_walls = sheet_of(site) != nullptr;
  if (has_walls) {
    add_retaining_walls(concrete, path, width, [&](Vec3 point) {
      if (carriageway.passes_under(point)) return -kForever;
      return terrain != nullptr ? terrain->height_at(point.xy()) : scenery.bounds.low.z;
    });
  }
  for (int i = 0; (i + 0.5) * kPierSpacing < path.length(); ++i) {
    const double s = (i + 0.5) * kPierSpacing;
    const Vec3 top = path.at(s);
    const double ground =
        (terrain != nullptr ? terrain->height_at(top.xy()) - kPierWidth : scenery.bounds.low.z) + kGroundHeight;
    const double height = top.z - (kDeckDepth / 2) - ground;
    if (height <= (has_walls ? kHighestWall - 1 : 0) || carriageway.passes_under(top)) continue;
    concrete.box(at_height(top.xy(), ground), path.direction_at(s), {kPierWidth, kPierWidth, height});
  }
}

}  // namespace

void add_bridges(const Site& site, const Carriageway& carriageway, Scenery& scenery) {
  for (const Track& track : site.tracks) {
    if (is_built(track)) add_bridge(site, track.path, track.width + (2 * kShoulder), carriageway, scenery);
  }
  for (const Pavement& pavement : site.pavements) add_bridge(site, pavement.path, pavement.width, carriageway, scenery);
  for (const Pavement& footpath : site.footpaths) add_bridge(site, footpath.path, footpath.width, carriageway, scenery);
}

}  // namespace crossway::scenery
