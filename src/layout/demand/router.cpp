#include "layout/demand/router.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "scenario/names.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

using Form = scenario::RouteShare::Form;

std::string class_name(VehicleClass vehicle_class) {
  return "class " + in_quotes(kVehicleClassNames.at(std::to_underlying(vehicle_class)));
}

void check_start(const Site& site, const scenario::Flow& flow, LinkId link, VehicleClass vehicle_class) {
  const auto usable = [&](TrackId lane) { return permits(site, lane, vehicle_class); };
  if (std::ranges::any_of(site.links[link].lanes, usable)) return;
  throw InputError(flow.source,
                   in_quotes(flow.id) + " starts on road " + in_quotes(site.links[link].name) +
                       ", which has no lane for " + class_name(vehicle_class),
                   "start it on another road, change its type, or allow the class on a lane");
}

void check_stops(const Site& site, const scenario::Flow& flow, std::span<const Stop> stops,
                 const std::vector<LinkId>& route) {
  auto at = route.begin();
  double reached = 0;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const LinkId link = site.tracks[stops[i].lane].link;
    if (*at == link && stops[i].position < reached) ++at;
    at = std::find(at, route.end(), link);
    reached = stops[i].position;
    if (at != route.end()) continue;
    throw InputError(flow.stops[i].source,
                     in_quotes(flow.id) + " stops on road " + in_quotes(site.links[link].name) +
                         ", at a place that is not ahead on its route",
                     "list its stops in the order of its route, or take the route along that road");
  }
}

}  // namespace

const LinkGraph& Router::graph_of(VehicleClass vehicle_class) {
  return graphs_.try_emplace(vehicle_class, draft_->site, vehicle_class).first->second;
}

void Router::expect(const scenario::RouteShare& given, VehicleClass vehicle_class) {
  if (given.form == Form::Explicit || map_routes_) return;
  LinkId from;
  for (const std::string& road : given.roads) {
    const auto found = draft_->links_by_name.find(road);
    if (found == draft_->links_by_name.end()) return;
    if (from) expected_[vehicle_class].push_back({.from = from, .to = found->second});
    from = found->second;
  }
}

void Router::find_expected() {
  if (expected_.empty()) return;
  const Workers workers(draft_->scenario->run.threads);
  for (auto& [vehicle_class, trips] : std::exchange(expected_, {})) {
    std::ranges::sort(trips);
    trips.erase(std::ranges::unique(trips).begin(), trips.end());
    std::vector<std::vector<LinkId>> routes = quickest_routes(graph_of(vehicle_class), trips, workers);
    paths_.reserve(paths_.size() + trips.size());
    for (std::size_t i = 0; i < trips.size(); ++i) {
      const Leg leg{
          .from = trips[i].from, .to = trips[i].to, .vehicle_class = vehicle_class, .detour = Detour::Anywhere};
      paths_.emplace(leg, std::move(routes[i]));
    }
  }
}

std::vector<LinkId> Router::route(const scenario::Flow& flow, const scenario::RouteShare& given,
                                  std::span<const Stop> stops, VehicleClass vehicle_class) {
  const Site& site = draft_->site;
  const LinkGraph& graph = graph_of(vehicle_class);
  const std::vector<LinkId> points = waypoints(flow, given, stops, graph);
  check_start(site, flow, points.front(), vehicle_class);
  const Detour detour = given.form == Form::Explicit ? Detour::RoundARoundabout : Detour::Anywhere;
  std::vector<LinkId> links;
  links.reserve(points.size());
  links.push_back(points.front());
  for (const LinkId next : std::span(points).subspan(1)) {
    if (given.form == Form::Explicit && graph.joins(links.back(), next)) {
      links.push_back(next);
      continue;
    }
    const Leg leg{.from = links.back(), .to = next, .vehicle_class = vehicle_class, .detour = detour};
    const std::vector<LinkId>& found = path(leg);
    if (found.size() < (given.form == Form::Explicit ? 2 : 1)) refuse(flow, leg);
    links.append_range(std::span(found).subspan(1));
  }
  check_stops(site, flow, stops, links);
  return links;
}

/// In a list of roads nearly every one follows from the last, where it is found sooner than among all names.
LinkId Router::link_after(LinkId before, const std::string& road, const LinkGraph& graph, const Source& source) const {
  for (const LinkGraph::Step& step : graph.steps_from(before)) {
    if (draft_->site.links[step.to].name == road) return step.to;
  }
  return draft_->link_named(road, source);
}

std::vector<LinkId> Router::waypoints(const scenario::Flow& flow, const scenario::RouteShare& given,
                                      std::span<const Stop> stops, const LinkGraph& graph) const {
  if (given.roads.empty()) throw InputError(flow.source, in_quotes(flow.id) + " has an empty route", "name its roads");
  std::vector<LinkId> points;
  points.reserve(given.roads.size() + stops.size());
  points.push_back(draft_->link_named(given.roads.front(), flow.source));
  for (const std::string& road : std::span(given.roads).subspan(1)) {
    points.push_back(link_after(points.back(), road, graph, flow.source));
  }
  if (given.form == Form::Explicit || points.size() > 2) return points;
  // Where nothing else says which way to go, the stops do.
  auto at = points.begin();
  for (const Stop& stop : stops) at = points.insert(at + 1, draft_->site.tracks[stop.lane].link);
  return points;
}

const std::vector<LinkId>& Router::path(const Leg& leg) {
  const auto [entry, is_new] = paths_.try_emplace(leg);
  if (!is_new) return entry->second;
  if (map_routes_ && leg.detour == Detour::Anywhere) {
    entry->second = map_routes_->between(leg.from, leg.to, leg.vehicle_class);
    return entry->second;
  }
  const Site& site = draft_->site;
  entry->second = quickest_route(site, leg.from, leg.to, [&](TrackId movement) {
    const LinkId next = site.tracks[site.tracks[movement].to].link;
    return permits(site, movement, leg.vehicle_class) &&
           (leg.detour == Detour::Anywhere || next == leg.to || draft_->link_origins[next].road == nullptr);
  });
  return entry->second;
}

void Router::refuse(const scenario::Flow& flow, const Leg& leg) {
  const Site& site = draft_->site;
  const bool is_trip = leg.detour == Detour::Anywhere;
  std::string fix = is_trip ? "choose other roads, or connect these by lanes that the class may use"
                            : "list every road of the route in order, each open to the class and leading to the next";
  Leg other_way = leg;
  other_way.to = site.links[leg.to].opposite;
  if (other_way.to && path(other_way).size() > 1) {
    fix = "did you mean its other direction, " + in_quotes(site.links[other_way.to].name) + "?";
  }
  throw InputError(flow.source,
                   in_quotes(flow.id) + (is_trip ? " has no path" : " has no connection") + " from road " +
                       in_quotes(site.links[leg.from].name) + " to road " + in_quotes(site.links[leg.to].name) +
                       " for " + class_name(leg.vehicle_class),
                   fix);
}

}  // namespace crossway::layout
