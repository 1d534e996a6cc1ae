// The ops on spawners, walks and surges.

#include <algorithm>
#include <cmath>

#include "edit/paths/ops.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit::paths {
namespace {

constexpr int kFewWanderers = 12;
constexpr int kFewCars = 3;
constexpr double kUsualPerHour = 120;
constexpr double kFurthestFromAWay = 25;
constexpr double kRoomForACar = 20;

/// Where people can start.
struct Start {
  std::string name;
  double gap = kFurthestFromAWay;
};

Start start_near(const Model& model, Vec2 at) {
  Start best;
  for (const Way& way : ways_of(model.document, kFootpath)) {
    const double gap = nearest_on_line(model, way, at).gap;
    if (gap < best.gap) best = {.name = way.points[*nearest_point(way, at).ref.part].name, .gap = gap};
  }
  const Site& site = *model.site;
  for (const crossway::Link& link : site.links) {
    if (link.lanes.empty()) continue;
    const Track& lane = site.tracks[link.lanes.front()];
    const double gap = std::abs(distance(lane.path.at(lane.path.project(at)).xy(), at) - (lane.width / 2));
    if (gap >= best.gap) continue;
    const auto is_paved = [&](const scenario::Road& road) {
      return road.pavement_width > 0 && (road.id == link.name || "-" + road.id == link.name);
    };
    const auto road = std::ranges::find_if(model.scenario->roads, is_paved);
    if (road != model.scenario->roads.end()) best = {.name = road->id, .gap = gap};
  }
  return best;
}

[[noreturn]] void refuse_place() {
  refuse("there is nothing to walk or drive on here", "put the spawner on a footpath, a pavement or a course");
}

Ref add_wanderers(Document& document, const std::string& on, const Value& count) {
  const std::string id = document.fresh_id("walkers");
  document.add("spawner", Value::table({{"id", id}, {"count", count.number_or(kFewWanderers)}, {"on", on}}));
  return {.kind = "spawner", .id = id};
}

/// A row of cars, which is what a spawner on a course comes to.
Ref add_cars(const Edit& edit, const Way& way, std::optional<double> start) {
  const Physical& physical = *edit.before->site->physical;
  const double length = physical.courses[CourseId(way.index)].path.length();
  const double room = way.loop ? length : length - start.value_or(0);
  const double count =
      edit.request["count"].number_or(std::clamp<double>(std::floor(room / kRoomForACar), 1, kFewCars));
  const std::string id = edit.document->fresh_id("cars");
  edit.document->add("car", Value::table({{"id", id},
                                          {"model", physical.terrain.is_plain() ? Value() : Value("offroader")},
                                          {"course", way.name},
                                          {"start", start ? Value(std::floor(*start)) : Value()},
                                          {"count", count == 1 ? Value() : Value(count)}}));
  return {.kind = "car", .id = id};
}

Ref add_spawner(const Edit& edit) {
  if (const Value& on = edit.request["on"]; !on.is_nothing()) {
    const Ref ref = ref_in(on);
    if (ref.kind != kFootpath && ref.kind != kCourse) refuse_place();
    const Way way = way_of(*edit.document, ref);
    if (way.is_course()) return add_cars(edit, way, {});
    return add_wanderers(*edit.document, ref.part ? way.points[way.part_in(ref)].name : way.name,
                         edit.request["count"]);
  }
  const Vec2 at = edit.request["at"].point();
  const Start start = start_near(*edit.before, at);
  std::optional<Spot> course;
  for (const Way& way : ways_of(*edit.document, kCourse)) {
    const Spot spot = nearest_on_line(*edit.before, way, at);
    if (spot.gap < (course ? course->gap : start.gap)) course = spot;
  }
  if (course) return add_cars(edit, way_of(*edit.document, course->ref), course->along);
  if (start.name.empty()) refuse_place();
  return add_wanderers(*edit.document, start.name, edit.request["count"]);
}

void move_to(const Edit& edit, const KeyPath& entry, Vec2 at) {
  const Start start = start_near(*edit.before, at);
  if (start.name.empty()) refuse("there is nothing to walk on here", "put the spawner on a footpath or a pavement");
  edit.document->set(entry / "on", start.name);
}

Vec2 place_of_spawner(const Edit& edit) {
  Outline outline;
  outline_paths(*edit.before, outline);
  const auto handle = std::ranges::find(outline.handles, Ref{.kind = "spawner", .id = edit.ref.id}, &Handle::ref);
  return handle == outline.handles.end() ? Vec2{} : handle->at.xy();
}

/// The name by which a walk knows a waypoint, a footpath, a building, a bus stop, a junction or a road.
std::string place_called(const Document& document, const Ref& ref) {
  if (ref.kind != kFootpath) return ref.id.starts_with('#') ? ref.kind + ref.id.substr(1) : ref.id;
  const Way way = way_of(document, ref);
  return ref.part ? way.points[way.part_in(ref)].name : way.name;
}

/// What spawners, walks and surges have in common.
std::optional<Ref> change_group(const Edit& edit) {
  Document& document = *edit.document;
  const KeyPath entry = edit.path();
  if (edit.op == "delete") {
    document.erase(entry);
    return {};
  }
  if (edit.op == "duplicate") {
    const std::string id = document.fresh_id(edit.ref.kind == "spawner" ? "walkers" : edit.ref.kind);
    document.add(edit.ref.kind, Value(document.get(entry)).put("id", id));
    return Ref{.kind = edit.ref.kind, .id = id};
  }
  if (edit.op != "set") edit.refuse_op();
  const Value& value = edit.request["value"];
  if (value.is_list() && value.list().size() < 2) {
    document.set(entry / edit.request["key"].text(), value.list().empty() ? Value() : value.list().front());
  } else {
    set_field(edit, entry);
  }
  return Ref{.kind = edit.ref.kind, .id = document.ids(edit.ref.kind)[std::get<std::size_t>(entry.steps.back())]};
}

}  // namespace

void bring_to_life(Document& document, const std::string& footpath) {
  const auto starts_anywhere = [](const Value& spawner) { return spawner["on"].is_nothing(); };
  if (std::ranges::none_of(document.get(KeyPath("spawner")).list(), starts_anywhere))
    add_wanderers(document, footpath, {});
}

void drop_idle_spawners(const Edit& edit) {
  Document& document = *edit.document;
  const Site& site = *edit.before->site;
  if (!document.ids(kFootpath).empty() || !site.pavements.empty() || !document.ids("crosswalk").empty()) return;
  if (std::ranges::any_of(site.junctions, [](const Junction& junction) { return !junction.crosswalks.empty(); }))
    return;
  for (const char* section : {"spawner", "walk", "surge"}) {
    for (std::size_t i = document.ids(section).size(); i-- > 0;) document.erase(KeyPath(section) / i);
  }
}

std::optional<Ref> change_spawner(const Edit& edit) {
  if (edit.op == "add") return add_spawner(edit);
  if (edit.op != "move") return change_group(edit);
  const Value& to = edit.request["to"];
  move_to(edit, edit.path(), to.is_nothing() ? place_of_spawner(edit) + edit.request["by"].point() : to.point());
  return edit.ref;
}

std::optional<Ref> change_walk(const Edit& edit) {
  if (edit.op != "add" || edit.ref.kind != "walk") return change_group(edit);
  Document& document = *edit.document;
  const std::string from = place_called(document, ref_in(edit.request["from"]));
  const std::string to = place_called(document, ref_in(edit.request["to"]));
  if (from == to) refuse("the walk would end where it starts", "pick another place");
  const std::string id = document.fresh_id("walk");
  document.add("walk", Value::table({{"id", id}, {"from", from}, {"to", to}, {"per_hour", kUsualPerHour}}));
  return Ref{.kind = "walk", .id = id};
}

}  // namespace crossway::edit::paths
