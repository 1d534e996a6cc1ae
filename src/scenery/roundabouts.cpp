#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

constexpr std::uint32_t kSetts = 0xb8a493;

/// The rear wheels of long vehicles run over it.
constexpr double kApron = 2;
constexpr double kSmallestIsland = 1.5;

/// The island's edge, all round the ring that a link is part of. Empty if the ring does not close.
std::vector<Vec3> inner_edge(const Site& site, LinkId first, std::set<LinkId>& seen) {
  std::vector<Vec3> edge;
  const auto follow = [&](const Track& track) {
    const int count = 1 + static_cast<int>(track.length() / 1.5);
    for (int i = 0; i < count; ++i)
      edge.push_back(beside(track.path, track.length() * (i + 0.5) / count, -kerb_side(site) * track.width / 2));
  };
  LinkId link = first;
  while (seen.insert(link).second) {
    const Track& lane = site.tracks[site.links[link].lanes.back()];
    const std::vector<const Track*> exits = exits_of(site, lane);
    const auto onward = std::ranges::find_if(exits, [&](const Track* exit) {
      return is_in_roundabout(site, exit->to) && exit->to == site.links[site.tracks[exit->to].link].lanes.back();
    });
    if (onward == exits.end()) return {};
    follow(lane);
    follow(**onward);
    link = site.tracks[(*onward)->to].link;
  }
  return link == first ? edge : std::vector<Vec3>();
}

/// Each point of an edge, `depth` nearer to the middle.
std::vector<Vec3> drawn_in(std::vector<Vec3> edge, Vec3 middle, double depth) {
  for (Vec3& point : edge) point = moved(point, unit((middle - point).xy()) * depth);
  return edge;
}

bool is_crossed(const std::vector<Vec3>& rim, Vec3 middle, const Streetscape& streets) {
  return std::ranges::any_of(rim, [&](Vec3 point) {
    return std::ranges::any_of(std::array{0.0, 0.3, 0.6, 1.0}, [&](double share) {
      const Vec3 place = mix(point, middle, share);
      return streets.carriageway.covers(place) || streets.raised.covers(place);
    });
  });
}

/// A tree in the middle, smaller ones round it if there is room, and a ring of shrubs.
void add_beds(Vec3 middle, double radius, Streetscape& streets) {
  const Vec3 centre = raised(middle, Footing::kPavingHeight);
  const auto add_ring = [&](double reach, int count, double size) {
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      streets.beds.push_back({.foot = moved(centre, Vec2{std::cos(angle), std::sin(angle)} * reach),
                              .radius = size,
                              .blossoms = count < 4});
    }
  };
  streets.beds.push_back({.foot = centre, .radius = radius / 2});
  if (radius < 5) return;
  add_ring(0.75 * radius, static_cast<int>(3 * radius), 0.9);
  if (radius > 10) add_ring(0.45 * radius, 3, 2.3);
}

void add_island(const std::vector<Vec3>& edge, Streetscape& streets, Meshes& meshes) {
  Vec3 middle;
  for (const Vec3& point : edge) middle = middle + (point * (1 / static_cast<double>(edge.size())));
  const auto reach = [&](Vec3 point) { return distance(point.xy(), middle.xy()); };
  const double radius = reach(std::ranges::min(edge, {}, reach));
  const double apron = std::min(kApron, radius / 2);
  const std::vector<Vec3> rim = drawn_in(edge, middle, apron);
  if (is_crossed(rim, middle, streets)) return;

  std::vector<Vec3> setts = edge;
  for (Vec3& point : setts) point.z += kPaintHeight / 2;
  fill_outline(meshes[Material::Kerb].tint(kSetts), setts);
  streets.roadway.add(edge);
  if (radius - apron < kSmallestIsland) return;
  streets.raise(meshes[Material::Lawn].tint(kLawnColour), rim);
  add_beds(middle, radius - apron, streets);
}

}  // namespace

void add_roundabout_islands(const Site& site, Streetscape& streets, Meshes& meshes) {
  std::set<LinkId> seen;
  for (const LinkId id : site.links.ids()) {
    if (!site.links[id].in_roundabout || site.links[id].lanes.empty() || seen.contains(id)) continue;
    if (const std::vector<Vec3> edge = inner_edge(site, id, seen); edge.size() > 2) add_island(edge, streets, meshes);
  }
}

}  // namespace crossway::scenery
