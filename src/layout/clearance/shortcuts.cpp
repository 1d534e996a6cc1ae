// Where a link is too short to change lanes on, drivers pick their lane in the junction before it. A shortcut is such
// a path: a copy of a movement that ends on another lane, with the same signal and right of way.

#include <algorithm>
#include <cmath>

#include "layout/clearance/steps.hpp"
#include "site/lane_changes.hpp"

namespace crossway::layout {
namespace {

// In traffic a lane change takes this much more road than the shortest one.
constexpr double kEase = 2;

bool is_joined(const Site& site, TrackId from, TrackId to) {
  return std::ranges::any_of(site.tracks[from].exits, [&](TrackId exit) { return site.tracks[exit].to == to; });
}

bool is_hard_to_reach(const Site& site, const Usage& usage, const Track& movement, const Track& lane) {
  const int changes = std::abs(lane.index - site.tracks[movement.to].index);
  return std::ranges::any_of(site.clearance.sizes.ids(), [&](SizeId size) {
    if (usage.between(site.tracks[movement.from].link, lane.link, size) == Permissions::none()) return false;
    const double needed = kEase * changes * site.clearance.sizes[size].shortest_lane_change();
    const double too_early = std::max(0.0, lane.opens_at);
    return last_chance(site, movement.to, size, changes) < too_early ||
           (too_early == 0 && change_room(site, movement.to, size) < needed);
  });
}

/// Whether it can matter which lane of this link a vehicle is in.
bool leads_on(const Site& site, const Track& lane, TrackId id) {
  return !lane.exits.empty() || std::ranges::contains(site.bus_stops, id, &BusStop::lane);
}

Path bend_towards(const Path& path, Vec3 end) {
  const Vec3 shift = end - path.points().back();
  const int steps = std::max(4, static_cast<int>(path.length()));
  std::vector<Vec3> points;
  for (int i = 0; i < steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    points.push_back(path.at(t * path.length()) + shift * (t * t * (3 - (2 * t))));
  }
  points.push_back(end);
  return Path(points);
}

void add_shortcut(Site& site, TrackId model, TrackId lane) {
  Track shortcut = site.tracks[model];
  shortcut.name += ">" + site.tracks[lane].name;
  shortcut.role = Track::Role::Shortcut;
  shortcut.to = lane;
  shortcut.path = bend_towards(shortcut.path, site.tracks[lane].path.points().front());
  const TrackId id = site.tracks.add(shortcut);
  site.tracks[shortcut.from].exits.push_back(id);
  site.tracks[lane].entries.push_back(id);
  for (const TrackId other : site.junctions[shortcut.junction].movements) {
    std::vector<TrackId>& yields_to = site.tracks[other].yields_to;
    if (std::ranges::contains(yields_to, model)) yields_to.push_back(id);
  }
  site.junctions[shortcut.junction].movements.push_back(id);
}

}  // namespace

bool add_shortcuts(Site& site, const Usage& usage) {
  const std::size_t before = site.tracks.size();
  for (const TrackId id : site.tracks.ids()) {
    if (site.tracks[id].role != Track::Role::Movement) continue;
    for (const TrackId target : site.links[site.tracks[site.tracks[id].to].link].lanes) {
      const Track& movement = site.tracks[id];
      const Track& lane = site.tracks[target];
      if (lane.opens_at == 0 && leads_on(site, lane, target) && !is_joined(site, movement.from, target) &&
          is_hard_to_reach(site, usage, movement, lane)) {
        add_shortcut(site, id, target);
      }
    }
  }
  return site.tracks.size() > before;
}

}  // namespace crossway::layout
