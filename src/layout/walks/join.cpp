#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kSnap = 0.3;
constexpr double kLongestOvershoot = 2;
/// A footpath that ends this near to the edge of another walkway is joined to it.
constexpr double kNearMiss = 2;
/// A footway lane ends where its road's lanes do, a whole street corner away from the next.
constexpr double kCornerReach = 25;

/// Joins an edge to the first other that it crosses. The parts that this makes are looked at in their turn.
/// A map's footpath joins only pavements so.
bool join_crossing(Sketch& sketch, EdgeId id) {
  const Segment mine = sketch.segment(id);
  const Edge edge = sketch.edges[id];
  for (const EdgeId other : sketch.edges_near(mine, 0)) {
    const auto is_shared = [&](NodeId node) { return std::ranges::contains(sketch.nodes[node].edges, other); };
    if (is_shared(edge.from) || is_shared(edge.to)) continue;
    if (sketch.lines[edge.line].is_imported && sketch.line_of(other).is_drawn()) continue;
    const Segment theirs = sketch.segment(other);
    const auto share = crossing_share(mine, theirs);
    if (!share) continue;
    const double their_share = theirs.share_nearest(mine.at(*share).xy());
    if (std::abs(theirs.at(their_share).z - mine.at(*share).z) > kOneFloor) continue;
    const NodeId into = sketch.node_at(other, their_share, kSnap);
    sketch.merge(sketch.node_at(id, *share, kSnap), into);
    return true;
  }
  return false;
}

/// A path that is drawn a little beyond the middle of another ends there.
void drop_overshoot(Sketch& sketch, NodeId end) {
  const EdgeId stub = sketch.nodes[end].edges.front();
  const NodeId root = sketch.edges[stub].other(end);
  const double length = sketch.segment(stub).length();
  const auto covers = [&](EdgeId edge) {
    return sketch.edges[edge].line != sketch.edges[stub].line && length < (sketch.edges[edge].width / 2) + kSnap;
  };
  if (length < kLongestOvershoot && std::ranges::count_if(sketch.nodes[root].edges, covers) > 1)
    sketch.merge(end, root);
}

/// Joins a node to the nearest walkway whose edge is within `reach`, unless the way there is short already.
void join_nearest(Work& work, NodeId node, double reach, double widest) {
  Sketch& sketch = work.sketch;
  const Vec3 position = sketch.nodes[node].position;
  for (const Hit& hit : sketch.hits(position, reach + (widest / 2))) {
    const double width = sketch.edges[hit.edge].width;
    const double limit = (2 * hit.distance) + width + kNearMiss;
    if (hit.distance > reach + (width / 2) || sketch.leads_to(sketch.walks_from(node, limit), hit, limit)) continue;
    const Segment way{.from = position, .to = hit.point};
    if (work.hazards.meets_carriageway(way) || work.hazards.building_near(way.at(0.5), 0) != nullptr) continue;
    const NodeId target = sketch.node_at(hit.edge, hit.share, kSnap);
    if (hit.distance <= kSnap) {
      sketch.merge(node, target);
      return;
    }
    Edge link = sketch.edges[sketch.nodes[node].edges.front()];
    const bool leads_in = link.from == node;
    link.from = leads_in ? target : node;
    link.to = leads_in ? node : target;
    link.width = std::min(link.width, width);
    if (sketch.nodes[node].edges.size() > 1) {
      link.line = sketch.lines.add({.name = sketch.nodes[node].name + ".link", .kind = Line::Kind::Link});
    }
    sketch.connect(link);
    return;
  }
}

}  // namespace

void join_lines(Work& work) {
  Sketch& sketch = work.sketch;
  const auto may_join = [&](const Line& line) { return work.is_mapped(line) || line.is_users(); };
  for (EdgeId edge(0); edge.index < sketch.edges.size(); ++edge.index) {
    for (bool again = true; again;) {
      again = sketch.exists(edge) && may_join(sketch.line_of(edge)) && join_crossing(sketch, edge);
    }
  }
  double widest = 0;
  for (const Edge& edge : sketch.edges) widest = std::max(widest, edge.width);
  for (const NodeId node : sketch.nodes.ids()) {
    const std::vector<EdgeId>& edges = sketch.nodes[node].edges;
    if (edges.size() == 1 && may_join(sketch.line_of(edges.front()))) drop_overshoot(sketch, node);
  }
  for (const NodeId node : sketch.nodes.ids()) {
    if (sketch.nodes[node].edges.empty()) continue;
    const bool is_end = sketch.nodes[node].edges.size() == 1;
    const Line& line = sketch.line_of(sketch.nodes[node].edges.front());
    if (is_end && line.kind == Line::Kind::Footway && !work.scenario().imported) {
      join_nearest(work, node, kCornerReach, widest);
    } else if (line.is_users() && (is_end || !sketch.nodes[node].name.empty())) {
      join_nearest(work, node, is_end ? kNearMiss : 0, widest);
    }
  }
}

}  // namespace crossway::layout::walks
