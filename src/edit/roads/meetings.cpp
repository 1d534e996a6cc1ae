// Two junctions need room between them. So a meeting near a junction or an end goes to that, and of two that become
// one the firmer stays in place: a junction before a new cut, and that before a loose end.

#include "edit/roads/meetings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "edit/roads/shapes.hpp"
#include "edit/roads/surgery.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kHeadroom = 3;
constexpr double kLeastLane = 8;
constexpr double kLeastSine = 0.4;
constexpr double kVerge = 1.5;
constexpr double kSamePlace = 0.5;
constexpr int kMostMeetings = 400;

/// A node, or else a place where a street is to be cut.
struct Spot {
  Node* node = nullptr;
  Street* street = nullptr;
  double station = 0;
};
using Meeting = std::pair<Spot, Spot>;

bool is_level(Vec3 a, Vec3 b) { return std::abs(a.z - b.z) < kHeadroom; }

double extent_of(const Node& node) {
  double extent = node.radius;
  for (const Street* arm : node.arms) extent = std::max(extent, arm->half_width);
  return extent;
}

/// `overlap` is how much of the street the other road will cover.
Spot spot_on(Street& street, double station, double overlap) {
  const auto spare = [&](const Node& end, double length) {
    return length - overlap - kLeastLane - (end.is_loose() ? 0 : extent_of(end));
  };
  const double before = spare(*street.from, station);
  const double after = spare(*street.to, street.line.length() - station);
  if (std::min(before, after) > 0) return {.street = &street, .station = station};
  return {.node = before < after ? street.from : street.to};
}

int firmness(const Spot& spot) {
  if (spot.node == nullptr) return 1;
  return spot.node->is_loose() ? 0 : 2;
}

Node& join(Network& network, const Meeting& meeting) {
  auto [mine, theirs] = meeting;
  if (mine.street != nullptr && mine.street == theirs.street && mine.station > theirs.station) std::swap(mine, theirs);
  const bool mine_stays = firmness(mine) > firmness(theirs);
  // The later cut comes first, which leaves the station of an earlier one on the same street as it is.
  Node* kept = theirs.node != nullptr ? theirs.node : &split(network, *theirs.street, theirs.station);
  Node* gone = mine.node != nullptr ? mine.node : &split(network, *mine.street, mine.station);
  if (mine_stays) std::swap(kept, gone);
  // Lanes with shapes cannot bend to another place as a centre line can.
  const auto has_shapes = [](const Node& node) { return std::ranges::any_of(node.arms, &Street::has_shapes); };
  if (has_shapes(*gone) && !has_shapes(*kept)) std::swap(kept, gone);
  merge_nodes(network, *gone, *kept);
  return *kept;
}

bool is_settled(const Spot& spot) { return spot.node != nullptr && !spot.node->has_moved(); }

bool is_worth_joining(const Meeting& meeting) {
  const auto& [mine, theirs] = meeting;
  const auto ends_at = [](const Spot& cut, const Spot& end) {
    return cut.street != nullptr && end.node != nullptr && !end.node->is_loose() &&
           (cut.street->from == end.node || cut.street->to == end.node);
  };
  if (ends_at(mine, theirs) || ends_at(theirs, mine)) return false;
  return (mine.node == nullptr || mine.node != theirs.node) && !(is_settled(mine) && is_settled(theirs));
}

Path former_line(const Network& network, const Street& street) {
  if (street.origins.empty()) return {};
  const scenario::Road& road = *street.origins.front().road;
  const auto place = [&](const std::string& id) {
    return std::ranges::find(network.model().scenario->junctions, id, &scenario::Junction::id)->position;
  };
  return centre_line(*network.model().scenario, road, place(road.from), place(road.to));
}

/// Roads that crossed with no junction before this edit are meant to.
bool crossed_before(const Network& network, const Street& a, const Street& b) {
  const Path first = former_line(network, a);
  const Path second = former_line(network, b);
  if (first.length() == 0 || second.length() == 0 || a.origins.front().road == b.origins.front().road) return false;
  return std::ranges::any_of(intersections(first, second), [&](const Intersection& at) {
    return at.first > kSamePlace && at.first < first.length() - kSamePlace;
  });
}

std::optional<Meeting> crossing_of(const Network& network, Street& street, Street& other) {
  for (const Intersection& at : intersections(street.line, other.line)) {
    if (!is_level(street.line.at(at.first), other.line.at(at.second))) continue;
    const double sine = std::max(kLeastSine, at.sine);
    const double slant = std::sqrt(1 - std::min(1.0, sine * sine));
    const Meeting meeting{spot_on(street, at.first, (other.half_width + (street.half_width * slant)) / sine),
                          spot_on(other, at.second, (street.half_width + (other.half_width * slant)) / sine)};
    if (is_worth_joining(meeting) && !crossed_before(network, street, other)) return meeting;
  }
  return std::nullopt;
}

/// A street that runs over a junction or an end.
std::optional<Meeting> passing_of(const Network& network, Street& street, Node& node) {
  if (node.arms.empty() || &node == street.from || &node == street.to) return std::nullopt;
  const double station = street.line.project(node.at.xy());
  const Vec3 nearest = street.line.at(station);
  const double room = street.half_width + extent_of(node) + kVerge;
  if (distance(nearest.xy(), node.at.xy()) > room || !is_level(nearest, node.at)) return std::nullopt;
  if (!street.origins.empty() && node.was != nullptr &&
      distance_to(former_line(network, street), node.was->position.xy()) <= room + kSamePlace) {
    return std::nullopt;
  }
  const Meeting meeting{spot_on(street, station, extent_of(node)), {.node = &node}};
  return is_worth_joining(meeting) ? std::optional(meeting) : std::nullopt;
}

/// A road that was only cut meets nothing that it did not meet before.
bool is_reshaped(const Network& network, const Street& street) {
  if (street.gone || !street.changed) return false;
  if (street.origins.empty()) return true;
  const Path former = former_line(network, street);
  return std::ranges::any_of(street.line.points(), [&](Vec3 point) { return distance_to(former, point.xy()) > 1; }) ||
         (street.from->was != nullptr && street.from->has_moved()) ||
         (street.to->was != nullptr && street.to->has_moved());
}

std::optional<Meeting> next_meeting(Network& network) {
  for (Street& street : network.streets) {
    if (!is_reshaped(network, street)) continue;
    for (Node& node : network.nodes) {
      if (auto meeting = passing_of(network, street, node)) return meeting;
    }
    for (Street& other : network.streets) {
      if (other.gone) continue;
      if (auto meeting = crossing_of(network, street, other)) return meeting;
    }
  }
  return std::nullopt;
}

/// Whether another street between the same junctions takes up its ground.
bool is_doubled(const Street& street) {
  const Vec2 middle = street.line.at(street.line.length() / 2).xy();
  return std::ranges::any_of(street.from->arms, [&](const Street* other) {
    return other != &street && other != twin_of(street) && street.from != street.to &&
           &other->other_end(*street.from) == street.to &&
           distance_to(other->line, middle) < street.half_width + other->half_width + kVerge;
  });
}

void drop_doubles(Network& network) {
  for (const bool only_new : {true, false}) {
    for (Street& street : network.streets) {
      if (only_new && !street.origins.empty()) continue;
      if (!street.has_shapes && is_reshaped(network, street) && is_doubled(street)) remove_street(network, street);
    }
  }
}

}  // namespace

Node& snap(Network& network, Node& node, double reach) {
  std::optional<Spot> best;
  double least = std::numeric_limits<double>::infinity();
  for (Node& other : network.nodes) {
    const double gap = distance(other.at.xy(), node.at.xy());
    if (&other == &node || other.arms.empty() || gap > std::max(reach, extent_of(other)) || gap >= least) continue;
    least = gap;
    best = {.node = &other};
  }
  if (best) {
    merge_nodes(network, node, *best->node);
    return *best->node;
  }
  for (Street& street : network.streets) {
    if (street.gone || street.from == &node || street.to == &node) continue;
    const double gap = distance_to(street.line, node.at.xy());
    if (gap > std::max(reach, street.half_width) || gap >= least) continue;
    least = gap;
    best = spot_on(street, street.line.project(node.at.xy()), extent_of(node));
  }
  if (!best) return node;
  Node& kept = best->node != nullptr ? *best->node : split(network, *best->street, best->station);
  merge_nodes(network, node, kept);
  return kept;
}

void connect(Network& network) {
  for (int count = 0; count < kMostMeetings; ++count) {
    drop_doubles(network);
    const std::optional<Meeting> meeting = next_meeting(network);
    if (!meeting) return;
    join(network, *meeting);
  }
  refuse("the road meets others in too many places at once", "draw it in shorter pieces");
}

void tidy(Network& network) {
  for (Street& street : network.streets) {
    if (street.has_shapes || !is_reshaped(network, street)) continue;
    if (street.from == street.to) {
      const double third = street.line.length() / 3;
      split(network, street, 2 * third);
      split(network, street, third);
    }
    const Points via = eased(street.from->at, street.via, street.to->at, (1.3 * street.half_width) + 1);
    if (via != street.via) bend(network, street, via);
  }
}

}  // namespace crossway::edit::roads
