#include <algorithm>
#include <cmath>
#include <filesystem>
#include <format>
#include <memory>
#include <numbers>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {

Span read_span(Reader& reader, const std::string& key, Range range) {
  const Value value = *reader.find(key);
  const std::vector<Value> parts = value.one_or_more();
  if (parts.empty() || parts.size() > 2) value.refuse("a range", "write [minimum, maximum]");
  const Span span{.from = parts.front().number(range), .to = parts.back().number(range)};
  if (span.from > span.to) {
    reader.refuse(
        key, std::format("the minimum of {}, {:g}, is above its maximum, {:g}", in_quotes(key), span.from, span.to),
        std::format("write {} = [{:g}, {:g}]", key, span.to, span.from));
  }
  return span;
}

Vec2 read_place(const Value& value) {
  if (!value.is(Node::Type::List) || value.node().children.size() != 2) {
    value.refuse("a place on the ground", "write [x, y], in metres; the ground gives the height");
  }
  const std::vector<Value> parts = value.list();
  return {parts[0].number(kPositions), parts[1].number(kPositions)};
}

std::vector<Vec2> read_stroke(const Value& value) {
  const std::vector<Value> given = value.list();
  if (given.empty()) value.refuse("one or more points", "write [[x, y], ...], in metres");
  std::vector<Vec2> points(given.size());
  std::ranges::transform(given, points.begin(), read_place);
  return points;
}

double read_radians(const Value& value, Range degrees) { return value.number(degrees) * std::numbers::pi / 180; }

Vec2 read_direction(const Value& value) {
  const double angle = read_radians(value, {-360, 360});
  return {std::cos(angle), std::sin(angle)};
}

std::uint64_t read_seed(Reader& reader, std::uint64_t otherwise) {
  const auto seed = reader.find("seed");
  return seed ? static_cast<std::uint64_t>(seed->whole({0, 9e18})) : otherwise;
}

std::string read_path(const Value& value, const std::string& scenario_file) {
  std::string path = value.text();
  if (std::ranges::any_of(path, [](unsigned char c) { return c < ' '; })) {
    throw InputError(value.node().source, "this path has a backslash that TOML reads as a tab or a line break",
                     "write / between its folders");
  }
  std::ranges::replace(path, '\\', '/');  // As written on Windows.
  return (std::filesystem::path(scenario_file).parent_path() / path).string();
}

Area read_area(Reader& reader) {
  Area area;
  if (const auto outline = reader.find("outline")) area.outline = outline->points(3);
  reader.read("course", area.course);
  if (const auto points = reader.find("points")) area.points = read_stroke(*points);
  double width = 6;
  reader.read("width", width, {0.1, 1000});
  const bool is_circle = reader.has("position") || reader.has("radius");
  if (const auto centre = is_circle ? reader.require("position") : reader.find("position")) {
    area.centre = read_place(*centre);
  }
  if (const auto radius = is_circle ? reader.require("radius") : reader.find("radius")) {
    area.radius = radius->number({0.1, 1e5});
  }
  if (!area.course.empty() || !area.points.empty()) area.radius = width / 2;
  if (reader.has("width") && area.points.empty()) reader.require("course");
  for (const char* other : {"outline", "course", "position"}) reader.forbid_both("points", other);
  reader.forbid_both("outline", "course");
  reader.forbid_both("outline", "position");
  reader.forbid_both("course", "position");
  return area;
}

void read_physical(Reader& file, Scenario& scenario) {
  Physical physical;
  if (scenario.physical) physical.terrain = scenario.physical->terrain;  // That of an imported map.
  if (const auto table = file.find("physics")) {
    Reader reader(*table, "the physics settings");
    reader.read("step", physical.step, {0.002, 0.02});
    reader.finish();
  }
  if (const auto table = file.find("terrain")) physical.terrain = read_terrain(*table, scenario);
  for (const Value& table : file.list("sculpt")) {
    if (!physical.terrain) {
      throw InputError(table.node().source, "a sculpt needs a terrain to shape",
                       "add a [terrain], such as one with generate = \"flat\"");
    }
    physical.terrain->sculpts.push_back(read_sculpt(table));
  }
  if (const auto table = file.find("surface")) read_surfaces(*table, physical.feels);
  for (const Value& table : file.list("patch")) physical.patches.push_back(read_patch(table));
  if (!physical.terrain && !physical.patches.empty()) {
    throw InputError(physical.patches.front().source, "a patch needs a terrain to lie on",
                     "add a [terrain], such as one with generate = \"flat\"");
  }
  read_props(file, physical);
  read_cars(file, scenario, physical);
  if (physical.terrain || !physical.props.empty() || !physical.scatters.empty() || !physical.springs.empty() ||
      !physical.courses.empty() || !physical.cars.empty()) {
    scenario.physical = std::make_shared<const Physical>(std::move(physical));
  }
}

}  // namespace crossway::scenario
