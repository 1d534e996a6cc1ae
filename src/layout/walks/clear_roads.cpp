// A map's footways lie in the road in two ways. A sidewalk does so because lanes are wider than the map leaves room
// for, and has free ground to one side. A crossing has none, and is taken out until `link_map` finds it a place.

#include <algorithm>
#include <array>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kPiece = 2.5;
constexpr double kStep = 0.25;
constexpr double kFurthestAlongTraffic = 6;
constexpr double kFurthestOtherwise = 2;
constexpr double kParallel = 0.9;  // A cosine.
constexpr double kEasyRoom = 1.8;
constexpr double kFurthestEase = 1.5;

/// The nearest ground off the carriageway in any of some directions, and a little further if that gives easy room.
std::optional<Vec3> nearest_ashore(const Hazards& hazards, Vec3 start, const std::vector<Vec2>& ways, double furthest) {
  const auto room_at = [&](Vec3 point) { return hazards.room_for({.from = point, .to = point}, kEasyRoom); };
  for (int step = 1; step * kStep <= furthest; ++step) {
    for (const Vec2 way : ways) {
      const auto at = [&](int steps) { return start + at_height(way * (steps * kStep), 0); };
      if (hazards.is_carriageway(at(step))) continue;
      int best = step;
      double most = room_at(at(step));
      for (int more = 1; most < kEasyRoom && more * kStep <= kFurthestEase; ++more) {
        const double room = room_at(at(step + more));
        if (room <= most) continue;
        most = room;
        best = step + more;
      }
      if (most >= kLeastWalkwayWidth && !hazards.is_carriageway(at(best))) return at(best);
    }
  }
  return std::nullopt;
}

/// Square to a line, or along any of the lines at a fork.
std::optional<Vec3> way_out(const Work& work, NodeId id) {
  const Sketch& sketch = work.sketch;
  const Node& node = sketch.nodes[id];
  const std::vector<Vec2> traffic = work.hazards.traffic_at(node.position);
  if (traffic.empty()) return std::nullopt;
  std::vector<Vec2> ways;
  bool runs_along = false;
  for (const EdgeId edge : node.edges) {
    const Vec2 direction = sketch.segment(edge).direction();
    runs_along = runs_along ||
                 std::ranges::any_of(traffic, [&](Vec2 lane) { return std::abs(dot(lane, direction)) > kParallel; });
    if (ways.empty() || node.edges.size() > 2) ways.append_range(std::array{left_of(direction), -left_of(direction)});
  }
  return nearest_ashore(work.hazards, node.position, ways, runs_along ? kFurthestAlongTraffic : kFurthestOtherwise);
}

/// One that only clips a kerb is left to be fitted.
bool is_in_road(const Hazards& hazards, const Segment& segment) {
  const int steps = 2 + (2 * static_cast<int>(segment.length() / kPiece));
  for (int i = 0; i <= steps; ++i) {
    if (hazards.is_carriageway(segment.at(static_cast<double>(i) / steps))) return true;
  }
  return false;
}

}  // namespace

void clear_roads(Work& work) {
  Sketch& sketch = work.sketch;
  std::vector<EdgeId> edges;
  std::vector<NodeId> nodes;
  for (EdgeId edge(0); edge.index < sketch.edges.size(); ++edge.index) {
    if (!sketch.exists(edge) || !work.is_mapped(sketch.line_of(edge))) continue;
    bool meets = work.hazards.meets_carriageway(sketch.segment(edge));
    while (meets && sketch.segment(edge).length() > kPiece) {
      sketch.split(edge, 0.5);
      meets = work.hazards.meets_carriageway(sketch.segment(edge));
    }
    if (!meets) continue;
    edges.push_back(edge);
    nodes.append_range(std::array{sketch.edges[edge].from, sketch.edges[edge].to});
  }
  std::ranges::sort(nodes);
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  // All are found before any moves, since a move turns the edges of its neighbours.
  std::vector<std::pair<NodeId, Vec3>> moves;
  for (const NodeId node : nodes) {
    if (const auto target = way_out(work, node)) moves.emplace_back(node, *target);
  }
  for (const auto& [node, target] : moves) sketch.move(node, target);
  std::erase_if(edges, [&](EdgeId edge) { return !is_in_road(work.hazards, sketch.segment(edge)); });
  for (const Cluster& cluster : sketch.clusters(edges)) work.pass_over(cluster);
}

}  // namespace crossway::layout::walks
