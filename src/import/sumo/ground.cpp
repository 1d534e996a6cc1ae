#include "import/sumo/ground.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace crossway::sumo {
namespace {

using Form = Footway::Form;

constexpr double kNarrowest = 1;
constexpr double kWidestOverRoad = 2;
/// People cross an arm this far inside the junction, clear of the vehicles that wait at its stop line.
constexpr double kBeyondStopLine = 1.5;
constexpr double kSameArm = 0.8;

std::size_t number_of(Door door) { return (2 * std::size_t{door.edge.index}) + (door.at_end ? 1 : 0); }

Vec2 inwards(Door door, const Footway& way) {
  return door.at_end ? way.path.direction_at(way.path.length()) : -way.path.direction_at(0);
}

bool has_crosswalk(const Scenario& scenario, const std::string& id) {
  return std::ranges::any_of(scenario.junctions, [&](const scenario::Junction& junction) {
    return std::ranges::contains(junction.crosswalks, id, &scenario::Crosswalk::id);
  });
}

}  // namespace

Ground::Ground(const Network& network)
    : network_(&network), steps_at_(2 * network.edges.size()), step_along_(network.edges.size()) {
  for (const Edge& edge : network.edges) ways_.add(footway_of(network, edge));
  corners_ = corners_of(network, ways_);
  for (const EdgeId id : ways_.ids()) {
    step_along_[id] = steps_.size();
    if (ways_[id]) add_step({.edge = id}, {.edge = id, .at_end = true}, nullptr);
  }
  for (const Corner& corner : corners_) {
    const std::size_t count = corner.doors.size();
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = a + 1; b < count; ++b) {
        // Among vehicles, people go round the edge and cross one arm at a time.
        const bool are_neighbours = b == a + 1 || b == a + count - 1;
        if (corner.paving != nullptr || are_neighbours) add_step(corner.doors[a], corner.doors[b], &corner);
      }
    }
  }
}

void Ground::add_step(Door from, Door to, const Corner* corner) {
  Step step{.from = from, .to = to, .corner = corner};
  step.length = Path(line_of(step)).length();
  for (const Door door : {from, to}) steps_at_[number_of(door)].push_back(steps_.size());
  steps_.push_back(step);
}

std::vector<Vec3> Ground::line_of(const Step& step) const {
  const Footway& first = ways_[step.from.edge];
  const Footway& second = ways_[step.to.edge];
  if (step.corner == nullptr) return first.path.points();
  const Vec3 from = step.from.on(first);
  const Vec3 to = step.to.on(second);
  const Vec2 in = inwards(step.from, first);
  const Vec2 other_in = inwards(step.to, second);
  const bool crosses_arm = step.corner->paving == nullptr && dot(in, other_in) > kSameArm;
  if (!crosses_arm) return {from, to};
  return {from, from + at_height(in * kBeyondStopLine, 0), to + at_height(other_in * kBeyondStopLine, 0), to};
}

Vec3 Ground::point_at(Spot spot) const {
  const Path& path = ways_[spot.edge].path;
  return path.at(spot.share * path.length());
}

double Ground::metres_to(Spot spot, Door door) const {
  return ways_[spot.edge].path.length() * (door.at_end ? 1 - spot.share : spot.share);
}

std::optional<double> Ground::walk(Spot from, Spot to) {
  if (!is_walkable(from.edge) || !is_walkable(to.edge)) return std::nullopt;
  steps_[step_along_[from.edge]].taken = true;
  if (from.edge == to.edge) return std::abs(to.share - from.share) * ways_[to.edge].path.length();

  // Each is the distance, the door, and the step that leads to it.
  std::set<std::tuple<double, Door, std::size_t>> open;
  for (const Door door : {Door{.edge = from.edge}, Door{.edge = from.edge, .at_end = true}}) {
    open.emplace(metres_to(from, door), door, step_along_[from.edge]);
  }
  const auto beyond = [](const Step& step, Door door) { return step.from == door ? step.to : step.from; };
  std::map<Door, std::size_t> reached_by;
  double shortest = kForever;
  Door last;
  while (!open.empty() && std::get<double>(*open.begin()) < shortest) {
    const auto [metres, door, by] = open.extract(open.begin()).value();
    if (!reached_by.emplace(door, by).second) continue;
    if (door.edge == to.edge && metres + metres_to(to, door) < shortest) {
      shortest = metres + metres_to(to, door);
      last = door;
    }
    for (const std::size_t next : steps_at_[number_of(door)]) {
      if (next != by) open.emplace(metres + steps_[next].length, beyond(steps_[next], door), next);
    }
  }
  if (shortest == kForever) return std::nullopt;
  steps_[step_along_[to.edge]].taken = true;
  for (Door door = last; door.edge != from.edge; door = beyond(steps_[reached_by[door]], door)) {
    steps_[reached_by[door]].taken = true;
  }
  return shortest;
}

bool Ground::needs_footpath(const Step& step, const Scenario& scenario) const {
  if (step.corner != nullptr) return step.taken && step.corner->paving == nullptr && step.length > 0;
  const Form form = ways_[step.from.edge].form;
  if (form == Form::Crossing) return step.taken && !has_crosswalk(scenario, network_->edges[step.from.edge].id);
  return form == Form::Footpath || (form == Form::Verge && step.taken);
}

scenario::Footpath Ground::footpath_of(const Step& step, Vec3 origin) const {
  const Edge& edge = network_->edges[step.from.edge];
  scenario::Footpath path{
      .id = edge.id, .source = {network_->file, edge.line}, .width = ways_[step.from.edge].width, .from_map = true};
  if (step.corner != nullptr) {
    // SUMO's ids hold no '|', so this name is free.
    path.id = std::format("{}|{}|{}", step.corner->id, edge.id, network_->edges[step.to.edge].id);
    path.source.line = step.corner->line;
    path.width = std::min({path.width, ways_[step.to.edge].width, kWidestOverRoad});
  }
  path.width = std::max(path.width, kNarrowest);
  for (const Vec3& point : line_of(step)) path.waypoints.push_back({.source = path.source, .position = point - origin});
  return path;
}

void Ground::add_to(Scenario& scenario, Skipped& skipped) const {
  const Vec3 origin = at_height(scenario.map_origin, 0);
  for (const Corner& corner : corners_) {
    if (corner.paving == nullptr) continue;
    scenario::WalkingArea area{.id = corner.id, .source = {network_->file, corner.line}, .width = corner.paving->width};
    for (const Vec3& point : corner.paving->shape) area.outline.push_back(point - origin);
    for (const Door door : corner.doors) area.doors.push_back(door.on(ways_[door.edge]) - origin);
    scenario.walking_areas.push_back(std::move(area));
  }
  for (const EdgeId id : ways_.ids()) {
    const Edge& edge = network_->edges[id];
    if (edge.function != Edge::Function::Normal || edge.is_road || (ways_[id] && scenario.has_walkers())) continue;
    skipped.add(scenario.has_walkers() ? "edges for rail or ships" : "edges for rail, ships or walking only");
  }
  if (!scenario.has_walkers()) return;
  for (const Step& step : steps_) {
    if (needs_footpath(step, scenario)) scenario.footpaths.push_back(footpath_of(step, origin));
  }
}

}  // namespace crossway::sumo
