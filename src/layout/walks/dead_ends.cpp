#include <algorithm>

#include "layout/walks/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::walks {
namespace {

/// Whether nothing but its own landing lies beyond the end of a crossing.
bool leads_nowhere(const Sketch& sketch, EdgeId crossing, NodeId end) {
  return std::ranges::all_of(sketch.nodes[end].edges, [&](EdgeId edge) {
    return edge == crossing || (sketch.line_of(edge).kind == Line::Kind::Landing &&
                                sketch.nodes[sketch.edges[edge].other(end)].edges.size() == 1);
  });
}

void check_ends(Work& work, EdgeId crossing) {
  const Sketch& sketch = work.sketch;
  const Edge& edge = sketch.edges[crossing];
  for (const NodeId end : {edge.from, edge.to}) {
    if (!leads_nowhere(sketch, crossing, end)) continue;
    const std::vector<EdgeId>& approaches = sketch.nodes[edge.other(end)].edges;
    const auto drawn = std::ranges::find_if(approaches, [&](EdgeId way) { return sketch.line_of(way).is_drawn(); });
    const Line& line = sketch.line_of(drawn != approaches.end() ? *drawn : crossing);
    work.warn_of(line,
                 "leads onto crosswalk " + in_quotes(sketch.line_of(crossing).name) +
                     " and has no way out; walkers turn back on its far side. Add a pavement or a footpath there",
                 "crosswalks that have no way out, as no pavement or footpath lies beyond, where walkers turn back");
  }
}

}  // namespace

void warn_of_dead_ends(Work& work) {
  for (const EdgeId edge : work.sketch.all_edges()) {
    if (work.sketch.edges[edge].crossing) check_ends(work, edge);
  }
}

}  // namespace crossway::layout::walks
