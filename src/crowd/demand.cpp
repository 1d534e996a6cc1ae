// When people ask to set off, and from where.

#include <algorithm>
#include <cmath>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr double kRounding = 1e-9;
/// Places closer than this are one place.
constexpr double kSamePlace = 3;

Spawner make_spawner(const Site& site, WalkerGroupId group) {
  Spawner spawner{.group = group, .walkways = site.walker_groups[group].start_on};
  if (spawner.walkways.empty()) {
    for (const WalkwayId id : site.walkways.ids()) {
      if (!site.walkways[id].crossing) spawner.walkways.push_back(id);
    }
  }
  for (double area = 0; const WalkwayId id : spawner.walkways) {
    area += site.walkways[id].length * site.walkways[id].width;
    spawner.area_up_to.push_back(area);
  }
  return spawner;
}

void request_one(Scene& scene, WalkerGroupId id) {
  const WalkerGroup& group = scene.site->walker_groups[id];
  People& people = *scene.people;
  const std::uint32_t number = people.groups[id].numbered++;
  const WalkPlace* only_end = group.to.size() == 1 && group.via.empty() ? group.to.data() : nullptr;
  const std::uint32_t from = draw_place(*scene.site, group.from, only_end, scene.random(id, number, Purpose::Origin));
  people.outside.push_back({.group = id, .number = number, .from = from});
  ++people.totals.requested;
  ++people.totals.waiting_to_enter;
}

/// A number of people, scaled by demand. Fractions are carried over to the next call.
std::uint32_t scaled(Scene& scene, std::uint32_t count) {
  double& owed = scene.people->fraction_owed;
  owed += count * scene.demand_scale;
  const auto whole = static_cast<std::uint32_t>(owed + kRounding);
  owed -= whole;
  return whole;
}

double next_interval(const Scene& scene, WalkerGroupId id, const Period& period) {
  if (period.spacing == Period::Spacing::Even) return 1;
  const GroupState& state = scene.people->groups[id];
  return scene.random(id, state.numbered, Purpose::Interval, state.period).exponential();
}

void begin_period(Scene& scene, WalkerGroupId id, const Period& period) {
  scene.people->groups[id].owed = is_random(period) ? next_interval(scene, id, period) : 0;
  scene.people->groups[id].countdown.begin_period();
}

void run_period(Scene& scene, WalkerGroupId id, const Period& period) {
  const double rate = period.per_second * scene.demand_scale;
  const double seconds = std::min(period.end - 1e-6, scene.now()) - std::max(period.begin, scene.now() - scene.step);
  if (rate <= 0 || seconds < -kRounding) return;
  double& owed = scene.people->groups[id].owed;
  owed -= seconds * rate;
  while (owed <= kRounding) {
    request_one(scene, id);
    owed += next_interval(scene, id, period);
  }
}

/// Whether the stream is over.
bool run_stream(Scene& scene, WalkerGroupId id) {
  const std::vector<Period>& periods = scene.site->walker_groups[id].periods;
  GroupState& state = scene.people->groups[id];
  while (true) {
    const Period& period = periods[state.period];
    if (period.begin > scene.now() + kRounding) return false;
    if (period.spacing == Period::Spacing::Single) {
      for (std::uint32_t left = scaled(scene, 1); left > 0; --left) request_one(scene, id);
    } else if (is_counted(period)) {
      state.countdown.run(
          period, scene.demand_scale, scene.now(), scene.step, [&] { return next_interval(scene, id, period); },
          [&](double /*time*/) { request_one(scene, id); });
      if (!has_reached(period.end, scene.now(), scene.step)) return false;
    } else {
      run_period(scene, id, period);
      if (period.end > scene.now()) return false;
    }
    if (++state.period == periods.size()) return true;
    begin_period(scene, id, periods[state.period]);
  }
}

/// How many times a surge has begun by the end of a tick.
std::uint64_t rounds_by(const Scene& scene, const Surge& surge, std::uint64_t tick) {
  const double since = (static_cast<double>(tick) * scene.step) + kRounding - surge.at;
  return tick == 0 || since < 0 ? 0 : 1 + static_cast<std::uint64_t>(since / surge.every);
}

void begin_surges(Scene& scene, WalkerGroupId id) {
  People& people = *scene.people;
  for (const Surge& surge : scene.site->walker_groups[id].surges) {
    for (auto round = rounds_by(scene, surge, people.tick - 1); round < rounds_by(scene, surge, people.tick); ++round) {
      const double start = surge.at + (round == 0 ? 0 : static_cast<double>(round) * surge.every);
      const double until = start + surge.duration;
      // Of one that began before the run, only the rest takes place.
      if (until < 0) continue;
      const double rest = start < 0 ? until / surge.duration : 1;
      const auto count = static_cast<std::uint32_t>(std::lround(surge.count * rest));
      people.bursts.push_back({.group = id, .left = scaled(scene, count), .until = until});
    }
  }
}

/// Each of those who are left is as likely to go in this tick as in any later one.
void run_burst(Scene& scene, Burst& burst) {
  const double chance = scene.step / (std::max(0.0, burst.until - scene.now()) + scene.step);
  Random random = scene.random(burst.group, burst.left, Purpose::Surge, scene.people->tick);
  for (std::uint32_t each = burst.left; each > 0; --each) {
    if (random.uniform() >= chance) continue;
    request_one(scene, burst.group);
    --burst.left;
  }
}

}  // namespace

std::uint32_t draw_place(const Site& site, const std::vector<WalkPlace>& places, const WalkPlace* avoid,
                         Random random) {
  std::uint32_t chosen = 0;
  double total = 0;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    if (avoid && distance(position_of(site, places[i]), position_of(site, *avoid)) < kSamePlace) continue;
    total += places[i].share;
    if (random.uniform() * total < places[i].share) chosen = i;
  }
  return total <= 0 && avoid ? draw_place(site, places, nullptr, random) : chosen;
}

void plan_demand(Scene& scene) {
  const Site& site = *scene.site;
  for (const WalkerGroupId id : site.walker_groups.ids()) {
    const WalkerGroup& group = site.walker_groups[id];
    if (group.wanderers > 0) scene.spawners.push_back(make_spawner(site, id));
    if (group.from.empty() || group.to.empty()) continue;
    if (!group.periods.empty()) scene.streams_by_start.push_back(id);
    if (!group.surges.empty()) scene.surging.push_back(id);
  }
  std::erase_if(scene.spawners, [](const Spawner& spawner) { return spawner.walkways.empty(); });
  std::ranges::stable_sort(scene.streams_by_start, {},
                           [&](WalkerGroupId id) { return site.walker_groups[id].periods.front().begin; });
}

void request_walkers(Scene& scene) {
  People& people = *scene.people;
  for (; people.streams_begun < scene.streams_by_start.size(); ++people.streams_begun) {
    const WalkerGroupId id = scene.streams_by_start[people.streams_begun];
    const Period& first = scene.site->walker_groups[id].periods.front();
    if (first.begin > scene.now() + kRounding) break;
    people.streams.push_back(id);
    begin_period(scene, id, first);
  }
  std::erase_if(people.streams, [&](WalkerGroupId id) { return run_stream(scene, id); });
  for (const WalkerGroupId id : scene.surging) begin_surges(scene, id);
  for (Burst& burst : people.bursts) run_burst(scene, burst);
  std::erase_if(people.bursts, [](const Burst& burst) { return burst.left == 0; });
}

std::uint32_t wanderers_wanted(const Scene& scene, WalkerGroupId group) {
  return static_cast<std::uint32_t>(std::lround(scene.site->walker_groups[group].wanderers * scene.demand_scale));
}

bool is_demand_over(const Scene& scene) {
  const People& people = *scene.people;
  const auto is_to_come = [&](const Surge& surge) {
    return surge.every != kForever || rounds_by(scene, surge, people.tick) == 0;
  };
  return scene.spawners.empty() && people.streams.empty() && people.bursts.empty() &&
         people.streams_begun == scene.streams_by_start.size() &&
         std::ranges::none_of(scene.surging, [&](WalkerGroupId id) {
           return std::ranges::any_of(scene.site->walker_groups[id].surges, is_to_come);
         });
}

}  // namespace crossway::crowd
