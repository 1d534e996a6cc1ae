#include "edit/props/figure.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <numbers>

#include "core/path.hpp"

namespace crossway::edit::props {
namespace {

constexpr double kLineStep = 3;
constexpr double kMostStepsInASide = 100;

std::string_view points_key(const Value& keys) { return keys["outline"].is_nothing() ? "points" : "outline"; }
bool is_closed(const Value& keys) { return points_key(keys) == "outline" || keys["loop"].flag_or(false); }

void carry(Value& keys, const std::function<Vec2(Vec2)>& where) {
  if (!keys["position"].is_nothing()) keys.put("position", put_at(keys["position"], where(keys["position"].point())));
  Value points = keys[points_key(keys)];
  if (points.is_nothing()) return;
  for (Value& point : points.list()) point = put_at(point, where(point.point()));
  keys.put(points_key(keys), points);
}

void turn(Value& keys, double angle) {
  if (points_of(keys).empty()) {
    keys.put("angle_deg", angle_key(angle));
    return;
  }
  const Vec2 middle = middle_of(keys);
  const Vec2 axis = towards(angle - angle_of(keys));
  carry(keys, [&](Vec2 point) { return middle + (axis * (point - middle).x) + (left_of(axis) * (point - middle).y); });
}

void insert_point(Value& keys, Vec2 at) {
  const std::vector<Vec2> corners = points_of(keys);
  const auto gap_after = [&](std::size_t i) {
    const Path side(std::array{at_height(corners[i], 0), at_height(corners[(i + 1) % corners.size()], 0)});
    return distance(side.at(side.project(at)).xy(), at);
  };
  std::size_t nearest = 0;
  for (std::size_t i = 1; i + (is_closed(keys) ? 0 : 1) < corners.size(); ++i) {
    if (gap_after(i) < gap_after(nearest)) nearest = i;
  }
  Value::List points = keys[points_key(keys)].list();
  points.insert(points.begin() + static_cast<std::ptrdiff_t>(nearest) + 1, put_at(points[nearest], at));
  keys.put(points_key(keys), points);
}

/// Says whether the edit was one of a single point.
bool change_point(const Edit& edit, Entry& entry, std::size_t part) {
  Value::List points = entry.keys[points_key(entry.keys)].list();
  if (part >= points.size()) refuse(std::format("this {} has no point {}", entry.ref.kind, part), "select it again");
  if (const auto to = destination_of(edit, points[part].point())) {
    points[part] = put_at(points[part], *to);
  } else if (edit.op == "delete") {
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(part));
    entry.ref.part.reset();
  } else {
    return false;
  }
  entry.keys.put(points_key(entry.keys), points);
  return true;
}

}  // namespace

std::vector<Vec2> points_of(const Value& keys) {
  const Value& points = keys[points_key(keys)];
  return points.is_nothing() ? std::vector<Vec2>() : points.points();
}

Vec2 middle_of(const Value& keys) {
  const std::vector<Vec2> points = points_of(keys);
  if (points.empty()) return keys["position"].is_nothing() ? Vec2() : keys["position"].point();
  return std::ranges::fold_left(points, Vec2(), std::plus()) * (1 / static_cast<double>(points.size()));
}

double angle_of(const Value& keys) {
  const std::vector<Vec2> points = points_of(keys);
  if (points.size() < 2) return radians_of(keys["angle_deg"].number_or(0));
  return std::atan2(points[1].y - points[0].y, points[1].x - points[0].x);
}

Vec2 towards(double radians) { return {std::cos(radians), std::sin(radians)}; }
double radians_of(double degrees) { return degrees * std::numbers::pi / 180; }
double degrees_of(double radians) { return rounded(std::remainder(radians * 180 / std::numbers::pi, 360), 1); }
Value angle_key(double radians) { return degrees_of(radians) == 0 ? Value() : Value(degrees_of(radians)); }

Value put_at(const Value& old, Vec2 point) {
  Value made(point);
  if (old.list().size() > 2) made.list().push_back(old.list()[2]);
  return made;
}

std::string key_of(const Edit& edit) { return edit.op == "set" ? edit.request["key"].text() : ""; }

std::optional<Vec2> destination_of(const Edit& edit, Vec2 now) {
  const Value& request = edit.request;
  if (key_of(edit) == "x") return Vec2{request["value"].number_or(0), now.y};
  if (key_of(edit) == "y") return Vec2{now.x, request["value"].number_or(0)};
  if (edit.op != "move" && edit.op != "duplicate") return std::nullopt;
  return request["to"].is_nothing() ? now + request["by"].point() : request["to"].point();
}

std::optional<double> direction_of(const Edit& edit) {
  if (key_of(edit) == "angle_deg") return radians_of(edit.request["value"].number_or(0));
  return edit.op == "turn" ? std::optional(edit.request["angle"].number()) : std::nullopt;
}

double factor_of(const Edit& edit) {
  const double factor = edit.request["factor"].number();
  if (factor < 0.001 || factor > 1000) refuse("nothing can be scaled by that much", "use a factor from 0.001 to 1000");
  return factor;
}

void change_figure(const Edit& edit, Entry& entry) {
  Value& keys = entry.keys;
  if (entry.ref.part && change_point(edit, entry, *entry.ref.part)) return;
  const Vec2 middle = middle_of(keys);
  const bool has_points = !points_of(keys).empty();
  if (const auto to = destination_of(edit, middle)) {
    carry(keys, [&](Vec2 point) { return point + (*to - middle); });
  } else if (const auto angle = direction_of(edit)) {
    turn(keys, *angle);
  } else if (edit.op == "set") {
    keys.put(key_of(edit), edit.request["value"]);
  } else if (edit.op == "scale" && has_points) {
    carry(keys, [&](Vec2 point) { return middle + ((point - middle) * factor_of(edit)); });
  } else if (edit.op == "insert" && has_points) {
    insert_point(keys, edit.request["at"].point());
  } else {
    edit.refuse_op();
  }
}

Line line_through(const Model& model, const Ref& ref, std::vector<Vec2> points, bool closed) {
  if (closed) points.push_back(points.front());
  Line line{.ref = ref, .role = "outline", .points = {model.on_ground(points.front())}};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 side = points[i] - points[i - 1];
    const int steps = static_cast<int>(std::min(std::ceil(norm(side) / kLineStep), kMostStepsInASide));
    for (int k = 1; k <= steps; ++k) line.points.push_back(model.on_ground(points[i - 1] + (side * (1.0 * k / steps))));
  }
  return line;
}

void outline_corners(const Model& model, const Ref& ref, const std::vector<Vec2>& corners, bool closed,
                     Outline& outline) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    outline.handles.push_back(
        {.ref = Ref{.kind = ref.kind, .id = ref.id, .part = i}, .role = "corner", .at = model.on_ground(corners[i])});
  }
  outline.lines.push_back(line_through(model, ref, corners, closed));
}

}  // namespace crossway::edit::props
