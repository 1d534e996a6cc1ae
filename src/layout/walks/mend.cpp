#include <algorithm>
#include <numeric>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kWidestGap = 15;
constexpr double kShortestEdge = 0.05;
constexpr double kCrosswalkReach = 3;
constexpr double kLinkWidth = 2;

/// Numbered things in sets that can be united.
class Sets {
 public:
  explicit Sets(std::size_t count) : parents_(count) { std::ranges::iota(parents_, std::size_t{0}); }
  std::size_t of(std::size_t thing) {
    while (parents_[thing] != thing) thing = parents_[thing] = parents_[parents_[thing]];
    return thing;
  }
  void unite(std::size_t a, std::size_t b) { parents_[of(a)] = of(b); }

 private:
  std::vector<std::size_t> parents_;
};

struct Gap {
  NodeId node;
  Hit hit;
  std::size_t from_piece = 0;
  std::size_t to_piece = 0;
};

/// Shortest first.
std::vector<Gap> find_gaps(const Work& work, const std::vector<Cluster>& pieces,
                           const Table<LineId, std::size_t>& drawn_parts) {
  const Sketch& sketch = work.sketch;
  Table<EdgeId, std::size_t> piece_of(sketch.edges.size());
  Sets drawn(pieces.size() + drawn_parts.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const EdgeId edge : pieces[i].edges) {
      piece_of[edge] = i;
      const LineId line = sketch.edges[edge].line;
      if (line.index < drawn_parts.size()) drawn.unite(i, pieces.size() + drawn_parts[line]);
    }
  }
  // Most of a map is one piece, and the others can find their gaps to that.
  const auto largest = std::ranges::max_element(pieces, {}, [](const Cluster& piece) { return piece.nodes.size(); });
  std::vector<Gap> gaps;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (work.scenario().from_map && &pieces[i] == &*largest) continue;
    for (const NodeId node : pieces[i].nodes) {
      for (const Hit& hit : sketch.hits(sketch.nodes[node].position, kWidestGap)) {
        const std::size_t other = piece_of[hit.edge];
        if (other == i || drawn.of(other) != drawn.of(i) || sketch.edges[hit.edge].crossing) continue;
        gaps.push_back({.node = node, .hit = hit, .from_piece = i, .to_piece = other});
      }
    }
  }
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return gap.hit.distance; });
  return gaps;
}

/// The edge may have been split since the gap was found, so its nearest point is looked for afresh.
bool close_by_walkway(Work& work, const Gap& gap) {
  Sketch& sketch = work.sketch;
  const Vec3 start = sketch.nodes[gap.node].position;
  const Segment edge = sketch.segment(gap.hit.edge);
  double share = edge.share_nearest(start.xy());
  if (std::min(share, 1 - share) * edge.length() < kShortestEdge) share = share < 0.5 ? 0 : 1;
  const Segment way{.from = start, .to = edge.at(share)};
  if (way.length() <= 0 || way.length() > kWidestGap || !work.hazards.is_walkable(way)) return false;
  if (work.scenario().from_map && work.hazards.meets_carriageway(way)) return false;
  const NodeId end = sketch.node_at(gap.hit.edge, share, 0);
  const LineId line = sketch.lines.add({.name = sketch.line_of(gap.hit.edge).name + ".link", .kind = Line::Kind::Link});
  sketch.connect({.from = gap.node, .to = end, .line = line, .width = kLinkWidth});
  return true;
}

bool close_by_crossing(Work& work, const Gap& gap) {
  const Segment way{.from = work.sketch.nodes[gap.node].position, .to = gap.hit.point};
  if (way.length() <= 2 * kLeastWalkwayWidth) return false;
  if (work.scenario().from_map) {
    const Edge edge = work.sketch.edges[gap.hit.edge];
    if (!edge.from || !goes_across(work.hazards, way)) return false;
    const double share = work.sketch.segment(gap.hit.edge).share_nearest(way.from.xy());
    return try_map_crossing(work,
                            {.from = gap.node, .to = work.sketch.node_at(gap.hit.edge, share, 1), .line = edge.line});
  }
  const double ashore = kLeastWalkwayWidth / 2 / way.length();
  return try_crossing(work, {.place = {.from = way.at(ashore),
                                       .to = way.at(1 - ashore),
                                       .width = kLinkWidth,
                                       .name = work.sketch.line_of(gap.hit.edge).name + ".crossing",
                                       .priority = false},
                             .marked = false});
}

void close_gaps(Work& work, const Table<LineId, std::size_t>& drawn_parts, bool (*close)(Work&, const Gap&)) {
  const std::vector<Cluster> pieces = work.sketch.clusters(work.sketch.all_edges());
  if (pieces.size() < 2) return;
  Sets joined(pieces.size());
  for (const Gap& gap : find_gaps(work, pieces, drawn_parts)) {
    const bool is_open = joined.of(gap.from_piece) != joined.of(gap.to_piece);
    if (is_open && close(work, gap)) joined.unite(gap.from_piece, gap.to_piece);
  }
}

}  // namespace

Table<LineId, std::size_t> parts_as_drawn(const Work& work) {
  const Sketch& sketch = work.sketch;
  Sets sets(sketch.lines.size());
  for (const Node& node : sketch.nodes) {
    for (const EdgeId edge : node.edges) sets.unite(sketch.edges[edge].line.index, node.line.index);
  }
  for (const WantedCrossing& wanted : work.wanted) {
    const std::vector<Hit> from = sketch.hits(wanted.place.from, kCrosswalkReach);
    const std::vector<Hit> to = sketch.hits(wanted.place.to, kCrosswalkReach);
    if (from.empty() || to.empty()) continue;
    sets.unite(sketch.edges[from.front().edge].line.index, sketch.edges[to.front().edge].line.index);
  }
  Table<LineId, std::size_t> parts;
  for (const LineId line : sketch.lines.ids()) parts.add(sets.of(line.index));
  return parts;
}

void mend_gaps(Work& work, const Table<LineId, std::size_t>& drawn_parts) {
  close_gaps(work, drawn_parts, close_by_walkway);
  // A scrap is not worth a crossing.
  if (work.scenario().from_map) drop_scraps(work);
  // Whoever drew a scenario is warned instead, and can choose where people cross.
  if (work.scenario().imported) close_gaps(work, drawn_parts, close_by_crossing);
}

}  // namespace crossway::layout::walks
