#include <algorithm>
#include <cmath>

#include "core/path.hpp"
#include "import/osm/walks/footways.hpp"
#include "scenario/road_width.hpp"

namespace crossway::osm::walks {
namespace {

constexpr double kCellSize = 24;
constexpr double kLongestPiece = 10;

void for_each_cell(Vec2 a, Vec2 b, auto visit) {
  const auto cell = [](double metres) { return static_cast<std::int32_t>(std::floor(metres / kCellSize)); };
  for (std::int32_t x = cell(std::min(a.x, b.x)); x <= cell(std::max(a.x, b.x)); ++x) {
    for (std::int32_t y = cell(std::min(a.y, b.y)); y <= cell(std::max(a.y, b.y)); ++y) {
      visit((std::uint64_t{static_cast<std::uint32_t>(x)} << 32U) | static_cast<std::uint32_t>(y));
    }
  }
}

Path centre_line(const scenario::Road& road, Vec3 from, Vec3 to) {
  std::vector<Vec3> points{road.start.value_or(from)};
  points.append_range(road.via);
  points.push_back(road.end.value_or(to));
  return Path(points);
}

}  // namespace

void Cells::add(std::size_t number, Vec2 from, Vec2 to) {
  for_each_cell(from, to, [&](std::uint64_t key) { cells_[key].push_back(number); });
}

std::vector<std::size_t> Cells::near(Vec2 point, double reach) const {
  std::vector<std::size_t> found;
  for_each_cell(point - Vec2{reach, reach}, point + Vec2{reach, reach}, [&](std::uint64_t key) {
    if (const auto cell = cells_.find(key); cell != cells_.end()) found.append_range(cell->second);
  });
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

Vec3 RoadPiece::nearest(Vec2 point) const {
  const Vec2 step = (to - from).xy();
  return mix(from, to, std::clamp(dot(point - from.xy(), step) / dot(step, step), 0.0, 1.0));
}

Roads::Roads(const Import& import) : arms_(import.scenario.junctions.size()) {
  const Scenario& scenario = import.scenario;
  for (std::size_t i = 0; i < scenario.junctions.size(); ++i) {
    junctions_.emplace(scenario.junctions[i].id, i);
    for (const NodeIndex node : import.junctions[i].nodes) heights_.emplace(node, scenario.junctions[i].position.z);
  }
  for (std::size_t i = 0; i < scenario.roads.size(); ++i) {
    const scenario::Road& road = scenario.roads[i];
    const std::size_t from = junction(road.from);
    const std::size_t to = junction(road.to);
    arms_[from].push_back(i);
    arms_[to].push_back(i);
    const Path line = centre_line(road, scenario.junctions[from].position, scenario.junctions[to].position);
    const std::vector<Vec3>& points = line.points();
    const bool is_level = std::ranges::all_of(points, [](Vec3 point) { return point.z == 0; });
    for (const NodeIndex node : import.roads[i].nodes) {
      heights_.emplace(node, is_level ? 0 : line.at(line.project(import.map->nodes[node].at)).z);
    }
    for (std::size_t j = 1; j < points.size(); ++j) {
      const int parts = 1 + static_cast<int>(distance(points[j - 1].xy(), points[j].xy()) / kLongestPiece);
      const auto at = [&](double part) { return mix(points[j - 1], points[j], part / parts); };
      for (int part = 0; part < parts; ++part) {
        cells_.add(pieces_.size(), at(part).xy(), at(part + 1).xy());
        pieces_.push_back({.road = i, .from = at(part), .to = at(part + 1)});
      }
    }
  }
}

std::vector<RoadPiece> Roads::near(Vec2 point, double reach) const {
  std::vector<RoadPiece> found;
  for (const std::size_t number : cells_.near(point, reach)) {
    if (distance(pieces_[number].nearest(point).xy(), point) <= reach) found.push_back(pieces_[number]);
  }
  return found;
}

std::optional<double> Roads::height_at(NodeIndex node) const {
  const auto found = heights_.find(node);
  return found == heights_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace crossway::osm::walks
