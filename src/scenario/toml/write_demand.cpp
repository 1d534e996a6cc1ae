#include <algorithm>
#include <map>
#include <utility>

#include "scenario/toml/choices.hpp"
#include "scenario/toml/nodes.hpp"
#include "scenario/toml/value.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::scenario {
namespace {

void put_period(TableWriter& table, const Period& period) {
  table.put("per_hour", period.per_second * 3600);
  if (period.spacing == Period::Spacing::Even) table.put("spacing", kSpacingNames[1]);
  if (period.spacing == Period::Spacing::Counted) table.put("spacing", kSpacingNames[2]);
  table.put_unless("begin", period.begin).put_unless("end", period.end, kForever);
}

Node write_shares(const std::map<std::string, double>& shares) {
  if (shares.size() == 1) return node_of(shares.begin()->first);
  TableWriter table;
  for (const auto& [name, share] : shares) table.put(name, share);
  return table.done();
}

void put_routes(TableWriter& table, const std::vector<RouteShare>& routes) {
  const RouteShare& first = routes.front();
  if (first.form == RouteShare::Form::Explicit && routes.size() == 1) {
    table.put("route", first.roads);
  } else if (first.form == RouteShare::Form::Explicit) {
    table.put("routes", list_from(routes, [](const RouteShare& route) {
                return TableWriter().put("roads", route.roads).put("share", route.share).done();
              }));
  } else {
    table.put("from", first.roads.front());
    if (first.form == RouteShare::Form::Turning) return;
    std::map<std::string, double> ends;
    for (const RouteShare& route : routes) ends[route.roads.back()] += route.share;
    table.put("to", write_shares(ends));
    if (first.roads.size() > 2) table.put("via", std::vector(first.roads.begin() + 1, first.roads.end() - 1));
  }
}

/// The first of each enumeration is the default, and the last takes a number.
template <class Enum>
void put_choice(TableWriter& table, std::string_view key, Enum choice, std::span<const std::string_view> words,
                double given) {
  if (choice == Enum::Given) {
    table.put(key, given);
  } else if (choice != Enum{}) {
    table.put(key, words[std::to_underlying(choice)]);
  }
}

Node write_stop(const Stop& stop) {
  TableWriter table;
  if (stop.bus_stop.empty()) {
    table.put("road", stop.road).put_unless("lane", stop.lane);
    if (stop.position) table.put("position", *stop.position);
  }
  return table.put_unless("bus_stop", stop.bus_stop)
      .put("duration", stop.duration)
      .put_unless("until", stop.until)
      .done();
}

}  // namespace

bool is_single(const Flow& flow) {
  return flow.periods.size() == 1 && flow.periods.front().spacing == Period::Spacing::Single;
}

Node write_entry(const Flow& flow) {
  TableWriter table;
  table.put("id", flow.id);
  put_routes(table, flow.routes);
  if (is_single(flow)) {
    table.put_unless("depart", flow.periods.front().begin);
  } else if (flow.periods.size() == 1) {
    put_period(table, flow.periods.front());
  } else {
    table.put("periods", list_from(flow.periods, [](const Period& period) {
                TableWriter each;
                put_period(each, period);
                return each.done();
              }));
  }
  std::map<std::string, double> types;
  for (const TypeShare& share : flow.types) types[share.type] += share.share;
  table.put("type", write_shares(types));
  const Departure& departure = flow.departure;
  put_choice(table, "depart_lane", departure.lane_choice, kLaneChoiceNames, departure.lane);
  put_choice(table, "depart_position", departure.place, kPlaceNames, departure.position);
  put_choice(table, "depart_speed_kmh", departure.pace, kPaceNames, departure.speed * kKmhPerMetreASecond);
  if (departure.arrival_position) table.put("arrival_position", *departure.arrival_position);
  return table.put_if(!flow.stops.empty(), "stops", list_from(flow.stops, write_stop)).done();
}

Node write_entry(const BusStop& stop) {
  TableWriter table;
  table.put("id", stop.id).put("road", stop.road).put_unless("lane", stop.lane).put("position", stop.to);
  return table.put("length", std::clamp(stop.to - stop.from, 1.0, 500.0)).done();
}

}  // namespace crossway::scenario
