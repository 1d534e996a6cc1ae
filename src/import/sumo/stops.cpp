#include "import/sumo/stops.hpp"

#include <algorithm>
#include <array>

namespace crossway::sumo {
namespace {

constexpr auto kPlaceKinds =
    std::to_array<std::string_view>({"busStop", "trainStop", "containerStop", "chargingStation", "parkingArea"});

/// A train stop is a bus stop by another name.
std::string family_of(std::string_view kind) { return std::string(kind == "trainStop" ? "busStop" : kind); }

double position_on(const Lane& lane, double written) {
  return std::clamp(written < 0 ? lane.length + written : written, 0.0, lane.length);
}

bool is_set(const xml::Element& stop, std::string_view attribute) {
  const std::string_view value = stop.text(attribute).value_or("false");
  return value != "false" && value != "False" && value != "0";
}

/// Why a vehicle drives past, or nothing if it halts.
std::string_view reason_to_pass(const xml::Element& stop, bool is_at_bus_stop) {
  if (stop.number("speed") > 0) return "speeds at waypoints";
  if (stop.has("parkingArea") || (is_set(stop, "parking") && !is_at_bus_stop)) return "stops off the road";
  if (stop.has("duration") || stop.has("until")) return {};
  if (is_set(stop, "triggered") || is_set(stop, "containerTriggered")) return "stops that wait for a load";
  stop.fail("has no duration", "add duration or until");
}

}  // namespace

bool Stops::read_place(const xml::Element& element) {
  if (!std::ranges::contains(kPlaceKinds, element.name())) return false;
  const Network& network = *context_.network;
  const std::string family = family_of(element.name());
  const LaneRef ref = network.lane_named(element.required("lane"), element);
  const Lane& lane = network.lane(ref);
  const double start = position_on(lane, element.number("startPos").value_or(0));
  const double end = position_on(lane, element.number("endPos").value_or(lane.length));
  if (end < start && !element.flag("friendlyPos")) element.fail("ends before it starts", "put endPos after startPos");

  const bool is_bus_stop = family == "busStop" && network.edges[ref.edge].is_road && lane.allowed.any();
  last_place_ = &define(places_[family], element, {.lane = ref, .end = end, .is_bus_stop = is_bus_stop});
  last_place_->accesses.push_back({.edge = ref.edge, .position = (start + end) / 2});
  if (!is_bus_stop) {
    context_.skipped->add(family == "busStop" ? "stops for trains and ships" : "<" + family + ">");
    return true;
  }
  bus_stops_->push_back({.id = std::string(element.required("id")),
                         .source = element.source(),
                         .road = network.edges[ref.edge].id,
                         .lane = ref.index,
                         .from = std::min(start, end),
                         .to = end});
  return true;
}

bool Stops::read_access(const xml::Element& element) {
  if (element.name() != "access" || last_place_ == nullptr) return false;
  const Network& network = *context_.network;
  const LaneRef ref = network.lane_named(element.required("lane"), element);
  const Lane& lane = network.lane(ref);
  // The position may also be a word, such as "random".
  const double position = xml::to_number(element.text("pos").value_or("0")).value_or(lane.length / 2);
  last_place_->accesses.push_back({.edge = ref.edge, .position = position_on(lane, position)});
  return true;
}

const Stops::Place* Stops::named_by(const xml::Element& element) const {
  for (const std::string_view kind : kPlaceKinds) {
    const auto id = element.text(kind);
    if (!id) continue;
    const auto family = places_.find(family_of(kind));
    if (family == places_.end()) fail_for_unknown(element, kind, *id, {});
    return &look_up(family->second, *id, kind, element);
  }
  return nullptr;
}

std::vector<Stops::Access> Stops::accesses_of(const xml::Element& element) const {
  const Place* const place = named_by(element);
  return place == nullptr ? std::vector<Access>{} : place->accesses;
}

Stops::Place Stops::place_of(const xml::Element& stop) const {
  if (const Place* const place = named_by(stop)) return *place;
  const Network& network = *context_.network;
  LaneRef ref;
  if (const auto lane = stop.text("lane")) {
    ref = network.lane_named(*lane, stop);
  } else if (const auto edge = stop.text("edge")) {
    ref.edge = network.edge_named(*edge, stop);
    const int last = static_cast<int>(network.edges[ref.edge].lanes.size()) - 1;
    while (ref.index < last && !network.lane(ref).allowed.allows(VehicleClass::Bus)) ++ref.index;
  } else {
    stop.fail("has no place", "add busStop, lane or edge");
  }
  const Lane& lane = network.lane(ref);
  return {.lane = ref, .end = position_on(lane, stop.number("endPos").value_or(lane.length))};
}

Stop Stops::read_stop(const xml::Element& element) const {
  const Place place = place_of(element);
  const Edge& edge = context_.network->edges[place.lane.edge];
  if (edge.function != Edge::Function::Normal) {
    context_.skipped->add("stops inside junctions");
    return {};
  }
  Stop stop{.edge = place.lane.edge, .position = place.end};
  if (const std::string_view reason = reason_to_pass(element, place.is_bus_stop); !reason.empty()) {
    context_.skipped->add(reason);
    return stop;
  }
  if (is_set(element, "parking")) context_.skipped->add_simplified("parking at a bus stop as a halt in the lane");
  stop.halts = true;
  if (const auto until = read_time(element, "until"); until >= 0) stop.until = until;
  stop.stop = {.source = element.source(), .duration = std::max(0.0, read_time(element, "duration").value_or(0))};
  if (place.is_bus_stop) {
    stop.stop.bus_stop = element.required(element.has("busStop") ? "busStop" : "trainStop");
  } else {
    stop.stop.road = edge.id;
    stop.stop.lane = place.lane.index;
    stop.stop.position = place.end;
  }
  return stop;
}

}  // namespace crossway::sumo
