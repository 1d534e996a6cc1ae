// A crossing is a node of a road. Near a junction it becomes that arm's crosswalk, and elsewhere one of the road.
// A footway that crosses with no markings needs nothing here: layout finds where it meets the road.

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <set>

#include "import/osm/walks/footways.hpp"

namespace crossway::osm::walks {
namespace {

constexpr double kWidth = 3;
// How far beyond a junction's corners a crossing is still that junction's.
constexpr double kSignalReach = 22;
constexpr double kCornerReach = 7;
constexpr double kLeastSpacing = 25;
constexpr double kFastest = 71 / 3.6;

/// From the least.
enum class Marking : std::uint8_t { None, Unmarked, Marked, Lights };

Marking marking_of(const Tags& tags) {
  const std::string_view kind = tags["crossing"];
  const bool is_crossing = tags["highway"] == "crossing" || tags["footway"] == "crossing" ||
                           tags["path"] == "crossing" || tags["cycleway"] == "crossing" || !kind.empty();
  if (!is_crossing || kind == "no" || tags.has("railway")) return Marking::None;
  if (kind.contains("traffic_signals") || tags["crossing:signals"] == "yes") return Marking::Lights;
  const bool is_bare = kind == "unmarked" || kind == "informal" || tags["crossing:markings"] == "no";
  return is_bare ? Marking::Unmarked : Marking::Marked;
}

class Crossings {
 public:
  Crossings(Import& import, const Roads& roads, const Net& net) : import_(&import), roads_(&roads) {
    for (const Net::Line& line : net.lines) {
      for (const std::size_t point : line.points) {
        const auto node = net.points[point].node;
        if (!node) continue;
        Marking& marking = on_footways_[*node];
        marking = std::max(marking, marking_of(line.footway.way->tags));
      }
    }
  }

  void run() {
    const Scenario& scenario = import_->scenario;
    for (std::size_t i = 0; i < scenario.junctions.size(); ++i) take_inner_nodes(i);
    for (std::size_t i = 0; i < scenario.roads.size(); ++i) {
      if (can_cross(i)) take_road(i);
    }
    for (std::size_t i = 0; i < scenario.junctions.size(); ++i) guess(i);
  }

 private:
  [[nodiscard]] const Node& node(NodeIndex index) const { return import_->map->nodes[index]; }
  [[nodiscard]] const scenario::Road& road(std::size_t index) const { return import_->scenario.roads[index]; }
  [[nodiscard]] bool is_signal(std::size_t junction) const {
    return import_->scenario.junctions[junction].control == scenario::Control::Signal;
  }
  [[nodiscard]] bool can_cross(std::size_t index) const {
    return !is_closed_to_people(import_->roads[index].street) && !road(index).in_roundabout;
  }

  /// The node's own word goes before that of a way, unless it says no more than that it is a crossing.
  [[nodiscard]] Marking marking_at(NodeIndex index) const {
    const Tags& tags = node(index).tags;
    const auto way = on_footways_.find(index);
    const bool follows_way = way != on_footways_.end() && way->second != Marking::None && !tags.has("crossing") &&
                             !tags.has("crossing:markings");
    return follows_way ? way->second : marking_of(tags);
  }

  /// How much of a road a junction's corners are likely to take.
  [[nodiscard]] double corners_of(std::size_t junction, std::size_t arm) const {
    if (roads_->roads_at(junction).size() < 3) return 0;
    double widest = 0;
    for (const std::size_t other : roads_->roads_at(junction)) {
      if (other != arm) widest = std::max(widest, half_width_of(road(other)));
    }
    return widest + import_->scenario.junctions[junction].corner_radius;
  }

  void give_crosswalk(std::size_t index, std::size_t arm) {
    scenario::Junction& junction = import_->scenario.junctions[index];
    junction.crosswalk_width = kWidth;
    std::vector<std::string> arms = junction.crosswalk_roads.value_or(std::vector<std::string>{});
    const bool has_enough = roads_->roads_at(index).size() == 2 && !arms.empty();
    if (!has_enough && !std::ranges::contains(arms, road(arm).id)) arms.push_back(road(arm).id);
    junction.crosswalk_roads = std::move(arms);
  }

  /// A crossing that a junction has swallowed goes to the arm that starts nearest, if one does.
  void take_inner_nodes(std::size_t junction) {
    const std::vector<std::size_t>& arms = roads_->roads_at(junction);
    for (const NodeIndex index : import_->junctions[junction].nodes) {
      if (arms.size() < 2 || marking_at(index) < (is_signal(junction) ? Marking::Unmarked : Marking::Marked)) continue;
      const auto gap = [&](std::size_t arm) {
        const std::vector<NodeIndex>& nodes = import_->roads[arm].nodes;
        const bool starts_here = roads_->junction(road(arm).from) == junction;
        return distance(node(starts_here ? nodes.front() : nodes.back()).at, node(index).at);
      };
      const std::size_t arm = std::ranges::min(arms, {}, gap);
      const auto is_as_near = [&](std::size_t other) { return gap(other) <= gap(arm); };
      const bool is_plain = arms.size() == 2 || std::ranges::count_if(arms, is_as_near) == 1;
      if (is_plain && gap(arm) < kCornerReach && can_cross(arm)) give_crosswalk(junction, arm);
    }
  }

  /// Whether the junction at one end of a road takes a crossing that is `away` from it.
  bool take_at_junction(std::size_t junction, std::size_t arm, double away, Marking marking) {
    const bool has_lights = is_signal(junction);
    if (!has_lights && (roads_->roads_at(junction).size() < 3 || marking < Marking::Marked)) return false;
    if (away > corners_of(junction, arm) + (has_lights ? kSignalReach : kCornerReach)) return false;
    give_crosswalk(junction, arm);
    return true;
  }

  void take_road(std::size_t index) {
    const std::vector<NodeIndex>& nodes = import_->roads[index].nodes;
    std::vector<double> stations(nodes.size());
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      stations[i] = stations[i - 1] + distance(node(nodes[i - 1]).at, node(nodes[i]).at);
    }
    const std::array ends{roads_->junction(road(index).from), roads_->junction(road(index).to)};
    double last = -kForever;
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
      const Marking marking = marking_at(nodes[i]);
      if (marking == Marking::None) continue;
      const std::array away{stations[i], stations.back() - stations[i]};
      const std::size_t near = away[0] < away[1] ? 0 : 1;
      const auto is_taken_by = [&](std::size_t end) { return take_at_junction(ends[end], index, away[end], marking); };
      // Of two junctions in reach, one with lights goes first.
      const std::size_t first = is_signal(ends[1 - near]) && !is_signal(ends[near]) ? 1 - near : near;
      if (is_taken_by(first) || is_taken_by(1 - first)) continue;
      const std::string subject = std::format("node {}", node(nodes[i]).id);
      if (marking == Marking::Unmarked) {
        add_unmarked(index, i);
      } else if (stations[i] - last < kLeastSpacing) {
        import_->note(ImportNote::Kind::Merged, subject, "a crossing within 25 m of another on its road");
      } else if (road(index).speed_limit > kFastest) {
        import_->note(ImportNote::Kind::Dropped, subject, "a crossing away from a signal on a road of over 70 km/h");
      } else {
        if (marking == Marking::Lights) {
          import_->note(ImportNote::Kind::Guessed, subject, "a crossing with lights of its own is a zebra");
        }
        add_zebra(index, nodes[i], std::max(kWidth, away[near] - corners_of(ends[near], index)) * (near == 0 ? 1 : -1));
        last = stations[i];
      }
    }
  }

  void add_zebra(std::size_t index, NodeIndex at, double position) {
    const bool runs_back = road(index).lanes.empty();
    if (!named_.insert(at).second) return;
    const Source source{.file = import_->map->file};
    import_->scenario.road_crosswalks.push_back({.id = std::format("x{}", node(at).id),
                                                 .source = source,
                                                 .road = (runs_back ? "-" : "") + road(index).id,
                                                 .position = runs_back ? -position : position,
                                                 .width = kWidth});
  }

  /// A footpath from pavement to pavement, where the map has only the node.
  void add_unmarked(std::size_t index, std::size_t place) {
    const std::vector<NodeIndex>& nodes = import_->roads[index].nodes;
    const NodeIndex at = nodes[place];
    const double pavement = std::min(left_pavement(road(index)), right_pavement(road(index)));
    if (on_footways_.contains(at) || pavement <= 0 || !named_.insert(at).second) return;
    const Vec2 across = left_of(unit(node(nodes[place + 1]).at - node(nodes[place - 1]).at)) *
                        (half_width_of(road(index)) + (pavement / 2));
    scenario::Footpath path{
        .id = std::format("x{}", node(at).id), .source = {.file = import_->map->file}, .from_map = true};
    for (const Vec2 end : {node(at).at - across, node(at).at + across}) {
      path.waypoints.push_back({.id = std::format("{}.{}", path.id, path.waypoints.size()),
                                .source = path.source,
                                .position = at_height(end, roads_->height_at(at).value_or(0))});
    }
    import_->scenario.footpaths.push_back(std::move(path));
  }

  void guess(std::size_t index) {
    const scenario::Junction& junction = import_->scenario.junctions[index];
    const std::vector<std::size_t>& arms = roads_->roads_at(index);
    if (!is_signal(index) || junction.crosswalk_width > 0 || arms.size() < 2) return;
    const auto is_walked = [&](std::size_t arm) { return can_cross(arm) && has_pavement(road(arm)); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(arms, is_walked)) < arms.size()) return;
    for (const std::size_t arm : arms) {
      if (can_cross(arm)) give_crosswalk(index, arm);
    }
    import_->note(ImportNote::Kind::Guessed, "junction " + junction.id,
                  "crosswalks at a signal that has pavements and no mapped crossing");
  }

  Import* import_;
  const Roads* roads_;
  std::unordered_map<NodeIndex, Marking> on_footways_;
  std::set<NodeIndex> named_;
};

}  // namespace

void add_crosswalks(Import& import, const Roads& roads, const Net& net) { Crossings(import, roads, net).run(); }

}  // namespace crossway::osm::walks
