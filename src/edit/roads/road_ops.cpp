#include <algorithm>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "edit/roads/parts.hpp"
#include "edit/roads/shapes.hpp"
#include "edit/roads/surgery.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kSamePoint = 1;
constexpr double kShortestRoad = 5;
constexpr double kLongestRoad = 20'000;
constexpr std::size_t kMostPoints = 200;

Points stroke_of(const Edit& edit) {
  Points points;
  for (const Vec2 point : edit.request["points"].points()) {
    if (points.empty() || distance(points.back().xy(), point) >= kSamePoint) points.push_back(at_height(point, 0));
  }
  const double length = Path(points).length();
  if (length < kShortestRoad) refuse("the road is too short", "give it two points at least 5 m apart");
  if (length > kLongestRoad || points.size() > kMostPoints) {
    refuse("the road is longer than 20 km, or has more than 200 points", "draw it in pieces");
  }
  return points;
}

Street& draw(const Edit& edit, Network& network) {
  Points points = stroke_of(edit);
  const bool is_ring =
      points.size() > 3 && distance(points.front().xy(), points.back().xy()) <= std::max(kSamePoint, reach_of(edit));
  Node& from = network.add_node(points.front());
  Node& to = is_ring ? from : network.add_node(points.back());
  Street& street = add_street(edit, network, from, to, Points(points.begin() + 1, points.end() - 1));
  if (is_ring) {
    points.pop_back();
    street.line = ring_through(points);
    const double third = street.line.length() / 3;
    split(network, street, 2 * third);
    split(network, street, third);
  }
  join_up(edit, network, {&from, &to});
  const auto is_new = [](const Street& each) { return each.origins.empty() && !each.gone; };
  const auto first = std::ranges::find_if(network.streets, is_new);
  if (first == network.streets.end()) refuse("there is a road there already", "draw the new one further from it");
  return *first;
}

std::size_t bend_of(const Edit& edit, const Street& street) {
  if (*edit.ref.part >= street.via.size()) refuse("the road has no such bend", "select it again");
  return *edit.ref.part;
}

void move(const Edit& edit, Network& network, Street& street) {
  Points via = street.via;
  if (edit.ref.part) {
    Vec3& point = via[bend_of(edit, street)];
    const Value& to = edit.request["to"];
    point = at_height(to.is_nothing() ? point.xy() + edit.request["by"].point() : to.point(), point.z);
    bend(network, street, via);
    join_up(edit, network, {});
    return;
  }
  const Vec3 by = at_height(edit.request["by"].point(), 0);
  for (Vec3& point : via) point = point + by;
  if (!street.has_shapes) bend(network, street, via);
  move_node(network, *street.from, street.from->at + by);
  if (street.to != street.from) move_node(network, *street.to, street.to->at + by);
  join_up(edit, network, {street.from, street.to});
}

std::size_t insert_bend(Network& network, Street& street, Vec2 at) {
  drop_shapes(network, street);
  const double station = street.line.project(at);
  const Vec3 point = street.line.at(station);
  Points via = street.via;
  const auto is_near = [&](Vec3 other) { return distance(other.xy(), point.xy()) < 2 * kSamePoint; };
  if (is_near(street.from->at) || is_near(street.to->at) || std::ranges::any_of(via, is_near)) {
    refuse("the road already has a point there", "drag that one, or click further from it");
  }
  const auto next = std::ranges::find_if(via, [&](Vec3 each) { return street.line.project(each.xy()) > station; });
  const auto index = static_cast<std::size_t>(next - via.begin());
  via.insert(next, point);
  bend(network, street, via);
  return index;
}

Street& duplicate(const Edit& edit, Network& network, Street& street) {
  const Vec3 by = at_height(edit.request["by"].point(), 0);
  if (street.has_shapes) refuse("a road whose lanes have shapes of their own cannot be copied", "draw a new one");
  Street like = street;
  like.entry = edit.before->document.get(edit.path());
  if (!like.entry.is_table()) like.entry = Value::table();
  like.origins.clear();
  for (Vec3& point : like.via) point = point + by;
  Node& from = network.add_node(street.from->at + by);
  Node& to = street.from == street.to ? from : network.add_node(street.to->at + by);
  Street& copy = network.add_street(like, from, to);
  copy.redraw();
  return copy;
}

void reverse(Network& network, Street& street) {
  require_no_twin(street);
  turn_round(network, street);
  const Value& defaults = network.defaults("road");
  const Lanes lanes = lanes_of(street.entry, defaults);
  put_lanes(street.entry, defaults, {.forward = upstream(lanes.forward), .back = upstream(lanes.back)});
  outdate(network, *street.from);
  outdate(network, *street.to);
}

void set(const Edit& edit, Network& network, Street& street) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  if (key == "height") {
    Points via = street.via;
    via[bend_of(edit, street)].z = value.number_or(0);
    bend(network, street, via);
  } else if (key == "id") {
    const std::string id = new_id(edit);
    if (id == street.id) return;
    if (std::ranges::contains(network.streets, id, &Street::id)) {
      refuse("another road is called " + in_quotes(id), "choose another name");
    }
    network.change(street);
    street.id = id;
    network.change(*street.from);
    network.change(*street.to);
  } else {
    if (key == "pavement_width") network.change(street).put("left_pavement_width", {}).put("right_pavement_width", {});
    if (key == "median_width" || key == "cycle_lane_width") drop_shapes(network, street);
    network.change(street).put(key, value);
    if (key == "cycle_lane_width") {
      outdate(network, *street.from);
      outdate(network, *street.to);
    }
    street.from->touched = street.to->touched = true;
  }
}

/// Gives the bend to select, if there is one.
std::optional<std::size_t> alter(const Edit& edit, Network& network, Street& street) {
  if (edit_lanes(edit, network, street)) return std::nullopt;
  if (edit.op == "insert") return insert_bend(network, street, edit.request["at"].point());
  if (edit.op == "move" || edit.op == "set") {
    (edit.op == "move" ? move : set)(edit, network, street);
    return edit.ref.part && *edit.ref.part < street.via.size() ? edit.ref.part : std::nullopt;
  }
  if (edit.op == "delete" && edit.ref.part) {
    Points via = street.via;
    via.erase(via.begin() + static_cast<std::ptrdiff_t>(bend_of(edit, street)));
    bend(network, street, via);
    join_up(edit, network, {});
  } else if (edit.op == "straighten") {
    bend(network, street, {});
    join_up(edit, network, {});
  } else if (edit.op == "delete") {
    remove_streets(network, {&street});
  } else if (edit.op == "reverse") {
    reverse(network, street);
  } else {
    edit.refuse_op();
  }
  return std::nullopt;
}

}  // namespace

std::optional<Ref> edit_road(const Edit& edit) {
  Network network(*edit.before);
  Street* street = edit.op == "add" ? &draw(edit, network) : &network.street(edit.ref.id);
  if (edit.op == "split") {
    const double station = street->line.project(edit.request["at"].point());
    if (station < street->from->radius + kShortestRoad ||
        station > street->line.length() - street->to->radius - kShortestRoad) {
      refuse("that is too near to the road's end", "pick a place further along it");
    }
    const Node& node = split(network, *street, station);
    commit(edit, network);
    return Ref{.kind = "junction", .id = node.id};
  }
  std::optional<std::size_t> part;
  if (edit.op == "duplicate") {
    street = &duplicate(edit, network, *street);
  } else if (edit.op != "add") {
    part = alter(edit, network, *street);
  }
  commit(edit, network, street->gone || edit.request["key"] == Value("pavement_width"));
  if (street->gone) return std::nullopt;
  return Ref{.kind = "road", .id = street->id, .part = part};
}

}  // namespace crossway::edit::roads
