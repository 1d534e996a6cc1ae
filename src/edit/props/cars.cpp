#include <algorithm>
#include <cmath>

#include "core/garage.hpp"
#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit::props {
namespace {

constexpr double kUsualReach = 3;
constexpr double kKmh = 3.6;
constexpr double kGapAbreast = 2;

const scenario::Car& given_of(const Model& model, const Entry& entry) {
  return model.scenario->physical->cars.at(entry.index);
}

/// The first of the entry's cars, where layout has put it.
const Car& car_of(const Model& model, const Entry& entry) {
  std::size_t first = 0;
  for (std::size_t i = 0; i < entry.index; ++i) first += model.scenario->physical->cars[i].count;
  return model.site->physical->cars[CarId(first)];
}

double heading_of(const Car& car) { return std::atan2(car.heading.y, car.heading.x); }

/// Those that the scenario names. The site's list goes on with their branches.
std::size_t courses_in(const Model& model) {
  return model.scenario->physical ? model.scenario->physical->courses.size() : 0;
}

/// Puts it on the nearest course within reach, or else just there.
void put_down(const Edit& edit, Value& keys, Vec2 at) {
  double reach = edit.op == "set" ? 0 : edit.request["reach"].number_or(kUsualReach);
  keys.put("position", at).put("start", {});
  for (std::size_t i = 0; i < courses_in(*edit.before); ++i) {
    const Course& course = edit.before->site->physical->courses[CourseId(i)];
    const double along = course.path.project(at);
    const double gap = distance(course.path.at(along).xy(), at);
    if (gap >= reach) continue;
    reach = gap;
    keys.put("course", course.name).put("start", std::floor(10 * along) / 10);
    keys.put("position", {}).put("heading_deg", {});
  }
}

/// With a course it goes to the start of that. Without, it stays where it is.
void give_course(Value& keys, const Car& car, const std::string& course) {
  if (course == keys["course"].text_or("")) return;
  keys.put("start", {});
  if (course.empty()) {
    keys.put("course", {}).put("position", car.position).put("heading_deg", angle_key(heading_of(car)));
  } else {
    keys.put("course", course).put("position", {}).put("heading_deg", {});
  }
}

void outline(const Model& model, const Entry& entry, Outline& outline) {
  const Car& car = car_of(model, entry);
  const CarModel& body = model.site->physical->models[car.model];
  outline.handles.push_back({.ref = entry.ref,
                             .role = "car",
                             .at = model.on_ground(car.position),
                             .angle = heading_of(car),
                             .size = Vec2{body.length, body.width}});
}

Group driving_group(const Model& model, const Entry& entry) {
  const scenario::Car& given = given_of(model, entry);
  Field course{.key = "course",
               .label = "Path",
               .type = "choice",
               .value = given.course,
               .is_set = entry.has("course"),
               .options = {""}};
  for (const scenario::Course& each : model.scenario->physical->courses) course.options.push_back(each.id);
  Group group{.title = "Autopilot", .fields = {course}};
  if (!given.course.empty()) {
    group.fields.push_back(number_field(entry, "speed_limit_kmh", "Speed limit", given.speed_limit * kKmh, "km/h",
                                        {.from = 1, .to = 400}));
  }
  if (courses_in(model) == 0) {
    group.fields = {{.key = "advice", .type = "note", .value = "Draw a course, and this car can drive along it."}};
  } else {
    group.buttons.push_back({.label = "Give it a path", .request = Value::table({{"op", "link"}}), .picks = "course"});
  }
  return group;
}

Sheet inspect(const Model& model, const Entry& entry) {
  const Car& car = car_of(model, entry);
  Field kind{.key = "model",
             .label = "Model",
             .type = "choice",
             .value = entry.keys["model"].text_or("saloon"),
             .is_set = entry.has("model")};
  for (const CarModel& each : model.site->garage->models) kind.options.push_back(each.name);
  const Field count = whole_field(entry, "count", "How many", given_of(model, entry).count, {.from = 1, .to = 5000});
  return {.title = "Car",
          .groups = {{.fields = {name_field(model, entry), kind, count}},
                     driving_group(model, entry),
                     place_group(car.position, heading_of(car))}};
}

Ref add(const Edit& edit) {
  const std::string model = edit.request["model"].text_or("saloon");
  Value keys = Value::table({{"model", model == "saloon" ? Value() : Value(model)}});
  put_down(edit, keys, edit.request["at"].point());
  return add_entry(edit, "car", "car", keys);
}

/// A copy must not start inside its original. On a course, layout finds it a place.
void place_copy(const Edit& edit, Entry& entry, const Car& car) {
  if (entry.has("course") && !entry.has("position")) {
    entry.keys.put("start", {});
    return;
  }
  const CarModel& body = edit.before->site->physical->models[car.model];
  const scenario::Car& given = given_of(*edit.before, entry);
  const double row = given.count * given.spacing.value_or(body.width + kGapAbreast);
  const Vec2 by = edit.request["by"].point();
  entry.keys.put("position", car.position + (norm(by) > row + body.length ? by : left_of(car.heading) * row));
}

std::string linked_course(const Edit& edit) {
  const Ref to = ref_in(edit.request["to"]);
  if (to.kind != "course") refuse("a car can only follow a course", "click a course, or draw one first");
  const std::size_t index = entry_of(*edit.before, to).index;
  return edit.before->scenario->physical->courses.at(index).id;
}

void change(const Edit& edit, Entry& entry) {
  const Car& car = car_of(*edit.before, entry);
  if (edit.op == "duplicate") {
    place_copy(edit, entry, car);
  } else if (const auto to = destination_of(edit, car.position)) {
    put_down(edit, entry.keys, *to);
  } else if (const auto angle = direction_of(edit)) {
    entry.keys.put("heading_deg", entry.has("course") ? Value(degrees_of(*angle)) : angle_key(*angle));
  } else if (edit.op == "link") {
    give_course(entry.keys, car, linked_course(edit));
  } else if (key_of(edit) == "course") {
    give_course(entry.keys, car, edit.request["value"].text_or(""));
  } else if (edit.op == "set") {
    entry.keys.put(key_of(edit), edit.request["value"]);
  } else {
    edit.refuse_op();
  }
}

}  // namespace

Kind car_kind() { return {.section = "car", .outline = outline, .inspect = inspect, .add = add, .change = change}; }

}  // namespace crossway::edit::props
