// Edges that a hazard reaches into are cut into short pieces, and their nodes step aside to the nearest free ground.
// Whatever still has no room after that is taken out, so every edge that is left can be a walkway.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kPiece = 1;
constexpr double kShortestEdge = 0.1;
constexpr int kRepairs = 4;
// A walkway narrows to this, or a pavement to this share of its width, before it moves.
constexpr double kEasyWidth = 1.7;
constexpr double kPavementShare = 0.75;
constexpr double kSpare = 0.04;  // Round a node, for the edge to the next.
constexpr double kFurthestMove = 8;
constexpr double kFurthestEase = 1.5;
constexpr int kDirections = 24;
constexpr double kLongestCrossing = 60;

void cut_where_tight(Work& work) {
  Sketch& sketch = work.sketch;
  for (EdgeId edge(0); edge.index < sketch.edges.size(); ++edge.index) {
    if (!sketch.exists(edge)) continue;
    const double width = sketch.edges[edge].width;
    while (sketch.segment(edge).length() > kPiece && work.hazards.room_for(sketch.segment(edge), width) < width) {
      sketch.split(edge, 0.5);
    }
  }
}

/// The nearest point off the carriageway that has `radius` of free ground round it. It tries along `first` first.
std::optional<Vec3> nearest_free(const Hazards& hazards, Vec3 start, Vec2 first, double radius, double furthest) {
  std::vector<const Hazard*> near;
  double searched = 0;
  const auto is_free = [&](Vec3 point) {
    const auto found = std::ranges::find_if(
        near, [&](const Hazard* hazard) { return hazard->gap_to({.from = point, .to = point}, radius) < radius; });
    if (found == near.end()) return !hazards.is_carriageway(point);
    // What blocks one try mostly blocks the next.
    std::rotate(near.begin(), found, found + 1);
    return false;
  };
  std::array<Vec2, kDirections> ways;
  for (int i = 0; Vec2& way : ways) {
    const int turns = (i / 4) + (i / 2 % 2);
    const double angle = (i / 2 % 2 == 0 ? -turns : turns) * 2 * std::numbers::pi / kDirections;
    way = ((first * std::cos(angle)) + (left_of(first) * std::sin(angle))) * (i++ % 2 == 0 ? 1 : -1);
  }
  for (int step = 1; step * 0.05 <= furthest; step += 1 + (step / 20)) {
    const double shift = step * 0.05;
    if (shift > searched) {
      searched = shift + 1;
      near = hazards.near({.from = start, .to = start}, searched + radius);
    }
    for (const Vec2 way : ways) {
      if (const Vec3 point = start + at_height(way * shift, 0); is_free(point)) return point;
    }
  }
  return std::nullopt;
}

double easy_width(const Sketch& sketch, NodeId node) {
  double easy = kForever;
  for (const EdgeId edge : sketch.nodes[node].edges) {
    const double width = sketch.edges[edge].width;
    const Line::Kind kind = sketch.line_of(edge).kind;
    const double kept = kind == Line::Kind::Pavement || kind == Line::Kind::Footway ? kPavementShare * width : 0;
    easy = std::min({easy, width, std::max(kEasyWidth, kept)});
  }
  return easy;
}

/// Finds the least room first, and more from there, so that a node on a narrow island does not leave it.
void step_aside(Work& work, NodeId node, Vec2 sideways) {
  const double easy = easy_width(work.sketch, node);
  Vec3 position = work.sketch.nodes[node].position;
  const double room = work.hazards.room_for({.from = position, .to = position}, easy + (2 * kSpare));
  const double least = (kLeastWalkwayWidth / 2) + kSpare;
  if (room >= std::max(easy, 2 * least)) return;
  if (room < 2 * least) {
    const auto free =
        nearest_free(work.hazards, position, sideways, least, room < kLeastWalkwayWidth ? kFurthestMove : kPiece);
    if (!free) return;
    sideways = unit((*free - position).xy());
    position = *free;
  }
  if (easy / 2 > least)
    position = nearest_free(work.hazards, position, sideways, easy / 2, kFurthestEase).value_or(position);
  work.sketch.move(node, position);
}

void merge_close_nodes(Sketch& sketch) {
  for (EdgeId edge(0); edge.index < sketch.edges.size(); ++edge.index) {
    if (!sketch.exists(edge) || sketch.segment(edge).length() >= kShortestEdge) continue;
    sketch.merge(sketch.edges[edge].to, sketch.edges[edge].from);
  }
}

/// Finds the edges that have too little room. It looks again only at those that have moved since the last time.
class BlockedEdges {
 public:
  std::vector<EdgeId> find(const Work& work) {
    verdicts_.resize(work.sketch.edges.size());
    std::vector<EdgeId> blocked = work.sketch.all_edges();
    std::erase_if(blocked, [&](EdgeId edge) {
      const Segment segment = work.sketch.segment(edge);
      std::optional<Verdict>& last = verdicts_[edge];
      if (!last || last->segment.from != segment.from || last->segment.to != segment.to) {
        last = {.segment = segment, .is_walkable = work.hazards.is_walkable(segment)};
      }
      return last->is_walkable;
    });
    return blocked;
  }

 private:
  struct Verdict {
    Segment segment;
    bool is_walkable = false;
  };
  Table<EdgeId, std::optional<Verdict>> verdicts_;
};

/// What is blocked by traffic between two places is crossed.
void take_out(Work& work, const Cluster& cluster) {
  Sketch& sketch = work.sketch;
  if (work.scenario().from_map && !sketch.line_of(cluster.edges.front()).is_users()) {
    work.pass_over(cluster);
    return;
  }
  const auto is_walled = [&](EdgeId edge) {
    return std::ranges::any_of(
        work.hazards.near(sketch.segment(edge), kLeastWalkwayWidth / 2), [&](const Hazard* hazard) {
          return hazard->building != nullptr && hazard->gap_to(sketch.segment(edge), kForever) < kLeastWalkwayWidth / 2;
        });
  };
  bool is_crossed = cluster.ports.size() > 1 && std::ranges::none_of(cluster.edges, is_walled);
  for (std::size_t i = 1; i < cluster.ports.size() && is_crossed; ++i) {
    const Segment way{.from = sketch.nodes[cluster.ports.front()].position,
                      .to = sketch.nodes[cluster.ports[i]].position};
    is_crossed = way.length() < kLongestCrossing;
    if (is_crossed) work.want_crossing(way, cluster.edges.front());
  }
  if (!is_crossed) {
    work.warn_of(sketch.line_of(cluster.edges.front()),
                 "has less than 1 m of room beside traffic or a building; that part is left out",
                 "parts of pavements with less than 1 m of room beside traffic or a building were left out",
                 cluster.edges.front());
  }
  for (const EdgeId edge : cluster.edges) sketch.remove(edge);
}

}  // namespace

void fit_lines(Work& work) {
  Sketch& sketch = work.sketch;
  cut_where_tight(work);
  Table<NodeId, Vec2> sideways(sketch.nodes.size());
  for (const EdgeId edge : sketch.all_edges()) {
    sideways[sketch.edges[edge].from] = sideways[sketch.edges[edge].to] = left_of(sketch.segment(edge).direction());
  }
  for (const NodeId node : sideways.ids()) {
    if (!sketch.nodes[node].edges.empty()) step_aside(work, node, sideways[node]);
  }
  merge_close_nodes(sketch);
  BlockedEdges finder;
  std::vector<EdgeId> blocked = finder.find(work);
  for (int round = 0; round < kRepairs && !blocked.empty(); ++round) {
    for (const EdgeId edge : blocked) {
      const Vec2 across = left_of(sketch.segment(edge).direction());
      step_aside(work, sketch.split(edge, 0.5), across);
    }
    merge_close_nodes(sketch);
    blocked = finder.find(work);
  }
  for (const Cluster& cluster : sketch.clusters(blocked)) take_out(work, cluster);
}

}  // namespace crossway::layout::walks
