#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "roads/random_network.hpp"
#include "scenario/toml.hpp"

namespace crossway::testing {

constexpr double kRandomDemandSeconds = 600;

/// Adds demand to a random network.
class DemandGrower {
 public:
  explicit DemandGrower(std::uint64_t seed) : DemandGrower(seed, random_network(seed)) {}
  DemandGrower(std::uint64_t seed, Scenario network) : random_(seed, 1), scenario_(std::move(network)) {
    scenario_.run.seed = seed;
    scenario_.run.step = pick(std::array{0.05, 0.1, 0.25, 0.5, 1.0});
    scenario_.vehicle_types = built_in_types();
    for (const scenario::Road& road : scenario_.roads)
      (road.from.starts_with('E') ? edges_ : inner_).push_back(road.id);
  }

  Scenario grow() {
    const double busiest = pick(std::array{150.0, 400.0, 800.0, 1400.0});
    for (const std::string& edge : edges_) {
      const double per_hour = busiest * random_.between(0.3, 1);
      const double on_trips = pick(std::array{0.0, 0.5, 1.0});
      if (on_trips > 0) add_flow("trips-" + edge, per_hour * on_trips, {trip_from(edge), trip_from(edge)});
      if (on_trips < 1) add_flow("turns-" + edge, per_hour * (1 - on_trips), {turning_from(edge)});
      if (chance(0.25)) add_bus_line(edge);
    }
    for (const std::string& road : inner_) {
      if (chance(0.3)) add_interior_start(road);
    }
    return std::move(scenario_);
  }

 private:
  using Form = scenario::RouteShare::Form;

  static std::vector<VehicleType> built_in_types() {
    return parse_scenario("format = 1\n[[road]]\nid = 'a'\nfrom = [0, 0]\nto = [99, 0]", "types.toml").vehicle_types;
  }

  bool chance(double probability) { return random_.uniform() < probability; }
  template <class Choices>
  Choices::value_type pick(const Choices& choices) {
    return choices[static_cast<std::size_t>(random_.bits() % choices.size())];
  }

  static scenario::RouteShare turning_from(const std::string& road) { return {.form = Form::Turning, .roads = {road}}; }

  scenario::RouteShare trip_from(const std::string& road) {
    std::vector<std::string> others = edges_;
    std::erase(others, road);
    return {.form = Form::Trip, .roads = {road, "-" + pick(others)}};
  }

  scenario::Flow& add_flow(const std::string& id, double per_hour, std::vector<scenario::RouteShare> routes) {
    const Period period{.spacing = chance(0.8) ? Period::Spacing::Random : Period::Spacing::Even,
                        .end = kRandomDemandSeconds,
                        .per_second = per_hour / 3600};
    const double heavy = pick(std::array{0.0, 3.0, 15.0});
    return scenario_.flows.emplace_back(
        scenario::Flow{.id = id,
                       .periods = {period},
                       .types = {{"car", 80}, {"van", 10}, {"bus", heavy}, {"truck", heavy}},
                       .routes = std::move(routes)});
  }

  /// It stops on its way in or on its way out.
  void add_bus_line(const std::string& edge) {
    const scenario::RouteShare trip = trip_from(edge);
    const std::string stop = "stop-" + edge;
    const double front = random_.between(25, 35);
    scenario_.bus_stops.push_back({.id = stop, .road = pick(trip.roads), .from = front - 15, .to = front});
    scenario::Flow& line = add_flow("line-" + edge, random_.between(15, 40), {trip});
    line.types = {{"bus", 1}};
    line.stops = {{.bus_stop = stop, .duration = random_.between(5, 30)}};
  }

  void add_interior_start(const std::string& road) {
    scenario::Flow& flow = add_flow("local-" + road, random_.between(20, 120), {turning_from(road)});
    flow.departure.place = pick(std::array{Departure::Place::Start, Departure::Place::Random, Departure::Place::Given});
    if (chance(0.5)) flow.departure.pace = Departure::Pace::Given;
  }

  Random random_;
  Scenario scenario_;
  std::vector<std::string> edges_;
  std::vector<std::string> inner_;
};

/// A random network with ten minutes of demand, from light to beyond its capacity, and no duration: trips, turning
/// shares, cars, vans, buses and trucks, bus stops and starts inside the site. The step is from 0.05 to 1 s.
inline Scenario random_traffic(std::uint64_t seed) { return DemandGrower(seed).grow(); }

}  // namespace crossway::testing
