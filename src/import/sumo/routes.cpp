#include "import/sumo/routes.hpp"

#include <utility>

namespace crossway::sumo {
namespace {

constexpr int kMostRepeats = 100'000;
constexpr std::size_t kMostMembers = 100'000;

Route repeated(Route once, int repeats, double cycle_time) {
  if (repeats == 0) return once;
  Route route = once;
  for (int lap = 1; lap <= repeats; ++lap) {
    route.edges.append_range(once.edges);
    for (Stop stop : once.stops) {
      if (stop.until) *stop.until += lap * cycle_time;
      route.stops.push_back(std::move(stop));
    }
  }
  return route;
}

}  // namespace

std::optional<std::vector<EdgeId>> read_edges(const xml::Element& element, std::string_view attribute,
                                              const Context& context) {
  const auto ids = xml::split(element.text(attribute).value_or(""), " ");
  std::vector<EdgeId> edges;
  edges.reserve(ids.size());
  for (const std::string_view id : ids) {
    if (context.config->ignores_route_errors && !context.network->find_edge(id)) return std::nullopt;
    const EdgeId edge = context.network->edge_named(id, element);
    if (context.network->edges[edge].function == Edge::Function::Normal) edges.push_back(edge);
  }
  return edges;
}

bool Routes::open(const xml::Element& element, bool in_vehicle) {
  if (element.name() == "route") {
    open_route(element, in_vehicle);
  } else if (element.name() == "routeDistribution") {
    open_distribution(element, in_vehicle);
  } else {
    return false;
  }
  return true;
}

void Routes::open_route(const xml::Element& element, bool in_vehicle) {
  if (route_) element.fail("lies inside another", "close the first route before this one");
  const double probability = element.non_negative("probability").value_or(1);
  if (const auto other = element.text("refId"); other && distribution_) {
    add_members(named(*other, element), probability);
    return;
  }
  if (!element.has("edges")) element.fail("has no edges", R"(add edges="...", with spaces between them)");
  OpenRoute route{.route = Route{.edges = read_edges(element, "edges", context_).value_or(std::vector<EdgeId>{})},
                  .probability = probability,
                  .repeats = element.integer("repeat").value_or(0),
                  .cycle_time = read_time(element, "cycleTime").value_or(0)};
  if (route.repeats < 0 || route.repeats > kMostRepeats) element.reject("repeat", "a number from 0 to 100000");
  const bool is_member = distribution_.has_value();
  const bool has_free_id = element.has("id") && !choices_.contains(element.required("id"));
  if (!in_vehicle && (!is_member || has_free_id)) route.entry = &define(choices_, element);
  route_ = std::move(route);
}

void Routes::open_distribution(const xml::Element& element, bool in_vehicle) {
  if (distribution_) element.fail("lies inside another", "define it first, and name it in routes");
  distribution_ = {.entry = in_vehicle ? nullptr : &define(choices_, element), .source = element.source()};
  const auto ids = xml::split(element.text("routes").value_or(""));
  const auto probabilities = read_probabilities(element, ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    add_members(named(ids[i], element), probabilities.empty() ? 1 : probabilities[i]);
  }
}

void Routes::add_members(const RouteChoice& members, double probability) {
  if (!distribution_ || probability == 0) return;
  // Distributions of distributions can double with each line.
  if (distribution_->members.size() > kMostMembers)
    throw InputError(distribution_->source, "the distribution has more than 100,000 members", "name each route once");
  for (const RouteShare& member : members) distribution_->members.push_back({member.route, member.share * probability});
}

bool Routes::add_stop(const Stop& stop) {
  if (route_) route_->route.stops.push_back(stop);
  return route_.has_value();
}

RouteChoice Routes::close(std::string_view name) {
  RouteChoice choice;
  if (name == "route" && route_) {
    choice = {{std::make_shared<Route>(repeated(std::move(route_->route), route_->repeats, route_->cycle_time))}};
    if (route_->entry != nullptr) *route_->entry = choice;
    add_members(choice, route_->probability);
    route_.reset();
  } else if (name == "routeDistribution" && distribution_) {
    choice = std::move(distribution_->members);
    double total = 0;
    for (const RouteShare& member : choice) total += member.share;
    if (total <= 0) {
      throw InputError(distribution_->source, "the routeDistribution is empty",
                       "give it a route with a probability above 0");
    }
    for (RouteShare& member : choice) member.share /= total;
    if (distribution_->entry != nullptr) *distribution_->entry = choice;
    distribution_.reset();
  }
  return choice;
}

}  // namespace crossway::sumo
