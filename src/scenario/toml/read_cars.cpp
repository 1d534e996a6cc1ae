#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "scenario/garage.hpp"
#include "scenario/names.hpp"
#include "scenario/toml/car_models.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kCourseWidths{1, 200};

void read_course_point(const Value& value, Course& course) {
  CoursePoint point{.id = course.id + "." + std::to_string(course.points.size()), .source = value.node().source};
  if (value.is(Node::Type::Table)) {
    Reader reader(value, "a point of a course");
    reader.read("id", point.id);
    if (const auto position = reader.require("position")) course.points.push_back(position->point().xy());
    reader.read("width", point.width, kCourseWidths);
    reader.read("branch_ratio", point.branch_ratio, {0, 1});
    if (const auto branches = reader.find("branches")) point.branches = branches->texts();
    reader.finish();
  } else {
    course.points.push_back(value.point().xy());
  }
  course.details.push_back(std::move(point));
}

void read_course_points(const Value& points, Course& course) {
  const std::vector<Node>& items = points.node().children;
  const auto is_point = [](const Node& item) {
    return item.type == Node::Type::List || item.type == Node::Type::Table;
  };
  if (!points.is(Node::Type::List) || items.size() < 2 || !std::ranges::all_of(items, is_point)) {
    points.refuse("a list of 2 or more points", "write them as in [[0, 0], [40, 10], [80, 0]]");
  }
  for (const Value& point : points.list()) read_course_point(point, course);
}

Course read_course(const Value& table, std::size_t number, const std::string& scenario_file) {
  Reader reader(table, "a course");
  Course course{.id = "course" + std::to_string(number), .source = reader.source()};
  reader.read("id", course.id);
  if (const auto gpx = reader.find("gpx")) course.gpx = read_path(*gpx, scenario_file);
  if (const auto points = course.gpx.empty() ? reader.require("points") : reader.find("points")) {
    read_course_points(*points, course);
  }
  reader.read("track", course.track, {1, 1e6});
  reader.read("loop", course.loop);
  reader.read("smooth", course.smooth);
  reader.read("width", course.width, kCourseWidths);
  reader.finish();
  reader.forbid_both("points", "gpx");
  reader.forbid_both("points", "track");
  return course;
}

/// A car that is given nothing to do is parked.
CarControls read_controls(Reader& reader, double speed) {
  CarControls controls;
  reader.read("steer", controls.steer, {-1, 1});
  reader.read("throttle", controls.throttle, {-1, 1});
  reader.read("brake", controls.brake, {0, 1});
  controls.handbrake = speed == 0 && !reader.has("throttle") && !reader.has("brake");
  reader.read("handbrake", controls.handbrake);
  return controls;
}

/// All but its model.
Car read_car(Reader& reader, std::size_t number) {
  Car car{.id = "car" + std::to_string(number), .source = reader.source()};
  reader.read("id", car.id);
  reader.read("count", car.count, {1, 5000});
  reader.read("spacing", car.spacing, {1, 1e5});
  if (const auto position = reader.find("position")) car.position = read_place(*position);
  if (const auto heading = reader.find("heading_deg")) car.heading = read_direction(*heading);
  if (const auto speed = reader.find("speed_kmh")) car.speed = speed->speed({0, 400});
  reader.read("course", car.course);
  reader.read("start", car.start, {0, 1e6});
  if (car.start) reader.require("course");
  if (const auto limit = reader.find("speed_limit_kmh")) car.speed_limit = limit->speed();
  reader.read("levelling", car.levelling);
  car.controls = read_controls(reader, car.speed);
  reader.finish();
  reader.forbid_both("position", "start");
  return car;
}

}  // namespace

void read_cars(Reader& file, Scenario& scenario, Physical& physical) {
  UniqueIds course_ids("courses called");
  UniqueIds point_ids("points of courses called");
  for (const Value& table : file.list("course")) {
    const Course& course = physical.courses.emplace_back(read_course(table, physical.courses.size(), scenario.file));
    course_ids.claim(course.id, course.source);
    for (const CoursePoint& point : course.details) point_ids.claim(point.id, point.source);
  }
  scenario.garage = garage_of_presets();
  if (!file.has("car") && !file.has("car_model")) return;

  const CarModels models(file.find("car_model"), scenario.file);
  scenario.garage = std::make_shared<const Garage>(Garage{.models = models.all()});
  std::map<std::string, std::size_t> used;
  UniqueIds car_ids("cars called");
  for (const Value& table : file.list("car")) {
    Reader reader(table, "a car");
    const Node saloon{.type = Node::Type::Text, .source = reader.source(), .text = "saloon"};
    const Value model = reader.find("model").value_or(Value(saloon, "model"));
    Car& car = physical.cars.emplace_back(read_car(reader, physical.cars.size()));
    car_ids.claim(car.id, car.source);
    const auto [entry, is_new] = used.emplace(model.text(), physical.models.size());
    if (is_new) physical.models.push_back(models.named(model));
    car.model = entry->second;
  }
}

}  // namespace crossway::scenario
