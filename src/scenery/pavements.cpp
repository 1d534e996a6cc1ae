#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/pavement_corners.hpp"
#include "scenery/paving.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

constexpr double kKerbWidth = 0.18;

double kerb_of(double width) { return std::min(kKerbWidth, width / 4); }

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
  const double kerb = kerb_of(width);
  const Band paved = Band::around(0, width - (2 * kerb));
  add_ribbon(meshes[Material::Paving], path, paved, Footing::kPavingHeight);
  add_ribbon(meshes[Material::Concrete], path, {.right = whole.right, .left = paved.right + kerb}, kKerbHeight);
  add_ribbon(meshes[Material::Concrete], path, {.right = paved.left - kerb, .left = whole.left}, kKerbHeight);
  add_walls(meshes[Material::Concrete], path, whole, kGroundHeight, kKerbHeight);
}

void add_slab(Mesh& top, Mesh& sides, std::span<const Vec3> outline, double height) {
  const Path ring = closed(outline);
  std::vector<Vec3> rim;
  for (const Vec3& corner : ring.points()) rim.push_back(raised(corner, height));
  fill_outline(top, rim);
  const double drop = kGroundHeight - height;
  for (std::size_t i = 1; i < rim.size(); ++i) {
    sides.face(std::array{raised(rim[i - 1], drop), raised(rim[i], drop), rim[i], rim[i - 1]});
  }
}

std::vector<Vec3> circle(Vec3 centre, double radius) {
  constexpr int kSides = 16;
  std::vector<Vec3> points;
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    points.push_back(moved(centre, Vec2{std::cos(angle), std::sin(angle)} * radius));
  }
  return points;
}

/// People turn on a disc at the end of a path. It also closes the wedge where the next path leaves at an angle.
void round_off(Meshes& meshes, const Pavement& footpath, const Carriageway& carriageway) {
  if (footpath.path.length() == 0) return;
  for (const Vec3 end : {footpath.path.points().front(), footpath.path.points().back()}) {
    const std::vector<Vec3> rim = circle(end, footpath.width / 2);
    if (std::ranges::any_of(rim, [&](Vec3 point) { return carriageway.covers(point); })) continue;
    Mesh& concrete = meshes[Material::Concrete];
    add_slab(concrete, concrete, rim, kKerbHeight);
    const double radius = (footpath.width / 2) - kerb_of(footpath.width);
    meshes[Material::Paving].floor(circle(raised(end, Footing::kPavingHeight), radius));
  }
}

/// What the walk graph adds: the pieces that join paths to pavements, and landings that reach beyond them.
void add_bare_walkways(const Site& site, std::span<const PavedArea> areas, std::vector<Pavement>& pavements) {
  if (site.walkways.empty()) return;
  Paving paving;
  for (const Pavement& pavement : pavements) paving.add(pavement);
  for (const PavedArea& area : areas) paving.add(area);
  std::vector<Pavement> walked = landings_of(site);
  for (const Walkway& walkway : site.walkways) {
    if (!walkway.crossing) walked.push_back({.path = path_of(site, walkway), .width = walkway.width});
  }
  for (const Pavement& strip : walked) {
    if (strip.path.length() > 0 && !paving.holds(strip)) pavements.push_back(strip);
  }
}

}  // namespace

void add_pavements(const Site& site, const Carriageway& carriageway, Meshes& meshes) {
  std::vector<Pavement> pavements = missing_corners(site);
  pavements.insert(pavements.end(), site.pavements.begin(), site.pavements.end());
  pavements.insert(pavements.end(), site.footpaths.begin(), site.footpaths.end());
  std::vector<PavedArea> areas = corner_squares(site, carriageway);
  areas.insert(areas.end(), site.paved_areas.begin(), site.paved_areas.end());
  add_bare_walkways(site, areas, pavements);
  for (const Pavement& pavement : pavements) {
    // A stub between two junctions: the corners on either side of it cover it.
    if (pavement.path.length() < 2 * kOverrun) continue;
    for (const auto [from, to] : clear_stretches(pavement.path, carriageway)) {
      add_pavement(meshes, pavement.path.slice(from - kOverrun, to + kOverrun), pavement.width);
    }
  }
  for (const PavedArea& area : areas) {
    add_slab(meshes[Material::Paving], meshes[Material::Concrete], area.outline, Footing::kPavingHeight);
  }
  for (const Pavement& footpath : site.footpaths) round_off(meshes, footpath, carriageway);
}

}  // namespace crossway::scenery
