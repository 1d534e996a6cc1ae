// No group ever numbers a person beyond `last_serial + outside.size()`, as a request that is withdrawn uses up a
// serial. So a group that comes back after it was deleted can go on from there, and repeat no name.

#include "crowd/transplant.hpp"

#include <algorithm>

#include "crowd/translation.hpp"

namespace crossway::crowd {
namespace {

/// For each waypoint, one that stands for all that can be reached from it.
Table<WaypointId, WaypointId> islands_of(const Site& site) {
  Table<WaypointId, WaypointId> islands(site.waypoints.size());
  std::vector<WaypointId> open;
  for (const WaypointId first : site.waypoints.ids()) {
    if (!islands[first]) open.push_back(islands[first] = first);
    while (!open.empty()) {
      const WaypointId id = open.back();
      open.pop_back();
      for_each_leg_from(site, id, [&](Leg leg) {
        const WaypointId next = end_of(site, leg);
        if (!islands[next]) open.push_back(next);
        islands[next] = first;
      });
    }
  }
  return islands;
}

/// Where the wanderers of each group can get to. One who is elsewhere would stay there for ever.
class Haunts {
 public:
  explicit Haunts(const Scene& scene)
      : site_(scene.site), islands_(islands_of(*site_)), reached_(site_->walker_groups.size()) {
    for (const Spawner& spawner : scene.spawners) {
      std::vector<WaypointId>& reached = reached_[spawner.group];
      for (const WalkwayId id : spawner.walkways) {
        if (!std::ranges::contains(reached, island_of(id))) reached.push_back(island_of(id));
      }
    }
  }

  [[nodiscard]] bool has(const Walker& walker) const {
    return std::ranges::contains(reached_[walker.group], island_of(walker.leg.walkway));
  }

 private:
  [[nodiscard]] WaypointId island_of(WalkwayId id) const { return islands_[site_->walkways[id].from]; }

  const Site* site_;
  Table<WaypointId, WaypointId> islands_;
  Table<WalkerGroupId, std::vector<WaypointId>> reached_;
};

bool has_trips(const Scene& scene, WalkerGroupId id) {
  return id && !scene.site->walker_groups[id].from.empty() && !scene.site->walker_groups[id].to.empty();
}

void start_again(Scene& scene, WalkerGroupId id, std::uint32_t number) {
  if (!has_trips(scene, id)) return;
  const WalkerGroup& group = scene.site->walker_groups[id];
  const WalkPlace* only_end = group.to.size() == 1 && group.via.empty() ? group.to.data() : nullptr;
  const std::uint32_t from = draw_place(*scene.site, group.from, only_end, scene.random(id, number, Purpose::Origin));
  scene.people->outside.push_back({.group = id, .number = number, .from = from});
}

void resume_demand(const Scene& from, Scene& to, const Counterparts& same) {
  const People& before = *from.people;
  People& people = *to.people;
  for (GroupState& state : people.groups) state.numbered = before.last_serial + before.outside.size();
  for (const WalkerGroupId id : before.groups.ids()) {
    const WalkerGroupId is = same.groups(id);
    if (!is) continue;
    const GroupState& was = before.groups[id];
    const std::vector<Period>& periods = to.site->walker_groups[is].periods;
    const bool goes_on =
        coincide(from.site->walker_groups[id].periods, periods) && was.period == period_due(periods, to.now());
    people.groups[is] = {
        .numbered = was.numbered, .owed = was.owed, .countdown = goes_on ? was.countdown : Countdown()};
  }
  for (const WalkerGroupId id : to.streams_by_start) {
    const std::vector<Period>& periods = to.site->walker_groups[id].periods;
    if (periods.front().begin > to.now() + 1e-9) break;
    ++people.streams_begun;
    people.groups[id].period = period_due(periods, to.now());
    if (people.groups[id].period < periods.size()) people.streams.push_back(id);
  }
  for (Burst burst : before.bursts) {
    burst.group = same.groups(burst.group);
    if (std::ranges::contains(to.surging, burst.group)) people.bursts.push_back(burst);
  }
  people.fraction_owed = before.fraction_owed;
  for (const Request& request : before.outside) {
    // The backlog of a rate that has been changed is owed no longer.
    const WalkerGroupId id = same.groups(request.group);
    if (id && coincide(from.site->walker_groups[request.group].periods, to.site->walker_groups[id].periods))
      start_again(to, id, request.number);
  }
  people.last_serial = before.last_serial + before.outside.size() - people.outside.size();
}

bool is_under_any(const Scene& scene, const Walker& walker, std::span<const Taken> taken) {
  const Box box{.centre = scene.ground.on_site(walker.at), .half_length = kApart, .half_width = kApart};
  return std::ranges::any_of(taken, [&](const Taken& each) { return each.meets(box, walker.z); });
}

}  // namespace

void transplant(const Crowd& from, Crowd& to, const Counterparts& same, std::uint64_t tick,
                std::span<const Taken> taken) {
  // The scene itself is not constant: a crowd only shows it so to tools.
  auto& scene = const_cast<Scene&>(to.scene());
  People& people = to.people();
  people.tick = tick;
  resume_demand(from.scene(), scene, same);
  const Haunts haunts(scene);
  for (const Walker& old : from.people().walkers) {
    std::optional<Walker> walker = translate(from.scene(), scene, same, old);
    if (walker && (!walker->wanders || haunts.has(*walker)) && !is_under_any(scene, *walker, taken)) {
      if (walker->wanders && !walker->done) ++people.groups[walker->group].wandering;
      people.walkers.push_back(std::move(*walker));
    } else if (!old.wanders) {
      // A spawner makes up its number by itself.
      start_again(scene, same.groups(old.group), old.number);
    }
  }
  WalkerTotals& totals = people.totals;
  totals = from.totals();
  totals.walking = people.walkers.size();
  totals.waiting_to_enter = people.outside.size();
  totals.requested = totals.waiting_to_enter + totals.walking + totals.arrived;
}

}  // namespace crossway::crowd
