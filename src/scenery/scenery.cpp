#include "scenery/scenery.hpp"

#include <algorithm>
#include <optional>

#include "core/dressing.hpp"
#include "scenery/clearings.hpp"
#include "scenery/passes.hpp"
#include "scenery/room.hpp"
#include "scenery/street_solids.hpp"
#include "scenery/thinning.hpp"
#include "scenery/tunnels.hpp"
#include "scenery/vegetation.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

void widen(std::optional<Bounds>& bounds, std::span<const Vec3> points) {
  for (const Vec3& point : points) {
    const auto [low, high] = bounds.value_or(Bounds{.low = point, .high = point});
    bounds = {.low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
              .high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
  }
}

Vec3 start_of(const Car& car, const Terrain& terrain) {
  return at_height(car.position, terrain.height_at(car.position));
}

void widen_to_cars(std::optional<Bounds>& bounds, const Physical& physical) {
  for (const Course& course : physical.courses) widen(bounds, course.path.points());
  for (const Car& car : physical.cars) widen(bounds, std::array{start_of(car, physical.terrain)});
}

void widen_to_ground(std::optional<Bounds>& bounds, const Physical& physical) {
  for (const Prop& prop : physical.props) {
    for (const Vec3& corner : prop.hulls | std::views::join) {
      const Vec2 point = (prop.position + prop.rotation.turn(corner)).xy();
      widen(bounds, std::array{at_height(point, physical.terrain.height_at(point))});
    }
  }
  const Terrain& terrain = physical.terrain;
  if (terrain.is_plain()) return;
  const auto [least, most] = std::ranges::minmax(terrain.heights);
  widen(bounds, std::array{at_height(terrain.origin, least), at_height(terrain.far_corner(), most)});
}

/// Nothing stands or drives on it, and it is there only to have plants erased.
bool is_only_cleared(const Site& site) {
  return site.dressing && !site.dressing->clearings.empty() && site.physical->props.empty() &&
         felled_in(site).props.empty() && site.physical->cars.empty() && site.physical->courses.empty();
}

/// Streets on the endless plain keep their lawn.
void add_all_ground(const Site& site, Scenery& scenery) {
  if (!site.physical || (site.physical->terrain.is_plain() && (has_streets(site) || is_only_cleared(site)))) {
    add_ground(scenery);
  } else {
    std::optional<Bounds> driven;
    widen_to_cars(driven, *site.physical);
    add_land(site.physical->terrain, driven.value_or(scenery.bounds), scenery);
  }
  if (!site.physical) return;
  if (const std::optional<double> level = site.physical->terrain.water_level) add_water(*level, scenery);
  add_fixed_props(*site.physical, scenery);
  // In a game, courses only shape the ground.
  if (!site.game) add_courses(*site.physical, scenery.meshes);
}

Vec3 focus_off_road(const Site& site, const Bounds& bounds) {
  const Vec3 middle = mix(bounds.low, bounds.high, 0.5);
  if (!site.physical) return middle;
  const Terrain& terrain = site.physical->terrain;
  if (!site.physical->cars.empty()) return start_of(*site.physical->cars.begin(), terrain);
  return at_height(middle.xy(), terrain.height_at(middle.xy()));
}

/// Its number of movements, among which those with a signal count for more.
int interest_of(const Site& site, const Junction& junction) {
  int interest = 0;
  for (const TrackId id : junction.movements) {
    if (is_built(site.tracks[id])) interest += site.tracks[id].signal ? 4 : 1;
  }
  return interest;
}

Vec2 middle_of_town(const Site& site) {
  Vec2 sum;
  for (const Junction& junction : site.junctions) sum = sum + junction.position.xy();
  return sum * (1 / static_cast<double>(site.junctions.size()));
}

Vec3 focus_of(const Site& site, const Bounds& bounds) {
  if (site.junctions.empty()) return focus_off_road(site, bounds);
  const Vec2 middle = middle_of_town(site);
  const Junction& chosen = *std::ranges::max_element(site.junctions, {}, [&](const Junction& junction) {
    // The largest junctions of a map are often at its edge, with nothing beyond them.
    constexpr double kHalfAsGood = 200;
    const double away = sheet_of(site) == nullptr ? 0 : distance(junction.position.xy(), middle) / kHalfAsGood;
    return interest_of(site, junction) / (1 + (away * away));
  });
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

void dress_streets(const Site& site, Streetscape& streets, Scenery& scenery) {
  const Dressing dressing = site.dressing ? *site.dressing : Dressing{};
  Room room(site, streets, scenery);
  if (dressing.backdrop && !dressing.map) add_backdrop(site, streets, room, scenery);
  if (dressing.street_lamps) add_street_lamps(site, room, scenery);
  if (dressing.street_trees) add_street_trees(site, streets, room, scenery);
}

void lay_streets(const Site& site, Scenery& scenery) {
  Streetscape streets(site);
  add_road_surfaces(site, streets, scenery.meshes);
  add_bridges(site, streets.carriageway, scenery);
  add_tunnels(site, streets, scenery);
  add_pavements(site, streets, scenery.meshes);
  add_medians(site, streets, scenery.meshes);
  add_roundabout_islands(site, streets, scenery.meshes);
  add_cycle_lanes(site, scenery.meshes);
  add_lane_lines(site, scenery.meshes);
  add_junction_markings(site, scenery.meshes);
  add_waiting_areas(site, scenery.meshes);
  add_turn_arrows(site, scenery.meshes);
  add_bus_stops(site, streets, scenery);
  add_signals(site, streets, scenery);
  add_buildings(site, scenery);
  add_obstacles(site, scenery.meshes);
  dress_streets(site, streets, scenery);
  add_kerbs(site, streets, scenery.meshes);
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
  if (site.physical) {
    widen_to_cars(bounds, *site.physical);
    widen_to_ground(bounds, *site.physical);
    if (site.physical->terrain.is_plain()) widen_to_ground(bounds, felled_in(site));
  }
  return bounds.value_or(Bounds{});
}

Bounds bounds_above_ground(const Site& site) {
  Bounds bounds = bounds_of(site);
  if (sheet_of(site) != nullptr && (!site.physical || site.physical->terrain.is_plain())) {
    bounds.low.z = 0;
    bounds.high.z = std::max(bounds.high.z, 0.0);
  }
  return bounds;
}

Scenery build_ground(const Site& site) {
  const Bounds bounds = bounds_above_ground(site);
  Scenery scenery{.bounds = bounds, .focus = focus_of(site, bounds)};
  if (const MapSheet* sheet = sheet_of(site)) scenery.credit = sheet->credit;
  add_all_ground(site, scenery);
  return scenery;
}

void add_streets(const Site& site, Scenery& scenery) {
  if (sheet_of(site) != nullptr) {
    lay_streets(thinned(site), scenery);
  } else {
    lay_streets(site, scenery);
  }
}

Scenery build_scenery(const Site& site) {
  Scenery scenery = build_ground(site);
  add_map_cover(site, scenery);
  add_streets(site, scenery);
  add_vegetation(site, scenery);
  return scenery;
}

}  // namespace crossway::scenery
