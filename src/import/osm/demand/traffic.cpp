// Vehicle types, and the flows that make the trips.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "import/osm/demand/demand.hpp"
#include "scenario/vehicle_types.hpp"

namespace crossway::osm {
namespace demand {
namespace {

constexpr double kHour = 3600;
/// In the order of `Fleet`.
constexpr std::array<std::string_view, 4> kFleetNames{"cars", "site", "heavy", "bikes"};
// The roads are filled in the first seconds of a run, with the vehicles that would be on them by then.
constexpr double kFillingTime = 3;
constexpr double kShortestToFill = 45;
constexpr double kFewestToFill = 0.3;
constexpr std::size_t kMostFillingDestinations = 3;

/// Vehicles an hour, by the link that they end on.
using Destinations = std::map<Direction, double>;

/// Each size of body costs a bake. These lengths put cars with vans, and buses with trucks.
void add_types(Scenario& scenario) {
  for (std::size_t kind = 0; kind < kKindNames.size(); ++kind) {
    scenario.vehicle_types.push_back(scenario::built_in(static_cast<Kind>(kind)));
  }
  const auto add = [&](const char* name, Kind kind) -> VehicleType& {
    VehicleType& type = scenario.vehicle_types.emplace_back(scenario::built_in(kind));
    type.name = name;
    return type;
  };
  add("site_car", Kind::Car).vehicle_class = VehicleClass::Private;
  add("city_bus", Kind::Bus).length = 11.5;
  VehicleType& van = add("small_van", Kind::Van);
  van.vehicle_class = VehicleClass::Car;
  van.length = 4.9;
  van.width = 1.9;
  van.height = 2;
}

std::vector<scenario::TypeShare> types_of(Fleet fleet) {
  if (fleet == Fleet::Site) return {{.type = "site_car"}};
  if (fleet == Fleet::Bikes) return {{.type = "bike"}};
  if (fleet == Fleet::Heavy) return {{.type = "city_bus", .share = 0.4}, {.type = "truck", .share = 0.6}};
  return {{.type = "car", .share = 0.88}, {.type = "small_van", .share = 0.12}};
}

/// To a figure that reads well in a file.
double tidy(double value) { return std::max(0.1, std::round(10 * value) / 10); }

double sum_of(const Destinations& destinations) {
  double sum = 0;
  for (const auto& [link, per_hour] : destinations) sum += per_hour;
  return sum;
}

scenario::Flow flow_from(const Network& network, std::string_view prefix, Direction origin, Fleet fleet,
                         const Destinations& destinations) {
  const Link& link = network.links[origin];
  scenario::Flow flow{.id = std::string(prefix) + "_" + link.road->id + (origin % 2 == 1 ? "_back" : ""),
                      .source = Source{.file = network.source->scenario.file},
                      .types = types_of(fleet)};
  const double total = sum_of(destinations);
  flow.routes.reserve(destinations.size());
  for (const auto& [end, per_hour] : destinations) {
    flow.routes.push_back({.form = scenario::RouteShare::Form::Trip,
                           .roads = {link.name, network.links[end].name},
                           .share = tidy(100 * per_hour / total)});
  }
  // As a file has them, so that a flow which is written and read again draws the same trips.
  std::ranges::sort(flow.routes, {}, &scenario::RouteShare::roads);
  return flow;
}

void add_streams(const Network& network, const std::vector<Trip>& trips, Import& import) {
  std::map<std::tuple<Direction, Fleet, Terminal::Kind>, Destinations> origins;
  for (const Trip& trip : trips) {
    origins[{trip.route.front(), trip.fleet, trip.start}][trip.route.back()] += trip.per_hour;
  }
  for (const auto& [key, destinations] : origins) {
    const auto [origin, fleet, kind] = key;
    scenario::Flow flow = flow_from(network, kFleetNames.at(std::to_underlying(fleet)), origin, fleet, destinations);
    flow.periods = {{.per_second = tidy(sum_of(destinations) * import.options.traffic) / kHour}};
    if (kind != Terminal::Kind::Edge) flow.departure.pace = Departure::Pace::Given;
    if (kind == Terminal::Kind::Kerbside) flow.departure.place = Departure::Place::Random;
    import.scenario.flows.push_back(std::move(flow));
  }
}

void add_first_vehicles(const Network& network, const std::vector<Trip>& trips, Import& import) {
  std::map<Direction, Destinations> passing;
  for (const Trip& trip : trips) {
    if (trip.fleet != Fleet::Cars) continue;
    for (const Direction id : trip.route) {
      if (network.links[id].length >= kShortestToFill) passing[id][trip.route.back()] += trip.per_hour;
    }
  }
  for (auto& [id, destinations] : passing) {
    const Link& link = network.links[id];
    const double count = sum_of(destinations) / kHour * link.length / link.road->speed_limit;
    if (count < kFewestToFill || link.road->in_roundabout) continue;
    std::vector<std::pair<Direction, double>> busiest(destinations.begin(), destinations.end());
    std::ranges::stable_sort(busiest, std::greater{}, &std::pair<Direction, double>::second);
    busiest.resize(std::min(busiest.size(), kMostFillingDestinations));
    scenario::Flow flow = flow_from(network, "start", id, Fleet::Cars, {busiest.begin(), busiest.end()});
    // No more than a file may ask for.
    const double per_hour = std::min(1e5, std::round(count * import.options.traffic * kHour / kFillingTime));
    flow.periods = {{.end = kFillingTime, .per_second = per_hour / kHour}};
    flow.departure.place = Departure::Place::Random;
    import.scenario.flows.push_back(std::move(flow));
  }
}

}  // namespace
}  // namespace demand

void add_traffic(Import& import) {
  demand::add_types(import.scenario);
  demand::close_gates(import);
  if (import.options.traffic <= 0) return;
  const demand::Network network(import);
  std::vector<demand::Trip> trips = choose_trips(network, find_terminals(network));
  fit_to_capacity(network, trips);
  demand::add_streams(network, trips, import);
  demand::add_first_vehicles(network, trips, import);
  import.note(ImportNote::Kind::Guessed, "", "the traffic, from the classes, lanes and lengths of the roads");
}

}  // namespace crossway::osm
