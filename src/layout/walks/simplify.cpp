// Every walkway costs walkers time, so runs of short edges become one wherever that loses little.

#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kTolerance = 0.15;
constexpr double kHeightWeight = 3;
// The ground that one long walkway may lose by being narrower than its parts.
constexpr double kLostArea = 1;
constexpr double kLostShare = 0.08;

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
  double worst = kTolerance;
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
  const bool loses = area - (width * length) > kLostArea + (kLostShare * area);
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

}  // namespace

void simplify_lines(Work& work) {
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

}  // namespace crossway::layout::walks
