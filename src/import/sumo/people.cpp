#include "import/sumo/people.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace crossway::sumo {
namespace {

constexpr std::string_view kRiders = "people who ride or drive";
constexpr auto kOtherEnds = std::to_array<std::string_view>(
    {"fromJunction", "toJunction", "fromTaz", "toTaz", "fromXY", "toXY", "fromLonLat", "toLonLat"});

bool is_person(std::string_view name) { return name == "person" || name == "personFlow"; }

std::optional<Position> read_position(const xml::Element& element, std::string_view attribute) {
  const auto text = element.text(attribute);
  if (!text) return std::nullopt;
  if (*text == "random") return Position{.is_random = true};
  if (*text == "center") return Position{};
  if (*text == "max") return Position{.metres = kForever};
  if (*text == "base") return Position{.metres = 0};
  const auto metres = xml::to_number(*text);
  if (!metres) element.reject(attribute, "metres, max, center or random");
  return Position{.metres = metres};
}

}  // namespace

bool People::takes(const xml::Element& element) const { return person_ || is_person(element.name()); }

bool People::open(const xml::Element& element, const Interval& interval) {
  if (!person_) return open_person(element, interval);
  Person& person = *person_;
  const std::string_view name = element.name();
  if (is_person(name)) element.fail("lies inside another", "close the one before it");
  if (!person.skipped_as.empty() || name == "param") return false;
  if (name == "ride" || (name == "personTrip" && (element.has("modes") || element.has("vTypes")))) {
    person.skipped_as = kRiders;
  } else if (name == "walk" || name == "personTrip") {
    read_walk(element, person);
  } else if (name == "stop") {
    read_stop(element, person);
  } else {
    element.fail("is no stage of a person's plan", "write <walk>, <personTrip>, <stop> or <ride>");
  }
  return false;
}

void People::close(std::string_view name) {
  if (!person_ || !is_person(name)) return;
  if (person_->skipped_as.empty() && person_->paces.empty()) {
    context_.skipped->add_element(name);
  } else {
    add_walks(std::move(*person_), *ground_, context_, *scenario_);
  }
  person_.reset();
}

bool People::open_person(const xml::Element& element, const Interval& interval) {
  define(element.name() == "person" ? person_ids_ : flow_ids_, element);
  Person person{.id = std::string(element.required("id")),
                .source = element.source(),
                .gait = known_.types->gait_for(element),
                .start = read_position(element, "departPos")};
  if (const auto schedule = read_schedule(element, interval, context_.config->run)) {
    person.schedule = *schedule;
  } else {
    person.skipped_as = kRiders;
  }
  person_ = std::move(person);
  return true;
}

Call People::call_at(EdgeId edge, const Position& position) const {
  const double length = context_.network->edges[edge].length();
  const double metres = position.metres.value_or(length / 2);
  const double share = length > 0 ? std::clamp((metres < 0 ? length + metres : metres) / length, 0.0, 1.0) : 0;
  return {.spot = {.edge = edge, .share = share}, .is_random = position.is_random};
}

std::optional<Spot> People::stopping_place(const xml::Element& element) const {
  const std::vector<Stops::Access> accesses = known_.stops->accesses_of(element);
  if (accesses.empty()) return std::nullopt;
  const auto on_foot =
      std::ranges::find_if(accesses, [&](const auto& each) { return ground_->is_walkable(each.edge); });
  const Stops::Access& access = on_foot == accesses.end() ? accesses.front() : *on_foot;
  return call_at(access.edge, {.metres = access.position}).spot;
}

std::vector<EdgeId> People::edges_of(const xml::Element& walk, Person& person) const {
  if (const auto name = walk.text("route")) {
    const RouteChoice& routes = known_.routes->named(*name, walk);
    if (routes.size() > 1) context_.skipped->add_simplified("walks from a distribution on its likeliest route");
    std::vector<EdgeId> edges = std::ranges::max(routes, {}, &RouteShare::share).route->edges;
    if (edges.empty()) person.skipped_as = kNoWayOnFoot;
    return edges;
  }
  std::vector<EdgeId> edges;
  for (const std::string_view attribute : {"edges", "from", "via", "to"}) {
    const auto more = read_edges(walk, attribute, context_);
    if (!more) person.skipped_as = kNoWayOnFoot;
    if (more) edges.append_range(*more);
    if (walk.has("edges")) break;
  }
  return edges;
}

void People::read_walk(const xml::Element& element, Person& person) const {
  if (std::ranges::any_of(kOtherEnds, [&](std::string_view attribute) { return element.has(attribute); })) {
    person.skipped_as = "people who walk between junctions, zones or coordinates";
    return;
  }
  const std::vector<EdgeId> edges = edges_of(element, person);
  if (!person.skipped_as.empty()) return;
  const bool is_listed = element.has("edges") || element.has("route");
  const bool names_start = (is_listed || element.has("from")) && !edges.empty();
  const std::optional<Spot> stop = stopping_place(element);
  if (person.calls.empty() && !names_start) element.fail("has no start", "add from, edges or route");
  if (!stop && (edges.empty() || !(is_listed || element.has("to")))) {
    element.fail("has no end", "add to, busStop, edges or route");
  }
  if (person.calls.empty()) {
    const Position start =
        person.start.or_else([&] { return read_position(element, "departPos"); }).value_or(Position{.metres = 0});
    person.calls.push_back(call_at(edges.front(), start));
  }
  const std::size_t first = person.calls.size();
  const auto arrival = read_position(element, "arrivalPos");
  const EdgeId last = stop ? stop->edge : edges.back();
  for (const EdgeId edge : edges) {
    const bool is_at_last = edge == last && edge == edges.back() && std::ranges::count(edges, edge) == 1;
    if (edge != person.calls.back().spot.edge && !is_at_last) person.calls.push_back(call_at(edge, {}));
  }
  person.calls.push_back(stop && !arrival ? Call{.spot = *stop} : call_at(last, arrival.value_or(Position{})));

  const auto duration = read_time(element, "duration");
  if (duration.value_or(1) <= 0) element.reject("duration", "a time above zero");
  person.paces.push_back(
      {.first = first, .last = person.calls.size() - 1, .speed = element.positive("speed"), .duration = duration});
}

void People::read_stop(const xml::Element& element, Person& person) const {
  const Network& network = *context_.network;
  std::optional<Call> place = stopping_place(element).transform([](Spot spot) { return Call{.spot = spot}; });
  if (!place && (element.has("lane") || element.has("edge"))) {
    const EdgeId edge = element.has("lane") ? network.lane_named(element.required("lane"), element).edge
                                            : network.edge_named(element.required("edge"), element);
    const auto end = read_position(element, "endPos");
    place = call_at(edge, end.value_or(person.start.value_or(Position{.metres = 0})));
  }
  // Someone who is on the stop's edge already stops where they are.
  if (place && (person.calls.empty() || person.calls.back().spot.edge != place->spot.edge)) {
    person.calls.push_back(*place);
  }
  if (person.calls.empty()) element.fail("has no place", "add busStop, lane or edge");
  Call& call = person.calls.back();
  const double duration = std::max(0.0, read_time(element, "duration").value_or(0));
  call.stay += duration;
  call.until = std::max(call.until + duration, read_time(element, "until").value_or(-kForever));
}

}  // namespace crossway::sumo
