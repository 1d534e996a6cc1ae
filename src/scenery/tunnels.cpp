// On the lawn, a road that dives is in an open cutting until there is room for a roof, and the cutting is taken out of
// the lawn. A terrain has its cuttings already, but cannot have a hole: there the tube stands out of the slope, and a
// dark face inside it hides the land that rises across the road.

#include "scenery/tunnels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "scenery/map_ground.hpp"
#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "shapes/region.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr double kRoadCeiling = 4.4;
constexpr double kPathCeiling = 2.5;
constexpr double kRoofDepth = 0.5;
constexpr double kParapet = 0.9;
constexpr double kPieceLength = 4;
/// Land that covers a strip by less than this share of its ceiling only fits it badly.
constexpr double kLeastCover = 0.4;
/// Pieces of tube in front of where the land is that deep.
constexpr std::size_t kPorch = 3;
constexpr std::array kGround{Material::Grass, Material::Yard, Material::Meadow, Material::Bare, Material::Pond};

/// Seen from both sides.
void add_sheet(Mesh& mesh, Vec3 from, Vec3 to, double from_top, double to_top) {
  const std::array corners{from, to, at_height(to.xy(), to_top), at_height(from.xy(), from_top)};
  mesh.face(corners);
  mesh.face(std::array{corners[3], corners[2], corners[1], corners[0]});
}

Path in_short_pieces(const Path& path) {
  std::vector<Vec3> points{path.points().front()};
  for (const auto& [from, to] : path.points() | std::views::pairwise) {
    const int pieces = 1 + static_cast<int>(distance(from.xy(), to.xy()) / kPieceLength);
    for (int i = 1; i <= pieces; ++i) points.push_back(mix(from, to, 1.0 * i / pieces));
  }
  return Path(points);
}

class Digger {
 public:
  Digger(const Site& site, const Streetscape& streets, Scenery& scenery)
      : streets_(&streets),
        terrain_(site.physical && !site.physical->terrain.is_plain() ? &site.physical->terrain : nullptr),
        lawn_(scenery.bounds.low.z + kGroundHeight),
        meshes_(&scenery.meshes) {
    for (const Pavement& pavement : site.pavements) paths_.add(pavement.path, pavement.width);
    for (const Pavement& footpath : site.footpaths) paths_.add(footpath.path, footpath.width);
  }

  void add_strip(const Path& whole, double width, double ceiling) {
    if (whole.length() == 0) return;
    if (terrain_ == nullptr && std::ranges::none_of(whole.points(), [&](Vec3 point) { return is_sunk(point); })) return;
    const Path path = in_short_pieces(whole);
    const std::vector<Lie> lies = lies_of(path.points(), ceiling);
    const std::vector<Vec3> right = offset_line(path, -width / 2);
    const std::vector<Vec3> left = offset_line(path, width / 2);
    for (std::size_t i = 0; i < lies.size(); ++i) {
      if (lies[i] == Lie::Clear) continue;
      add_wall(right[i], right[i + 1], lies[i], ceiling);
      add_wall(left[i + 1], left[i], lies[i], ceiling);
      add_top(std::array{right[i], right[i + 1], left[i + 1], left[i]}, lies[i], ceiling);
      if (lies[i] != Lie::Roofed) continue;
      if (i > 0 && lies[i - 1] != Lie::Roofed) add_portal(left[i], right[i], ceiling);
      if (i + 1 < lies.size() && lies[i + 1] != Lie::Roofed) add_portal(right[i + 1], left[i + 1], ceiling);
    }
  }

  void add_junction(const Junction& junction) {
    const Lie lie = lie_of(junction.position, kRoadCeiling);
    if (lie == Lie::Clear || junction.outline.size() < 3) return;
    const Path rim = in_short_pieces(closed(junction.outline));
    for (const auto& [from, to] : rim.points() | std::views::pairwise) add_wall(from, to, lie, kRoadCeiling);
    Mesh floor;
    fill_outline(floor, junction.outline);
    const std::vector<Vec3>& points = floor.positions();
    for (const auto corners : floor.indices() | std::views::chunk(3)) {
      add_top(std::array{points[corners[0]], points[corners[1]], points[corners[2]]}, lie, kRoadCeiling);
    }
  }

  void open_cuttings() {
    if (openings_.empty()) return;
    for (const Material material : kGround) cut_open((*meshes_)[material], openings_);
  }

 private:
  enum class Lie : std::uint8_t { Clear, Open, Roofed };

  [[nodiscard]] bool is_sunk(Vec3 point) const { return point.z < lawn_ + 0.04; }

  [[nodiscard]] Lie lie_of(Vec3 point, double ceiling) const {
    if (terrain_ != nullptr) {
      return terrain_->height_at(point.xy()) - point.z > kLeastCover * ceiling ? Lie::Roofed : Lie::Clear;
    }
    if (!is_sunk(point)) return Lie::Clear;
    return point.z + ceiling + kRoofDepth < lawn_ ? Lie::Roofed : Lie::Open;
  }

  /// Of each piece.
  [[nodiscard]] std::vector<Lie> lies_of(const std::vector<Vec3>& points, double ceiling) const {
    std::vector<Lie> lies(points.size() - 1);
    for (std::size_t i = 0; i < lies.size(); ++i) {
      const auto [least, most] = std::minmax({lie_of(points[i], ceiling), lie_of(points[i + 1], ceiling)});
      if (terrain_ == nullptr) {
        lies[i] = least == most ? most : Lie::Open;
      } else if (most == Lie::Roofed) {
        std::fill(lies.begin() + static_cast<std::ptrdiff_t>(i - std::min(i, kPorch - 1)),
                  lies.begin() + static_cast<std::ptrdiff_t>(std::min(i + kPorch, lies.size())), Lie::Roofed);
      }
    }
    return lies;
  }

  [[nodiscard]] bool is_used(Vec3 point) const { return streets_->is_road(point, 0.1) || paths_.covers(point, 0.1); }

  /// Along an edge that has its floor on the left, unless more floor lies on the right.
  void add_wall(Vec3 from, Vec3 to, Lie lie, double ceiling) {
    const Vec3 outside = moved(mix(from, to, 0.5), left_of(unit((to - from).xy())) * -0.3);
    if (is_used(outside)) return;
    Mesh& concrete = (*meshes_)[Material::Concrete];
    if (lie == Lie::Roofed) {
      add_sheet(concrete, from, to, from.z + ceiling + kRoofDepth, to.z + ceiling + kRoofDepth);
      return;
    }
    const bool is_fenced = outside.z < lawn_ - (kParapet / 2) && !is_used(at_height(outside.xy(), lawn_));
    const double top = is_fenced ? lawn_ + kParapet : lawn_;
    add_sheet(concrete, from, to, top, top);
  }

  void add_top(std::span<const Vec3> floor, Lie lie, double ceiling) {
    if (lie == Lie::Open) {
      // In triangles, as a piece on the inside of a tight bend is not convex.
      for (std::size_t i = 2; i < floor.size(); ++i) {
        Opening opening{floor[0].xy(), floor[i - 1].xy(), floor[i].xy()};
        if (shapes::signed_area(opening) < 0) std::ranges::reverse(opening);
        if (shapes::signed_area(opening) > 0) openings_.push_back(std::move(opening));
      }
      return;
    }
    Mesh& concrete = (*meshes_)[Material::Concrete];
    std::vector<Vec3> roof(floor.size());
    std::ranges::transform(floor, roof.rbegin(), [&](Vec3 corner) { return raised(corner, ceiling); });
    concrete.face(roof);
    if (terrain_ == nullptr) return;
    for (Vec3& corner : roof) corner.z += kRoofDepth;
    if (std::ranges::any_of(roof, [&](Vec3 corner) { return corner.z > terrain_->height_at(corner.xy()); })) {
      concrete.floor(roof);
    }
  }

  /// The tube is on the left.
  void add_portal(Vec3 from, Vec3 to, double ceiling) {
    const bool is_crossed = is_used(at_height(mix(from, to, 0.5).xy(), lawn_));
    const double over_lawn = is_crossed ? lawn_ : lawn_ + kParapet;
    const double top = terrain_ == nullptr ? over_lawn : from.z + ceiling + kRoofDepth + kParapet;
    add_sheet((*meshes_)[Material::Concrete], raised(from, ceiling), raised(to, ceiling), top, top);
    if (terrain_ == nullptr) return;
    const Vec2 inwards = left_of(unit((to - from).xy())) * (kPieceLength / 2);
    add_sheet((*meshes_)[Material::Housing], raised(moved(from, inwards), -kRoofDepth),
              raised(moved(to, inwards), -kRoofDepth), from.z + ceiling, to.z + ceiling);
  }

  const Streetscape* streets_;
  const Terrain* terrain_;
  double lawn_;
  Meshes* meshes_;
  Strips paths_;
  std::vector<Opening> openings_;
};

}  // namespace

void add_tunnels(const Site& site, const Streetscape& streets, Scenery& scenery) {
  if (sheet_of(site) == nullptr) return;
  Digger digger(site, streets, scenery);
  for (const Track& track : site.tracks) {
    const bool is_in_outline = !track.is_lane() && track.junction && site.junctions[track.junction].outline.size() > 2;
    if (is_built(track) && !is_in_outline) digger.add_strip(track.path, track.width + (2 * kShoulder), kRoadCeiling);
  }
  for (const Junction& junction : site.junctions) digger.add_junction(junction);
  for (const Pavement& pavement : site.pavements) digger.add_strip(pavement.path, pavement.width, kRoadCeiling);
  for (const Pavement& footpath : site.footpaths) digger.add_strip(footpath.path, footpath.width, kPathCeiling);
  digger.open_cuttings();
}

}  // namespace crossway::scenery
