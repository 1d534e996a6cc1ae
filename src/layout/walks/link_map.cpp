// A map's graph is in pieces once its footways are out of the roads, and its pavements break at every side road.
// Walkways join what they can. A crossing is added only where the way round is long.

#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kLinkWidth = 2;
constexpr double kSnap = 0.5;
constexpr double kShortestEdge = 0.1;
constexpr double kKerbReach = 6;
constexpr double kPavementReach = 12;
constexpr double kNearRoad = 3;
constexpr double kSideRoadReach = 32;
constexpr double kAhead = 0.8;  // A cosine.
// How much further the way round must be than the link that saves it.
constexpr double kLinkDetour = 12;
constexpr double kMappedDetour = 50;
constexpr double kGuessedDetour = 150;
constexpr double kArmReach = 5;
constexpr int kMostTries = 3;
constexpr double kHighestStep = 0.5;
constexpr double kLongestStub = 4;
constexpr double kLongestScrap = 20;

bool is_free(const Hazards& hazards, const Segment& way) {
  return hazards.is_walkable(way) && !hazards.meets_carriageway(way);
}

bool link(Work& work, NodeId from, NodeId to, LineId after) {
  Sketch& sketch = work.sketch;
  const Segment way{.from = sketch.nodes[from].position, .to = sketch.nodes[to].position};
  if (way.length() < kShortestEdge || !is_free(work.hazards, way)) return false;
  const LineId line = sketch.lines.add({.name = sketch.lines[after].name + ".link", .kind = Line::Kind::Link});
  sketch.connect({.from = from, .to = to, .line = line, .width = kLinkWidth});
  return true;
}

/// Joins a node to the nearest walkway that it has no short way to.
void link_nearest(Work& work, NodeId node, double reach) {
  Sketch& sketch = work.sketch;
  const Vec3 position = sketch.nodes[node].position;
  const auto walks = sketch.walks_from(node, (2 * reach) + kLinkDetour);
  for (const Hit& hit : sketch.hits(position, reach)) {
    if (sketch.edges[hit.edge].crossing || sketch.leads_to(walks, hit, (2 * hit.distance) + kLinkDetour)) continue;
    if (!is_free(work.hazards, {.from = position, .to = hit.point})) continue;
    // One that touches the walkway is linked a little way along it.
    const double length = sketch.segment(hit.edge).length();
    const double shift = hit.distance < kSnap ? std::copysign(2 * kSnap / length, 0.5 - hit.share) : 0;
    const NodeId target = sketch.node_at(hit.edge, std::clamp(hit.share + shift, 0.0, 1.0), kShortestEdge);
    link(work, node, target, sketch.nodes[node].line);
    return;
  }
}

bool is_near_road(const Hazards& hazards, Vec3 point) {
  const Segment spot{.from = point, .to = point};
  return std::ranges::any_of(hazards.near(spot, kNearRoad), [&](const Hazard* hazard) {
    return hazard->track && hazard->gap_to(spot, kNearRoad) < kNearRoad;
  });
}

void link_loose_ends(Work& work) {
  const Sketch& sketch = work.sketch;
  for (const NodeId id : sketch.nodes.ids()) {
    const Node& node = sketch.nodes[id];
    if (node.edges.size() != 1 || sketch.ends_crossing(id)) continue;
    const Line& line = sketch.line_of(node.edges.front());
    if (line.kind == Line::Kind::Pavement) {
      link_nearest(work, id, kPavementReach);
    } else if (work.is_mapped(line) && is_near_road(work.hazards, node.position)) {
      link_nearest(work, id, kKerbReach);
    }
  }
}

/// Whether they are joined well enough afterwards.
bool pass(Work& work, const Passing& passing, double detour) {
  const Sketch& sketch = work.sketch;
  const double direct = distance(sketch.nodes[passing.from].position.xy(), sketch.nodes[passing.to].position.xy());
  return sketch.walks_from(passing.from, direct + detour).contains(passing.to) || try_map_crossing(work, passing);
}

/// Simplifying may have taken a node out of its line.
NodeId node_near(Sketch& sketch, Vec3 point, double reach) {
  for (const Hit& hit : sketch.hits(point, reach)) {
    if (!sketch.edges[hit.edge].crossing) return sketch.node_at(hit.edge, hit.share, kSnap);
  }
  return {};
}

void restore_passings(Work& work) {
  Sketch& sketch = work.sketch;
  const auto position = [&](NodeId node) { return sketch.nodes[sketch.current(node)].position; };
  std::ranges::stable_sort(work.passings, {}, [&](const Passing& passing) {
    return distance(position(passing.from).xy(), position(passing.to).xy());
  });
  for (Passing passing : work.passings) {
    passing.from = node_near(sketch, position(passing.from), kNearRoad);
    passing.to = node_near(sketch, position(passing.to), kNearRoad);
    if (!passing.from || !passing.to || sketch.walks_from(passing.from, kLinkDetour).contains(passing.to)) continue;
    if (!link(work, passing.from, passing.to, passing.line)) pass(work, passing, kMappedDetour);
  }
}

/// A pavement that ends at a side road goes on beyond it.
void continue_pavement(Work& work, NodeId end) {
  Sketch& sketch = work.sketch;
  const Edge last = sketch.edges[sketch.nodes[end].edges.front()];
  const Vec3 position = sketch.nodes[end].position;
  const Vec2 ahead = unit((position - sketch.nodes[last.other(end)].position).xy());
  int tries = 0;
  for (const Hit& hit : sketch.hits(position, kSideRoadReach)) {
    const Segment way{.from = position, .to = hit.point};
    if (dot(way.direction(), ahead) < kAhead || hit.distance < kSnap || !goes_across(work.hazards, way)) continue;
    const NodeId beyond = node_near(sketch, hit.point, kSnap);
    if (beyond && pass(work, {.from = end, .to = beyond, .line = last.line}, kMappedDetour)) return;
    if (++tries == kMostTries) return;
  }
}

/// Between the walkways on either side of a road, just short of the stop line at which it meets others.
void cross_arm(Work& work, const Link& arm) {
  const Site& site = work.site();
  if (arm.in_roundabout || arm.lanes.empty()) return;
  const Track& kerb_lane = site.tracks[arm.lanes.front()];
  const Vec2 onwards = kerb_lane.path.direction_at(kerb_lane.length());
  const Vec3 line = kerb_lane.path.at(kerb_lane.length()) + at_height(onwards * kLinkWidth, 0);
  const auto bank = [&](Vec2 way) {
    for (int metres = 1; metres < kSideRoadReach / 2; ++metres) {
      const Vec3 point = line + at_height(way * metres, 0);
      if (!work.hazards.is_carriageway(point)) return node_near(work.sketch, point, kArmReach);
    }
    return NodeId{};
  };
  const NodeId left = bank(left_of(onwards));
  const NodeId right = left ? bank(-left_of(onwards)) : NodeId{};
  if (!right || left == right) return;
  const auto is_pavement = [&](NodeId node) { return !work.sketch.lines[work.sketch.nodes[node].line].is_drawn(); };
  if (!is_pavement(left) && !is_pavement(right)) return;
  pass(work, {.from = left, .to = right, .line = work.sketch.nodes[left].line}, kGuessedDetour);
}

/// The slowest and narrowest first, so that main roads get as few crossings as will do.
void cross_arms(Work& work) {
  const Site& site = work.site();
  std::vector<const Link*> arms;
  for (const Junction& junction : site.junctions) {
    if (junction.incoming.size() + junction.outgoing.size() < 3 || junction.movements.size() < 3) continue;
    for (const LinkId id : junction.incoming) {
      if (!site.links[id].lanes.empty()) arms.push_back(&site.links[id]);
    }
  }
  std::ranges::stable_sort(arms, {}, [&](const Link* arm) {
    return std::pair(arm->lanes.size(), site.tracks[arm->lanes.front()].speed_limit);
  });
  for (const Link* arm : arms) cross_arm(work, *arm);
}

}  // namespace

void link_map(Work& work) {
  const Sketch& sketch = work.sketch;
  link_loose_ends(work);
  restore_passings(work);
  for (const NodeId id : sketch.nodes.ids()) {
    const std::vector<EdgeId>& edges = sketch.nodes[id].edges;
    if (edges.size() == 1 && sketch.line_of(edges.front()).kind == Line::Kind::Pavement) continue_pavement(work, id);
  }
  cross_arms(work);
}

void drop_scraps(Work& work) {
  Sketch& sketch = work.sketch;
  for (const EdgeId edge : sketch.all_edges()) {
    const Segment way = sketch.segment(edge);
    const bool is_cliff = std::abs(way.to.z - way.from.z) > way.length() + kHighestStep;
    if (is_cliff && !sketch.edges[edge].crossing && !sketch.line_of(edge).is_users()) sketch.remove(edge);
  }
  for (const NodeId end : sketch.nodes.ids()) {
    if (sketch.nodes[end].edges.size() != 1) continue;
    const EdgeId stub = sketch.nodes[end].edges.front();
    const bool is_spare = work.is_mapped(sketch.line_of(stub)) && sketch.segment(stub).length() < kLongestStub &&
                          sketch.nodes[sketch.edges[stub].other(end)].edges.size() > 2;
    if (is_spare && is_near_road(work.hazards, sketch.nodes[end].position)) sketch.remove(stub);
  }
  for (const Cluster& piece : sketch.clusters(sketch.all_edges())) {
    double length = 0;
    for (const EdgeId edge : piece.edges) length += sketch.segment(edge).length();
    const auto is_needed = [&](EdgeId edge) { return sketch.edges[edge].crossing || sketch.line_of(edge).is_users(); };
    if (length > kLongestScrap || std::ranges::any_of(piece.edges, is_needed)) continue;
    for (const EdgeId edge : piece.edges) sketch.remove(edge);
  }
}

}  // namespace crossway::layout::walks
