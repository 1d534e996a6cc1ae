#include "measure/places.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "measure/movements.hpp"

namespace crossway {
namespace {

// A zebra stands back from a roundabout by a car or two.
constexpr double kCrosswalkReach = 15;

std::string_view bound_in(const Movement& movement) {
  return std::string_view(movement.name).substr(0, movement.name.find('B') + 1);
}

/// The order of a count sheet.
auto rank_of(const Movement& movement) {
  constexpr std::array<std::string_view, 8> kBounds{"NB", "SB", "EB", "WB", "NEB", "SWB", "NWB", "SEB"};
  constexpr std::array kTurns{Turn::Back, Turn::Left, Turn::Straight, Turn::Right};
  return std::tuple(std::ranges::find(kBounds, bound_in(movement)) - kBounds.begin(), movement.from,
                    std::ranges::find(kTurns, movement.turn) - kTurns.begin(), std::string_view(movement.name));
}

IntersectionId nearest_to(const Site& site, const Intersections& intersections, const Crossing& crossing) {
  const Walkway& walkway = site.walkways[crossing.walkway];
  const Vec3 middle = mix(site.waypoints[walkway.from].position, site.waypoints[walkway.to].position, 0.5);
  IntersectionId nearest;
  double least = kCrosswalkReach;
  for (const IntersectionId id : intersections.all.ids()) {
    const Intersection& each = intersections.all[id];
    const Vec3 apart = each.centre - middle;
    if (std::abs(apart.x) > each.radius + least || std::abs(apart.z) > 3) continue;
    if (const double gap = norm(apart.xy()) - each.radius; gap < least) std::tie(nearest, least) = std::pair(id, gap);
  }
  return nearest;
}

/// Those of no intersection come last.
std::vector<std::vector<CrossingId>> crossings_by_intersection(const Site& site, const Intersections& intersections) {
  std::vector<std::vector<CrossingId>> crossings(intersections.all.size() + 1);
  if (site.crossings.empty()) return crossings;
  std::map<std::string_view, IntersectionId> owners;
  for (const JunctionId id : site.junctions.ids()) {
    if (!intersections.of[id]) continue;
    for (const Crosswalk& crosswalk : site.junctions[id].crosswalks) owners[crosswalk.name] = intersections.of[id];
  }
  for (const CrossingId id : site.crossings.ids()) {
    const auto owner = owners.find(site.crossings[id].name);
    const IntersectionId at =
        owner != owners.end() ? owner->second : nearest_to(site, intersections, site.crossings[id]);
    crossings[at ? at.index : intersections.all.size()].push_back(id);
  }
  return crossings;
}

}  // namespace

Places::Places(const Site& site) : intersections(site), of_crossing(site.crossings.size()), links_(site.links.size()) {
  for (const LinkId id : site.links.ids()) {
    const Link& link = site.links[id];
    links_[id].is_ring =
        link.in_roundabout && intersections.of[link.to] && intersections.of[link.to] == intersections.of[link.from];
  }
  const PlaceId whole = all.add({.signalled = !site.signals.empty()});
  const auto crossings = crossings_by_intersection(site, intersections);
  for (const IntersectionId id : intersections.all.ids()) {
    const auto signalled = static_cast<bool>(intersections.all[id].signal);
    of_junction.add(all.add({.level = Place::Level::Junction, .parent = whole, .at = id, .signalled = signalled}));
    add_approaches(site, id);
    add_crosswalks(site, crossings[id.index], of_junction[id]);
  }
  add_crosswalks(site, crossings.back(), whole);
  exits_.reserve(all.size());
  for (const Place& place : all) exits_.push_back(place.to);
}

void Places::add_approaches(const Site& site, IntersectionId id) {
  const Intersection& intersection = intersections.all[id];
  std::vector<Movement> movements = intersection.parts.size() > 1
                                        ? movements_round(site, intersection.parts, intersection.centre.xy())
                                        : movements_at(site, intersection.parts.front());
  std::erase_if(movements, [&](const Movement& movement) { return is_ring(movement.from); });
  std::ranges::sort(movements, {}, rank_of);
  std::string_view bound;
  int repeats = 0;
  for (Movement& movement : movements) {
    Arm& arm = links_[movement.from];
    if (!arm.approach) {
      repeats = std::exchange(bound, bound_in(movement)) == bound_in(movement) ? repeats + 1 : 1;
      arm.approach = all.add({.level = Place::Level::Approach,
                              .parent = of_junction[id],
                              .at = id,
                              .name = std::string(bound) + (repeats > 1 ? std::to_string(repeats) : ""),
                              .from = movement.from});
    }
    ++arm.movements;
    if (movement.signalled) all[arm.approach].signalled = true;
    all.add({.level = Place::Level::Movement,
             .parent = arm.approach,
             .at = id,
             .name = movement.name,
             .signalled = movement.signalled,
             .from = movement.from,
             .to = movement.to,
             .turn = movement.turn,
             .tracks = std::move(movement.tracks)});
  }
}

void Places::add_crosswalks(const Site& site, const std::vector<CrossingId>& crossings, PlaceId parent) {
  for (const CrossingId id : crossings) {
    of_crossing[id] = all.add({.level = Place::Level::Crosswalk,
                               .parent = parent,
                               .at = all[parent].at,
                               .name = site.crossings[id].name,
                               .signalled = static_cast<bool>(site.crossings[id].signal),
                               .crossing = id});
  }
}

std::vector<PlaceId> Places::within(PlaceId place) const {
  std::vector<PlaceId> parts;
  for (std::size_t i = place.index + 1; i < all.size() && all[PlaceId(i)].parent >= place; ++i) parts.emplace_back(i);
  return parts;
}

}  // namespace crossway
