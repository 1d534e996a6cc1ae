// States what a road's profile must keep to, as limits between its cross-sections. A junction is one node, and so is
// level: paths cross there in every direction, and each is level from side to side.

#include <algorithm>
#include <cmath>
#include <utility>

#include "layout/drape/laid.hpp"
#include "layout/drape/levelling.hpp"
#include "layout/drape/streets.hpp"
#include "layout/ground/region.hpp"

namespace crossway::layout::drape {
namespace {

/// A road takes this far from a level place to reach its steepest.
constexpr double kEasing = 12;
constexpr double kTownEasing = 8;
/// A junction with no longer movement than this is only a joint, and the slope runs on through it.
constexpr double kLongestJoint = 0.5;
constexpr double kFreeboard = 0.5;
constexpr double kHalfLane = 1.5;
constexpr double kBesideCrosswalk = 4;
/// Roads with less than this between them differ in height by no more than that gap.
constexpr double kNeighbourly = 4;
constexpr double kQuay = 1;
constexpr double kPavement = 2;
/// The height of a wall between two terraces, for each metre between their carriageways.
constexpr double kTerraceSlope = 0.15;
/// A street takes at least this many sections to come back beside itself.
constexpr std::uint32_t kHairpin = 6;

/// Along the lane on the inside of a bend, where a road is steepest.
double shortest_run(const Section& from, const Section& to) {
  const double half = std::max(0.0, std::max(from.half_width, to.half_width) - kHalfLane);
  return std::max(0.0, distance(from.centre.xy(), to.centre.xy()) - (half * distance(from.along, to.along)));
}

class Grader {
 public:
  Grader(Streets& streets, const Site& site, const Terrain& terrain, double max_grade, bool from_map)
      : streets_(&streets), site_(&site), terrain_(&terrain), max_grade_(max_grade), from_map_(from_map) {}

  Table<JunctionId, double> run() && {
    for (const Junction& junction : site_->junctions) add_node(junction.position);
    for (const Street& street : streets_->all()) add_nodes(street);
    for (const Crosswalk& crosswalk : site_->road_crosswalks) level_under(crosswalk);
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      const bool is_road = !streets_->all()[i].links.empty();
      if (is_road) join_along(i);
      for (std::uint32_t k = 0; k < nodes_[i].size(); ++k) {
        if (from_map_) {
          tie_in_town({.street = i, .section = k});
        } else if (is_road) {
          tie_to_neighbours({.street = i, .section = k});
        }
      }
    }
    const std::vector<double> lifts = from_map_ ? levelling_.solve_ground_first() : levelling_.solve();
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      for (std::size_t k = 0; k < nodes_[i].size(); ++k) streets_->all()[i].sections[k].lift = lifts[nodes_[i][k].id];
    }
    Table<JunctionId, double> junctions;
    for (const JunctionId id : site_->junctions.ids()) junctions.add(lifts[id.index]);
    return junctions;
  }

 private:
  struct Node {
    std::size_t id = 0;
    bool is_level = false;
  };

  std::size_t add_node(Vec3 point) {
    const double ground = terrain_->height_at(point.xy());
    if (point.z < kTunnelFrom) return levelling_.add(ground, Levelling::Rest::Under);
    const double shore = terrain_->water_level.value_or(-kForever) + kFreeboard;
    // On a map that goes for the floor of a cutting too, and a road over the sea is as high as a quay.
    const double least = from_map_ ? shore + kQuay - std::min(point.z, 0.0) : -kForever;
    return levelling_.add(std::max({ground, shore, least}),
                          point.z > kBridgeFrom ? Levelling::Rest::Over : Levelling::Rest::On, least);
  }

  void add_nodes(const Street& street) {
    std::vector<Node>& nodes = nodes_.emplace_back(street.sections.size());
    nodes.front().id = street.from.index;
    nodes.back().id = street.to.index;
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) nodes[i].id = add_node(street.sections[i].centre);
  }

  void level_under(const Crosswalk& crosswalk) {
    const Vec2 across = unit((crosswalk.to - crosswalk.from).xy());
    for (const Vec3 end : {crosswalk.from, crosswalk.to}) {
      for (const Streets::Piece piece : streets_->around(end.xy())) {
        const Section& section = streets_->section(piece);
        const Vec3 away = section.centre - end;
        if (std::abs(cross(across, away.xy())) < (crosswalk.width / 2) + kBesideCrosswalk &&
            std::abs(dot(across, away.xy())) < section.half_width + kHalfLane && std::abs(away.z) < kOneLevel) {
          nodes_[piece.street][piece.section].is_level = true;
        }
      }
    }
  }

  [[nodiscard]] bool is_joint(JunctionId junction) const {
    return std::ranges::all_of(site_->junctions[junction].movements,
                               [&](TrackId id) { return site_->tracks[id].length() < kLongestJoint; });
  }

  /// From each section to the nearest level place along its street.
  [[nodiscard]] std::vector<double> room_along(std::size_t index) const {
    const Street& street = streets_->all()[index];
    std::vector<double> room(street.sections.size());
    std::ranges::transform(nodes_[index], room.begin(), [](Node node) { return node.is_level ? 0 : kForever; });
    if (!is_joint(street.from)) room.front() = 0;
    if (!is_joint(street.to)) room.back() = 0;
    const auto spread = [&](std::size_t from, std::size_t to) {
      const double step = distance(street.sections[from].centre.xy(), street.sections[to].centre.xy());
      room[to] = std::min(room[to], room[from] + step);
    };
    for (std::size_t i = 1; i < room.size(); ++i) spread(i - 1, i);
    for (std::size_t i = room.size() - 1; i > 0; --i) spread(i, i - 1);
    return room;
  }

  void join_along(std::size_t index) {
    const Street& street = streets_->all()[index];
    const double grade = site_->links[street.links.front()].in_roundabout ? 0 : max_grade_;
    const std::vector<double> room = room_along(index);
    for (std::size_t i = 1; i < room.size(); ++i) {
      const Section& from = street.sections[i - 1];
      const Section& to = street.sections[i];
      const double most = grade * shortest_run(from, to) *
                          std::min(1.0, (room[i - 1] + room[i]) / (2 * (from_map_ ? kTownEasing : kEasing)));
      // A ramp's own rise counts towards the limit.
      const double own = to.centre.z - from.centre.z;
      // On a map the lift may also undo that rise, where the land serves better.
      const double utmost = from_map_ ? most + std::abs(own) : most;
      levelling_.join(nodes_[index][i - 1].id,
                      {.to = nodes_[index][i].id,
                       .rise = std::clamp(most - own, 0.0, utmost),
                       .fall = std::clamp(most + own, 0.0, utmost),
                       .weight = 1 / std::max(1.0, distance(from.centre.xy(), to.centre.xy()))});
    }
  }

  /// Roads that touch stay level with each other, and a bridge keeps its headroom.
  void tie_to_neighbours(Streets::Piece own) {
    const Section& mine = streets_->section(own);
    for (const Streets::Piece piece : streets_->around(mine.centre.xy())) {
      if (piece.street <= own.street || streets_->all()[piece.street].links.empty()) continue;
      const Section& theirs = streets_->section(piece);
      const Vec3 away = theirs.centre - mine.centre;
      const double gap = norm(away.xy()) - mine.half_width - theirs.half_width;
      if (gap > kNeighbourly) continue;
      const double run = std::max(std::abs(dot(away.xy(), mine.along)), std::abs(dot(away.xy(), theirs.along)));
      const double most = (max_grade_ * run) + std::max(0.0, gap);
      levelling_.join(nodes_[own.street][own.section].id, {.to = nodes_[piece.street][piece.section].id,
                                                           .rise = away.z > kOneLevel ? kForever : most,
                                                           .fall = away.z < -kOneLevel ? kForever : most});
    }
  }

  /// A town also has hairpins, terraces, and tunnels under its junctions. Neighbours between which the terrain has no
  /// room for a bank differ by no more than a low wall.
  void tie_in_town(Streets::Piece own) {
    const Section& mine = streets_->section(own);
    const double verge = norm(terrain_->spacing);
    for (const Streets::Piece piece : streets_->around(mine.centre.xy())) {
      const Street& street = streets_->all()[piece.street];
      if (std::pair(piece.street, piece.section) < std::pair(own.street, own.section + kHairpin)) continue;
      const Section& theirs = street.sections[piece.section];
      // A side of a junction is long, and all at one height.
      const Vec3 next = street.sections[piece.section + 1].centre;
      const double share =
          street.links.empty() ? ground::share_along(mine.centre.xy(), theirs.centre.xy(), next.xy()) : 0;
      const Vec3 away = mix(theirs.centre, next, share) - mine.centre;
      const double gap = std::max(0.0, norm(away.xy()) - mine.half_width - theirs.half_width);
      const bool is_over = away.z > kOneLevel && (theirs.centre.z > kBridgeFrom || mine.centre.z < kTunnelFrom);
      const bool is_under = away.z < -kOneLevel && (mine.centre.z > kBridgeFrom || theirs.centre.z < kTunnelFrom);
      if (gap > std::max(kNeighbourly, 2 * verge)) continue;
      const double run = std::abs(dot(away.xy(), mine.along));
      const double most = (max_grade_ * run) + (kTerraceSlope * gap) + std::max(0.0, gap - verge - kPavement);
      levelling_.join(nodes_[own.street][own.section].id, {.to = nodes_[piece.street][piece.section].id,
                                                           .rise = is_over ? kForever : most,
                                                           .fall = is_under ? kForever : most});
    }
  }

  Streets* streets_;
  const Site* site_;
  const Terrain* terrain_;
  double max_grade_;
  bool from_map_;
  Levelling levelling_;                   ///< Its first nodes are the junctions.
  std::vector<std::vector<Node>> nodes_;  ///< By street and section.
};

}  // namespace

Table<JunctionId, double> grade(Streets& streets, const Site& site, const Terrain& terrain, double max_grade,
                                bool from_map) {
  return Grader(streets, site, terrain, max_grade, from_map).run();
}

}  // namespace crossway::layout::drape
