#include "edit/roads/shapes.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kWidestTwins = 16;
constexpr double kJunctionRoom = 9;
constexpr double kLeastLane = 0.5;
constexpr double kUsualCrosswalk = 4;

Path path_in(const Value& list) {
  return Path(list.list() | std::views::transform(point_in) | std::ranges::to<Points>());
}

Value points_value(const Points& points) { return Value::list_of(points | std::views::transform(point_value)); }

/// Alters each table in one of an entry's lists.
template <class Alter>
void alter_each(Value& entry, std::string_view key, Alter alter) {
  if (!entry[key].is_list()) return;
  Value::List items = entry[key].list();
  for (Value& item : items) alter(item);
  entry.put(key, std::move(items));
}

/// `alter` takes a lane's shape, and whether it is a back lane's.
template <class Alter>
void alter_shapes(Network& network, Street& street, Alter alter) {
  Value& entry = network.change(street);
  for (const std::string_view key : {"lanes", "back_lanes"}) {
    alter_each(entry, key, [&](Value& lane) {
      if (!lane["shape"].is_nothing()) lane.put("shape", alter(path_in(lane["shape"]), key == "back_lanes"));
    });
  }
}

void shift_points(Value& entry, std::string_view key, Vec3 by) {
  alter_each(entry, key, [&](Value& point) { point = point_value(point_in(point) + by); });
}

/// Half way between a street and its twin, and straight through the junctions, where lanes have no say.
Path middle_line(const Street& street, const Street* twin) {
  Points points{street.from->at};
  const double first = street.from->radius + kJunctionRoom;
  const double last = street.line.length() - street.to->radius - kJunctionRoom;
  for (std::size_t i = 0; i < street.line.points().size(); ++i) {
    if (street.line.stations()[i] < first || street.line.stations()[i] > last) continue;
    const Vec3 point = street.line.points()[i];
    points.push_back(twin == nullptr ? point : mix(point, nearest_on(twin->line, point.xy()), 0.5));
  }
  points.push_back(street.to->at);
  return Path(points);
}

}  // namespace

Vec3 point_in(const Value& value) {
  return at_height(value.point(), value.list().size() > 2 ? value.list()[2].number() : 0);
}

Value point_value(Vec3 point) { return rounded(point.z) == 0 ? Value(point.xy()) : Value(point); }

void outdate(Network& network, Node& node) {
  Value& entry = network.change(node);
  node.touched = true;
  const auto has_light = [](const Value& movement) { return !movement["signal"].is_nothing(); };
  if (std::ranges::any_of(entry["movements"].list(), has_light)) entry.put("control", "signal");
  if (!entry["crosswalks"].list().empty()) entry.put("crosswalk_width", kUsualCrosswalk);
  entry.put("outline", {}).put("movements", {}).put("crosswalks", {});
}

void drop_right_of_way(Value& junction) {
  for (const std::string_view key : {"movements", "crosswalks"}) {
    alter_each(junction, key, [](Value& item) {
      item.put("signal", {}).put("signal_group", {}).put("yields_to", {}).put("must_stop", {});
    });
  }
}

Street* twin_of(const Street& street) {
  if (!street.is_one_way) return nullptr;
  const Vec2 middle = street.line.at(street.line.length() / 2).xy();
  const auto found = std::ranges::find_if(street.to->arms, [&](const Street* other) {
    return other != &street && other->is_one_way && other->from == street.to && other->to == street.from &&
           other->has_shapes == street.has_shapes && distance_to(other->line, middle) < kWidestTwins;
  });
  return found == street.to->arms.end() ? nullptr : *found;
}

void require_no_twin(const Street& street) {
  const Street* twin = twin_of(street);
  if (twin == nullptr || !(street.has_shapes || std::ranges::equal(twin->via, street.via | std::views::reverse)))
    return;
  refuse("road " + in_quotes(twin->id) + " already runs the other way beside it", "delete that one first");
}

void drop_shapes(Network& network, Street& street) {
  if (!street.has_shapes) return;
  Street* twin = twin_of(street);
  const Path middle = middle_line(street, twin);
  const Points corners(middle.points().begin() + 1, middle.points().end() - (middle.length() > 0 ? 1 : 0));
  Points via = via_along(middle, corners);
  via = eased(street.from->at, std::move(via), street.to->at, 3 * street.half_width);
  for (Street* each : {&street, twin}) {
    if (each == nullptr) continue;
    alter_shapes(network, *each, [](const Path&, bool) { return Value(); });
    each->entry.put("nominal_length", {});
    each->has_shapes = false;
    each->via = via;
    each->redraw();
    std::ranges::reverse(via);
  }
  outdate(network, *street.from);
  outdate(network, *street.to);
}

void shift_shapes(Network& network, Node& node, Vec3 by) {
  Value& entry = network.change(node);
  shift_points(entry, "outline", by);
  alter_each(entry, "movements", [&](Value& movement) { shift_points(movement, "shape", by); });
  alter_each(entry, "crosswalks", [&](Value& crosswalk) {
    for (const char* key : {"from", "to"}) crosswalk.put(key, point_value(point_in(crosswalk[key]) + by));
  });
  for (Street* street : node.arms) {
    if (!street->has_shapes) continue;
    // Each point follows by how near to this end it is.
    const auto stretched = [&](const Path& path, bool is_back) {
      Points points = path.points();
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double share = path.length() > 0 ? path.stations()[i] / path.length() : 1;
        points[i] = points[i] + (by * ((street->to == &node) != is_back ? share : 1 - share));
      }
      return points;
    };
    alter_shapes(network, *street,
                 [&](const Path& lane, bool is_back) { return points_value(stretched(lane, is_back)); });
    street->entry.put("nominal_length", {});
    street->line = Path(stretched(street->line, false));
  }
}

void cut_shapes(Network& network, Street& street, Vec2 at, bool keeps_start) {
  alter_shapes(network, street, [&](const Path& lane, bool is_back) {
    const double station = lane.project(at);
    const Path kept = keeps_start != is_back
                          ? lane.slice(0, std::max(kLeastLane, station - kJunctionRoom))
                          : lane.slice(std::min(lane.length() - kLeastLane, station + kJunctionRoom), lane.length());
    return points_value(kept.points());
  });
}

}  // namespace crossway::edit::roads
