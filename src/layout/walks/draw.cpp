#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kSameEnd = 0.05;
constexpr double kDoorReach = 0.5;
constexpr double kTaperStep = 0.5;  // In width, from one edge to the next.
constexpr double kShortestTaper = 1.5;
constexpr int kAreaBends = 3;

double usable(double width) { return std::max(width, kLeastWalkwayWidth); }

/// The nearest point to `point` that lies about `depth` inside an outline.
Vec3 inset(Vec3 point, std::span<const Vec3> outline, double depth) {
  const double inwards = signed_area(outline) > 0 ? 1 : -1;
  Segment side = side_of(outline, 0);
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const Segment other = side_of(outline, i);
    if (other.length() > 0 && other.distance_to(point.xy()) < side.distance_to(point.xy())) side = other;
  }
  const Vec2 edge = side.at(side.share_nearest(point.xy())).xy();
  for (const double share : {1.0, 0.5}) {
    const Vec2 inside = edge + (left_of(side.direction()) * (inwards * depth * share));
    if (is_inside(inside, outline)) return at_height(inside, point.z);
  }
  return at_height(edge, point.z);
}

class Drawer {
 public:
  explicit Drawer(Work& work) : work_(&work), sketch_(&work.sketch) {}

  void draw_pavement(const Pavement& pavement, const Draft::PavementOrigin& origin) {
    const LineId line = sketch_->lines.add({.name = origin.name,
                                            .kind = origin.is_lane ? Line::Kind::Footway : Line::Kind::Pavement,
                                            .owner = origin.road != nullptr ? origin.road->id : ""});
    const std::vector<Vec3>& points = pavement.path.points();
    NodeId last = end_at(points.front(), line);
    for (std::size_t i = 1; i < points.size(); ++i) {
      const NodeId next = i + 1 == points.size() ? end_at(points[i], line) : node_at(points[i], line);
      sketch_->connect({.from = last, .to = next, .line = line, .width = usable(pavement.width)});
      last = next;
    }
  }

  void draw_footpath(const scenario::Footpath& path) {
    const LineId line = sketch_->lines.add({.name = path.id,
                                            .kind = Line::Kind::Footpath,
                                            .owner = path.id,
                                            .source = path.source,
                                            .is_imported = is_imported(path)});
    const bool shares_any_point = work_->is_mapped(sketch_->lines[line]);
    const std::size_t count = path.waypoints.size();
    std::vector<NodeId> nodes;
    for (const scenario::Waypoint& waypoint : path.waypoints) {
      const bool is_end = nodes.empty() || nodes.size() + 1 == count;
      nodes.push_back(is_end || shares_any_point ? end_at(waypoint.position, line) : node_at(waypoint.position, line));
      const std::string name = waypoint.id.empty() ? path.id + "." + std::to_string(nodes.size() - 1) : waypoint.id;
      work_->waypoints[name] = nodes.back();
      widths_[name] = usable(waypoint.width.value_or(path.width));
      Node& node = sketch_->nodes[nodes.back()];
      if (waypoint.branch_ratio != Node{}.branch_ratio) node.branch_ratio = waypoint.branch_ratio;
      node.pinned = node.pinned || !is_imported(path);
      if (!node.name.empty()) continue;
      node.name = name;
      node.line = line;
    }
    for (std::size_t i = 0; i + (path.loop ? 0 : 1) < count; ++i) {
      const std::size_t next = (i + 1) % count;
      taper({.from = nodes[i], .to = nodes[next], .line = line}, usable(path.waypoints[i].width.value_or(path.width)),
            usable(path.waypoints[next].width.value_or(path.width)));
    }
  }

  /// A branch is as wide as the narrower of its ends.
  void draw_branches(const scenario::Footpath& path) {
    for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
      const scenario::Waypoint& waypoint = path.waypoints[i];
      const std::string name = waypoint.id.empty() ? path.id + "." + std::to_string(i) : waypoint.id;
      for (const std::string& branch : waypoint.branches) {
        const NodeId to = scenario::look_up(work_->waypoints, branch, "waypoint", waypoint.source);
        const LineId line = sketch_->lines.add({.name = std::string(name).append(">").append(branch),
                                                .kind = Line::Kind::Branch,
                                                .owner = path.id,
                                                .source = waypoint.source,
                                                .is_imported = is_imported(path)});
        sketch_->connect({.from = work_->waypoints[name],
                          .to = to,
                          .line = line,
                          .width = std::min(widths_[name], widths_[branch])});
      }
    }
  }

  /// Joins its doors by the shortest tree.
  void draw_area(const scenario::WalkingArea& area) {
    const LineId line = sketch_->lines.add({.name = area.id, .kind = Line::Kind::Area, .source = area.source});
    std::vector<NodeId> apart;
    apart.reserve(area.doors.size());
    for (const Vec3& door : area.doors) apart.push_back(door_of(area, door, line));
    std::vector<NodeId> joined;
    while (!apart.empty()) {
      Edge best{.to = apart.front(), .line = line, .width = usable(area.width)};
      double shortest = kForever;
      for (const NodeId from : joined) {
        for (const NodeId to : apart) {
          const double length = distance(sketch_->nodes[from].position.xy(), sketch_->nodes[to].position.xy());
          if (length >= shortest) continue;
          shortest = length;
          best.from = from;
          best.to = to;
        }
      }
      if (best.from) keep_within(area, sketch_->connect(best));
      joined.push_back(best.to);
      std::erase(apart, best.to);
    }
  }

 private:
  /// An imported scenario that marks none of its paths may still have got them from where it got its roads.
  [[nodiscard]] bool is_imported(const scenario::Footpath& path) const {
    const Scenario& scenario = work_->scenario();
    if (path.from_map || !scenario.imported) return path.from_map;
    const auto is_from_elsewhere = [&](const scenario::Road& road) {
      return !road.source.file.starts_with(path.source.file);
    };
    return !scenario.from_map && std::ranges::none_of(scenario.footpaths, &scenario::Footpath::from_map) &&
           std::ranges::none_of(scenario.roads, is_from_elsewhere);
  }

  NodeId node_at(Vec3 point, LineId line) { return sketch_->nodes.add({.position = point, .line = line}); }

  /// Nearest first.
  [[nodiscard]] std::vector<NodeId> ends_near(Vec3 point, double reach) const {
    const auto gap = [&](NodeId node) { return distance(sketch_->nodes[node].position.xy(), point.xy()); };
    std::vector<NodeId> found;
    for (const std::uint32_t number : ends_.near({.from = point, .to = point}, reach)) {
      const NodeId node(number);
      if (gap(node) <= reach && std::abs(sketch_->nodes[node].position.z - point.z) < kOneFloor) found.push_back(node);
    }
    std::ranges::stable_sort(found, {}, gap);
    return found;
  }

  NodeId end_at(Vec3 point, LineId line) {
    if (const std::vector<NodeId> known = ends_near(point, kSameEnd); !known.empty()) return known.front();
    const NodeId node = node_at(point, line);
    ends_.add(node.index, {.centre = point.xy()});
    return node;
  }

  /// A door at which no line ends is for a crosswalk, or for the next area. It is set back from the edge.
  NodeId door_of(const scenario::WalkingArea& area, Vec3 door, LineId line) {
    if (const std::vector<NodeId> known = ends_near(door, kDoorReach); !known.empty()) return known.front();
    const bool has_ground = area.outline.size() > 2;
    const bool is_on_edge =
        has_ground && distance(nearest_on_outline(door.xy(), area.outline).xy(), door.xy()) < kDoorReach;
    const bool is_at_kerb = std::ranges::any_of(work_->wanted, [&](const WantedCrossing& wanted) {
      return std::min(distance(wanted.place.from.xy(), door.xy()), distance(wanted.place.to.xy(), door.xy())) <
             kDoorReach;
    });
    return is_on_edge && is_at_kerb ? node_at(inset(door, area.outline, 1), line) : end_at(door, line);
  }

  /// Bends an edge whose middle is outside its area.
  void keep_within(const scenario::WalkingArea& area, EdgeId first) {
    if (!first || area.outline.size() < 3) return;
    std::vector<EdgeId> parts{first};
    for (int round = 0; round < kAreaBends; ++round) {
      for (const EdgeId edge : std::vector(parts)) {
        const Segment segment = sketch_->segment(edge);
        if (segment.length() < 2 || is_inside(segment.at(0.5).xy(), area.outline)) continue;
        const NodeId bend = sketch_->split(edge, 0.5);
        sketch_->move(bend, inset(segment.at(0.5), area.outline, area.width / 2));
        parts.push_back(sketch_->nodes[bend].edges.back());
      }
    }
  }

  /// A walkway has one width, so a leg that widens is drawn in steps.
  void taper(Edge edge, double from_width, double to_width) {
    const Segment whole{.from = sketch_->nodes[edge.from].position, .to = sketch_->nodes[edge.to].position};
    const double fit =
        std::min(std::ceil(std::abs(to_width - from_width) / kTaperStep), whole.length() / kShortestTaper);
    const int steps = std::max(1, static_cast<int>(fit));
    const NodeId end = edge.to;
    for (int i = 1; i <= steps; ++i) {
      edge.to = i == steps ? end : node_at(whole.at(static_cast<double>(i) / steps), edge.line);
      if (i < steps) sketch_->nodes[edge.to].pinned = true;
      edge.width = std::lerp(from_width, to_width, (i - 0.5) / steps);
      sketch_->connect(edge);
      edge.from = edge.to;
    }
  }

  Work* work_;
  Sketch* sketch_;
  Grid ends_;
  std::map<std::string, double> widths_;
};

}  // namespace

void draw_lines(Work& work) {
  Drawer drawer(work);
  const std::vector<Pavement>& pavements = work.site().pavements;
  for (std::size_t i = 0; i < pavements.size(); ++i)
    drawer.draw_pavement(pavements[i], work.draft->pavement_origins.at(i));
  for (const scenario::Footpath& path : work.scenario().footpaths) drawer.draw_footpath(path);
  for (const scenario::Footpath& path : work.scenario().footpaths) drawer.draw_branches(path);
  for (const scenario::WalkingArea& area : work.scenario().walking_areas) drawer.draw_area(area);
}

}  // namespace crossway::layout::walks
