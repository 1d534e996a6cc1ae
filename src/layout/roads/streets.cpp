#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

using OneWayStreets = std::multimap<std::pair<JunctionId, JunctionId>, Street*>;

void add_junction(Plan& plan, const scenario::Junction& described) {
  Junction junction{.name = described.id, .position = described.position, .outline = described.outline};
  for (const scenario::Crosswalk& crosswalk : described.crosswalks) {
    junction.crosswalks.push_back({.from = crosswalk.from, .to = crosswalk.to, .width = crosswalk.width});
  }
  plan.nodes.add({.described = &described, .is_irregular = plan.from_map()});
  if (!plan.draft->junctions_by_name.emplace(described.id, plan.site().junctions.add(std::move(junction))).second) {
    throw InputError(described.source, "two junctions are called " + in_quotes(described.id),
                     "give each junction an id of its own");
  }
}

JunctionId junction_named(const Plan& plan, const std::string& name, const scenario::Road& road) {
  const auto& known = plan.draft->junctions_by_name;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  std::vector<std::string> names;
  for (const Junction& junction : plan.site().junctions) names.push_back(junction.name);
  const std::string nearest = nearest_name(name, names);
  throw InputError(road.source,
                   "road " + in_quotes(road.id) + " ends at " + in_quotes(name) + ", which is not a junction",
                   nearest.empty() ? "add that junction" : "did you mean " + in_quotes(nearest) + "?");
}

bool is_drawn(const scenario::Road& road) {
  const auto has_shape = [](const scenario::Lane& lane) { return !lane.shape.empty(); };
  return std::ranges::all_of(road.lanes, has_shape) && std::ranges::all_of(road.back_lanes, has_shape);
}

/// Makes `road` the other direction of a one-way street on the same centre line, which it would otherwise lie on.
bool share_street(Plan& plan, OneWayStreets& one_way, const scenario::Road& road, JunctionId from, JunctionId to) {
  const auto [first, last] = one_way.equal_range({to, from});
  const auto match = std::find_if(first, last, [&](const auto& entry) {
    const scenario::Road& other = entry.second->road();
    return other.start == road.end && other.end == road.start &&
           std::ranges::equal(other.via, road.via | std::views::reverse);
  });
  if (match == last) return false;
  Way& way = match->second->back;
  way.road = &road;
  way.lanes = road.lanes;
  plan.name_way(way, road.id);
  one_way.erase(match);
  return true;
}

}  // namespace

void gather_streets(Plan& plan) {
  for (const scenario::Junction& junction : plan.draft->scenario->junctions) add_junction(plan, junction);
  OneWayStreets one_way;
  for (const scenario::Road& road : plan.draft->scenario->roads) {
    const JunctionId from = junction_named(plan, road.from, road);
    const JunctionId to = junction_named(plan, road.to, road);
    if (road.start) plan.nodes[from].is_irregular = true;
    if (road.end) plan.nodes[to].is_irregular = true;
    const bool drawn = is_drawn(road);
    const bool may_share = !drawn && road.back_lanes.empty();
    if (may_share && share_street(plan, one_way, road, from, to)) continue;
    Street& street = plan.add_street(road, from, to);
    street.drawn = drawn;
    if (may_share) one_way.emplace(std::pair(from, to), &street);
  }
  for (Street& street : plan.streets) {
    if (street.road().back_lanes.empty()) continue;
    const std::string usual = "-" + street.road().id;
    plan.name_way(street.back, plan.ways_by_name.contains(usual) ? street.road().id + ".back" : usual);
  }
}

}  // namespace crossway::layout::roads
