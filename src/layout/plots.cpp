#include "layout/plots.hpp"

#include <algorithm>
#include <format>

#include "core/dressing.hpp"
#include "shapes/region.hpp"

namespace crossway::layout {
namespace {

using shapes::Region;

/// A road that is further below a building's floor passes under it.
constexpr double kHeadroom = 4;
constexpr double kBesideLane = 0.5;
/// Long vehicles swing out of a turn, and cut across it.
constexpr double kBesideTurn = 1.2;
/// A wide road may cover its mapped sidewalk, which then needs somewhere to go.
constexpr double kBesideWideRoad = 2.2;
constexpr double kBesidePavement = 0.05;
constexpr double kRunOn = 0.5;
constexpr double kLongestPiece = 30;
constexpr double kThinnestWing = 1;
constexpr double kLeastFloor = 6;
constexpr double kTolerance = 0.04;

/// A short strip of a street, or with no width the outline of a junction.
struct Piece {
  std::vector<Vec2> points;
  double width = 0;
  Span heights;
  Region ground;  ///< Made when a building first comes near.
};

Piece piece_of(std::span<const Vec3> points, double width) {
  const auto [low, high] = std::ranges::minmax(points, {}, &Vec3::z);
  Piece piece{.points = std::vector<Vec2>(points.size()), .width = width, .heights = {.from = low.z, .to = high.z}};
  std::ranges::transform(points, piece.points.begin(), &Vec3::xy);
  return piece;
}

std::vector<Piece> pieces_of(const Site& site) {
  std::vector<Piece> pieces;
  const auto add_strip = [&](const Path& path, double width) {
    if (path.length() == 0) return;
    const int count = 1 + static_cast<int>(path.length() / kLongestPiece);
    const double each = path.length() / count;
    for (int i = 0; i < count; ++i)
      pieces.push_back(piece_of(path.slice((i * each) - kRunOn, ((i + 1) * each) + kRunOn).points(), width));
  };
  for (const Track& track : site.tracks)
    add_strip(track.path, track.width + (2 * (track.is_lane() ? kBesideLane : kBesideTurn)));
  for (const Link& link : site.links) {
    if (link.lanes.size() < 2) continue;
    const Track& kerb_lane = site.tracks[link.lanes.front()];
    add_strip(kerb_lane.path, kerb_lane.width + (2 * kBesideWideRoad));
  }
  for (const Pavement& pavement : site.pavements) add_strip(pavement.path, pavement.width + (2 * kBesidePavement));
  for (const Junction& junction : site.junctions) {
    if (junction.outline.size() > 2) pieces.push_back(piece_of(junction.outline, 0));
  }
  return pieces;
}

class Streets {
 public:
  explicit Streets(const Site& site) : pieces_(pieces_of(site)), finder_(extents_of(pieces_)) {}

  /// Those that meet a plot, between two heights.
  Region on(const Region& plot, Span heights) {
    std::vector<Region> found;
    for (const std::size_t index : finder_.near(plot.extent())) {
      Piece& piece = pieces_[index];
      if (piece.heights.to <= heights.from || piece.heights.from >= heights.to) continue;
      if (piece.ground.empty())
        piece.ground = piece.width > 0 ? Region::along(piece.points, piece.width) : Region(piece.points);
      if (plot.meets(piece.ground)) found.push_back(piece.ground);
    }
    return Region::all_of(found);
  }

 private:
  static std::vector<shapes::Extent> extents_of(const std::vector<Piece>& pieces) {
    std::vector<shapes::Extent> extents;
    extents.reserve(pieces.size());
    for (const Piece& piece : pieces) extents.push_back(shapes::extent_of(piece.points, piece.width / 2));
    return extents;
  }

  std::vector<Piece> pieces_;
  shapes::Finder finder_;
};

/// Without the slivers that are left between two strips.
std::vector<shapes::Ring> remains_of(const Region& plot, const Region& streets) {
  const Region left = plot - streets;
  // A mitre may grow back beyond where it was.
  const Region stout = left.grown(-kThinnestWing / 2).grown((kThinnestWing / 2) + kTolerance) & left;
  std::vector<shapes::Ring> outlines = stout.simplified(kTolerance).outlines();
  std::erase_if(outlines, [](const shapes::Ring& ring) { return shapes::signed_area(ring) < kLeastFloor; });
  return outlines;
}

}  // namespace

void cut_back_buildings(Site& site) {
  if (site.buildings.empty()) return;
  Streets streets(site);
  std::vector<Building> kept;
  for (Building& building : site.buildings) {
    const Piece whole = piece_of(building.outline, 0);
    const Region plot(whole.points);
    const double floor = whole.heights.from;
    const Region taken = streets.on(plot, {.from = floor - kHeadroom, .to = floor + building.height});
    // A model needs its rectangle.
    if (taken.empty() || (site.dressing && site.dressing->building_models.contains(building.name))) {
      kept.push_back(std::move(building));
      continue;
    }
    for (int number = 0; const shapes::Ring& ring : remains_of(plot, taken)) {
      Building& piece = kept.emplace_back(building.name, std::vector<Vec3>(ring.size()), building.height);
      if (++number > 1) piece.name += std::format(".{}", number);
      std::ranges::transform(ring, piece.outline.begin(), [&](Vec2 corner) { return at_height(corner, floor); });
    }
  }
  site.buildings = std::move(kept);
}

}  // namespace crossway::layout
