#include "edit/roads/surgery.hpp"

#include <algorithm>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "edit/roads/shapes.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kShortestLoop = 50;
constexpr double kClearOfEnd = 10;
constexpr double kStraightOn = -0.97;  // The cosine of the angle between two arms.

Points reversed(Points points) {
  std::ranges::reverse(points);
  return points;
}

/// Gives the piece that lies beyond `node`.
Street& cut(Network& network, Street& street, Node& node, double station) {
  const Value& defaults = network.defaults("road");
  network.change(street).put("nominal_length", {});
  const Path whole = street.line;
  Street& rest = network.add_street(street, node, *street.to);
  rest.end_offset = street.end_offset;
  network.attach(street, street.to, node);
  network.change(*rest.to);
  const Lanes lanes = lanes_of(street.entry, defaults);
  // Bays and arrows stay at the junction that they lead to.
  if (!street.origins.empty()) {
    put_lanes(street.entry, defaults, {.forward = upstream(lanes.forward), .back = lanes.back});
    put_lanes(rest.entry, defaults, {.forward = lanes.forward, .back = upstream(lanes.back)});
  }
  street.line = whole.slice(0, station);
  rest.line = whole.slice(station, whole.length());
  for (Street* piece : {&street, &rest}) {
    if (piece->has_shapes) {
      cut_shapes(network, *piece, node.at.xy(), piece == &street);
    } else {
      piece->follow(piece->line);
      piece->redraw();
    }
  }
  return rest;
}

/// Drops the bends that an end has come too near to, or has passed.
void clear_end(Street& street, const Node& node) {
  const double station = street.line.project(node.at.xy());
  std::erase_if(street.via, [&](Vec3 point) {
    const double ahead = street.line.project(point.xy()) - station;
    const bool is_passed = street.from != street.to && (street.from == &node ? ahead : -ahead) < 0;
    return is_passed || distance(point.xy(), node.at.xy()) < kClearOfEnd;
  });
}

/// Describes the same street from its other end.
void flip(Network& network, Street& street) {
  const Value& defaults = network.defaults("road");
  const Lanes lanes = lanes_of(network.change(street), defaults);
  turn_round(network, street);
  put_lanes(street.entry, defaults, {.forward = lanes.back, .back = lanes.forward});
}

Vec2 outwards(const Street& street, const Node& node) {
  return street.from == &node ? street.line.direction_at(0) : -street.line.direction_at(street.line.length());
}

/// Those that lead into a node, and out of it.
Lanes lanes_at(Network& network, Street& street, const Node& node) {
  Lanes lanes = lanes_of(network.change(street), network.defaults("road"));
  if (street.to != &node) std::swap(lanes.forward, lanes.back);
  return {.forward = upstream(lanes.forward), .back = upstream(lanes.back)};
}

Value style_of(Value entry) {
  for (const char* key : {"id", "from", "to", "via", "lanes", "back_lanes", "one_way", "angle_deg", "length", "end"}) {
    entry.put(key, {});
  }
  return entry;
}

}  // namespace

void bend(Network& network, Street& street, Points via) {
  drop_shapes(network, street);
  Street* twin = twin_of(street);
  if (twin != nullptr && twin->via != reversed(street.via)) twin = nullptr;
  for (Street* each : {&street, twin}) {
    if (each == nullptr) continue;
    network.change(*each);
    each->via = via;
    each->redraw();
    std::ranges::reverse(via);
  }
  street.from->touched = street.to->touched = true;
}

void move_node(Network& network, Node& node, Vec3 to) {
  shift_shapes(network, node, to - node.at);
  node.at = to;
  for (Street* street : node.arms) {
    network.change(*street);
    street->from->touched = street->to->touched = true;
    if (!street->has_shapes) street->redraw();
  }
}

Node& split(Network& network, Street& street, double station) {
  Street* twin = twin_of(street);
  const bool shares_line = twin != nullptr && !street.has_shapes && twin->via == reversed(street.via);
  if (!shares_line && !street.has_shapes) twin = nullptr;
  const Vec3 at = street.line.at(station);
  Node& node = network.add_node(twin == nullptr ? at : mix(at, nearest_on(twin->line, at.xy()), 0.5));
  Street& rest = cut(network, street, node, station);
  if (twin == nullptr) return node;
  Street& twin_rest = cut(network, *twin, node, twin->line.project(at.xy()));
  if (shares_line) {
    twin->via = reversed(rest.via);
    twin_rest.via = reversed(street.via);
  }
  return node;
}

void merge_nodes(Network& network, Node& gone, Node& kept) {
  const bool was_junction = !gone.is_loose();
  for (Street* street : std::vector(gone.arms)) drop_shapes(network, *street);
  outdate(network, gone);
  outdate(network, kept);
  if (was_junction && kept.is_loose()) kept.entry = gone.entry;
  gone.merged = &kept;
  while (!gone.arms.empty()) {
    Street& street = *gone.arms.front();
    const bool is_loop = &street.other_end(gone) == &kept;
    if (is_loop && (street.via.size() < 2 || street.line.length() < kShortestLoop)) {
      network.remove(street);
      continue;
    }
    network.attach(street, street.from == &gone ? street.from : street.to, kept);
    if (distance(gone.at.xy(), kept.at.xy()) > 0.01) clear_end(street, kept);
    street.redraw();
  }
}

void remove_street(Network& network, Street& street) {
  network.remove(street);
  outdate(network, *street.from);
  outdate(network, *street.to);
}

void turn_round(Network& network, Street& street) {
  drop_shapes(network, street);
  network.change(street);
  std::swap(street.from, street.to);
  std::swap(street.start_offset, street.end_offset);
  const Value left = street.entry["left_pavement_width"];
  street.entry.put("left_pavement_width", street.entry["right_pavement_width"]).put("right_pavement_width", left);
  std::ranges::reverse(street.via);
  street.line = backwards(street.line);
  for (Street::Origin& origin : street.origins) origin.reversed = !origin.reversed;
}

bool can_dissolve(Network& network, Node& node) {
  if (node.arms.size() != 2 || &node.arms[0]->other_end(node) == &node.arms[1]->other_end(node)) return false;
  const Lanes first = lanes_at(network, *node.arms[0], node);
  const Lanes second = lanes_at(network, *node.arms[1], node);
  return first.forward.empty() == second.back.empty() && first.back.empty() == second.forward.empty();
}

bool is_needless(Network& network, Node& node) {
  if (!can_dissolve(network, node)) return false;
  Street& first = *node.arms[0];
  Street& second = *node.arms[1];
  const Lanes beyond = lanes_at(network, second, node);
  return dot(outwards(first, node), outwards(second, node)) < kStraightOn &&
         style_of(first.entry) == style_of(second.entry) &&
         lanes_at(network, first, node) == Lanes{.forward = beyond.back, .back = beyond.forward};
}

void dissolve(Network& network, Node& node) {
  Street* kept = node.arms[0];
  Street* other = node.arms[1];
  if (kept->to != &node && other->to == &node) std::swap(kept, other);
  drop_shapes(network, *kept);
  drop_shapes(network, *other);
  if (kept->to != &node) flip(network, *kept);
  if (other->from != &node) flip(network, *other);
  const Value& defaults = network.defaults("road");
  const Lanes lanes{.forward = lanes_of(network.change(*other), defaults).forward,
                    .back = lanes_of(network.change(*kept), defaults).back};
  put_lanes(kept->entry, defaults, lanes);
  Points line = kept->line.points();
  line.append_range(other->line.points());
  const bool is_smooth = dot(outwards(*kept, node), outwards(*other, node)) < kStraightOn;
  if (!is_smooth) kept->via.push_back(node.at);
  kept->via.append_range(other->via);
  if (is_smooth) kept->follow(Path(line));
  kept->origins.append_range(other->origins);
  network.remove(*other);
  network.attach(*kept, kept->to, *other->to);
  kept->end_offset = other->end_offset;
  kept->redraw();
}

}  // namespace crossway::edit::roads
