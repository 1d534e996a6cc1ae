// Each end of a crossing lies on its centre line. The nearest walkway is bent to meet it there, or else linked to it.

#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kLeastSetback = 0.55;
constexpr double kUsualSetback = 1;
constexpr double kFurthestSetback = 3;
constexpr double kLandingDepth = 3;
constexpr double kFurthestBend = 1.3;
constexpr double kBendLength = 3;
constexpr double kStraight = 0.03;
constexpr double kSnap = 0.7;
constexpr double kSamePoint = 0.005;
constexpr double kShortestEdge = 0.1;
constexpr double kLinkReach = 4;      // To the edge of a walkway.
constexpr double kMapLinkReach = 12;  // Layout puts a junction's crosswalk some way from where it is mapped.
constexpr double kSearchReach = 20;
constexpr double kLinkWidth = 2;
constexpr double kStubLength = 1.5;

/// One end of a crossing, from the edge of its road outwards.
struct End {
  Vec3 edge;
  Vec2 outwards;
  double room = 0;

  [[nodiscard]] Vec3 at(double setback) const { return edge + at_height(outwards * setback, 0); }
};

/// In the middle of the walkway that passes, if one does.
Vec3 waypoint_of(const Sketch& sketch, const End& end) {
  const double furthest = std::max(kLeastSetback, std::min(kFurthestSetback, end.room - kLeastSetback));
  const Segment axis{.from = end.at(-kFurthestBend), .to = end.at(furthest)};
  double setback = kForever;
  for (const EdgeId edge : sketch.edges_near(axis, 0)) {
    const Segment other = sketch.segment(edge);
    const auto share = crossing_share(other, axis);
    if (!share || sketch.edges[edge].crossing || std::abs(other.at(*share).z - end.edge.z) > kOneFloor) continue;
    setback = std::min(setback, dot((other.at(*share) - end.edge).xy(), end.outwards));
  }
  return end.at(std::clamp(std::isfinite(setback) ? setback : kUsualSetback, kLeastSetback, furthest));
}

/// Moves a node if its edges have room. A long edge bends only near its end.
bool try_moving(Work& work, NodeId node, Vec3 target) {
  Sketch& sketch = work.sketch;
  if (sketch.ends_crossing(node)) return false;
  const Vec3 start = sketch.nodes[node].position;
  target.z = start.z;
  std::vector<std::pair<EdgeId, double>> bends;
  for (const EdgeId edge : sketch.nodes[node].edges) {
    const Segment old{.from = start, .to = sketch.nodes[sketch.edges[edge].other(node)].position};
    const bool is_bent =
        old.length() > 2 * kBendLength && std::abs(cross(old.direction(), (target - start).xy())) > kStraight;
    const double share = is_bent ? kBendLength / old.length() : 1;
    const Segment moved{.from = target, .to = old.at(share)};
    if (moved.length() < kShortestEdge || !work.hazards.is_walkable(moved)) return false;
    if (is_bent) bends.emplace_back(edge, sketch.edges[edge].from == node ? share : 1 - share);
  }
  for (const auto& [edge, share] : bends) sketch.split(edge, share);
  sketch.move(node, target);
  return true;
}

NodeId bend_to(Work& work, const Hit& hit, Vec3 point) {
  if (hit.distance > kFurthestBend || work.sketch.edges[hit.edge].crossing) return {};
  const Edge edge = work.sketch.edges[hit.edge];
  const double length = work.sketch.segment(hit.edge).length();
  const NodeId nearer = hit.share < 0.5 ? edge.from : edge.to;
  const double gap = std::min(hit.share, 1 - hit.share) * length;
  if (gap < kSnap && try_moving(work, nearer, point)) return nearer;
  if (gap < kShortestEdge) return {};
  const NodeId middle = work.sketch.split(hit.edge, hit.share);
  return try_moving(work, middle, point) ? middle : NodeId{};
}

NodeId link_to(Work& work, Vec3 point, const std::string& name) {
  Sketch& sketch = work.sketch;
  const bool from_map = work.scenario().from_map;
  for (const Hit& hit : sketch.hits(point, kSearchReach)) {
    if (hit.distance > (from_map ? kMapLinkReach : kLinkReach) + (sketch.edges[hit.edge].width / 2)) continue;
    const double length = sketch.segment(hit.edge).length();
    const double share =
        std::min(hit.share, 1 - hit.share) * length < kShortestEdge ? std::round(hit.share) : hit.share;
    const Segment way{.from = sketch.segment(hit.edge).at(share), .to = point};
    if (!work.hazards.is_walkable(way) || (from_map && work.hazards.meets_carriageway(way))) continue;
    const NodeId target = sketch.node_at(hit.edge, share, kSamePoint);
    if (way.length() < kSamePoint) return target;
    const LineId line = sketch.lines.add({.name = name + ".link", .kind = Line::Kind::Link});
    const NodeId node = sketch.nodes.add({.position = point, .line = line});
    sketch.connect({.from = target, .to = node, .line = line, .width = kLinkWidth});
    return node;
  }
  return {};
}

/// Ground to turn round on, where no walkway is near.
NodeId add_landing(Work& work, Vec3 point, Vec2 outwards, const std::string& name) {
  Sketch& sketch = work.sketch;
  const LineId line = sketch.lines.add({.name = name + ".landing", .kind = Line::Kind::Landing});
  const NodeId node = sketch.nodes.add({.position = point, .line = line});
  for (const Vec2 way : {outwards, left_of(outwards), -left_of(outwards)}) {
    const Vec3 far = point + at_height(way * kStubLength, 0);
    if (!work.hazards.is_walkable({.from = point, .to = far})) continue;
    sketch.connect(
        {.from = node, .to = sketch.nodes.add({.position = far, .line = line}), .line = line, .width = kLinkWidth});
    break;
  }
  return node;
}

NodeId attach(Work& work, const End& end, const std::string& name) {
  const Vec3 point = waypoint_of(work.sketch, end);
  const std::vector<Hit> near = work.sketch.hits(point, kFurthestBend);
  NodeId node = near.empty() ? NodeId{} : bend_to(work, near.front(), point);
  if (!node) node = link_to(work, point, name);
  return node ? node : add_landing(work, point, end.outwards, name);
}

bool add_crossing(Work& work, const WantedCrossing& wanted, const CrossingShape& shape, const std::string& name) {
  Sketch& sketch = work.sketch;
  const Frame& frame = shape.frame;
  const End first{.edge = at_height(frame.at(shape.road.from, 0), wanted.place.from.z),
                  .outwards = -frame.axis,
                  .room = shape.road.from - shape.free.from};
  const End second{.edge = at_height(frame.at(shape.road.to, 0), wanted.place.to.z),
                   .outwards = frame.axis,
                   .room = shape.free.to - shape.road.to};
  const NodeId from = attach(work, first, name);
  const Vec3 kept = sketch.nodes[from].position;
  const NodeId to = attach(work, second, name);
  if (from == to || sketch.nodes[from].position != kept) return false;
  const double start = dot(kept.xy() - frame.origin, frame.axis);
  const double length = distance(kept.xy(), sketch.nodes[to].position.xy());
  const CrossingId crossing =
      work.site().crossings.add({.name = name,
                                 .road = {.from = shape.road.from - start, .to = shape.road.to - start},
                                 .landings = {.from = std::max(-kLandingDepth, shape.free.from - start),
                                              .to = std::min(length + kLandingDepth, shape.free.to - start)},
                                 .priority = wanted.place.priority,
                                 .marked = wanted.marked,
                                 .signal = wanted.place.signal,
                                 .signal_group = wanted.place.signal_group});
  const LineId line = sketch.lines.add({.name = name, .kind = Line::Kind::Crossing});
  sketch.connect({.from = from, .to = to, .line = line, .width = shape.width, .crossing = crossing});
  return true;
}

/// Removes what is left of a line between a crossing's end and the kerb.
void drop_stubs(Sketch& sketch) {
  for (const NodeId id : sketch.nodes.ids()) {
    const Node& node = sketch.nodes[id];
    if (node.edges.size() != 1 || sketch.ends_crossing(id)) continue;
    const EdgeId stub = node.edges.front();
    const NodeId root = sketch.edges[stub].other(id);
    const bool is_spare = sketch.line_of(stub).kind != Line::Kind::Landing && sketch.nodes[root].edges.size() > 2;
    if (is_spare && sketch.ends_crossing(root) && sketch.segment(stub).length() < kStubLength) sketch.merge(id, root);
  }
}

}  // namespace

bool try_crossing(Work& work, const WantedCrossing& wanted) {
  const auto shape = shape_crossing(work, wanted.place);
  return shape && add_crossing(work, wanted, *shape, work.crossing_names.claim(wanted.place.name));
}

void add_crossings(Work& work) {
  for (const WantedCrossing& wanted : work.wanted) {
    if (work.scenario().from_map && is_crossed_already(work.sketch, wanted.place)) continue;
    if (try_crossing(work, wanted) || work.scenario().from_map || (work.scenario().imported && !wanted.marked))
      continue;
    work.note("crossings with no safe ground to wait on at one end are not used", wanted.place.name);
  }
  drop_stubs(work.sketch);
}

}  // namespace crossway::layout::walks
