#include "edit/paths/way.hpp"

#include <algorithm>

#include "layout/ground/forks.hpp"
#include "layout/walks/geometry.hpp"

namespace crossway::edit::paths {
namespace {

Point point_in(const Value& value, const std::string& usual_name) {
  Point point{.written = value.is_table() ? value : Value::table({{"position", value}})};
  const Value& position = point.written["position"];
  point.name = point.written["id"].text_or(usual_name);
  const Value::List& numbers = position.list();
  point.at = {numbers.at(0).number(), numbers.at(1).number(), numbers.size() > 2 ? numbers[2].number() : 0};
  return point;
}

Spot nearest_on_course(const Model& model, const Way& way, Vec2 at) {
  const Path& path = model.site->physical->courses[CourseId(way.index)].path;
  const double along = path.project(at);
  const std::vector<std::size_t> marks =
      layout::ground::marks_on(path, model.scenario->physical->courses[way.index].points);
  const auto before = std::ranges::upper_bound(marks, path.segment_at(along)) - marks.begin();
  const Vec2 nearest = path.at(along).xy();
  return {.ref = way.part(before), .at = nearest, .gap = distance(nearest, at), .along = along, .is_new = true};
}

}  // namespace

std::vector<std::string> Point::branches() const {
  std::vector<std::string> names;
  for (const Value& to : written["branches"].items()) {
    if (!to.is_nothing()) names.push_back(to.text());
  }
  return names;
}

std::optional<double> Way::width_at(std::size_t number) const {
  const Value& own = points[number].written["width"];
  return own.is_nothing() ? width : own.number();
}

std::size_t Way::part_in(const Ref& named) const {
  if (!named.part || *named.part >= points.size()) refuse("that is not one of the path's points", "pick a point of it");
  return *named.part;
}

Way way_at(const Document& document, std::string_view kind, std::size_t index) {
  const Value& entry = document.get(KeyPath(kind) / index);
  Way way{.ref = Ref{.kind = std::string(kind), .id = entry["id"].text_or("#" + std::to_string(index))},
          .index = index,
          .name = entry["id"].text_or(std::string(kind) + std::to_string(index)),
          .loop = entry["loop"].flag_or(false)};
  if (!entry["width"].is_nothing() || kind == kFootpath) way.width = entry["width"].number_or(kUsualFootpathWidth);
  for (const Value& point : entry["points"].list()) {
    way.points.push_back(point_in(point, way.name + "." + std::to_string(way.points.size())));
  }
  return way;
}

Way way_of(const Document& document, const Ref& ref) {
  return way_at(document, ref.kind, std::get<std::size_t>(document.path_of(ref.kind, ref.id).steps.back()));
}

std::vector<Way> ways_of(const Document& document, std::string_view kind) {
  const std::size_t count = document.ids(kind).size();
  std::vector<Way> ways;
  ways.reserve(count);
  for (std::size_t i = 0; i < count; ++i) ways.push_back(way_at(document, kind, i));
  return ways;
}

Value as_written(const Value& point) { return point.members().size() == 1 ? point["position"] : point; }

Value position_of(Vec3 at) { return at.z == 0 ? Value(at.xy()) : Value(at); }

Value list_of_names(const std::vector<std::string>& names) { return names.empty() ? Value() : Value::list_of(names); }

void set_point_key(Document& document, const Way& way, std::size_t part, std::string_view key, const Value& value) {
  const KeyPath path = way.entry() / "points" / part;
  Value point = point_in(document.get(path), "").written;
  point.put(key, value);
  document.set(path, as_written(point));
}

Spot nearest_on_line(const Model& model, const Way& way, Vec2 at) {
  if (way.is_course()) return nearest_on_course(model, way, at);
  Spot best{.gap = kForever};
  double walked = 0;
  for (std::size_t i = 0; i < way.legs(); ++i) {
    const layout::walks::Segment leg{.from = way.points[i].at, .to = way.points[(i + 1) % way.points.size()].at};
    const double share = leg.share_nearest(at);
    const Vec2 nearest = leg.at(share).xy();
    if (const double gap = distance(nearest, at); gap < best.gap) {
      best = {
          .ref = way.part(i + 1), .at = nearest, .gap = gap, .along = walked + (share * leg.length()), .is_new = true};
    }
    walked += leg.length();
  }
  return best;
}

void require_points(const Way& way) {
  if (!way.points.empty()) return;
  refuse("this course comes from a file, and has no points of its own", "make its points editable first");
}

Spot nearest_point(const Way& way, Vec2 at) {
  require_points(way);
  const auto nearest =
      std::ranges::min_element(way.points, {}, [&](const Point& p) { return distance(p.at.xy(), at); });
  return {.ref = way.part(nearest - way.points.begin()), .at = nearest->at.xy(), .gap = distance(nearest->at.xy(), at)};
}

}  // namespace crossway::edit::paths
