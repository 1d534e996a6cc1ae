#include "import/osm/walks/footways.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <set>

namespace crossway::osm {
namespace walks {
namespace {

constexpr double kLongestLeg = 5;
constexpr double kShortestLeg = 0.15;
constexpr double kLeastBend = 0.02;  // In height.
constexpr double kWidestVerge = 7;
constexpr double kParallel = 0.85;  // A cosine.
constexpr double kOneLevel = 2.5;
constexpr double kMostlyBeside = 0.6;

/// Moves the points that a square's rim shares with no other way inwards, off the walls and kerbs that bound it.
void inset_rim(const Net::Line& rim, const std::vector<int>& uses, Net& net) {
  if (rim.points.front() != rim.points.back()) return;
  std::vector<Vec2> corners;
  corners.reserve(rim.points.size());
  for (std::size_t i = 1; i < rim.points.size(); ++i) corners.push_back(net.points[rim.points[i]].at.xy());
  const std::size_t count = corners.size();
  double twice_area = 0;
  double length = 0;
  for (std::size_t i = 0; i < count; ++i) {
    twice_area += cross(corners[i], corners[(i + 1) % count]);
    length += distance(corners[i], corners[(i + 1) % count]);
  }
  const double depth = std::clamp(twice_area / length / 2, -rim.footway.width / 2, rim.footway.width / 2);
  for (std::size_t i = 0; i < count; ++i) {
    if (uses[rim.points[i + 1]] > 1) continue;
    const Vec2 along =
        unit(corners[i] - corners[(i + count - 1) % count]) + unit(corners[(i + 1) % count] - corners[i]);
    net.points[rim.points[i + 1]].at = at_height(corners[i] + (left_of(unit(along)) * depth), 0);
  }
}

/// Adds the points that ramps need.
void subdivide(Net::Line& line, Net& net) {
  std::vector<std::size_t> points{line.points.front()};
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    const Vec3 from = net.points[line.points[i - 1]].at;
    const Vec3 to = net.points[line.points[i]].at;
    const int parts = 1 + static_cast<int>(distance(from.xy(), to.xy()) / kLongestLeg);
    for (int part = 1; part < parts; ++part) {
      points.push_back(net.points.size());
      net.points.push_back({.at = mix(from, to, static_cast<double>(part) / parts)});
    }
    points.push_back(line.points[i]);
  }
  line.points = std::move(points);
}

Net draw_net(const Map& map, const std::vector<Footway>& footways) {
  Net net;
  std::unordered_map<NodeIndex, std::size_t> point_of;
  std::vector<int> uses;
  for (const Footway& footway : footways) {
    for (const std::vector<NodeIndex>& run : footway.way->runs) {
      Net::Line& line = net.lines.emplace_back(Net::Line{.footway = footway});
      for (const NodeIndex node : run) {
        const auto [known, is_new] = point_of.try_emplace(node, net.points.size());
        if (is_new) net.points.push_back({.at = at_height(map.nodes[node].at, 0), .node = node});
        uses.resize(net.points.size());
        if (line.points.empty() || line.points.front() != known->second) ++uses[known->second];
        line.points.push_back(known->second);
      }
    }
  }
  for (const Net::Line& line : net.lines) {
    if (line.footway.is_area) inset_rim(line, uses, net);
  }
  for (Net::Line& line : net.lines) subdivide(line, net);
  return net;
}

/// Keeps the map's nodes, and the points at which a ramp starts or ends.
std::vector<Vec3> corners_of(const Net::Line& line, const Net& net) {
  std::vector<Vec3> corners;
  for (std::size_t i = 0; i < line.points.size(); ++i) {
    const Net::Point& point = net.points[line.points[i]];
    if (!point.node && !corners.empty() && i + 1 < line.points.size()) {
      const RoadPiece chord{.from = corners.back(), .to = net.points[line.points[i + 1]].at};
      if (std::abs(chord.nearest(point.at.xy()).z - point.at.z) < kLeastBend) continue;
    }
    if (corners.empty() || distance(corners.back().xy(), point.at.xy()) >= kShortestLeg) corners.push_back(point.at);
  }
  return corners;
}

void add_footpaths(Import& import, const Net& net) {
  std::unordered_map<Id, int> lines_of;
  for (const Net::Line& line : net.lines) ++lines_of[line.footway.way->id];
  std::set<std::string> ids;
  for (const Net::Line& line : net.lines) {
    const Way& way = *line.footway.way;
    std::vector<Vec3> corners = corners_of(line, net);
    const bool is_loop = corners.size() > 3 && corners.front() == corners.back();
    if (is_loop) corners.pop_back();
    if (corners.size() < 2) {
      import.note(ImportNote::Kind::Dropped, way, "a footway of no length");
      continue;
    }
    scenario::Footpath path{.id = std::format("w{}", way.id),
                            .source = {.file = import.map->file},
                            .width = line.footway.width,
                            .loop = is_loop,
                            .from_map = true};
    if (lines_of[way.id] > 1) {
      const auto first =
          std::ranges::find_if(line.points, [&](std::size_t i) { return net.points[i].node.has_value(); });
      const auto node = first == line.points.end() ? std::nullopt : net.points[*first].node;
      path.id += std::format(".{}", node ? import.map->nodes[*node].id : 0);
    }
    while (!ids.insert(path.id).second) path.id += '_';
    for (const Vec3& corner : corners) {
      path.waypoints.push_back(
          {.id = std::format("{}.{}", path.id, path.waypoints.size()), .source = path.source, .position = corner});
    }
    import.scenario.footpaths.push_back(std::move(path));
  }
}

std::vector<RoadPiece> legs_of(const Net& net) {
  std::vector<RoadPiece> legs;
  for (const Net::Line& line : net.lines) {
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      const RoadPiece leg{.from = net.points[line.points[i - 1]].at, .to = net.points[line.points[i]].at};
      if (leg.from.xy() != leg.to.xy()) legs.push_back(leg);
    }
  }
  return legs;
}

/// For each road, the share of its left and of its right side that a footway runs beside.
std::vector<std::array<double, 2>> shares_beside(const Import& import, const Roads& roads, const Net& net) {
  const std::vector<RoadPiece> legs = legs_of(net);
  Cells cells;
  for (std::size_t i = 0; i < legs.size(); ++i) cells.add(i, legs[i].from.xy(), legs[i].to.xy());
  std::vector<double> lengths(import.roads.size());
  for (const RoadPiece& piece : roads.pieces()) lengths[piece.road] += distance(piece.from.xy(), piece.to.xy());
  std::vector<std::array<double, 2>> shares(import.roads.size());
  for (const RoadPiece& piece : roads.pieces()) {
    const scenario::Road& road = import.scenario.roads[piece.road];
    if (!has_pavement(road)) continue;
    const Vec3 middle = mix(piece.from, piece.to, 0.5);
    const double reach = half_width_of(road) + kWidestVerge;
    std::array<bool, 2> has_footway{};
    for (const std::size_t number : cells.near(middle.xy(), reach)) {
      const Vec3 offset = legs[number].nearest(middle.xy()) - middle;
      const bool is_abreast = std::abs(dot(offset.xy(), piece.direction())) < kLongestLeg / 2;
      if (!is_abreast || norm(offset.xy()) > reach || std::abs(offset.z) > kOneLevel) continue;
      if (std::abs(dot(legs[number].direction(), piece.direction())) < kParallel) continue;
      has_footway[cross(piece.direction(), offset.xy()) > 0 ? 0 : 1] = true;
    }
    for (const std::size_t side : {0UZ, 1UZ}) {
      if (has_footway[side]) shares[piece.road][side] += distance(piece.from.xy(), piece.to.xy()) / lengths[piece.road];
    }
  }
  return shares;
}

void drop_spare_pavements(Import& import, const Roads& roads, const Net& net) {
  const std::vector<std::array<double, 2>> shares = shares_beside(import, roads, net);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    scenario::Road& road = import.scenario.roads[i];
    const bool is_closed = is_closed_to_people(import.roads[i].street);
    const bool drops_left = left_pavement(road) > 0 && (is_closed || shares[i][0] > kMostlyBeside);
    const bool drops_right = right_pavement(road) > 0 && (is_closed || shares[i][1] > kMostlyBeside);
    if (drops_left) road.left_pavement_width = 0;
    if (drops_right) road.right_pavement_width = 0;
    if (is_closed || (!drops_left && !drops_right)) continue;
    import.note(ImportNote::Kind::Merged, "road " + road.id, "a footway beside a road is its pavement");
  }
}

}  // namespace
}  // namespace walks

void add_footways(Import& import) {
  const walks::Roads roads(import);
  walks::Net net = walks::draw_net(*import.map, walks::read_footways(import));
  walks::set_heights(import, roads, net);
  walks::add_footpaths(import, net);
  walks::add_crosswalks(import, roads, net);
  walks::drop_spare_pavements(import, roads, net);
}

}  // namespace crossway::osm
