#include "scenery/footways.hpp"

#include <array>

#include "scenery/mesh.hpp"
#include "site/crosswalks.hpp"

namespace crossway::scenery {

Strips crosswalk_strips(const Site& site) {
  Strips strips;
  for (const Crosswalk* crosswalk : crosswalks_of(site))
    strips.add_rectangle(crosswalk->from, crosswalk->to, crosswalk->width);
  return strips;
}

Path path_of(const Site& site, const Walkway& walkway) {
  return Path(std::array{site.waypoints[walkway.from].position, site.waypoints[walkway.to].position});
}

std::vector<Pavement> landings_of(const Site& site) {
  std::vector<Pavement> landings;
  for (const Crossing& crossing : site.crossings) {
    const Walkway& walkway = site.walkways[crossing.walkway];
    const Path across = path_of(site, walkway);
    landings.push_back({.path = across.slice(crossing.landings.from, crossing.road.from), .width = walkway.width});
    landings.push_back({.path = across.slice(crossing.road.to, crossing.landings.to), .width = walkway.width});
  }
  return landings;
}

Footways::Footways(const Site& site) : strips_(crosswalk_strips(site)), crossings_(strips_) {
  for (const Pavement& pavement : site.pavements) strips_.add(pavement.path, pavement.width);
  for (const Pavement& footpath : site.footpaths) strips_.add(footpath.path, footpath.width);
  for (const auto& [path, width] : landings_of(site)) strips_.add_rectangle(path.at(0), path.at(path.length()), width);
  for (const Walkway& walkway : site.walkways) {
    const Path path = path_of(site, walkway);
    if (walkway.crossing) {
      crossings_.add_rectangle(path.at(0), path.at(path.length()), walkway.width);
    } else {
      strips_.add(path, walkway.width);
    }
  }
}

std::optional<Vec3> Footways::behind(const Carriageway& carriageway, Vec3 start, Vec2 outwards) const {
  constexpr double kStride = 0.1;
  constexpr double kClearance = 0.12;
  constexpr int kStrides = 50;
  const std::optional<Vec3> roadside = carriageway.roadside(start, outwards);
  for (int i = 0; roadside && i < kStrides; ++i) {
    const Vec3 place = moved(*roadside, outwards * (i * kStride));
    if (carriageway.covers(place, 2 * kClearance)) break;
    if (!strips_.covers(place, kClearance)) return place;
  }
  return roadside;
}

}  // namespace crossway::scenery
