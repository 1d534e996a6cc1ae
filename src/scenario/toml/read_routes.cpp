#include <algorithm>
#include <cstddef>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

using Form = RouteShare::Form;
using Routes = std::vector<RouteShare>;

/// A road, or a table of roads and their shares.
std::vector<std::pair<std::string, double>> read_destinations(const Value& to) {
  if (!to.is(Node::Type::Table)) return {{to.text(), 1}};
  std::vector<std::pair<std::string, double>> destinations;
  for (const Value& entry : to.entries()) destinations.emplace_back(entry.node().key, entry.number(kShares));
  return destinations;
}

std::vector<std::string> read_roads(const Value& value) {
  std::vector<std::string> roads = value.texts();
  if (roads.empty()) value.refuse("one or more roads", "name a road");
  return roads;
}

RouteShare route_along(Form form, std::vector<std::string> roads, double share, const Document& document) {
  for (std::size_t i = 1; i < roads.size(); ++i) roads[i] = onward(roads[i], document);
  return {.form = form, .roads = std::move(roads), .share = share};
}

Routes routes_from(const std::string& from, Reader& reader, const Document& document) {
  const auto to = reader.find("to");
  if (!to) return {{.form = Form::Turning, .roads = {from}}};
  std::vector<std::string> roads{from};
  if (const auto via = reader.find("via")) roads.append_range(via->texts());
  roads.emplace_back();
  Routes routes;
  for (const auto& [road, share] : read_destinations(*to)) {
    roads.back() = road;
    routes.push_back(route_along(Form::Trip, roads, share, document));
  }
  return routes;
}

RouteShare read_alternative(const Value& table, const Document& document) {
  Reader reader(table, "a route");
  double share = 1;
  reader.read("share", share, kShares);
  std::vector<std::string> roads;
  if (const auto given = reader.require("roads")) roads = read_roads(*given);
  reader.finish();
  return route_along(Form::Explicit, roads, share, document);
}

}  // namespace

std::string onward(const std::string& road, const Document& document) {
  return document.arm_ends.contains(road) ? "-" + road : road;
}

std::vector<Routes> read_routes(Reader& reader, const Document& document) {
  const auto route = reader.find("route");
  const auto alternatives = reader.find("routes");
  const auto from = route || alternatives ? reader.find("from") : reader.require("from");
  if (reader.find("via")) reader.require("to");
  reader.find("to");
  reader.forbid_both("route", "routes");
  for (const char* key : {"from", "to", "via"}) {
    reader.forbid_both("route", key);
    reader.forbid_both("routes", key);
  }
  std::vector<Routes> lists;
  if (route) lists.push_back({route_along(Form::Explicit, read_roads(*route), 1, document)});
  if (alternatives) {
    lists.emplace_back();
    for (const Value& table : alternatives->list()) lists.back().push_back(read_alternative(table, document));
  }
  if (from) {
    for (const std::string& road : read_roads(*from)) lists.push_back(routes_from(road, reader, document));
  }
  return lists;
}

void read_turning(const Value& table, Document& document) {
  Reader reader(table, "turning shares");
  TurningShares turning{.source = reader.source()};
  reader.find("id");  // Only for overrides to name it by.
  std::vector<std::string> roads;
  if (const auto given = reader.require("road")) roads = read_roads(*given);
  for (std::size_t turn = 0; turn < kTurnNames.size(); ++turn) {
    const auto share = reader.find(kTurnNames.at(turn));
    if (share) turning.shares.push_back({.turn = static_cast<Turn>(turn), .share = share->number(kShares)});
  }
  if (const auto to = reader.find("to")) {
    for (const auto& [road, share] : read_destinations(*to)) {
      turning.shares.push_back({.to_road = onward(road, document), .share = share});
    }
  }
  reader.finish();
  if (std::ranges::none_of(turning.shares, [](const auto& share) { return share.share > 0; })) {
    reader.refuse("road", "no turn has a share", "give shares as in left = 15, straight = 70, right = 15");
  }
  for (const std::string& road : roads) {
    document.turning_roads.claim(road, turning.source);
    turning.road = road;
    document.scenario.turning_shares.push_back(turning);
  }
}

}  // namespace crossway::scenario
