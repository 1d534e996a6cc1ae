#include "import/sumo/roads.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "core/path.hpp"
#include "import/sumo/movements.hpp"

namespace crossway::sumo {
namespace {

/// Where two junctions touch, the lane between them may be drawn as a point. It is given this length.
constexpr double kShortestLane = 0.1;

scenario::Control control_of(std::string_view type) {
  using enum scenario::Control;
  if (type == "priority_stop") return Stop;
  if (type == "allway_stop") return AllWayStop;
  if (type == "right_before_left" || type == "left_before_right") return RightBeforeLeft;
  return type == "zipper" ? Zipper : Priority;
}

scenario::Road road_of(const Network& network, const Edge& edge, Vec2 heading) {
  scenario::Road road{.id = edge.id,
                      .source = {network.file, edge.line},
                      .from = edge.from,
                      .to = edge.to,
                      .speed_limit = kLowestSpeedLimit,
                      .priority = edge.priority,
                      .nominal_length = edge.length(),
                      .in_roundabout = edge.in_roundabout};
  road.lanes.reserve(edge.lanes.size());
  for (const Lane& lane : edge.lanes) {
    std::vector<Vec3> shape = lane.shape;
    if (Path(shape).length() < kShortestLane / 2) {
      shape.resize(1);
      shape.push_back(shape.front() + at_height(heading * kShortestLane, 0));
    }
    road.lanes.push_back({.width = lane.width,
                          .speed_limit = std::max(lane.speed, kLowestSpeedLimit),
                          .allowed = lane.allowed.any() ? lane.allowed : Permissions::none(),
                          .shape = std::move(shape)});
    if (lane.allowed.any()) road.speed_limit = std::max(road.speed_limit, lane.speed);
  }
  return road;
}

/// A junction that a road ends at, and the crossings in it.
struct Place {
  const Node* node = nullptr;
  bool has_road = false;
  std::vector<scenario::Crosswalk> crosswalks;
};

Vec2 attach_road(ByName<Place>& places, const std::string& junction, const Network& network, const Edge& edge) {
  const auto found = places.find(junction);
  if (found == places.end()) {
    throw InputError({network.file, edge.line},
                     std::format("edge '{}' names the junction '{}', which is not defined", edge.id, junction),
                     kRebuild);
  }
  found->second.has_road = true;
  return found->second.node->position.xy();
}

/// The connection by which people enter each crossing, which holds its right of way and its signal.
std::map<EdgeId, const Connection*> ways_in(const Network& network) {
  std::map<EdgeId, const Connection*> entries;
  for (const Edge& edge : network.edges) {
    if (edge.function != Edge::Function::WalkingArea) continue;
    for (const Connection& connection : edge.lanes.front().connections) entries[connection.to.edge] = &connection;
  }
  return entries;
}

/// A crossing is called ":JUNCTION_cN".
void attach_crossing(ByName<Place>& places, const Edge& crossing, const Connection* entry) {
  const auto found = places.find(std::string_view(crossing.id).substr(1, crossing.id.rfind('_') - 1));
  const Lane& lane = crossing.lanes.front();
  if (found == places.end() || lane.shape.front().xy() == lane.shape.back().xy()) return;
  scenario::Crosswalk crosswalk{
      .from = lane.shape.front(), .to = lane.shape.back(), .width = lane.width, .id = crossing.id};
  crosswalk.priority = entry == nullptr || entry->state != 'm';
  // The way out holds the signal for those who cross the other way, if they have one of their own.
  for (const Connection* connection : {lane.connections.empty() ? nullptr : &lane.connections.front(), entry}) {
    if (connection == nullptr || connection->signal_group < 0) continue;
    crosswalk.signal = connection->signal;
    crosswalk.signal_group = connection->signal_group;
  }
  found->second.crosswalks.push_back(std::move(crosswalk));
}

Vec2 middle_of(const std::vector<scenario::Junction>& junctions) {
  Vec2 low{kForever, kForever};
  Vec2 high = -low;
  for (const scenario::Junction& junction : junctions) {
    low = {std::min(low.x, junction.position.x), std::min(low.y, junction.position.y)};
    high = {std::max(high.x, junction.position.x), std::max(high.y, junction.position.y)};
  }
  return {std::round((low.x + high.x) / 2), std::round((low.y + high.y) / 2)};
}

void make_local(Scenario& scenario) {
  scenario.map_origin = middle_of(scenario.junctions);
  const auto shift = [origin = at_height(scenario.map_origin, 0)](Vec3& point) { point = point - origin; };
  for (scenario::Road& road : scenario.roads) {
    for (scenario::Lane& lane : road.lanes) std::ranges::for_each(lane.shape, shift);
  }
  for (scenario::Junction& junction : scenario.junctions) {
    shift(junction.position);
    std::ranges::for_each(junction.outline, shift);
    for (scenario::Crosswalk& crosswalk : junction.crosswalks) {
      shift(crosswalk.from);
      shift(crosswalk.to);
    }
    if (!junction.movements) continue;
    for (scenario::Movement& movement : *junction.movements) std::ranges::for_each(movement.shape, shift);
  }
}

}  // namespace

void add_roads(const Network& network, Scenario& scenario) {
  ByName<Place> places;
  for (const Node& node : network.nodes) {
    if (places.emplace(node.id, Place{.node = &node}).second) continue;
    throw InputError({network.file, node.line}, std::format("junction '{}' is defined twice", node.id), kRebuild);
  }
  scenario.roads.reserve(static_cast<std::size_t>(std::ranges::count_if(network.edges, &Edge::is_road)));
  std::map<EdgeId, const Connection*> entries = ways_in(network);
  for (const EdgeId id : network.edges.ids()) {
    const Edge& edge = network.edges[id];
    if (edge.function == Edge::Function::Crossing) attach_crossing(places, edge, entries[id]);
    if (!edge.is_road) continue;
    const Vec2 from = attach_road(places, edge.from, network, edge);
    const Vec2 to = attach_road(places, edge.to, network, edge);
    scenario.roads.push_back(road_of(network, edge, unit(to - from)));
  }
  if (scenario.roads.empty()) {
    throw InputError({.file = network.file}, "the network has no edge that a road vehicle may use",
                     "give a network with roads");
  }
  for (const Node& node : network.nodes) {
    Place& place = places.at(node.id);
    if (!place.has_road) continue;
    scenario.junctions.push_back({.id = node.id,
                                  .source = {network.file, node.line},
                                  .position = node.position,
                                  .control = control_of(node.type),
                                  .outline = node.shape,
                                  .movements = movements_of(network, node),
                                  .crosswalks = std::move(place.crosswalks)});
  }
  scenario.driving_side = network.left_hand ? DrivingSide::Left : DrivingSide::Right;
  make_local(scenario);
}

}  // namespace crossway::sumo
