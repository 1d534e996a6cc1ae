#include <algorithm>
#include <set>

#include "layout/demand/flow_names.hpp"
#include "layout/walks/places.hpp"
#include "scenario/names.hpp"
#include "site/periods.hpp"

namespace crossway::layout::walks {
namespace {

/// Whether it goes from any of some points to any other, as the trips that a map is given do.
bool is_between_points(const scenario::Walk& walk) {
  return walk.via.empty() && std::ranges::equal(walk.from, walk.to, [](const auto& from, const auto& to) {
           return from.point && from.point == to.point && from.share == to.share;
         });
}

std::vector<Period> periods_of(const scenario::Walk& walk) {
  std::vector<Period> periods = walk.periods;
  std::ranges::stable_sort(periods, {}, &Period::begin);
  const auto overlap = [](const Period& a, const Period& b) { return a.end > b.begin; };
  if (std::ranges::adjacent_find(periods, overlap) == periods.end()) return periods;
  throw InputError(walk.source, "the periods of " + in_quotes(walk.id) + " overlap",
                   "end each period before the next begins, or make two walks");
}

/// A waypoint stands for the walkways that meet at it or, if it was cut off, for its footpath.
void add_waypoints(const Work& work, std::map<std::string, std::vector<WalkwayId>>& by_owner) {
  for (const scenario::Footpath& path : work.scenario().footpaths) {
    for (const scenario::Waypoint& waypoint : path.waypoints) {
      const auto node = work.waypoints.find(waypoint.id);
      if (node == work.waypoints.end()) continue;
      std::vector<WalkwayId> walkways;
      for (const EdgeId edge : work.sketch.nodes[work.sketch.current(node->second)].edges) {
        if (!work.sketch.edges[edge].crossing) walkways.push_back(work.walkway_of[edge]);
      }
      by_owner.try_emplace(waypoint.id, walkways.empty() ? by_owner[path.id] : walkways);
    }
  }
}

std::vector<WalkwayId> start_of(const Work& work, const scenario::Spawner& spawner) {
  std::map<std::string, std::vector<WalkwayId>> by_owner;
  for (const scenario::Road& road : work.scenario().roads) by_owner[road.id];
  for (const scenario::Footpath& path : work.scenario().footpaths) by_owner[path.id];
  std::set<WalkwayId> chosen;
  std::vector<WalkwayId> landings;
  for (const EdgeId edge : work.sketch.all_edges()) {
    const Line& line = work.sketch.line_of(edge);
    if (line.kind == Line::Kind::Landing) landings.push_back(work.walkway_of[edge]);
    if (line.kind == Line::Kind::Landing || line.kind == Line::Kind::Crossing) continue;
    if (!line.owner.empty()) by_owner[line.owner].push_back(work.walkway_of[edge]);
    if (spawner.on.empty()) chosen.insert(work.walkway_of[edge]);
  }
  if (!spawner.on.empty()) add_waypoints(work, by_owner);
  const auto refuse = [&](const std::string& where) {
    throw InputError(spawner.source, "spawner " + in_quotes(spawner.id) + " has nowhere to walk" + where,
                     "give the roads a pavement_width, or add a [[footpath]]");
  };
  for (const std::string& name : spawner.on) {
    const std::vector<WalkwayId>& walkways = scenario::look_up(by_owner, name, "footpath or road", spawner.source);
    if (walkways.empty()) refuse(" on " + in_quotes(name));
    chosen.insert_range(walkways);
  }
  if (chosen.empty()) chosen.insert_range(landings);
  if (chosen.empty() && !work.scenario().from_map) refuse("");
  return {chosen.begin(), chosen.end()};
}

class WalkPlanner {
 public:
  explicit WalkPlanner(const Work& work) : places_(work), part_of_(work.site().walkways.size()) {
    const std::vector<Cluster> parts = work.sketch.clusters(work.sketch.all_edges());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const EdgeId edge : parts[i].edges) part_of_[work.walkway_of[edge]] = i;
    }
  }

  /// A place of several points keeps those in the one part of the graph that all the places share.
  [[nodiscard]] WalkerGroup plan(const scenario::Walk& walk) const {
    std::vector<Resolved> all;
    for (const auto* places : {&walk.from, &walk.via, &walk.to}) {
      for (const scenario::Place& place : *places) all.push_back(resolve(walk, place));
    }
    const std::size_t part = shared_part(walk, all);
    WalkerGroup group{.gait = walk.gait, .periods = periods_of(walk), .surges = walk.surges};
    for (std::size_t i = 0; i < all.size(); ++i) {
      std::vector<WalkPlace>& points = all[i].points;
      std::erase_if(points, [&](const WalkPlace& point) { return part_of_[point.walkway] != part; });
      const bool is_start = i < walk.from.size();
      if (!is_start && i < walk.from.size() + walk.via.size()) {
        group.via.push_back(points.front());
        group.via.back().stay = all[i].place->stay;
      } else {
        (is_start ? group.from : group.to).append_range(sharing(points, all[i].place->share));
      }
    }
    group.from = sharing(group.from, 1);
    group.to = sharing(group.to, 1);
    return group;
  }

  /// Keeps the points of a walk that are on the part of the graph which has most of them.
  [[nodiscard]] scenario::Walk within_one_part(scenario::Walk walk) const {
    const auto part_at = [&](const scenario::Place& place) {
      const std::vector<WalkPlace> points = places_.points_of(place);
      return points.empty() ? std::nullopt : std::optional(part_of_[points.front().walkway]);
    };
    std::map<std::size_t, int> counts;
    for (const scenario::Place& place : walk.from) {
      if (const auto part = part_at(place)) ++counts[*part];
    }
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    std::erase_if(walk.from,
                  [&](const scenario::Place& place) { return counts.empty() || part_at(place) != most->first; });
    walk.to = walk.from;
    return walk;
  }

 private:
  struct Resolved {
    const scenario::Place* place = nullptr;
    std::vector<WalkPlace> points;
  };

  static std::vector<WalkPlace> sharing(std::vector<WalkPlace> points, double whole) {
    double total = 0;
    for (const WalkPlace& point : points) total += point.share;
    for (WalkPlace& point : points) point.share *= total > 0 ? whole / total : 0;
    return points;
  }

  [[nodiscard]] Resolved resolve(const scenario::Walk& walk, const scenario::Place& place) const {
    Resolved resolved{.place = &place, .points = places_.points_of(place)};
    if (!resolved.points.empty()) return resolved;
    throw InputError(
        place.source,
        in_quotes(walk.id) + " goes to or from " + describe(place) + ", which is more than 50 m from any walkway",
        "draw a [[footpath]] to it, or give its road a pavement_width");
  }

  [[nodiscard]] std::size_t shared_part(const scenario::Walk& walk, const std::vector<Resolved>& all) const {
    if (walk.from.empty() || walk.to.empty()) {
      throw InputError(walk.source, in_quotes(walk.id) + " has no start or no end", "give it both");
    }
    std::vector<WalkPlace> shared = all.front().points;
    for (const Resolved& other : all) {
      std::erase_if(shared, [&](const WalkPlace& mine) {
        return std::ranges::none_of(
            other.points, [&](const WalkPlace& theirs) { return part_of_[mine.walkway] == part_of_[theirs.walkway]; });
      });
      if (!shared.empty()) continue;
      throw InputError(walk.source,
                       in_quotes(walk.id) + " has no way on foot from " + describe(*all.front().place) + " to " +
                           describe(*other.place),
                       "join them with a [[footpath]], pavements or a crosswalk");
    }
    return part_of_[shared.front().walkway];
  }

  Places places_;
  Table<WalkwayId, std::size_t> part_of_;
};

}  // namespace

void plan_walkers(Work& work) {
  Site& site = work.site();
  FlowNames names;
  for (const Flow& flow : site.flows) names.claim(flow.name, is_for_one(flow.periods));
  for (const scenario::Spawner& spawner : work.scenario().spawners) {
    std::vector<WalkwayId> start = start_of(work, spawner);
    if (start.empty()) continue;
    site.walker_groups.add({.name = names.claim(spawner.id, false),
                            .gait = spawner.gait,
                            .wanderers = static_cast<std::uint32_t>(spawner.count),
                            .start_on = std::move(start)});
  }
  const WalkPlanner planner(work);
  for (const scenario::Walk& walk : work.scenario().walks) {
    try {
      const bool makes_do = work.scenario().from_map && is_between_points(walk);
      const scenario::Walk possible = makes_do ? planner.within_one_part(walk) : walk;
      if (makes_do && possible.from.size() < 2) continue;
      WalkerGroup group = planner.plan(possible);
      group.name = names.claim(walk.id, is_for_one(walk.periods));
      site.walker_groups.add(std::move(group));
    } catch (const InputError&) {
      if (!work.scenario().imported) throw;
      work.note("people with no way on foot to where they are going were left out", walk.id);
    }
  }
}

}  // namespace crossway::layout::walks
