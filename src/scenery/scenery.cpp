#include "scenery/scenery.hpp"

#include <algorithm>
#include <optional>

#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

void widen(std::optional<Bounds>& bounds, std::span<const Vec3> points) {
  for (const Vec3& point : points) {
    const auto [low, high] = bounds.value_or(Bounds{.low = point, .high = point});
    bounds = {.low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
              .high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
  }
}

/// Its number of movements, among which those with a signal count for more.
int interest_of(const Site& site, const Junction& junction) {
  int interest = 0;
  for (const TrackId id : junction.movements) {
    if (is_built(site.tracks[id])) interest += site.tracks[id].signal ? 4 : 1;
  }
  return interest;
}

Vec3 focus_of(const Site& site, const Bounds& bounds) {
  if (site.junctions.empty()) return mix(bounds.low, bounds.high, 0.5);
  const Junction& chosen = *std::ranges::max_element(
      site.junctions, {}, [&](const Junction& junction) { return interest_of(site, junction); });
  if (interest_of(site, chosen) == 0) return mix(bounds.low, bounds.high, 0.5);
  // A roundabout is several junctions, and its middle is theirs.
  std::vector<const Junction*> ring{&chosen};
  Vec3 sum;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    sum = sum + ring[i]->position;
    for (const LinkId id : ring[i]->outgoing) {
      const Link& link = site.links[id];
      if (link.in_roundabout && !std::ranges::contains(ring, &site.junctions[link.to]))
        ring.push_back(&site.junctions[link.to]);
    }
  }
  return sum * (1 / static_cast<double>(ring.size()));
}

}  // namespace

Bounds bounds_of(const Site& site) {
  std::optional<Bounds> bounds;
  for (const Track& track : site.tracks) {
    if (is_built(track)) widen(bounds, track.path.points());
  }
  for (const Pavement& pavement : site.pavements) widen(bounds, pavement.path.points());
  for (const Pavement& footpath : site.footpaths) widen(bounds, footpath.path.points());
  for (const PavedArea& area : site.paved_areas) widen(bounds, area.outline);
  for (const Building& building : site.buildings) widen(bounds, building.outline);
  for (const Obstacle& obstacle : site.obstacles)
    widen(bounds, std::array{at_height(obstacle.box.centre, obstacle.ground)});
  return bounds.value_or(Bounds{});
}

Scenery build_scenery(const Site& site) {
  const Bounds bounds = bounds_of(site);
  const Carriageway carriageway(site);
  Scenery scenery{.bounds = bounds, .focus = focus_of(site, bounds)};
  add_ground(scenery);
  add_road_surfaces(site, scenery.meshes);
  add_bridges(site, carriageway, scenery);
  add_pavements(site, carriageway, scenery.meshes);
  add_cycle_lanes(site, scenery.meshes);
  add_lane_lines(site, scenery.meshes);
  add_junction_markings(site, scenery.meshes);
  add_waiting_areas(site, scenery.meshes);
  add_turn_arrows(site, scenery.meshes);
  add_bus_stops(site, carriageway, scenery.meshes);
  add_signals(site, carriageway, scenery);
  add_buildings(site, scenery);
  add_obstacles(site, scenery.meshes);
  return scenery;
}

}  // namespace crossway::scenery
