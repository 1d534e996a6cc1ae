// Loads are estimated by adding up the trips. Each limit is about half of what such an approach can carry.

#include <algorithm>
#include <compare>
#include <map>
#include <utility>

#include "import/osm/demand/demand.hpp"

namespace crossway::osm::demand {
namespace {

using scenario::Control;

// Vehicles an hour, for each lane.
constexpr double kOnAMotorway = 1000;
constexpr double kWithRightOfWay = 650;
constexpr double kAtASignal = 300;
constexpr double kGivingWay = 380;
constexpr double kTakingTurns = 180;
constexpr double kOnAServiceRoad = 90;
// For a whole turn, across oncoming traffic.
constexpr double kTurningAcross = 110;
/// So much traffic with right of way halves what can give way to it.
constexpr double kHalvingStream = 600;
/// Not every lane at a signal leads where its drivers want to go.
constexpr double kWorthOfAFurtherLane = 0.65;
constexpr double kAmpleApproach = 70;
constexpr double kLeastShareOfGreen = 0.4;
constexpr double kLeastInAll = 280;
constexpr double kTurnSine = 0.5;

struct Loads {
  Loads(const Network& network, const std::vector<Trip>& trips) : links(network.links.size()) {
    for (const Trip& trip : trips) {
      for (std::size_t i = 0; i < trip.route.size(); ++i) {
        links[trip.route[i]] += trip.per_hour;
        if (i > 0) turns[{trip.route[i - 1], trip.route[i]}] += trip.per_hour;
      }
    }
  }
  std::vector<double> links;
  std::map<std::pair<Direction, Direction>, double> turns;
};

/// The higher goes first.
std::pair<int, int> rank_of(const scenario::Junction& junction, const Link& link) {
  if (std::ranges::contains(junction.stop_signs, link.name) ||
      std::ranges::contains(junction.give_way_signs, link.name)) {
    return {0, 0};
  }
  return {link.road->in_roundabout ? 2 : 1, link.road->priority};
}

/// A short approach has emptied before its green is over, unless traffic can follow from behind.
double share_of_green_used(const Network& network, const Link& link) {
  const Arms& behind = network.arms[link.from];
  const bool is_cut_off = behind.roads == 1 || behind.in.empty() ||
                          network.source->scenario.junctions[link.from].control == Control::Signal;
  return is_cut_off ? std::clamp(link.length / kAmpleApproach, kLeastShareOfGreen, 1.0) : 1;
}

double limit_of_lane(const Network& network, const Loads& loads, Direction id) {
  const Link& link = network.links[id];
  const scenario::Junction& junction = network.source->scenario.junctions[link.to];
  const Arms& arms = network.arms[link.to];
  if (junction.control == Control::Signal) {
    const double lanes_used = 1 + (kWorthOfAFurtherLane * (link.lanes - 1));
    return kAtASignal * share_of_green_used(network, link) * lanes_used / link.lanes;
  }
  if (junction.control == Control::AllWayStop) return kTakingTurns;
  double above = 0;
  int equals = 0;
  for (const Direction other : arms.in) {
    const auto order = rank_of(junction, network.links[other]) <=> rank_of(junction, link);
    above += std::is_gt(order) ? loads.links[other] / network.links[other].lanes : 0;
    equals += std::is_eq(order) ? 1 : 0;
  }
  if (above > 0) return kGivingWay / (1 + ((above / kHalvingStream) * (above / kHalvingStream)));
  if (equals > 2) return kTakingTurns;
  return link.street->road_class <= RoadClass::Trunk ? kOnAMotorway : kWithRightOfWay;
}

/// For each link, the share of its load that it should carry.
std::vector<double> bearable_shares(const Network& network, const Loads& loads) {
  std::vector<double> shares(network.links.size(), 1);
  for (Direction id = 0; id < shares.size(); ++id) {
    const Link& link = network.links[id];
    if (loads.links[id] <= 0) continue;
    double limit = limit_of_lane(network, loads, id);
    if (link.street->road_class == RoadClass::Service) limit = std::min(limit, kOnAServiceRoad);
    shares[id] = std::min(1.0, limit * link.lanes / loads.links[id]);
  }
  return shares;
}

bool turns_across(const Network& network, const Link& from, const Link& to) {
  const double side = network.source->scenario.driving_side == DrivingSide::Right ? 1 : -1;
  return network.arms[from.to].roads > 2 && network.arms[from.to].in.size() > 1 && !from.road->in_roundabout &&
         side * cross(from.last_heading, to.first_heading) > kTurnSine;
}

}  // namespace

void fit_to_capacity(const Network& network, std::vector<Trip>& trips) {
  double total = 0;
  for (const Trip& trip : trips) total += trip.per_hour;
  for (Trip& trip : trips) trip.per_hour *= std::max(1.0, kLeastInAll / total);

  const Loads loads(network, trips);
  const std::vector<double> shares = bearable_shares(network, loads);
  for (Trip& trip : trips) {
    double share = shares[trip.route.front()];
    for (std::size_t i = 1; i < trip.route.size(); ++i) {
      const Direction from = trip.route[i - 1];
      const Direction to = trip.route[i];
      share = std::min(share, shares[to]);
      if (turns_across(network, network.links[from], network.links[to])) {
        share = std::min(share, kTurningAcross / loads.turns.at({from, to}));
      }
    }
    trip.per_hour *= share;
  }
}

}  // namespace crossway::osm::demand
