// What becomes of a footpath where it is drawn into a building or a road.

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "layout/walks/steps.hpp"
#include "scenario/names.hpp"
#include "site/crosswalks.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kSampleStep = 0.2;
constexpr double kLeastRefuge = 2.5;
constexpr double kAtKerb = 0.6;
constexpr double kLongestCrossing = 80;
constexpr double kAlongTraffic = 0.9;  // The cosine of 25 degrees.
constexpr double kMostMetresAlong = 3;
constexpr double kDoorstep = 1.5;

std::vector<EdgeId> drawn_edges(const Sketch& sketch) {
  std::vector<EdgeId> edges = sketch.all_edges();
  std::erase_if(edges, [&](EdgeId edge) { return !sketch.line_of(edge).is_drawn(); });
  return edges;
}

double length_of(const Sketch& sketch, const Cluster& cluster) {
  double length = 0;
  for (const EdgeId edge : cluster.edges) length += sketch.segment(edge).length();
  return length;
}

/// Splits an edge just outside wherever it enters or leaves some ground, and lists the parts that are on that.
void list_parts_on(Sketch& sketch, EdgeId edge, const std::function<bool(Vec3)>& is_on, std::vector<EdgeId>& parts) {
  const Segment whole = sketch.segment(edge);
  const int steps = 1 + static_cast<int>(whole.length() / kSampleStep);
  int start = 0;
  bool was_on = false;
  bool sample = is_on(whole.from);
  for (int i = 0; i < steps; ++i) {
    const bool next = is_on(whole.at((i + 1.0) / steps));
    const bool on = sample || next;
    if (i > 0 && on != was_on) {
      if (was_on) parts.push_back(edge);
      edge = sketch.nodes[sketch.split(edge, static_cast<double>(i - start) / (steps - start))].edges.back();
      start = i;
    }
    was_on = on;
    sample = next;
  }
  if (was_on) parts.push_back(edge);
}

/// Draws a dead end back from a wall, so that its round end fits.
void step_back_from_wall(Work& work, NodeId node) {
  Sketch& sketch = work.sketch;
  const Edge edge = sketch.edges[sketch.nodes[node].edges.front()];
  const Segment back{.from = sketch.nodes[node].position, .to = sketch.nodes[edge.other(node)].position};
  const double radius = std::min(edge.width / 2, kDoorstep);
  const int steps = static_cast<int>(std::min(2 * radius, back.length() - kSampleStep) / (kSampleStep / 4));
  for (int i = 0; i <= steps; ++i) {
    const Vec3 point = i == 0 ? back.from : back.at(i * kSampleStep / 4 / back.length());
    if (work.hazards.building_near(point, radius) != nullptr) continue;
    sketch.move(node, point);
    return;
  }
}

std::vector<EdgeId> edges_in_roads(Work& work) {
  Sketch& sketch = work.sketch;
  std::vector<EdgeId> inside;
  for (const EdgeId edge : drawn_edges(sketch)) {
    if (work.is_mapped(sketch.line_of(edge)) || !work.hazards.meets_carriageway(sketch.segment(edge))) continue;
    list_parts_on(sketch, edge, [&](Vec3 point) { return work.hazards.is_carriageway(point); }, inside);
  }
  if (inside.empty()) return inside;
  // A gap between two carriageways that is too narrow to wait in counts as road.
  const std::set<EdgeId> in_road(inside.begin(), inside.end());
  const auto meets_road = [&](NodeId node) {
    return std::ranges::any_of(sketch.nodes[node].edges, [&](EdgeId edge) { return in_road.contains(edge); });
  };
  std::vector<EdgeId> outside = drawn_edges(sketch);
  std::erase_if(outside, [&](EdgeId edge) { return in_road.contains(edge); });
  for (const Cluster& gap : sketch.clusters(outside)) {
    const bool is_between = gap.ports.size() > 1 && std::ranges::all_of(gap.ports, meets_road);
    if (is_between && length_of(sketch, gap) < kLeastRefuge) inside.append_range(gap.edges);
  }
  return inside;
}

/// Whether there is ground to stand on just beyond a point.
bool is_at_kerb(const Hazards& hazards, Vec3 point) {
  return std::ranges::any_of(std::array<Vec3, 4>{{{.x = 1}, {.y = 1}, {.x = -1}, {.y = -1}}}, [&](Vec3 way) {
    return !hazards.is_carriageway(point + (way * kAtKerb)) && !hazards.is_carriageway(point + (way * (3 * kAtKerb)));
  });
}

void warn_of_dead_end(Work& work, NodeId end) {
  const Node& node = work.sketch.nodes[end];
  std::string where = "into the road";
  for (const Crosswalk* crosswalk : crosswalks_of(work.site())) {
    const Box ground = box_along({.from = crosswalk->from, .to = crosswalk->to}, crosswalk->width);
    if (gap_between(node.position.xy(), ground) <= 0) where = "onto crosswalk " + in_quotes(crosswalk->name);
  }
  work.warn_of(work.sketch.line_of(node.edges.front()),
               "leads " + where + " and has no way out at waypoint " + in_quotes(node.name) +
                   "; it now ends at the kerb. Draw it on to the far side, or end it on the pavement",
               "footways that end in the road were cut back to the kerb");
}

void cut_out(Work& work, const Cluster& cluster) {
  Sketch& sketch = work.sketch;
  std::vector<NodeId> ports = cluster.ports;
  std::vector<NodeId> dead_ends;
  for (const NodeId node : cluster.nodes) {
    if (sketch.nodes[node].edges.size() > 1) continue;
    (is_at_kerb(work.hazards, sketch.nodes[node].position) ? ports : dead_ends).push_back(node);
  }
  std::vector<Segment> ways;
  for (std::size_t i = 1; i < ports.size(); ++i) {
    ways.push_back({.from = sketch.nodes[ports.front()].position, .to = sketch.nodes[ports[i]].position});
  }
  const double length = length_of(sketch, cluster);
  const bool only_touches = dead_ends.empty() && cluster.ports.size() == 1 && length < 2 * kAtKerb;
  const bool crosses = std::ranges::all_of(ways, [&](const Segment& way) { return goes_across(work.hazards, way); });
  if (ports.empty() || (!crosses && !only_touches)) {
    if (length > kMostMetresAlong) {
      work.warn_of(sketch.line_of(cluster.edges.front()), "runs along in a road, and is moved aside",
                   "footways that run along in a road were moved aside", cluster.edges.front());
    }
    return;
  }
  for (const NodeId end : dead_ends) warn_of_dead_end(work, end);
  if (only_touches) ways.clear();
  for (const Segment& way : ways) work.want_crossing(way, cluster.edges.front());
  for (const EdgeId edge : cluster.edges) sketch.remove(edge);
}

}  // namespace

bool goes_across(const Hazards& hazards, const Segment& way) {
  if (way.length() > kLongestCrossing) return false;
  const int steps = 2 + static_cast<int>(way.length());
  const auto is_along = [&](Vec2 traffic) { return std::abs(dot(traffic, way.direction())) > kAlongTraffic; };
  int across = 0;
  int along = 0;
  for (int i = 1; i < steps; ++i) {
    const std::vector<Vec2> traffic = hazards.traffic_at(way.at(static_cast<double>(i) / steps));
    if (!traffic.empty()) ++(std::ranges::all_of(traffic, is_along) ? along : across);
  }
  return across > along && along <= kMostMetresAlong;
}

void cut_at_buildings(Work& work) {
  if (work.site().buildings.empty()) return;
  Sketch& sketch = work.sketch;
  std::vector<EdgeId> inside;
  for (const EdgeId edge : drawn_edges(sketch)) {
    const std::vector<const Hazard*> met = work.hazards.buildings_met(sketch.segment(edge));
    const auto is_indoors = [&](Vec3 point) {
      return std::ranges::any_of(met, [&](const Hazard* hazard) { return hazard->covers(point); });
    };
    if (!met.empty()) list_parts_on(sketch, edge, is_indoors, inside);
  }
  for (const Cluster& cluster : sketch.clusters(inside)) {
    if (cluster.ports.empty())
      work.warn_of(sketch.line_of(cluster.edges.front()), "lies inside a building, and is left out",
                   "footways inside buildings were left out");
  }
  for (const EdgeId edge : inside) sketch.remove(edge);
  for (const NodeId node : sketch.nodes.ids()) {
    const std::vector<EdgeId>& edges = sketch.nodes[node].edges;
    if (edges.size() == 1 && sketch.line_of(edges.front()).is_drawn()) step_back_from_wall(work, node);
  }
}

void cut_at_roads(Work& work) {
  for (const Cluster& cluster : work.sketch.clusters(edges_in_roads(work))) cut_out(work, cluster);
}

}  // namespace crossway::layout::walks
