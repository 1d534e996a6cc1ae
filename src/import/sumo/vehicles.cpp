#include "import/sumo/vehicles.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "import/sumo/paths.hpp"

namespace crossway::sumo {
namespace {

using Form = scenario::RouteShare::Form;

/// A single vehicle draws from a larger distribution now, so that it need not carry a copy of all of it.
constexpr std::size_t kMostChoicesKept = 16;

template <class Share>
std::vector<Share> draw_one(const std::vector<Share>& shares, Random& random) {
  double left = 0;
  for (const Share& share : shares) left += share.share;
  left *= random.uniform();
  std::size_t index = 0;
  for (; index + 1 < shares.size() && left >= shares[index].share; ++index) left -= shares[index].share;
  Share drawn = shares[index];
  drawn.share = 1;
  return {drawn};
}

bool has_stops(const RouteShare& member) { return !member.route->stops.empty(); }

bool has_timetable(const std::vector<Stop>& stops) {
  return std::ranges::any_of(stops, [](const Stop& stop) { return stop.until.has_value(); });
}

bool needs_listing(const Vehicle& vehicle) {
  const auto differs = [&](const RouteShare& member) {
    return has_timetable(member.route->stops) || (vehicle.routes.size() > 1 && has_stops(member));
  };
  return vehicle.schedule.period.spacing != Period::Spacing::Single &&
         (vehicle.schedule.number || has_timetable(vehicle.stops) || std::ranges::any_of(vehicle.routes, differs));
}

bool has_way(const Network& network, Reach& reach, std::span<const EdgeId> edges, Form form,
             VehicleClass vehicle_class) {
  if (form == Form::Explicit || edges.size() < 2) return is_drivable(network, edges, vehicle_class);
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    if (!reach.leads(edges[i], edges[i + 1], vehicle_class)) return false;
  }
  return true;
}

/// Takes out the routes that cannot be driven, where that is no error. Returns whether any are left.
bool keep_usable_routes(Vehicle& vehicle, Form form, Reach& reach, const Context& context) {
  const Network& network = *context.network;
  std::erase_if(vehicle.routes, [&](const RouteShare& member) {
    const std::vector<EdgeId>& edges = member.route->edges;
    const auto off_road = std::ranges::find_if(edges, [&](EdgeId edge) { return !network.edges[edge].is_road; });
    if (context.config->ignores_route_errors) {
      return !std::ranges::all_of(vehicle.classes,
                                  [&](VehicleClass which) { return has_way(network, reach, edges, form, which); });
    }
    if (edges.empty()) {
      throw InputError(vehicle.flow.source, std::format("'{}' has no way to its destination", vehicle.flow.id),
                       "choose ends that roads join, or set ignore-route-errors in the configuration");
    }
    if (off_road != edges.end() && !std::ranges::contains(vehicle.classes, VehicleClass::Unrestricted)) {
      throw InputError(vehicle.flow.source,
                       std::format("'{}' uses edge '{}', where no road vehicle is allowed", vehicle.flow.id,
                                   network.edges[*off_road].id),
                       "change its route, or the edge's permissions");
    }
    return off_road != edges.end();
  });
  return !vehicle.routes.empty();
}

scenario::RouteShare route_of(const Vehicle& vehicle, const RouteShare& member, Form form, const Network& network) {
  std::span<const EdgeId> edges = member.route->edges;
  if (form == Form::Explicit) {
    const int last = vehicle.last_edge.value_or(static_cast<int>(edges.size()) - 1);
    if (vehicle.first_edge < 0 || last < vehicle.first_edge || std::cmp_greater_equal(last, edges.size())) {
      throw InputError(vehicle.flow.source, std::format("'{}' starts or ends outside its route", vehicle.flow.id),
                       "make departEdge and arrivalEdge indices into the route, in that order");
    }
    edges = edges.first(static_cast<std::size_t>(last) + 1).subspan(static_cast<std::size_t>(vehicle.first_edge));
  }
  scenario::RouteShare route{.form = edges.size() == 1 ? Form::Explicit : form, .share = member.share};
  route.roads.reserve(edges.size());
  for (const EdgeId edge : edges) route.roads.push_back(network.edges[edge].id);
  return route;
}

/// `shift` turns each `until` into a time of the run.
void add_stops(const Vehicle& vehicle, const std::vector<Stop>& stops, double shift, const Network& network,
               scenario::Flow& flow) {
  for (const Stop& stop : stops) {
    if (!stop.halts) continue;
    if (vehicle.departs_at_stop && flow.stops.empty() && network.edges[stop.edge].id == flow.routes[0].roads[0]) {
      flow.departure.place = Departure::Place::Given;
      flow.departure.position = stop.position;
    }
    flow.stops.push_back(stop.stop);
    if (stop.until) flow.stops.back().until = std::max(0.0, *stop.until + shift);
  }
}

/// `period` is on the run's clock.
scenario::Flow flow_of(const Vehicle& vehicle, const Period& period, Form form, const Network& network, Random random) {
  scenario::Flow flow = vehicle.flow;
  flow.periods = {period};
  const bool is_single = period.spacing == Period::Spacing::Single;
  const bool draws_route =
      is_single && (vehicle.routes.size() > kMostChoicesKept || std::ranges::any_of(vehicle.routes, has_stops));
  const RouteChoice drawn = draws_route ? draw_one(vehicle.routes, random) : RouteChoice();
  const RouteChoice& routes = draws_route ? drawn : vehicle.routes;
  if (is_single && flow.types.size() > kMostChoicesKept) flow.types = draw_one(flow.types, random);
  for (const RouteShare& member : routes) flow.routes.push_back(route_of(vehicle, member, form, network));

  if (routes.size() == 1) add_stops(vehicle, routes.front().route->stops, period.begin, network, flow);
  add_stops(vehicle, vehicle.stops, period.begin - vehicle.schedule.period.begin, network, flow);
  return flow;
}

}  // namespace

void add_flows(Vehicle vehicle, const Trips& trips, Reach& reach, const Context& context,
               std::vector<scenario::Flow>& flows) {
  const Form form = vehicle.routes.empty() ? Form::Trip : Form::Explicit;
  if (form == Form::Trip) {
    if (vehicle.stops.empty() && (vehicle.trip.sources.empty() || vehicle.trip.targets.empty())) {
      throw InputError(vehicle.flow.source, std::format("'{}' has no route", vehicle.flow.id),
                       "give it a route, or both from and to");
    }
    vehicle.routes = {{std::make_shared<Route>(trips.waypoints(vehicle.trip, vehicle.stops, vehicle.classes.front()))}};
  }
  if (!keep_usable_routes(vehicle, form, reach, context)) {
    context.skipped->add("vehicles and flows with no way by road");
    return;
  }
  const RunSettings& run = context.config->run;
  const auto add = [&](const Period& period, const std::string& suffix) {
    const auto part = part_from(period, run.clock_start);
    if (!part) return;
    flows.push_back(flow_of(vehicle, *part, form, *context.network, Random(run.seed, flows.size())));
    flows.back().id += suffix;
  };
  if (!needs_listing(vehicle)) {
    add(vehicle.schedule.period, "");
  } else if (const auto times = departure_times(vehicle.schedule, Random(run.seed, flows.size(), 1))) {
    for (std::size_t i = 0; i < times->size(); ++i) {
      add({.spacing = Period::Spacing::Single, .begin = (*times)[i]}, std::format(".{}", i));
    }
  } else {
    Period period = vehicle.schedule.period;
    if (vehicle.schedule.number)
      period.end = std::min(period.end, period.begin + (*vehicle.schedule.number / period.per_second));
    context.skipped->add_simplified("flows of over 100000 vehicles without their exact number or timetable");
    add(period, "");
  }
}

}  // namespace crossway::sumo
