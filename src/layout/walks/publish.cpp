#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kDoorReach = 2;

using Pair = std::array<EdgeId, 2>;

/// The edges along which a walker goes on at a node. All others are branches.
Pair way_through(const Sketch& sketch, NodeId id) {
  const Node& node = sketch.nodes[id];
  std::vector<EdgeId> edges = node.edges;
  std::erase_if(edges, [&](EdgeId edge) {
    const Line::Kind kind = sketch.line_of(edge).kind;
    return kind == Line::Kind::Crossing || (kind == Line::Kind::Branch && !node.name.empty());
  });
  std::ranges::stable_sort(edges, {}, [&](EdgeId edge) {
    const LineId line = sketch.edges[edge].line;
    const auto is_on_line = [&](EdgeId other) { return sketch.edges[other].line == line; };
    const bool passes = std::ranges::count_if(node.edges, is_on_line) > 1;
    return std::tuple(!passes, passes && line != node.line, sketch.line_of(edge).is_drawn(), line != node.line, line);
  });
  edges.resize(2);
  // Where three footpaths end, none is the way on from another.
  const auto is_drawn = [&](EdgeId edge) { return edge && sketch.line_of(edge).is_drawn(); };
  const bool is_fork = is_drawn(edges[0]) && edges[1] && node.edges.size() > 2 &&
                       sketch.edges[edges[0]].line != sketch.edges[edges[1]].line;
  return {edges[0], is_fork ? EdgeId{} : edges[1]};
}

/// Turns generated edges round, so that each starts where the one before it ends. Drawn ones keep their direction.
void orient(Sketch& sketch, const Table<NodeId, Pair>& through) {
  std::vector<EdgeId> edges = sketch.all_edges();
  std::vector<bool> settled(sketch.edges.size());
  for (const EdgeId edge : edges) settled[edge.index] = sketch.line_of(edge).is_drawn();
  std::ranges::stable_partition(edges, [&](EdgeId edge) { return settled[edge.index]; });
  const auto follow = [&](EdgeId edge, NodeId Edge::* ahead, NodeId Edge::* behind) {
    for (;;) {
      const NodeId node = sketch.edges[edge].*ahead;
      if (!std::ranges::contains(through[node], edge)) return;
      edge = through[node][0] == edge ? through[node][1] : through[node][0];
      if (!edge || settled[edge.index]) return;
      settled[edge.index] = true;
      if (sketch.edges[edge].*behind != node) std::swap(sketch.edges[edge].from, sketch.edges[edge].to);
    }
  };
  for (const EdgeId edge : edges) {
    settled[edge.index] = true;
    follow(edge, &Edge::to, &Edge::from);
    follow(edge, &Edge::from, &Edge::to);
  }
}

class Publisher {
 public:
  explicit Publisher(Work& work)
      : work_(&work), waypoint_of_(work.sketch.nodes.size()), counts_(work.sketch.lines.size()) {
    for (const auto& [name, node] : work.waypoints) waypoint_names_.claim(name);
  }

  WalkwayId add_walkway(EdgeId id) {
    const Edge& edge = work_->sketch.edges[id];
    const Segment segment = work_->sketch.segment(id);
    const std::string& line = work_->sketch.lines[edge.line].name;
    const double width = edge.crossing ? edge.width : work_->hazards.room_for(segment, edge.width);
    const WalkwayId walkway = work_->site().walkways.add(
        {.name =
             walkway_names_.claim(edge.crossing ? line : line + "/" + std::to_string(counts_[edge.line].walkways++)),
         .from = waypoint_at(edge.from),
         .to = waypoint_at(edge.to),
         .direction = segment.direction(),
         .length = segment.length(),
         .width = std::max(width, kLeastWalkwayWidth),
         .crossing = edge.crossing});
    if (edge.crossing) work_->site().crossings[edge.crossing].walkway = walkway;
    return walkway;
  }

  void link(NodeId node, const Pair& through) {
    Waypoint& waypoint = work_->site().waypoints[waypoint_of_[node]];
    for (const EdgeId edge : work_->sketch.nodes[node].edges) {
      const Walkway& walkway = work_->site().walkways[work_->walkway_of[edge]];
      if (!walkway.crossing) waypoint.width = std::max(waypoint.width, walkway.width);
    }
    for (const EdgeId edge : through) {
      if (!edge) continue;
      WalkwayId& slot = work_->sketch.edges[edge].from == node ? waypoint.next : waypoint.previous;
      if (!slot) slot = work_->walkway_of[edge];
    }
    for (const EdgeId edge : work_->sketch.nodes[node].edges) {
      const WalkwayId walkway = work_->walkway_of[edge];
      if (walkway != waypoint.next && walkway != waypoint.previous) waypoint.branches.push_back(walkway);
    }
  }

 private:
  WaypointId waypoint_at(NodeId id) {
    if (waypoint_of_[id]) return waypoint_of_[id];
    const Node& node = work_->sketch.nodes[id];
    std::string name = node.name;
    if (name.empty()) {
      name = waypoint_names_.claim(work_->sketch.lines[node.line].name + ":" +
                                   std::to_string(counts_[node.line].waypoints++));
    }
    return waypoint_of_[id] = work_->site().waypoints.add({.name = name,
                                                           .position = node.position,
                                                           .width = kLeastWalkwayWidth,
                                                           .branch_ratio = node.branch_ratio});
  }

  struct Counts {
    int waypoints = 0;
    int walkways = 0;
  };

  Work* work_;
  Table<NodeId, WaypointId> waypoint_of_;
  Table<LineId, Counts> counts_;
  UniqueNames waypoint_names_;
  UniqueNames walkway_names_;
};

/// Line by line, and along each, so that names and ids do not depend on how the edges came about.
std::vector<EdgeId> edges_in_order(const Sketch& sketch) {
  std::vector<EdgeId> edges = sketch.all_edges();
  const auto neighbour = [&](EdgeId edge, NodeId Edge::* mine, NodeId Edge::* theirs) {
    const NodeId node = sketch.edges[edge].*mine;
    for (const EdgeId other : sketch.nodes[node].edges) {
      if (sketch.edges[other].line == sketch.edges[edge].line && sketch.edges[other].*theirs == node) return other;
    }
    return EdgeId{};
  };
  std::ranges::stable_sort(edges, {}, [&](EdgeId edge) {
    return std::tuple(sketch.edges[edge].line, static_cast<bool>(neighbour(edge, &Edge::from, &Edge::to)),
                      sketch.edges[edge].from);
  });
  std::vector<EdgeId> ordered;
  std::vector<bool> taken(sketch.edges.size());
  for (const EdgeId first : edges) {
    for (EdgeId edge = first; edge && !taken[edge.index]; edge = neighbour(edge, &Edge::to, &Edge::from)) {
      taken[edge.index] = true;
      ordered.push_back(edge);
    }
  }
  return ordered;
}

/// The strip under a footpath goes on to the wall at a door.
Vec3 strip_end(const Work& work, NodeId id, Vec2 onwards) {
  const Node& node = work.sketch.nodes[id];
  const Building* building = node.edges.size() == 1 ? work.hazards.building_near(node.position, kDoorReach) : nullptr;
  if (building == nullptr) return node.position;
  const double gap = gap_between({.from = node.position, .to = node.position}, building->outline);
  return node.position + at_height(onwards * gap, 0);
}

void pave_footpaths(Work& work, const std::vector<EdgeId>& edges) {
  const Sketch& sketch = work.sketch;
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!sketch.line_of(edges[i]).is_drawn()) continue;
    const Edge& edge = sketch.edges[edges[i]];
    const Walkway& walkway = work.site().walkways[work.walkway_of[edges[i]]];
    if (points.empty()) points.push_back(strip_end(work, edge.from, -walkway.direction));
    points.push_back(strip_end(work, edge.to, walkway.direction));
    const bool goes_on = i + 1 < edges.size() && sketch.edges[edges[i + 1]].line == edge.line &&
                         sketch.edges[edges[i + 1]].from == edge.to &&
                         work.site().walkways[work.walkway_of[edges[i + 1]]].width == walkway.width;
    if (goes_on) continue;
    work.site().footpaths.push_back({.path = Path(points), .width = walkway.width});
    points.clear();
  }
}

void pave_landings(Site& site, const Crossing& crossing) {
  const Walkway& walkway = site.walkways[crossing.walkway];
  for (const auto& [end, depth] : {std::pair(walkway.from, crossing.landings.from),
                                   std::pair(walkway.to, crossing.landings.to - walkway.length)}) {
    const Vec3 near = site.waypoints[end].position;
    const Segment landing{.from = near, .to = near + at_height(walkway.direction * depth, 0)};
    const auto corners = corners_of(box_along(landing, walkway.width), near.z);
    site.paved_areas.push_back({.outline = {corners.begin(), corners.end()}});
  }
}

}  // namespace

void publish_graph(Work& work) {
  Sketch& sketch = work.sketch;
  Table<NodeId, Pair> through;
  for (const NodeId node : sketch.nodes.ids()) through.add(way_through(sketch, node));
  orient(sketch, through);
  Publisher publisher(work);
  const std::vector<EdgeId> edges = edges_in_order(sketch);
  work.walkway_of.resize(sketch.edges.size());
  for (const EdgeId edge : edges) work.walkway_of[edge] = publisher.add_walkway(edge);
  for (const NodeId node : sketch.nodes.ids()) {
    if (!sketch.nodes[node].edges.empty()) publisher.link(node, through[node]);
  }
  pave_footpaths(work, edges);
  for (const Crossing& crossing : work.site().crossings) pave_landings(work.site(), crossing);
}

}  // namespace crossway::layout::walks
