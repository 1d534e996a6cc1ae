// Each origin sends its vehicles to a few destinations, drawn by how much those attract and how directly they are
// reached. So most of a main road's traffic stays on it.

#include <algorithm>
#include <cmath>

#include "import/osm/demand/demand.hpp"

namespace crossway::osm::demand {
namespace {

// A search ends after this many links, which keeps the time in proportion to the map.
constexpr int kReachFromInside = 1500;
constexpr int kReachFromAnEdge = 6000;
constexpr double kPerHourInADraw = 6;
constexpr double kFewestDraws = 4;
constexpr double kMostDraws = 20;
constexpr double kShortestTrip = 30;
constexpr double kBikesForEachCar = 0.1;
// Riders are baked on every road, which makes the bake three times as long.
constexpr std::size_t kMostRoadsWithBikes = 200;
constexpr double kShareInCycleLanes = 0.7;
constexpr double kHeavyShare = 0.05;
constexpr double kHeavyLaneWidth = 3;
constexpr double kHeavyCosine = 0.75;

struct Choice {
  Direction link = 0;
  double weight = 0;
};

/// Buses and trucks cost a bake of every junction that they pass, so they only follow main roads straight through.
bool suits_heavy(const Network& network, const std::vector<Direction>& route) {
  const Link* before = nullptr;
  for (const Direction id : route) {
    const Link& link = network.links[id];
    if (link.street->road_class > RoadClass::Secondary || link.street->is_link || link.street->is_roundabout ||
        link.lane_width < kHeavyLaneWidth || !link.allowed.allows(VehicleClass::Truck) ||
        !link.allowed.allows(VehicleClass::Bus) || dot(link.first_heading, link.last_heading) < 0 ||
        (before != nullptr && dot(before->last_heading, link.first_heading) < kHeavyCosine)) {
      return false;
    }
    before = &link;
  }
  return true;
}

bool suits_bikes(const Network& network, const std::vector<Direction>& route) {
  if (network.links.size() > 2 * kMostRoadsWithBikes) return false;
  double metres = 0;
  double in_cycle_lanes = 0;
  for (const Direction id : route) {
    const Link& link = network.links[id];
    if (!link.allowed.allows(VehicleClass::Bike)) return false;
    metres += link.length;
    in_cycle_lanes += link.has_cycle_lane ? link.length : 0;
  }
  return in_cycle_lanes >= kShareInCycleLanes * metres;
}

class TripChooser {
 public:
  TripChooser(const Network& network, const std::vector<Terminal>& destinations)
      : network_(&network),
        graph_(network.graph()),
        search_(graph_, {Permissions::bit(VehicleClass::Car) | Permissions::bit(VehicleClass::Private)}),
        ends_(network.links.size()) {
    for (const Terminal& destination : destinations) ends_[destination.link] = &destination;
  }

  /// Draws at even steps through the weights, which gives each destination its share with the fewest draws.
  void add_trips(const Terminal& origin, std::vector<Trip>& trips) {
    const std::vector<Choice> choices = choices_from(origin);
    double total = 0;
    for (const Choice& choice : choices) total += choice.weight;
    const double draws = std::clamp(std::round(origin.per_hour / kPerHourInADraw), kFewestDraws, kMostDraws);
    double passed = lot_of(network_->links[origin.link]);
    for (const Choice& choice : choices) {
      const double before = std::floor(passed);
      passed += draws * choice.weight / total;
      const double hits = std::floor(passed) - before;
      if (hits > 0) add_trip(origin, choice.link, origin.per_hour * hits / draws, trips);
    }
  }

 private:
  std::vector<Choice> choices_from(const Terminal& origin) {
    const Link& first = network_->links[origin.link];
    std::vector<Choice> choices;
    search_.start(origin.link);
    for (int left = origin.kind == Terminal::Kind::Edge ? kReachFromAnEdge : kReachFromInside; left > 0; --left) {
      const auto reached = search_.next();
      if (!reached) break;
      const Terminal* end = ends_[reached->direction];
      if (end == nullptr || (end->link == origin.link && origin.kind == Terminal::Kind::Kerbside)) continue;
      const double metres = distance(first.start, network_->links[end->link].end);
      if (metres < kShortestTrip || end->per_hour <= 0) continue;
      const double pace = metres / (reached->seconds + (first.length / first.road->speed_limit));
      choices.push_back({.link = end->link, .weight = end->per_hour * pace * pace});
    }
    return choices;
  }

  void add_trip(const Terminal& origin, Direction to, double per_hour, std::vector<Trip>& trips) {
    const std::vector<Link>& links = network_->links;
    Trip trip{.start = origin.kind, .route = search_.route(origin.link, to), .per_hour = per_hour};
    const auto is_public = [&](Direction id) { return links[id].is_public(); };
    const auto is_outside = [&](const Terminal& end) {
      const Link& link = links[end.link];
      return link.is_public() && end.kind == Terminal::Kind::Edge && link.street->road_class != RoadClass::Service;
    };
    if (!std::ranges::all_of(trip.route, is_public)) {
      // A site is no through route.
      if (is_outside(origin) && is_outside(*ends_[to])) return;
      trip.fleet = Fleet::Site;
    } else if (suits_heavy(*network_, trip.route)) {
      trips.push_back({.fleet = Fleet::Heavy, .route = trip.route, .per_hour = kHeavyShare * per_hour});
      trip.per_hour -= trips.back().per_hour;
    }
    if (origin.kind == Terminal::Kind::Edge && trip.fleet == Fleet::Cars && suits_bikes(*network_, trip.route)) {
      trips.push_back({.fleet = Fleet::Bikes, .route = trip.route, .per_hour = kBikesForEachCar * per_hour});
    }
    trips.push_back(std::move(trip));
  }

  const Network* network_;
  scenario::RouteGraph graph_;
  scenario::RouteSearch search_;
  std::vector<const Terminal*> ends_;  ///< For each link.
};

}  // namespace

std::vector<Trip> choose_trips(const Network& network, const Terminals& terminals) {
  TripChooser chooser(network, terminals.destinations);
  std::vector<Trip> trips;
  for (const Terminal& origin : terminals.origins) chooser.add_trips(origin, trips);
  return trips;
}

}  // namespace crossway::osm::demand
