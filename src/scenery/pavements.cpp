#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "scenery/map_ground.hpp"
#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/pavement_corners.hpp"
#include "scenery/paving.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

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

void add_pavement(const Path& path, double width, Streetscape& streets, Mesh& paving) {
  const Band whole = Band::around(0, width);
  Mesh top;
  add_ribbon(top, path, whole, Footing::kPavingHeight);
  streets.raised.add(top);
  paving.append(top, {}, {});
  add_walls(paving, path, whole, kGroundHeight, Footing::kPavingHeight);
  std::vector<Vec3> rim = offset_line(path, whole.right);
  std::ranges::reverse_copy(offset_line(path, whole.left), std::back_inserter(rim));
  streets.rims.push_back(ring_round(rim));
}

/// From the rim of raised ground, which ends where it starts, down to the ground.
void add_sides(Mesh& mesh, const std::vector<Vec3>& rim) {
  const Vec3 drop{.z = kGroundHeight - Footing::kPavingHeight};
  for (std::size_t i = 1; i < rim.size(); ++i)
    mesh.face(std::array{rim[i - 1] + drop, rim[i] + drop, rim[i], rim[i - 1]});
}

std::vector<Vec3> circle(Vec3 centre, double radius, int sides) {
  std::vector<Vec3> points;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    points.push_back(moved(centre, Vec2{std::cos(angle), std::sin(angle)} * radius));
  }
  return points;
}

/// People turn on a disc at the end of a path. It also closes the wedge where the next path leaves at an angle.
void round_off(const Pavement& footpath, Streetscape& streets, Mesh& paving) {
  if (footpath.path.length() == 0) return;
  for (const Vec3 end : {footpath.path.points().front(), footpath.path.points().back()}) {
    const std::vector<Vec3> rim = circle(end, footpath.width / 2, 16);
    if (std::ranges::none_of(rim, [&](Vec3 point) { return streets.carriageway.covers(point); }))
      streets.raise(paving, rim);
  }
}

/// A map has thousands of paths, so those that end together share a plain disc.
void round_off_all(const std::vector<Pavement>& footpaths, Streetscape& streets, Mesh& paving) {
  std::set<std::tuple<double, double, double, double>> discs;
  for (const auto& [path, width] : footpaths) {
    if (path.length() == 0) continue;
    for (const Vec3 end : {path.points().front(), path.points().back()}) discs.emplace(end.x, end.y, end.z, width);
  }
  for (const auto& [x, y, z, width] : discs) {
    const std::vector<Vec3> rim = circle({x, y, z + Footing::kPavingHeight}, width / 2, 8);
    if (std::ranges::any_of(rim, [&](Vec3 point) { return streets.carriageway.covers(point); })) continue;
    Mesh top;
    top.face(rim);
    streets.raised.add(top);
    paving.append(top, {}, {});
    add_sides(paving, closed(rim).points());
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

void Streetscape::raise(Mesh& mesh, std::span<const Vec3> outline) {
  std::vector<Vec3> rim = closed(outline).points();
  for (Vec3& corner : rim) corner.z += Footing::kPavingHeight;
  Mesh top;
  fill_outline(top, rim);
  raised.add(top);
  mesh.append(top, {}, {});
  add_sides(mesh, rim);
  rims.push_back(ring_round(outline));
}

void add_pavements(const Site& site, Streetscape& streets, Meshes& meshes) {
  const Carriageway& carriageway = streets.carriageway;
  Mesh& paving = meshes[Material::Paving];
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
      add_pavement(pavement.path.slice(from - kOverrun, to + kOverrun), pavement.width, streets, paving);
    }
  }
  for (const PavedArea& area : areas) streets.raise(paving, area.outline);
  if (sheet_of(site) != nullptr) {
    round_off_all(site.footpaths, streets, paving);
  } else {
    for (const Pavement& footpath : site.footpaths) round_off(footpath, streets, paving);
  }
}

}  // namespace crossway::scenery
