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
  const Band paved = Band::around(0, width - (2 * kerb));
  add_ribbon(meshes[Material::Paving], path, paved, Footing::kPavingHeight);
  add_ribbon(meshes[Material::Concrete], path, {.right = whole.right, .left = paved.right + kerb}, kKerbHeight);
  add_ribbon(meshes[Material::Concrete], path, {.right = paved.left - kerb, .left = whole.left}, kKerbHeight);
  add_walls(meshes[Material::Concrete], path, whole, kGroundHeight, kKerbHeight);
}

void add_area(Meshes& meshes, const PavedArea& area) {
  const Path ring = closed(area.outline);
  std::vector<Vec3> top;
  for (const Vec3& corner : ring.points()) top.push_back(raised(corner, Footing::kPavingHeight));
  fill_outline(meshes[Material::Paving], top);
  for (std::size_t i = 1; i < top.size(); ++i) {
    constexpr double kDrop = kGroundHeight - Footing::kPavingHeight;
    meshes[Material::Concrete].face(std::array{raised(top[i - 1], kDrop), raised(top[i], kDrop), top[i], top[i - 1]});
  }
}

/// The ground that is paved so far.
class Paving {
 public:
  void add(const Pavement& pavement) { strips_.add(pavement.path, pavement.width); }

  /// As level slices, which is near enough to tell whether a walkway lies on it.
  void add(const PavedArea& area) {
    constexpr double kSlice = 0.5;
    const Path ring = closed(area.outline);
    if (ring.length() == 0) return;
    strips_.add(ring, kSlice);
    const auto [south, north] = std::ranges::minmax(area.outline, {}, &Vec3::y);
    for (int i = 1; south.y + (i * kSlice) < north.y; ++i) {
      const std::vector<Vec3> cuts = cuts_at(ring, south.y + (i * kSlice));
      for (std::size_t k = 1; k < cuts.size(); k += 2) strips_.add_rectangle(cuts[k - 1], cuts[k], kSlice);
    }
  }

  /// Whether all of a strip is paved, but for a little at its edges.
  [[nodiscard]] bool holds(const Pavement& strip) const {
    constexpr double kTolerance = 0.3;
    const int count = 1 + static_cast<int>(strip.path.length());
    for (int i = 0; i <= count; ++i) {
      for (const double side : {-0.5, 0.0, 0.5}) {
        if (!strips_.covers(beside(strip.path, strip.path.length() * i / count, side * strip.width), kTolerance))
          return false;
      }
    }
    return true;
  }

 private:
  /// Where a ring crosses a line from west to east, in that order.
  static std::vector<Vec3> cuts_at(const Path& ring, double y) {
    std::vector<Vec3> cuts;
    const std::vector<Vec3>& points = ring.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec3 a = points[i - 1];
      const Vec3 b = points[i];
      if ((a.y > y) != (b.y > y)) cuts.push_back(mix(a, b, (y - a.y) / (b.y - a.y)));
    }
    std::ranges::sort(cuts, {}, &Vec3::x);
    return cuts;
  }

  Strips strips_;
};

/// What the walk graph adds: the pieces that join paths to pavements, and landings that reach beyond them.
void add_bare_walkways(const Site& site, std::vector<Pavement>& pavements) {
  if (site.walkways.empty()) return;
  Paving paving;
  for (const Pavement& pavement : pavements) paving.add(pavement);
  for (const PavedArea& area : site.paved_areas) paving.add(area);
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
  add_bare_walkways(site, pavements);
  for (const Pavement& pavement : pavements) {
    // A stub between two junctions: the corners on either side of it cover it.
    if (pavement.path.length() < 2 * kOverrun) continue;
    for (const auto [from, to] : clear_stretches(pavement.path, carriageway)) {
      add_pavement(meshes, pavement.path.slice(from - kOverrun, to + kOverrun), pavement.width);
    }
  }
  for (const PavedArea& area : site.paved_areas) add_area(meshes, area);
}

}  // namespace crossway::scenery
