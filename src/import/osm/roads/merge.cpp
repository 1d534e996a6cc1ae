// Knots that are one junction on the ground become one. The pieces between them are kept as its inside, on which the
// legal movements are found later.

#include <algorithm>
#include <cmath>
#include <utility>

#include "import/osm/roads/passes.hpp"
#include "import/osm/street_values.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kTinyRing = 7.5;  // The radius of its centre line.
constexpr double kOpenRing = 20;   // The radius of one that the map has only a part of.
constexpr double kWidestMedian = 22;
constexpr double kLongestFlare = 50;
constexpr double kLongestLink = 60;
constexpr double kLargestJunction = 60;
constexpr double kLargestInterchange = 130;  // One that is mapped as a single point, with its frontage roads.
constexpr double kLargestOfShortLinks = 45;
constexpr double kLongestTagged = 30;
constexpr std::size_t kMostInside = 48;
constexpr double kSideBySide = 25;
// The room that a link needs to stay a road.
constexpr double kAnyRoom = 2;
constexpr double kRoomByDriveway = 5;
constexpr double kRoomToStand = 8;
constexpr double kRoomBetweenSignals = 18;

Arm start_of(PieceId id) { return {.piece = id, .is_end = false}; }

double span_of(const Network& network, const Knot& a, const Knot& b) {
  double span = 0;
  for (const NodeIndex one : a.nodes) {
    for (const NodeIndex other : b.nodes) span = std::max(span, distance(network.node(one).at, network.node(other).at));
  }
  return span;
}

/// What is left of a ring must still be one.
bool keeps_rings(const Network& network, const Knot& knot, double span) {
  return std::ranges::none_of(knot.arms, [&](Arm arm) {
    const double radius = network.piece(arm).ring_radius;
    return radius > 0 && span > 1.25 * radius;
  });
}

bool may_merge(const Network& network, PieceId id, double largest) {
  const Piece& link = network.pieces[id];
  const Knot& a = network.knots[link.sides[0].knot];
  const Knot& b = network.knots[link.sides[1].knot];
  if (&a == &b || a.is_apart || b.is_apart || a.arms.size() < 2 || b.arms.size() < 2) return false;
  if (a.inside.size() + b.inside.size() >= kMostInside) return false;
  // A link that is a bridge or a tunnel passes something, unless the junction is on that level itself.
  const auto shares_level = [&](const Knot& knot) {
    return std::ranges::any_of(knot.arms,
                               [&](Arm arm) { return arm.piece != id && network.piece(arm).is_level_with(link); });
  };
  if (link.is_structure() && (!shares_level(a) || !shares_level(b))) return false;
  const double span = span_of(network, a, b);
  // A junction may always take in what makes it no larger.
  const double most = std::max({largest, span_of(network, a, a), span_of(network, b, b)});
  return span <= most && keeps_rings(network, a, span) && keeps_rings(network, b, span);
}

void take_inside(Network& network, Knot& knot, PieceId id) {
  network.remove(id, Piece::State::Inside);
  knot.inside.push_back(id);
  for (const Side& side : network.pieces[id].sides) {
    for (const NodeIndex index : side.nodes) {
      if (!std::ranges::contains(knot.nodes, index)) knot.nodes.push_back(index);
    }
  }
}

void unite(Network& network, KnotId kept, KnotId lost, std::string_view reason) {
  Knot& knot = network.knots[kept];
  if (lost != kept) {
    Knot& other = network.knots[lost];
    for (const Arm arm : std::vector(other.arms)) network.attach(arm, kept);
    for (const PieceId id : other.inside) network.pieces[id].sides[0].knot = network.pieces[id].sides[1].knot = kept;
    knot.nodes.append_range(other.nodes);
    knot.inside.append_range(std::exchange(other.inside, {}));
    knot.is_signal = knot.is_signal || other.is_signal;
    knot.is_circle = knot.is_circle || other.is_circle;
    if (knot.merged_because.empty()) knot.merged_because = other.merged_because;
  }
  if (knot.merged_because.empty()) knot.merged_because = reason;
}

void merge(Network& network, PieceId link, std::string_view reason) {
  const KnotId kept = network.pieces[link].sides[0].knot;
  unite(network, kept, network.pieces[link].sides[1].knot, reason);
  Knot& knot = network.knots[kept];
  take_inside(network, knot, link);
  // So goes whatever else now leads from the junction straight back into it, such as a tight slip lane.
  for (const Arm arm : std::vector(knot.arms)) {
    if (arm.is_end || network.side(arm.other()).knot != kept || network.piece(arm).street.is_roundabout) continue;
    const double chord = distance(network.point(arm, 0), network.point(arm.other(), 0));
    if (network.length(arm) < (1.6 * chord) + kRoomToStand) take_inside(network, knot, arm.piece);
  }
}

/// The pieces of one roundabout.
std::vector<PieceId> ring_of(const Network& network, PieceId first) {
  std::vector<PieceId> ring{first};
  for (std::size_t i = 0; i < ring.size(); ++i) {
    for (const Side& side : network.pieces[ring[i]].sides) {
      for (const Arm arm : network.knots[side.knot].arms) {
        if (network.piece(arm).street.is_roundabout && !std::ranges::contains(ring, arm.piece))
          ring.push_back(arm.piece);
      }
    }
  }
  return ring;
}

double radius_of(const Network& network, const std::vector<PieceId>& ring) {
  double length = 0;
  bool is_closed = true;
  for (const PieceId id : ring) {
    length += network.pieces[id].line.length();
    for (const Side& side : network.pieces[id].sides) {
      const auto circles = [&](Arm arm) { return network.piece(arm).street.is_roundabout; };
      is_closed = is_closed && std::ranges::count_if(network.knots[side.knot].arms, circles) > 1;
    }
  }
  return std::max(length / (360 * kDegree), is_closed ? 0 : kOpenRing);
}

/// Whether `a` and `b`, at the two ends of `link` if there is one, are the carriageways of one road.
bool are_carriageways(const Network& network, PieceId link, Arm a, Arm b) {
  const Piece& first = network.piece(a);
  const Piece& second = network.piece(b);
  if (a.piece == link || b.piece == link || a.piece == b.piece || !first.is_one_way() || !second.is_one_way())
    return false;
  if (has_motors(network.side(a).lanes) == has_motors(network.side(b).lanes) || first.street.is_roundabout ||
      second.street.is_roundabout)
    return false;
  const bool is_flare = network.side(a.other()).knot == network.side(b.other()).knot &&
                        std::max(network.length(a), network.length(b)) < kLongestFlare;
  if (is_flare && link && network.pieces[link].street.is_roundabout) return true;
  if (first.is_service() || second.is_service() || first.street.road_class == RoadClass::Motorway) return false;
  const bool is_one_road = first.street.name == second.street.name &&
                           (!first.street.name.empty() || first.street.road_class == second.street.road_class);
  const Vec2 across = unit(network.point(b, 0) - network.point(a, 0));
  return is_one_road && dot(network.heading(a), network.heading(b)) > (is_flare ? 0.5 : 0.8) &&
         std::abs(dot(across, unit(network.heading(a) + network.heading(b)))) < 0.85;
}

bool crosses_median(const Network& network, PieceId id) {
  const std::vector<Arm>& far_arms = network.knot(start_of(id).other()).arms;
  return std::ranges::any_of(network.knot(start_of(id)).arms, [&](Arm a) {
    return std::ranges::any_of(far_arms, [&](Arm b) { return are_carriageways(network, id, a, b); });
  });
}

bool are_side_by_side(const Network& network, const Knot& one, const Knot& other) {
  const auto leads_across = [&](Arm arm) { return &network.knot(arm.other()) == &other; };
  if (span_of(network, one, other) > kSideBySide || std::ranges::any_of(one.arms, leads_across)) return false;
  return std::ranges::any_of(one.arms, [&](Arm a) {
    return std::ranges::any_of(other.arms, [&](Arm b) {
      return network.piece(a).is_level_with(network.piece(b)) && are_carriageways(network, {}, a, b);
    });
  });
}

/// All its roads lead to one junction, which surrounds it.
bool lies_within(const Network& network, const Knot& knot, const Knot& junction) {
  return std::ranges::all_of(knot.arms, [&](Arm arm) { return &network.knot(arm.other()) == &junction; }) &&
         span_of(network, knot, junction) < span_of(network, junction, junction);
}

double room_needed(const Network& network, PieceId id) {
  const Knot& a = network.knot(start_of(id));
  const Knot& b = network.knot(start_of(id).other());
  if (network.pieces[id].street.is_roundabout || a.arms.size() < 3 || b.arms.size() < 3) return kAnyRoom;
  if (lies_within(network, a, b) || lies_within(network, b, a)) return kForever;
  if (a.is_signal && b.is_signal) return kRoomBetweenSignals;
  return network.joins_streets(a) && network.joins_streets(b) ? kRoomToStand : kRoomByDriveway;
}

/// Bounds a junction by the width of its roads, so that merges do not chain along a street.
double largest_for(const Network& network, PieceId id, double room) {
  double widest = 0;
  bool all_signals = true;
  for (const Side& side : network.pieces[id].sides) {
    for (const Arm arm : network.knots[side.knot].arms) widest = std::max(widest, network.piece(arm).width());
    all_signals = all_signals && network.knots[side.knot].is_signal;
  }
  if (all_signals) return kLargestJunction;
  return std::min(kLargestOfShortLinks, room < kAnyRoom ? 24 + (2 * widest) : 12 + (1.5 * widest));
}

/// Short roads, the most cramped first.
std::vector<PieceId> links_by_room(const Network& network) {
  std::vector<std::pair<double, PieceId>> links;
  for (const PieceId id : network.roads()) {
    if (network.pieces[id].line.length() < kLongestLink) links.emplace_back(network.room(id), id);
  }
  std::ranges::sort(links);
  return links | std::views::values | std::ranges::to<std::vector>();
}

}  // namespace

void collapse_tiny_roundabouts(Network& network) {
  for (const PieceId first : network.roads()) {
    if (!network.pieces[first].street.is_roundabout || network.pieces[first].ring_radius > 0) continue;
    const std::vector<PieceId> ring = ring_of(network, first);
    const double radius = radius_of(network, ring);
    for (const PieceId id : ring) network.pieces[id].ring_radius = radius;
    if (radius >= kTinyRing || network.knot(start_of(first)).is_apart) continue;
    network.knot(start_of(first)).is_circle = true;
    for (const PieceId id : ring) merge(network, id, "a roundabout too small for a ring of roads is one junction");
  }
}

void merge_across_medians(Network& network) {
  for (const PieceId id : links_by_room(network)) {
    const Piece& link = network.pieces[id];
    if (link.state != Piece::State::Road) continue;
    const std::string_view kind = link.ways.front()->tags["junction"];
    const bool has_signals = network.knot(start_of(id)).is_signal && network.knot(start_of(id).other()).is_signal;
    const bool is_tagged =
        is_among(kind, {"intersection", "spui"}) && (has_signals || link.line.length() < kLongestTagged);
    const bool is_inside = is_tagged || (network.room(id) <= kWidestMedian && crosses_median(network, id));
    if (is_inside && may_merge(network, id, is_tagged && kind == "spui" ? kLargestInterchange : kLargestJunction)) {
      merge(network, id, "where a divided road meets another is one junction");
    }
  }
}

void pair_signals(Network& network) {
  std::vector<std::pair<double, KnotId>> signals;
  for (const KnotId id : network.knots.ids()) {
    const Knot& knot = network.knots[id];
    if (knot.is_signal && knot.arms.size() > 2 && !knot.is_apart)
      signals.emplace_back(network.node(knot.nodes.front()).at.x, id);
  }
  std::ranges::sort(signals);
  for (auto one = signals.begin(); one != signals.end(); ++one) {
    for (auto other = one + 1; other != signals.end() && other->first < one->first + kSideBySide; ++other) {
      if (are_side_by_side(network, network.knots[one->second], network.knots[other->second])) {
        unite(network, one->second, other->second, "signals that face each other across a median are one junction");
      }
    }
  }
}

void merge_short_links(Network& network) {
  for (const PieceId id : links_by_room(network)) {
    if (network.pieces[id].state != Piece::State::Road) continue;
    const double room = network.room(id);
    if (room < room_needed(network, id) && may_merge(network, id, largest_for(network, id, room))) {
      merge(network, id, "junctions with no room to stand between them are one");
    }
  }
}

}  // namespace crossway::osm::roads
