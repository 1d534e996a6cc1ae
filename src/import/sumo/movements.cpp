#include "import/sumo/movements.hpp"

#include <algorithm>
#include <format>

namespace crossway::sumo {
namespace {

constexpr int kLongestChain = 16;

/// A connection that has a row and a column in its junction's right of way.
struct Link {
  LaneRef from;
  const Connection* connection = nullptr;
  int movement = -1;  ///< None for rail and footways.
};

/// SUMO numbers links by incoming lane, then in the file's order. Ways into walking areas have no number, and
/// crossings come after all the others.
std::vector<Link> links_of(const Network& network, const Node& node) {
  const auto is_normal = [&](LaneRef lane) { return network.edges[lane.edge].function == Edge::Function::Normal; };
  std::vector<Link> links;
  for (const LaneRef from : node.incoming) {
    for (const Connection& connection : network.lane(from).connections) {
      if (is_normal(from) && is_normal(connection.to)) links.push_back({.from = from, .connection = &connection});
    }
  }
  return links;
}

std::optional<Turn> turn_of(char direction) {
  switch (direction) {
    case 's':
      return Turn::Straight;
    case 'l':
    case 'L':
      return Turn::Left;
    case 'r':
    case 'R':
      return Turn::Right;
    case 't':
    case 'T':
      return Turn::Back;
    default:
      return std::nullopt;
  }
}

void follow_internal_lanes(const Network& network, LaneRef via, scenario::Movement& movement) {
  for (int count = 0; via.edge; ++count) {
    if (count == kLongestChain) {
      throw InputError(movement.source, "the connection's internal lanes never end", kRebuild);
    }
    const Lane& lane = network.lane(via);
    for (const Vec3& point : lane.shape) {
      if (movement.shape.empty() || movement.shape.back() != point) movement.shape.push_back(point);
    }
    movement.speed_limit = std::clamp(lane.speed, kLowestSpeedLimit, movement.speed_limit.value_or(kForever));
    movement.allowed.bits &= lane.allowed.bits;
    via = lane.connections.empty() ? LaneRef{} : lane.connections.front().via;
  }
  if (movement.shape.size() == 1) movement.shape.push_back(movement.shape.front());
}

scenario::Movement movement_of(const Network& network, const Link& link) {
  const Connection& connection = *link.connection;
  scenario::Movement movement{.source = {network.file, connection.line},
                              .from_road = network.edges[link.from.edge].id,
                              .from_lane = link.from.index,
                              .to_road = network.edges[connection.to.edge].id,
                              .to_lane = connection.to.index,
                              .turn = turn_of(connection.direction),
                              .allowed = connection.allowed,
                              .must_stop = connection.state == 's' || connection.state == 'w'};
  if (connection.signal_group >= 0) {
    movement.signal = connection.signal;
    movement.signal_group = connection.signal_group;
  }
  follow_internal_lanes(network, connection.via, movement);
  return movement;
}

const WaitingPoint* waiting_point_of(const Network& network, const Connection& connection) {
  if (!connection.via.edge || network.lane(connection.via).connections.empty()) return nullptr;
  const LaneRef second = network.lane(connection.via).connections.front().via;
  if (!second.edge) return nullptr;
  const auto found = network.waiting_points.find(std::format("{}_{}", network.edges[second.edge].id, second.index));
  return found == network.waiting_points.end() ? nullptr : &found->second;
}

bool waits_for(const WaitingPoint* point, const Link& other) {
  return point != nullptr && std::ranges::contains(point->approaches, other.from) &&
         std::ranges::contains(point->foes, other.connection->via);
}

bool responds(const Node& node, std::size_t row, std::size_t column) {
  const std::string& response = node.responses[row];
  return column < response.size() && response[response.size() - 1 - column] == '1';
}

std::vector<int> yields_of(const Network& network, const Node& node, const std::vector<Link>& links,
                           std::size_t index) {
  std::vector<int> yields;
  const Link& link = links[index];
  const bool takes_turns = link.connection->state == 'Z' || link.connection->state == 'w';
  if (node.responses.empty() || takes_turns) return yields;
  const WaitingPoint* const point = waiting_point_of(network, *link.connection);
  for (std::size_t other = 0; other < links.size(); ++other) {
    if (other == index || links[other].movement < 0) continue;
    // A waiting point never makes two links wait for each other.
    const bool waits_inside = waits_for(point, links[other]) && !responds(node, other, index) &&
                              !waits_for(waiting_point_of(network, *links[other].connection), link);
    if (responds(node, index, other) || waits_inside) yields.push_back(links[other].movement);
  }
  return yields;
}

}  // namespace

std::vector<scenario::Movement> movements_of(const Network& network, const Node& node) {
  std::vector<Link> links = links_of(network, node);
  if (!node.responses.empty() && node.responses.size() < links.size()) {
    throw InputError({network.file, node.line},
                     std::format("junction '{}' has {} connections but right of way for only {}", node.id, links.size(),
                                 node.responses.size()),
                     kRebuild);
  }
  std::vector<scenario::Movement> movements;
  movements.reserve(links.size());
  for (Link& link : links) {
    if (!network.lane(link.from).allowed.any() || !network.lane(link.connection->to).allowed.any()) continue;
    scenario::Movement movement = movement_of(network, link);
    if (!movement.allowed.any()) continue;
    link.movement = static_cast<int>(movements.size());
    movements.push_back(std::move(movement));
  }
  for (std::size_t index = 0; index < links.size(); ++index) {
    if (links[index].movement < 0) continue;
    movements[static_cast<std::size_t>(links[index].movement)].yields_to = yields_of(network, node, links, index);
  }
  return movements;
}

}  // namespace crossway::sumo
