#include <array>
#include <cstddef>
#include <utility>

#include "scenario/toml/choices.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

constexpr double kSecondsAnHour = 3600;
constexpr double kBusStopLength = 15;

/// Reads a key that is a word or a number. Returns it if it is the number.
template <class Enum>
std::optional<Value> word_or_number(Reader& reader, std::string_view key, Enum& target,
                                    std::span<const std::string_view> words) {
  auto value = reader.find(key);
  if (!value) return std::nullopt;
  target = value->is(Node::Type::Text) ? value->choice<Enum>(words) : Enum::Given;
  return target == Enum::Given ? value : std::nullopt;
}

void read_departure(Reader& reader, Departure& departure) {
  if (const auto lane = word_or_number(reader, "depart_lane", departure.lane_choice, kLaneChoiceNames)) {
    departure.lane = lane->count(kLaneNumbers);
  }
  if (const auto position = word_or_number(reader, "depart_position", departure.place, kPlaceNames)) {
    departure.position = position->number(kPositions);
  }
  if (const auto speed = word_or_number(reader, "depart_speed_kmh", departure.pace, kPaceNames)) {
    departure.speed = speed->speed({0, kSpeedsKmh.high});
  }
  reader.read("arrival_position", departure.arrival_position, kPositions);
}

Stop read_stop(const Value& table) {
  Reader reader(table, "a stop");
  Stop stop{.source = reader.source()};
  reader.read("bus_stop", stop.bus_stop);
  if (stop.bus_stop.empty()) reader.require("road");
  reader.read("road", stop.road);
  reader.read("lane", stop.lane, kLaneNumbers);
  reader.read("position", stop.position, kPositions);
  if (!reader.has("until")) reader.require("duration");
  reader.read("duration", stop.duration, kTimes);
  reader.read("until", stop.until, kTimes);
  reader.finish();
  for (const char* key : {"road", "lane", "position"}) reader.forbid_both("bus_stop", key);
  return stop;
}

void check_order(const Reader& reader, const Period& period) {
  if (period.begin < period.end) return;
  reader.refuse(reader.has("end") ? "end" : "begin", "demand ends no later than it begins",
                "give times in seconds from the start of the run, in order");
}

void check_ends(const Reader& reader, const std::vector<Period>& periods) {
  if (periods.back().spacing != Period::Spacing::Counted || periods.back().end < kForever) return;
  reader.refuse("spacing", "demand that is counted has no end", "give it an end, or another spacing");
}

/// A period starts where the one before it ends, and ends where the next one starts, unless it says otherwise.
std::vector<Period> read_periods(const std::vector<Value>& tables, const Period& whole, bool has_rate) {
  std::vector<Period> periods;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Reader reader(tables[i], "a period");
    Period period = whole;
    if (i > 0) period.begin = periods.back().end;
    if (i + 1 < tables.size()) {
      const Node* next_begin = tables[i + 1].node().find("begin");
      if (next_begin == nullptr) reader.require("end");
      if (next_begin != nullptr) period.end = Value(*next_begin, "begin").number(kTimes);
    }
    if (!has_rate) reader.require("per_hour");
    read_period(reader, period);
    reader.finish();
    check_order(reader, period);
    periods.push_back(period);
  }
  return periods;
}

/// Reads what flows and single vehicles share, and adds one for each road that it starts on.
void add_flows(Reader& reader, std::vector<Period> periods, Document& document) {
  Flow flow{.source = reader.source(), .periods = std::move(periods), .types = {{.type = "car"}}};
  std::string id;
  reader.read("id", id);
  read_vehicle_style(reader, flow, document);
  read_rigid_body(reader, flow, document);
  for (const Value& stop : reader.list("stops")) flow.stops.push_back(read_stop(stop));
  const auto lists = read_routes(reader, document);
  reader.finish();
  if (!id.empty()) document.flow_ids.claim(id, flow.source);
  for (const std::vector<RouteShare>& routes : lists) {
    if (routes.empty()) reader.refuse("to", "there is no route to take", "name at least one");
    flow.id = id.empty() || lists.size() > 1 ? routes.front().roads.front() : id;
    if (!id.empty() && lists.size() > 1) flow.id.insert(0, id + "-");
    flow.routes = routes;
    document.scenario.flows.push_back(flow);
  }
}

}  // namespace

void read_period(Reader& reader, Period& period) {
  if (const auto rate = reader.find("per_hour")) period.per_second = rate->number({0, 1e5}) / kSecondsAnHour;
  if (const auto spacing = reader.find("spacing")) {
    using enum Period::Spacing;
    period.spacing = std::array{Random, Even, Counted}.at(spacing->choice<std::size_t>(kSpacingNames));
  }
  reader.read("begin", period.begin, kTimes);
  reader.read("end", period.end, kTimes);
}

void read_vehicle_style(Reader& reader, Flow& flow, const Document& document) {
  if (const auto type = reader.find("type")) flow.types = read_type_shares(*type, document);
  read_departure(reader, flow.departure);
}

std::vector<Period> read_schedule(Reader& reader) {
  Period whole;
  read_period(reader, whole);
  check_order(reader, whole);
  std::vector<Period> periods = read_periods(reader.list("periods"), whole, reader.find("per_hour").has_value());
  if (periods.empty()) {
    reader.require("per_hour");
    periods.push_back(whole);
  }
  check_ends(reader, periods);
  return periods;
}

void read_flow(const Value& table, Document& document) {
  Reader reader(table, "a flow", document.defaults["flow"]);
  add_flows(reader, read_schedule(reader), document);
}

void read_vehicle(const Value& table, Document& document) {
  Reader reader(table, "a vehicle");
  Period once{.spacing = Period::Spacing::Single};
  reader.read("depart", once.begin, kTimes);
  add_flows(reader, {once}, document);
}

void read_bus_stop(const Value& table, Document& document) {
  Reader reader(table, "a bus stop");
  BusStop stop{.source = reader.source()};
  reader.read_required("id", stop.id);
  reader.read_required("road", stop.road);
  reader.read("lane", stop.lane, kLaneNumbers);
  if (const auto position = reader.require("position")) stop.to = position->number(kPositions);
  double length = kBusStopLength;
  reader.read("length", length, {1, 500});
  reader.finish();
  stop.from = stop.to < 0 || stop.to > length ? stop.to - length : 0;
  document.bus_stop_ids.claim(stop.id, stop.source);
  document.scenario.bus_stops.push_back(std::move(stop));
}

}  // namespace crossway::scenario
