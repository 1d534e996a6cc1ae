// Where a link is too short to change lanes on, drivers pick their lane in the junction before it. A shortcut is such
// a path: a copy of a movement that ends on another lane, with the same signal and right of way.

// They cross other paths and so cost capacity, which is why only those that some route needs are added.

#include <algorithm>
#include <cmath>
#include <set>

#include "layout/clearance/steps.hpp"
#include "layout/clearance/tight_runs.hpp"
#include "site/lane_changes.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

constexpr double kCostOfAdding = 2;

// Turning from the wrong lane is a last resort, for a large vehicle that cannot reach the right one.
constexpr double kCostOfWrongLane = 40;
// A bus that cannot get to its stop must still have a way on.
constexpr double kCostOfMissedStop = 1e3;

struct Plan {
  TrackId model;  ///< The movement that it copies.
  TrackId from;
  TrackId to;
  auto operator<=>(const Plan&) const = default;
};

/// The cheapest way found to one lane.
struct Way {
  double cost = kForever;
  std::vector<Plan> shortcuts;
};
using Ways = std::vector<Way>;

Ways along_link(const Site& site, const TightRun& run, const TightRun::Link& step, const Ways& entering) {
  const std::vector<TrackId>& lanes = site.links[step.link].lanes;
  const auto usable = [&](int lane) { return permits(site, lanes[lane], run.vehicle_class); };
  const auto cost = [&](int from, int to, Span part) {
    return change_cost(site, lanes, from, to, run.size, part, usable);
  };
  Ways leaving(lanes.size());
  for (int from = 0; std::cmp_less(from, lanes.size()); ++from) {
    for (int to = 0; std::cmp_less(to, lanes.size()); ++to) {
      const double place = step.stop_position - site.clearance.sizes[run.size].nose();
      double added = cost(from, to, {.from = 0, .to = kForever});
      if (step.stop_lane >= 0) {
        added = std::min(added + kCostOfMissedStop, cost(from, step.stop_lane, {.from = 0, .to = place}) +
                                                        cost(step.stop_lane, to, {.from = place, .to = kForever}));
      }
      if (entering[from].cost + added < leaving[to].cost)
        leaving[to] = {.cost = entering[from].cost + added, .shortcuts = entering[from].shortcuts};
    }
  }
  return leaving;
}

/// Extends `way` by a movement and by each shortcut that could be made of it.
void through_movement(const Site& site, const TightRun& run, TrackId id, TrackId from, const Way& way, Ways& entering) {
  const Track& movement = site.tracks[id];
  const Track& end = site.tracks[movement.to];
  for (const TrackId target : site.links[end.link].lanes) {
    const Track& lane = site.tracks[target];
    const bool exists = target == movement.to && from == movement.from;
    if (!exists &&
        (movement.role == Track::Role::Shortcut || lane.opens_at > 0 || !permits(site, target, run.vehicle_class)))
      continue;
    const int lanes_over = movement.role == Track::Role::Shortcut ? 1 : std::abs(lane.index - end.index);
    const double cost = way.cost + (lanes_over > 0 ? shortcut_cost(lanes_over * lane.width, movement.length()) : 0) +
                        (exists ? 0 : kCostOfAdding) +
                        (kCostOfWrongLane * std::abs(site.tracks[from].index - site.tracks[movement.from].index));
    if (cost >= entering[lane.index].cost) continue;
    entering[lane.index] = {.cost = cost, .shortcuts = way.shortcuts};
    if (!exists) entering[lane.index].shortcuts.push_back({.model = id, .from = from, .to = target});
  }
}

std::vector<Plan> shortcuts_for(const Site& site, const TightRun& run) {
  Ways ways;
  for (const TrackId lane : site.links[run.links.front().link].lanes) {
    ways.push_back({.cost = permits(site, lane, run.vehicle_class) && site.tracks[lane].opens_at == 0 ? 0 : kForever});
  }
  for (std::size_t i = 0; i + 1 < run.links.size(); ++i) {
    ways = along_link(site, run, run.links[i], ways);
    Ways entering(site.links[run.links[i + 1].link].lanes.size());
    for (const TrackId lane : site.links[run.links[i].link].lanes) {
      for (const TrackId exit : site.tracks[lane].exits) {
        if (site.tracks[site.tracks[exit].to].link != run.links[i + 1].link || !permits(site, exit, run.vehicle_class))
          continue;
        for (const TrackId from : site.links[run.links[i].link].lanes) {
          through_movement(site, run, exit, from, ways[site.tracks[from].index], entering);
        }
      }
    }
    ways = entering;
  }
  ways = along_link(site, run, run.links.back(), ways);
  return std::ranges::min(ways, {}, &Way::cost).shortcuts;
}

Path bend_between(const Path& path, Vec3 start, Vec3 end) {
  const int steps = std::max(4, static_cast<int>(path.length()));
  std::vector<Vec3> points{start};
  for (int i = 1; i < steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    points.push_back(path.at(t * path.length()) +
                     mix(start - path.points().front(), end - path.points().back(), t * t * (3 - (2 * t))));
  }
  points.push_back(end);
  return Path(points);
}

void add_shortcut(Site& site, const Plan& plan) {
  const TrackId model = plan.model;
  Track shortcut = site.tracks[model];
  shortcut.name = site.tracks[plan.from].name + ">>" + site.tracks[plan.to].name;
  shortcut.role = Track::Role::Shortcut;
  shortcut.from = plan.from;
  shortcut.to = plan.to;
  shortcut.path = bend_between(shortcut.path, site.tracks[plan.from].path.points().back(),
                               site.tracks[plan.to].path.points().front());
  const TrackId id = site.tracks.add(shortcut);
  site.tracks[plan.from].exits.push_back(id);
  site.tracks[plan.to].entries.push_back(id);
  for (const TrackId other : site.junctions[shortcut.junction].movements) {
    std::vector<TrackId>& yields_to = site.tracks[other].yields_to;
    if (std::ranges::contains(yields_to, model)) yields_to.push_back(id);
  }
  site.junctions[shortcut.junction].movements.push_back(id);
}

}  // namespace

bool add_shortcuts(Site& site) {
  std::set<Plan> plans;
  for (const TightRun& run : find_tight_runs(site)) plans.insert_range(shortcuts_for(site, run));
  const std::size_t before = site.tracks.size();
  for (const Plan& plan : plans) {
    const auto joins = [&](TrackId exit) { return site.tracks[exit].to == plan.to; };
    if (std::ranges::none_of(site.tracks[plan.from].exits, joins)) add_shortcut(site, plan);
  }
  return site.tracks.size() > before;
}

}  // namespace crossway::layout
