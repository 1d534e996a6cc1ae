// Signals and signs are mapped on a junction's own node, or where drivers stop for it.

#include <algorithm>
#include <format>
#include <functional>
#include <map>
#include <set>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kSignalRange = 45;
constexpr double kSignRange = 35;
constexpr double kCrossingRange = 22;  // A crossing this near is part of a junction.
constexpr double kOneCrossing = 25;    // Signals this near each other guard the same crossing.
constexpr double kCrossingRoom = 8;

bool is_light(const Node& node) {
  const std::string_view kind = node.tags["traffic_signals"];
  return node.tags["highway"] == "traffic_signals" && kind != "ramp_meter" && kind != "emergency" &&
         !kind.starts_with("blink") && kind != "continuous_green";
}
bool is_signalled_crossing(const Node& node) {
  return node.tags["crossing"].contains("traffic_signals") || node.tags["crossing:signals"] == "yes" ||
         (is_light(node) && node.tags["traffic_signals"].contains("crossing"));
}
bool is_any_signal(const Node& node) { return is_light(node) || is_signalled_crossing(node); }
bool is_sign(const Node& node) { return node.tags["highway"] == "stop" || node.tags["highway"] == "give_way"; }

/// A road that only forks needs no control.
bool has_conflicts(const Network& network, const Knot& knot) {
  return knot.arms.size() > 2 && std::ranges::count_if(knot.arms, [&](Arm arm) { return network.leads_in(arm); }) > 1;
}

struct Ahead {
  Arm in;
  double distance = 0;
  bool is_faced = false;  ///< By the sign or signal from which it was found.
};

/// The next junction, past changes of lanes, and past driveways if one of streets is in range.
std::optional<Ahead> junction_ahead(const Network& network, Arm along, double station, double range) {
  std::optional<Ahead> driveway;
  double distance = -station;
  for (std::optional<Arm> arm = along; arm; arm = network.straight_on(arm->other())) {
    distance += std::max(network.length(*arm), 1.0);
    if (distance > range) break;
    const Knot& knot = network.knot(arm->other());
    if (!has_conflicts(network, knot)) continue;
    const Ahead found{.in = arm->other(), .distance = distance};
    if (network.joins_streets(knot) || network.piece(along).is_service()) return found;
    if (!driveway) driveway = found;
  }
  return driveway;
}

bool faces(const Network& network, NodeIndex from, NodeIndex at) {
  const Tags& tags = network.node(at).tags;
  const std::string_view direction =
      tags[tags.has("traffic_signals:direction") ? "traffic_signals:direction" : "direction"];
  if (direction != "forward" && direction != "backward") return true;
  return network.along_ways.contains(direction == "forward" ? step(from, at) : step(at, from));
}

/// For each such node that is not on a junction, the junctions on either side of it, the nearest first.
std::map<NodeIndex, std::vector<Ahead>> survey(const Network& network, bool (*is_wanted)(const Node&), double range) {
  std::map<NodeIndex, std::vector<Ahead>> found;
  const auto look_along = [&](Arm arm) {
    const std::vector<NodeIndex>& nodes = network.side(arm).nodes;
    const std::size_t count = nodes.size() - (has_conflicts(network, network.knot(arm.other())) ? 1 : 0);
    for (std::size_t i = 1; i < count; ++i) {
      if (!is_wanted(network.node(nodes[i]))) continue;
      std::vector<Ahead>& all = found[nodes[i]];
      if (auto ahead = junction_ahead(network, arm, network.station_of(arm, network.node(nodes[i]).at), range)) {
        ahead->is_faced =
            network.leads_out(arm) && network.leads_in(ahead->in) && faces(network, nodes[i - 1], nodes[i]);
        all.insert(std::ranges::upper_bound(all, ahead->distance, {}, &Ahead::distance), *ahead);
      }
    }
  };
  for (const PieceId id : network.roads()) {
    look_along({id, false});
    look_along({id, true});
  }
  return found;
}

bool has_node(const Network& network, const std::vector<NodeIndex>& nodes, bool (*is_wanted)(const Node&)) {
  return std::ranges::any_of(nodes, [&](NodeIndex index) { return is_wanted(network.node(index)); });
}

struct Evidence {
  std::set<Arm> lights;
  std::set<Arm> crossings;
};

/// One light may only be for a crossing near the junction, or for a slip lane.
bool is_signalled(const Network& network, const Knot& knot, const Evidence& evidence) {
  if (evidence.lights.size() > 1 || (evidence.crossings.size() > 1 && network.joins_streets(knot))) return true;
  if (evidence.lights.empty()) return false;
  const Arm lit = *evidence.lights.begin();
  const bool is_merge = std::ranges::count_if(knot.arms, [&](Arm arm) { return network.leads_out(arm); }) == 1;
  if (is_merge && network.piece(lit).street.is_link) return false;
  return !has_node(network, network.side(lit.other()).nodes, is_signalled_crossing) ||
         (evidence.crossings.contains(lit) && network.joins_streets(knot));
}

void note(const Network& network, ImportNote::Kind kind, NodeIndex index, std::string_view reason) {
  network.import->note(kind, std::format("node {}", network.node(index).id), reason);
}

void make_crossing(Knot& knot) { knot.is_signal = knot.is_crossing = true; }

/// The distance from an end of a road within which a crossing cannot be a junction of its own.
double margin_at(const Network& network, Arm arm) {
  const Knot& knot = network.knot(arm);
  // A crossing by the map's edge belongs to a junction beyond it, and would leave no room to enter.
  return knot.arms.size() == 1 ? kOneCrossing : network.reach(arm) + kCrossingRoom;
}

/// Cuts a road at each of its crossings. `spots` are stations and nodes, those that mark a crossing itself first.
void cut_at_crossings(Network& network, PieceId id, const std::vector<std::pair<double, NodeIndex>>& spots) {
  const double length = network.pieces[id].line.length();
  std::map<double, NodeIndex, std::greater<>> chosen;
  for (const auto& spot : spots) {
    const double station = spot.first;
    const NodeIndex index = spot.second;
    const Arm near{.piece = id, .is_end = station > length / 2};
    const double away = std::min(station, length - station);
    const auto is_close = [&](const auto& other) { return std::abs(other.first - station) < kOneCrossing; };
    Knot& knot = network.knot(near);
    if ((knot.is_signal && away < kOneCrossing) || std::ranges::any_of(chosen, is_close)) continue;
    if (away >= margin_at(network, near)) {
      chosen.emplace(station, index);
    } else if (knot.arms.size() > 1) {
      make_crossing(knot);
    } else {
      note(network, ImportNote::Kind::Dropped, index, "a signal at the end of a road");
    }
  }
  for (const auto& [station, index] : chosen) {
    if (const KnotId made = network.cut(id, network.node(index).at)) make_crossing(network.knots[made]);
  }
}

/// A sign on the junction's own node is for its lesser roads, or for all where none is less.
void claim_own_sign(const Network& network, Knot& knot, const Node& node) {
  const auto rank = [&](Arm arm) { return network.piece(arm).street.road_class; };
  std::vector<Arm> signed_arms = knot.arms;
  const RoadClass greatest = rank(std::ranges::min(knot.arms, {}, rank));
  if (node.tags["stop"] != "all") std::erase_if(signed_arms, [&](Arm arm) { return rank(arm) == greatest; });
  const bool is_stop = node.tags["highway"] == "stop";
  if (signed_arms.empty() && is_stop && node.tags["stop"] != "minor") signed_arms = knot.arms;
  (is_stop ? knot.stop_signs : knot.give_way_signs).append_range(signed_arms);
}

}  // namespace

void claim_signals(Network& network) {
  Table<KnotId, Evidence> evidence(network.knots.size());
  for (const auto& [index, junctions] : survey(network, is_any_signal, kSignalRange)) {
    const Node& node = network.node(index);
    const auto faced = std::ranges::find_if(junctions, &Ahead::is_faced);
    if (is_light(node) && faced != junctions.end()) evidence[network.side(faced->in).knot].lights.insert(faced->in);
    if (is_signalled_crossing(node) && !junctions.empty() && junctions.front().distance < kCrossingRange) {
      evidence[network.side(junctions.front().in).knot].crossings.insert(junctions.front().in);
    }
  }
  for (const KnotId id : network.knots.ids()) {
    Knot& knot = network.knots[id];
    knot.is_signal = has_conflicts(network, knot) &&
                     (has_node(network, knot.nodes, is_any_signal) || is_signalled(network, knot, evidence[id]));
  }
}

void add_crossing_signals(Network& network) {
  std::unordered_set<NodeIndex> loose;
  for (const auto& [index, junctions] : survey(network, is_any_signal, kSignalRange)) {
    if (std::ranges::none_of(junctions, [&](const Ahead& ahead) { return network.knot(ahead.in).is_signal; })) {
      loose.insert(index);
    }
  }

  for (const PieceId id : network.roads()) {
    const Piece& piece = network.pieces[id];
    std::vector<std::pair<double, NodeIndex>> spots;
    for (const NodeIndex index : piece.sides[0].nodes) {
      if (loose.contains(index)) spots.emplace_back(piece.line.project(network.node(index).at), index);
    }
    std::ranges::stable_partition(spots,
                                  [&](const auto& spot) { return is_signalled_crossing(network.node(spot.second)); });
    cut_at_crossings(network, id, spots);
  }
}

void claim_signs(Network& network) {
  for (const auto& [index, junctions] : survey(network, is_sign, kSignRange)) {
    const auto faced = std::ranges::find_if(junctions, &Ahead::is_faced);
    if (faced == junctions.end()) {
      note(network, ImportNote::Kind::Dropped, index, "a sign with no junction ahead of it");
      continue;
    }
    Knot& knot = network.knot(faced->in);
    const Tags& tags = network.node(index).tags;
    (tags["highway"] == "stop" ? knot.stop_signs : knot.give_way_signs).push_back(faced->in);
    if (tags["stop"] == "all") knot.stop_signs = knot.arms;
  }
  for (Knot& knot : network.knots) {
    if (!has_conflicts(network, knot)) continue;
    for (const NodeIndex index : knot.nodes) {
      if (is_sign(network.node(index))) claim_own_sign(network, knot, network.node(index));
      knot.is_circle = knot.is_circle || network.node(index).tags["highway"] == "mini_roundabout";
    }
    if (knot.is_circle && knot.stop_signs.empty()) knot.give_way_signs = knot.arms;
  }
}

}  // namespace crossway::osm::roads
