#include <algorithm>

#include "scenario/toml/nodes.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::scenario {
namespace {

constexpr double kNarrowestPath = 1;

Node write_waypoint(const Waypoint& point, const std::string& usual_id) {
  TableWriter table;
  table.put_if(!point.id.empty() && point.id != usual_id, "id", point.id).put("position", point.position);
  if (point.width) table.put("width", std::max(*point.width, kNarrowestPath));
  table.put_unless("branch_ratio", point.branch_ratio, Waypoint{}.branch_ratio).put_unless("branches", point.branches);
  Node node = table.done();
  return node.children.size() == 1 ? node_of(point.position) : node;
}

}  // namespace

Node write_entry(const Footpath& path) {
  std::size_t index = 0;
  const Node points = list_from(path.waypoints, [&](const Waypoint& point) {
    return write_waypoint(point, path.id + "." + std::to_string(index++));
  });
  TableWriter table;
  table.put("id", path.id).put_unless("width", std::max(path.width, kNarrowestPath), Footpath{}.width);
  return table.put_unless("loop", path.loop).put_unless("from_map", path.from_map).put("points", points).done();
}

Node write_entry(const RoadCrosswalk& crosswalk) {
  TableWriter table;
  table.put("id", crosswalk.id).put("road", crosswalk.road).put("position", crosswalk.position);
  return table.put_unless("width", crosswalk.width, RoadCrosswalk{}.width)
      .put_unless("priority", crosswalk.priority, true)
      .done();
}

Node write_entry(const Building& building) {
  TableWriter table;
  table.put("id", building.id).put("outline", building.outline);
  return table.put_unless("height", building.height, Building{}.height).done();
}

Node write_entry(const Spawner& spawner) {
  return TableWriter().put("id", spawner.id).put("count", spawner.count).put_unless("on", spawner.on).done();
}

}  // namespace crossway::scenario
