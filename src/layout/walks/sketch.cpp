#include "layout/walks/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace crossway::layout::walks {

Segment Sketch::segment(EdgeId edge) const {
  return {.from = nodes[edges[edge].from].position, .to = nodes[edges[edge].to].position};
}

std::vector<EdgeId> Sketch::all_edges() const {
  std::vector<EdgeId> all;
  for (const EdgeId edge : edges.ids()) {
    if (exists(edge)) all.push_back(edge);
  }
  return all;
}

NodeId Sketch::current(NodeId node) const {
  while (nodes[node].merged_into) node = nodes[node].merged_into;
  return node;
}

bool Sketch::ends_crossing(NodeId node) const {
  return std::ranges::any_of(nodes[node].edges, [&](EdgeId edge) { return static_cast<bool>(edges[edge].crossing); });
}

std::vector<EdgeId> Sketch::edges_near(const Segment& segment, double reach) const {
  std::vector<EdgeId> found;
  for (const std::uint32_t number : grid_.near(segment, reach)) {
    if (exists(EdgeId(number))) found.emplace_back(number);
  }
  std::ranges::sort(found);
  return found;
}

std::vector<Hit> Sketch::hits(Vec3 point, double reach, double rise) const {
  std::vector<Hit> found;
  for (const EdgeId edge : edges_near({.from = point, .to = point}, reach)) {
    const Segment line = segment(edge);
    const double nearest = line.share_nearest(point.xy());
    Hit hit{.edge = edge, .share = edges[edge].crossing ? std::round(nearest) : nearest};
    hit.point = line.at(hit.share);
    hit.distance = distance(hit.point.xy(), point.xy());
    if (hit.distance <= reach && std::abs(hit.point.z - point.z) <= rise) found.push_back(hit);
  }
  std::ranges::stable_sort(found, {}, &Hit::distance);
  return found;
}

std::vector<Cluster> Sketch::clusters(const std::vector<EdgeId>& among) const {
  const std::set<EdgeId> members(among.begin(), among.end());
  std::set<NodeId> seen;
  std::vector<Cluster> found;
  for (const EdgeId first : among) {
    if (!seen.insert(edges[first].from).second) continue;
    Cluster& cluster = found.emplace_back(Cluster{.nodes = {edges[first].from}});
    for (std::size_t i = 0; i < cluster.nodes.size(); ++i) {
      const NodeId node = cluster.nodes[i];
      bool is_port = false;
      for (const EdgeId edge : nodes[node].edges) {
        is_port = is_port || !members.contains(edge);
        if (!members.contains(edge)) continue;
        if (edges[edge].from == node) cluster.edges.push_back(edge);
        if (seen.insert(edges[edge].other(node)).second) cluster.nodes.push_back(edges[edge].other(node));
      }
      if (is_port) cluster.ports.push_back(node);
    }
  }
  return found;
}

std::map<NodeId, double> Sketch::walks_from(NodeId start, double limit, bool may_cross) const {
  std::map<NodeId, double> done;
  for (std::set<std::pair<double, NodeId>> open{{0, start}}; !open.empty();) {
    const auto [walked, node] = open.extract(open.begin()).value();
    if (!done.emplace(node, walked).second) continue;
    for (const EdgeId edge : nodes[node].edges) {
      const double further = walked + segment(edge).length();
      if (further <= limit && (may_cross || !edges[edge].crossing)) open.emplace(further, edges[edge].other(node));
    }
  }
  return done;
}

bool Sketch::leads_to(const std::map<NodeId, double>& walks, const Hit& hit, double limit) const {
  return std::ranges::any_of(std::array{edges[hit.edge].from, edges[hit.edge].to}, [&](NodeId end) {
    const auto walk = walks.find(end);
    return walk != walks.end() && walk->second + distance(nodes[end].position.xy(), hit.point.xy()) <= limit;
  });
}

EdgeId Sketch::connect(const Edge& edge) {
  const auto repeats = [&](EdgeId old) {
    return !edge.crossing && !edges[old].crossing && edges[old].other(edge.from) == edge.to;
  };
  if (edge.from == edge.to || std::ranges::any_of(nodes[edge.from].edges, repeats)) return {};
  const EdgeId id = edges.add(edge);
  nodes[edges[id].from].edges.push_back(id);
  nodes[edges[id].to].edges.push_back(id);
  grid_.add(id.index, box_along(segment(id), 0));
  return id;
}

void Sketch::remove(EdgeId edge) {
  std::erase(nodes[edges[edge].from].edges, edge);
  std::erase(nodes[edges[edge].to].edges, edge);
  edges[edge].from = {};
}

NodeId Sketch::split(EdgeId edge, double share) {
  Edge rest = edges[edge];
  rest.from = nodes.add({.position = segment(edge).at(share), .line = rest.line, .edges = {edge}});
  std::erase(nodes[rest.to].edges, edge);
  edges[edge].to = rest.from;
  connect(rest);
  return rest.from;
}

NodeId Sketch::node_at(EdgeId edge, double share, double snap) {
  if (std::min(share, 1 - share) * segment(edge).length() > snap) return split(edge, share);
  return share < 0.5 ? edges[edge].from : edges[edge].to;
}

void Sketch::move(NodeId node, Vec3 position) {
  nodes[node].position = position;
  for (const EdgeId edge : nodes[node].edges) grid_.add(edge.index, box_along(segment(edge), 0));
}

void Sketch::merge(NodeId node, NodeId into) {
  if (node == into) return;
  while (!nodes[node].edges.empty()) {
    const EdgeId old = nodes[node].edges.front();
    Edge moved = edges[old];
    (moved.from == node ? moved.from : moved.to) = into;
    remove(old);
    connect(moved);
  }
  Node& gone = nodes[node];
  Node& kept = nodes[into];
  gone.merged_into = into;
  kept.pinned = kept.pinned || gone.pinned;
  if (kept.branch_ratio == Node{}.branch_ratio) kept.branch_ratio = gone.branch_ratio;
  if (!kept.name.empty() || gone.name.empty()) return;
  kept.name = gone.name;
  kept.line = gone.line;
}

}  // namespace crossway::layout::walks
