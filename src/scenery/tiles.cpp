#include "scenery/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/dressing.hpp"
#include "scenery/street_solids.hpp"

namespace crossway::scenery {
namespace {

/// In metres. Making the scenery of as much takes about 100 MB.
constexpr double kMostLanesWhole = 500'000;
/// Nothing that is further than this from a point has a say in what is drawn there. Turn arrows reach furthest.
constexpr double kInfluence = 80;

/// The part of a convex face on one side of a line that runs north or east.
void cut_face(std::vector<Vec3>& face, double Vec3::* axis, double line, double side) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec3 from = face[i];
    const Vec3 to = face[(i + 1) % face.size()];
    const double from_inside = side * (from.*axis - line);
    const double to_inside = side * (to.*axis - line);
    if (from_inside >= 0) kept.push_back(from);
    if (from_inside * to_inside >= 0) continue;
    kept.push_back(mix(from, to, from_inside / (from_inside - to_inside)));
    kept.back().*axis = line;
  }
  face = std::move(kept);
}

Mesh part_within(const Mesh& mesh, const GroundRect& square) {
  Mesh part;
  std::vector<Vec3> face;
  for (const auto corners : mesh.indices() | std::views::chunk(3)) {
    face.clear();
    for (const std::uint32_t corner : corners) face.push_back(mesh.positions()[corner]);
    const GroundRect rect = GroundRect::around(face);
    const GroundRect shared = rect.within(square);
    if (shared.is_empty() || !square.holds(shared.low)) continue;
    if (!square.holds(rect.low) || !square.holds(rect.high)) {
      cut_face(face, &Vec3::x, square.low.x, 1);
      cut_face(face, &Vec3::x, square.high.x, -1);
      cut_face(face, &Vec3::y, square.low.y, 1);
      cut_face(face, &Vec3::y, square.high.y, -1);
    }
    if (!mesh.tints().empty()) part.tint(mesh.tints()[corners.front()]);
    part.face(face);
  }
  return part;
}

}  // namespace

bool needs_tiles(const Site& site) {
  if (site.physical || (site.dressing && (site.dressing->map || site.dressing->backdrop))) return false;
  double metres = 0;
  for (const Track& track : site.tracks) metres += track.is_lane() ? track.length() : 0;
  return metres > kMostLanesWhole;
}

Tiles::Tiles(const Site& site, double size) : size_(size), ground_(build_ground(site)), excerpts_(site) {}

TileId Tiles::first() const { return tile_at(ground_.bounds.low.xy() - Vec2{kInfluence, kInfluence}); }
TileId Tiles::last() const { return tile_at(ground_.bounds.high.xy() + Vec2{kInfluence, kInfluence}); }

Scenery Tiles::streets_in(TileId tile) const {
  const GroundRect square = square_of(tile);
  const Excerpt excerpt = excerpts_.of(square.widened(kInfluence));
  Scenery scenery{.bounds = ground_.bounds, .focus = ground_.focus};
  add_streets(excerpt.site, scenery);

  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    Mesh& mesh = scenery.meshes[static_cast<Material>(i)];
    mesh = part_within(mesh, square);
  }
  const auto is_outside = [&](const auto& thing) { return !square.holds(thing.position.xy()); };
  for (std::vector<SignalHead>* heads : {&scenery.heads, &scenery.walk_heads}) {
    std::erase_if(*heads, is_outside);
    for (SignalHead& head : *heads) head.signal = excerpt.signals[head.signal.index];
  }
  for (Copies& copies : scenery.copies) std::erase_if(copies.placements, is_outside);
  std::erase_if(scenery.copies, [](const Copies& copies) { return copies.placements.empty(); });
  std::erase_if(scenery.lamps, [&](Vec3 lamp) { return !square.holds(lamp.xy()); });
  return scenery;
}

Excerpt Tiles::surroundings_of(TileId tile) const { return excerpts_.of(square_of(tile).widened(size_)); }

GroundRect Tiles::square_of(TileId tile) const {
  return {.low = {tile.column * size_, tile.row * size_}, .high = {(tile.column + 1) * size_, (tile.row + 1) * size_}};
}

TileId Tiles::tile_at(Vec2 point) const {
  return {.column = static_cast<int>(std::floor(point.x / size_)),
          .row = static_cast<int>(std::floor(point.y / size_))};
}

}  // namespace crossway::scenery
