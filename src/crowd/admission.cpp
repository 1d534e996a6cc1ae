// People appear only where there is room for them, and where they would not feed a jam.

#include <algorithm>
#include <cmath>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr float kElbowRoom = 0.62F;
constexpr float kSurroundings = 1.5F;
constexpr float kDensest = 1.5F;  ///< People on a square metre.
constexpr int kMostBlocked = 2;
constexpr int kTriesAtAPlace = 4;
constexpr int kMissesInARow = 30;
constexpr std::size_t kMostOutsideGrid = 256;

bool has_room(const Scene& scene, Leg leg, Point local) {
  const Way& way = scene.ground[leg];
  const Point point = way.place(local);
  if (way.clutter != Way::kClear && std::ranges::any_of(scene.ground.clutter(way).blocks, [&](const Block& block) {
        return block.edge_near(point).clearance < 0.02F;
      })) {
    return false;
  }
  if (is_in_way_of_cars(scene.cars, point, way.height_at(local.x))) return false;
  const std::vector<Walker>& walkers = scene.people->walkers;
  bool touches = false;
  int around = 0;
  int blocked = 0;
  const auto count = [&](const Walker& other) {
    const float apart = square(other.at - point);
    if (apart > square(kSurroundings) || std::abs(other.z - way.height_at(local.x)) > kStorey) return;
    touches = touches || apart < square(kElbowRoom);
    ++around;
    if (!other.standing && other.stalled > 3) ++blocked;
  };
  const Point corner{kSurroundings, kSurroundings};
  scene.grid.scan(point - corner, point + corner, [&](std::span<const Grid::Entry> entries) {
    for (const Grid::Entry& entry : entries) count(walkers[entry.walker]);
  });
  for (std::size_t i = scene.grid.entries().size(); i < walkers.size(); ++i) count(walkers[i]);
  const float area = 2 * kSurroundings * std::min(2 * (way.reach + kRadius), 1.5F * kSurroundings);
  return !touches && blocked <= kMostBlocked && static_cast<float>(around) < kDensest * area;
}

float draw_pace(const Spread& spread, Random& random) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const double pace = spread.mean + (spread.deviation * random.normal());
    if (pace >= spread.low && pace <= spread.high) return static_cast<float>(pace);
  }
  return static_cast<float>(std::clamp(spread.mean, spread.low, spread.high));
}

Walker& put_walker(Scene& scene, WalkerGroupId group, std::uint32_t number, Leg leg, Point local) {
  People& people = *scene.people;
  const Way& way = scene.ground[leg];
  Random random = scene.random(group, number, Purpose::Gait);
  Walker& walker = people.walkers.emplace_back();
  walker.at = way.place(local);
  walker.z = way.height_at(local.x);
  walker.facing = walker.wish = walker.look = way.along;
  walker.pace = draw_pace(scene.site->walker_groups[group].gait.speed, random);
  walker.velocity = way.along * walker.pace;
  walker.leg = leg;
  walker.line = ((local.y / way.reach) + 1) / 2;
  walker.milestone = local.x + 1;
  walker.serial = ++people.last_serial;
  walker.group = group;
  walker.number = number;
  ++people.totals.walking;
  return walker;
}

void keep_grid_fresh(Scene& scene) {
  const std::vector<Walker>& walkers = scene.people->walkers;
  if (walkers.size() > scene.grid.entries().size() + kMostOutsideGrid) scene.grid.fill(walkers);
}

bool try_wanderer(Scene& scene, const Spawner& spawner, Random& random) {
  const auto found = std::ranges::lower_bound(spawner.area_up_to, random.uniform() * spawner.area_up_to.back());
  const Leg leg{spawner.walkways[found - spawner.area_up_to.begin()], random.uniform() < 0.5};
  const Way& way = scene.ground[leg];
  const Point local{static_cast<float>(random.between(0, way.length)),
                    static_cast<float>(random.between(-way.reach, way.reach))};
  if (!has_room(scene, leg, local)) return false;
  put_wanderer(scene, spawner.group, leg, local);
  keep_grid_fresh(scene);
  return true;
}

void admit_wanderers(Scene& scene, const Spawner& spawner) {
  GroupState& state = scene.people->groups[spawner.group];
  WalkerTotals& totals = scene.people->totals;
  const std::uint32_t wanted = wanderers_wanted(scene, spawner.group);
  std::uint32_t missing = wanted - std::min(wanted, state.wandering);
  totals.requested = totals.requested - state.outside + missing;
  Random random = scene.random(spawner.group, state.numbered, Purpose::Spot, scene.people->tick);
  for (int misses = 0; missing > 0 && misses < kMissesInARow;) {
    if (try_wanderer(scene, spawner, random)) {
      --missing;
      misses = 0;
    } else {
      ++misses;
    }
  }
  totals.waiting_to_enter = totals.waiting_to_enter - state.outside + missing;
  state.outside = missing;
}

/// Near a place: on the walker's own side if others come the other way, and further off at each attempt.
Point draw_spot(const Scene& scene, Leg leg, float along, int attempt, Random& random) {
  const Way& way = scene.ground[leg];
  const double scatter = 0.5 * attempt * attempt * random.uniform();
  const bool shared = scene.tallies[leg.reversed().index()].walking > 0;
  return {std::clamp(along + static_cast<float>(random.between(-scatter, scatter)), 0.0F, way.length),
          static_cast<float>(random.between(shared ? kRadius : -way.reach, way.reach))};
}

bool try_trip(Scene& scene, const Request& request) {
  const Site& site = *scene.site;
  const WalkerGroup& group = site.walker_groups[request.group];
  const WalkPlace& from = group.from[request.from];
  const auto is_here = [&](const WalkPlace& place) {
    return place.walkway == from.walkway && std::abs(place.along - from.along) < 1;
  };
  if (std::ranges::any_of(scene.full_places, is_here)) return false;

  const std::uint32_t to = draw_place(site, group.to, group.via.empty() ? &from : &group.via.back(),
                                      scene.random(request.group, request.number, Purpose::Destination));
  const WalkPlace& first = group.via.empty() ? group.to[to] : group.via.front();
  const std::vector<Leg>& route = scene.router.route(from, first);
  const Leg leg = route.empty() ? Leg{from.walkway} : route.front();
  Random random = scene.random(request.group, request.number, Purpose::Spot, scene.people->tick);
  for (int attempt = 0; attempt < kTriesAtAPlace; ++attempt) {
    const Point local = draw_spot(scene, leg, along_leg(scene, leg, from), attempt, random);
    if (!has_room(scene, leg, local)) continue;
    Walker& walker = put_walker(scene, request.group, request.number, leg, local);
    walker.to = to;
    walker.route = route;
    walker.goal = route.empty() ? 0 : along_leg(scene, route.back(), first);
    look_ahead(scene, walker);
    --scene.people->totals.waiting_to_enter;
    keep_grid_fresh(scene);
    return true;
  }
  scene.full_places.push_back(from);
  return false;
}

}  // namespace

void put_wanderer(Scene& scene, WalkerGroupId group, Leg leg, Point local) {
  GroupState& state = scene.people->groups[group];
  Walker& walker = put_walker(scene, group, state.numbered++, leg, local);
  walker.wanders = true;
  ++state.wandering;
  look_ahead(scene, walker);
}

void admit_walkers(Scene& scene) {
  People& people = *scene.people;
  scene.grid.fill(people.walkers);
  for (const Spawner& spawner : scene.spawners) admit_wanderers(scene, spawner);
  scene.full_places.clear();
  std::erase_if(people.outside, [&](const Request& request) { return try_trip(scene, request); });
  if (people.walkers.size() > scene.grid.entries().size()) scene.grid.fill(people.walkers);
}

}  // namespace crossway::crowd
