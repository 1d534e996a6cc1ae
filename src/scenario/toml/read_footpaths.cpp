#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kPathWidths{1, 200};
constexpr Range kSizes{0.05, 2000};
constexpr double kShortestLeg = 0.1;
constexpr double kLongestLeg = 10000;

/// The usual length, width and height, in the order of `ObstacleKind`.
constexpr std::array<Vec3, 4> kObstacleSizes{{{1, 1, 1}, {1.8, 0.6, 0.8}, {0.2, 0.2, 1}, {0.5, 0.5, 7}}};

Waypoint read_waypoint(const Value& value) {
  if (!value.is(Node::Type::Table)) return {.source = value.node().source, .position = value.point()};
  Reader reader(value, "a waypoint");
  Waypoint waypoint{.source = reader.source()};
  reader.read("id", waypoint.id);
  if (const auto position = reader.require("position")) waypoint.position = position->point();
  reader.read("width", waypoint.width, kPathWidths);
  reader.read("branch_ratio", waypoint.branch_ratio, {0, 1});
  if (const auto branches = reader.find("branches")) waypoint.branches = branches->texts();
  reader.finish();
  return waypoint;
}

void check_leg(const Waypoint& from, const Waypoint& to) {
  const double length = distance(from.position.xy(), to.position.xy());
  const std::string both = "waypoints " + in_quotes(from.id) + " and " + in_quotes(to.id);
  if (length < kShortestLeg) throw InputError(to.source, both + " are in one place", "remove or move one of them");
  if (length > kLongestLeg) {
    throw InputError(to.source, both + " are more than 10 km apart", "give positions in metres from the site's origin");
  }
}

Footpath read_footpath(const Value& table, std::size_t number) {
  Reader reader(table, "a footpath");
  Footpath path{.id = "footpath" + std::to_string(number), .source = reader.source()};
  reader.read("id", path.id);
  reader.read("width", path.width, kPathWidths);
  reader.read("loop", path.loop);
  reader.read("from_map", path.from_map);
  if (const auto points = reader.require("points")) {
    for (const Value& point : points->list()) path.waypoints.push_back(read_waypoint(point));
  }
  reader.finish();
  if (path.waypoints.size() < (path.loop ? 3 : 2)) {
    reader.refuse("points", "footpath " + in_quotes(path.id) + " has too few points",
                  "give it two or more, or three for a loop, as in [[0, 0], [40, 10], [80, 0]]");
  }
  for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
    if (path.waypoints[i].id.empty()) path.waypoints[i].id = path.id + "." + std::to_string(i);
    if (i > 0) check_leg(path.waypoints[i - 1], path.waypoints[i]);
  }
  return path;
}

void check_waypoints(const std::vector<Footpath>& paths) {
  UniqueIds ids("waypoints called");
  std::map<std::string, const Waypoint*> known;
  for (const Footpath& path : paths) {
    for (const Waypoint& waypoint : path.waypoints) {
      ids.claim(waypoint.id, waypoint.source);
      known[waypoint.id] = &waypoint;
    }
  }
  for (const auto& [id, waypoint] : known) {
    for (const std::string& branch : waypoint->branches) {
      const Waypoint& other = *look_up(known, branch, "waypoint", waypoint->source);
      if (branch == id) {
        throw InputError(waypoint->source, "waypoint " + in_quotes(id) + " branches to itself", "name another one");
      }
      if (distance(waypoint->position.xy(), other.position.xy()) > kLongestLeg) check_leg(other, *waypoint);
    }
  }
}

RoadCrosswalk read_road_crosswalk(const Value& table, std::size_t number) {
  Reader reader(table, "a crosswalk");
  for (const char* key : {"signal", "push_button"}) {
    if (!reader.has(key)) continue;
    reader.refuse(key, "a [[crosswalk]] has no lights",
                  "make it a junction of two arms with a crosswalk_width, and give that a [[signal]]");
  }
  RoadCrosswalk crosswalk{.id = "crosswalk" + std::to_string(number), .source = reader.source()};
  reader.read("id", crosswalk.id);
  reader.read_required("road", crosswalk.road);
  if (const auto position = reader.require("position")) crosswalk.position = position->number(kPositions);
  reader.read("width", crosswalk.width, {1, 30});
  reader.read("priority", crosswalk.priority);
  reader.finish();
  return crosswalk;
}

/// [length, width], or one number for both.
Vec2 read_size(const Value& value) {
  const std::vector<Value> parts = value.one_or_more();
  if (parts.empty() || parts.size() > 2) value.refuse("a size", "write [length, width], or one number for both");
  return {parts.front().number(kSizes), parts.back().number(kSizes)};
}

double read_angle(Reader& reader) {
  double degrees = 0;
  reader.read("angle_deg", degrees, {-360, 360});
  return degrees * std::numbers::pi / 180;
}

Obstacle read_obstacle(const Value& table, std::size_t number) {
  Reader reader(table, "an obstacle");
  Obstacle obstacle{.source = reader.source()};
  reader.choose("kind", obstacle.kind, kObstacleKindNames);
  obstacle.id = std::string(kObstacleKindNames.at(std::to_underlying(obstacle.kind))) + std::to_string(number);
  reader.read("id", obstacle.id);
  if (const auto position = reader.require("position")) obstacle.position = position->point();
  const Vec3 usual = kObstacleSizes.at(std::to_underlying(obstacle.kind));
  const auto given = reader.find("size");
  const Vec2 size = given ? read_size(*given) : usual.xy();
  obstacle.length = size.x;
  obstacle.width = size.y;
  obstacle.height = usual.z;
  reader.read("height", obstacle.height, {0.05, 100});
  obstacle.angle = read_angle(reader);
  reader.finish();
  if (is_round(obstacle.kind) && size.x != size.y) {
    reader.refuse("size", "obstacle " + in_quotes(obstacle.id) + " is round", "give its diameter, as in size = 0.5");
  }
  return obstacle;
}

std::vector<Vec3> rectangle(Vec3 centre, Vec2 size, double angle) {
  const Vec2 axis{std::cos(angle), std::sin(angle)};
  const Vec3 along = at_height(axis * (size.x / 2), 0);
  const Vec3 across = at_height(left_of(axis) * (size.y / 2), 0);
  return {centre - along - across, centre + along - across, centre + along + across, centre - along + across};
}

Building read_building(const Value& table, std::size_t number) {
  Reader reader(table, "a building");
  Building building{.id = "building" + std::to_string(number), .source = reader.source()};
  reader.read("id", building.id);
  reader.read("height", building.height, {1, 1000});
  const auto outline = reader.find("outline");
  const auto position = outline ? reader.find("position") : reader.require("position");
  const bool has_model = reader.find("model").has_value();
  if (has_model) reader.find("scale");
  const auto size = outline || has_model ? reader.find("size") : reader.require("size");
  const double angle = read_angle(reader);
  reader.finish();
  for (const char* key : {"position", "size", "angle_deg", "model"}) reader.forbid_both("outline", key);
  if (outline) building.outline = outline->points(3);
  // A model gives its own size when it is read.
  if (position) building.outline = rectangle(position->point(), size ? read_size(*size) : Vec2{1, 1}, angle);
  return building;
}

template <class Read>
auto read_all(const std::vector<Value>& tables, std::string_view things, Read read) {
  UniqueIds ids(things);
  std::vector<decltype(read(tables.front(), 0))> all;
  for (const Value& table : tables) {
    all.push_back(read(table, all.size()));
    ids.claim(all.back().id, all.back().source);
  }
  return all;
}

}  // namespace

void read_walking_ground(Reader& file, Scenario& scenario) {
  scenario.footpaths = read_all(file.list("footpath"), "footpaths called", read_footpath);
  check_waypoints(scenario.footpaths);
  scenario.road_crosswalks = read_all(file.list("crosswalk"), "crosswalks called", read_road_crosswalk);
  scenario.obstacles = read_all(file.list("obstacle"), "obstacles called", read_obstacle);
  scenario.buildings = read_all(file.list("building"), "buildings called", read_building);
}

}  // namespace crossway::scenario
