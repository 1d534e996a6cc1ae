// Every walkway costs walkers time, so runs of short edges become one wherever that loses little.

#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kTolerance = 0.15;
constexpr double kAreaTolerance = 1;  // A walking area has no line of its own to keep to.
constexpr double kShortEdge = 0.6;
constexpr double kLongEdge = 12;
constexpr double kHeightWeight = 3;
// The ground that one long walkway may lose by being narrower than its parts.
constexpr double kLostArea = 1;
constexpr double kLostShare = 0.08;
constexpr double kAreaWidth = 1.6;

/// The edge that goes on from this one's end, if the node between them could be left out.
EdgeId onward(const Sketch& sketch, EdgeId edge) {
  const Node& node = sketch.nodes[sketch.edges[edge].to];
  if (node.pinned || node.edges.size() != 2) return {};
  const EdgeId next = node.edges[node.edges[0] == edge ? 1 : 0];
  const bool follows =
      sketch.edges[next].from == sketch.edges[edge].to && sketch.edges[next].line == sketch.edges[edge].line;
  return follows ? next : EdgeId{};
}

struct Part {
  EdgeId edge;
  Segment segment;
  double area = 0;
};

/// Makes the parts one, or else says how many of them to try by themselves.
std::optional<std::size_t> unite(Work& work, std::span<const Part> parts) {
  Sketch& sketch = work.sketch;
  const Segment chord{.from = parts.front().segment.from, .to = parts.back().segment.to};
  Edge whole = sketch.edges[parts.front().edge];
  whole.to = sketch.edges[parts.back().edge].to;
  std::optional<std::size_t> furthest;
  const bool is_area = sketch.lines[whole.line].kind == Line::Kind::Area;
  double worst = is_area ? kAreaTolerance : kTolerance;
  double area = 0;
  double length = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Vec3 point = parts[i].segment.from;
    const Vec3 miss = point - chord.at(chord.share_nearest(point.xy()));
    const double error = std::max(norm(miss.xy()), kHeightWeight * std::abs(miss.z));
    if (error > worst) furthest = i;
    worst = std::max(worst, error);
    area += parts[i].area;
    length += parts[i].segment.length();
    whole.width = std::min(whole.width, sketch.edges[parts[i].edge].width);
  }
  if (furthest) return furthest;
  const double width = work.hazards.room_for(chord, whole.width);
  const bool loses =
      is_area ? width < std::min(area / length, kAreaWidth) : area - (width * length) > kLostArea + (kLostShare * area);
  if (width < kLeastWalkwayWidth || loses || chord.length() < kTolerance) return parts.size() / 2;
  for (const Part& part : parts) sketch.remove(part.edge);
  sketch.connect(whole);
  return std::nullopt;
}

void simplify(Work& work, std::span<const Part> run) {
  for (std::vector<std::span<const Part>> open{run}; !open.empty();) {
    const std::span<const Part> parts = open.back();
    open.pop_back();
    if (parts.size() < 2) continue;
    if (const auto count = unite(work, parts)) {
      open.push_back(parts.subspan(*count));
      open.push_back(parts.first(*count));
    }
  }
}

/// Whether the edges of a node would lose little if they ended at its neighbour.
bool can_merge(const Work& work, NodeId id, NodeId into) {
  const Sketch& sketch = work.sketch;
  const Node& node = sketch.nodes[id];
  if (sketch.ends_crossing(id) || (node.pinned && !node.name.empty())) return false;
  if (node.edges.size() + sketch.nodes[into].edges.size() == 2) return false;
  return std::ranges::all_of(node.edges, [&](EdgeId edge) {
    const NodeId other = sketch.edges[edge].other(id);
    if (other == into) return true;
    const Segment moved{.from = sketch.nodes[into].position, .to = sketch.nodes[other].position};
    const double before = work.hazards.room_for(sketch.segment(edge), sketch.edges[edge].width);
    const double after = work.hazards.room_for(moved, before);
    const bool is_skewed = moved.length() > kLongEdge && moved.distance_to(node.position.xy()) > kTolerance;
    return !is_skewed && moved.length() > kTolerance && after >= kLeastWalkwayWidth &&
           (before - after) * moved.length() < kLostArea;
  });
}

void drop_short_edges(Work& work) {
  Sketch& sketch = work.sketch;
  for (EdgeId id(0); id.index < sketch.edges.size(); ++id.index) {
    const Edge edge = sketch.edges[id];
    if (!sketch.exists(id) || edge.crossing || sketch.segment(id).length() >= kShortEdge) continue;
    if (can_merge(work, edge.from, edge.to)) {
      sketch.merge(edge.from, edge.to);
    } else if (can_merge(work, edge.to, edge.from)) {
      sketch.merge(edge.to, edge.from);
    }
  }
}

void unite_runs(Work& work) {
  const Sketch& sketch = work.sketch;
  const std::vector<EdgeId> edges = sketch.all_edges();
  std::vector<bool> continues(sketch.edges.size());
  for (const EdgeId edge : edges) {
    if (const EdgeId next = onward(sketch, edge)) continues[next.index] = true;
  }
  std::vector<std::vector<Part>> runs;
  for (const EdgeId first : edges) {
    if (continues[first.index] || !onward(sketch, first)) continue;
    std::vector<Part>& run = runs.emplace_back();
    for (EdgeId edge = first; edge; edge = onward(sketch, edge)) {
      const Segment segment = sketch.segment(edge);
      const double width = work.hazards.room_for(segment, sketch.edges[edge].width);
      run.push_back({.edge = edge, .segment = segment, .area = width * segment.length()});
    }
  }
  for (const std::vector<Part>& run : runs) simplify(work, run);
}

}  // namespace

void simplify_lines(Work& work) {
  unite_runs(work);
  drop_short_edges(work);
}

}  // namespace crossway::layout::walks
