#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "edit/roads/parts.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kSpacing = 4;

/// A scenario's heights are not the last word: layout levels junctions, builds bridges and follows the terrain.
Points as_laid_out(const Path& line, const Path& lane, double start_height, double end_height) {
  const auto is_level = [&](Vec3 point) { return point.z == start_height; };
  Points points = line.points();
  if (start_height == end_height && std::ranges::all_of(lane.points(), is_level)) {
    for (Vec3& point : points) point.z = start_height;
    return points;
  }
  const auto count = static_cast<std::size_t>(std::max(1.0, std::ceil(line.length() / kSpacing)));
  points.resize(count + 1);
  for (std::size_t i = 0; i <= count; ++i) {
    const Vec2 point = line.at(line.length() * static_cast<double>(i) / static_cast<double>(count)).xy();
    points[i] = at_height(point, nearest_on(lane, point).z);
  }
  points.front().z = start_height;
  points.back().z = end_height;
  return points;
}

}  // namespace

void outline_roads(const Model& model, Outline& outline) {
  const Site& site = *model.site;
  const Scenario& scenario = *model.scenario;
  std::unordered_map<std::string_view, const Path*> lanes;
  for (const crossway::Link& link : site.links) lanes[link.name] = &site.tracks[link.lanes.front()].path;
  std::unordered_map<std::string_view, JunctionId> junctions;
  // The site lists the scenario's junctions first.
  const auto height_of = [&](JunctionId id) { return site.junctions[id].position.z; };
  for (std::size_t i = 0; i < scenario.junctions.size(); ++i) {
    const scenario::Junction& junction = scenario.junctions[i];
    junctions[junction.id] = JunctionId(i);
    outline.handles.push_back({.ref = Ref{.kind = "junction", .id = junction.id},
                               .role = "junction",
                               .at = at_height(junction.position.xy(), height_of(JunctionId(i)))});
  }
  for (const scenario::Road& road : scenario.roads) {
    const JunctionId from = junctions.at(road.from);
    const JunctionId to = junctions.at(road.to);
    Path line =
        centre_line(scenario, road, scenario.junctions[from.index].position, scenario.junctions[to.index].position);
    auto lane = lanes.find(road.id);
    if (lane == lanes.end()) lane = lanes.find("-" + road.id);
    if (lane != lanes.end()) line = Path(as_laid_out(line, *lane->second, height_of(from), height_of(to)));
    for (std::size_t i = 0; i < road.via.size(); ++i) {
      outline.handles.push_back({.ref = Ref{.kind = "road", .id = road.id, .part = i},
                                 .role = "bend",
                                 .at = at_height(road.via[i].xy(), nearest_on(line, road.via[i].xy()).z)});
    }
    outline.lines.push_back({.ref = Ref{.kind = "road", .id = road.id},
                             .role = "road",
                             .points = (road.lanes.empty() ? backwards(line) : line).points(),
                             .width = 2 * half_width_of(road),
                             .arrows = true});
  }
}

}  // namespace crossway::edit::roads
