#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

#include "measure/summary.hpp"

namespace crossway {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value, double parts = 1000) { return std::round(value * parts) / parts; }

Json describe(const MovementFigures& movement) {
  return {{"junction", movement.junction},
          {"name", movement.name},
          {"from", movement.from},
          {"to", movement.to},
          {"requested", movement.requested},
          {"served", movement.served},
          {"mean_delay_s", rounded(movement.mean_delay)},
          {"los", std::string(1, movement.level_of_service)},
          {"queue95_m", movement.queue95}};
}

Json describe(const WaitingEntry& entry) {
  return {{"road", entry.road}, {"vehicles", entry.vehicles}, {"mean_wait_s", rounded(entry.mean_wait)}};
}

Json describe(const Removal& removal) {
  return {{"id", removal.vehicle},
          {"time_s", rounded(removal.time)},
          {"place", removal.place},
          {"x", rounded(removal.position.x)},
          {"y", rounded(removal.position.y)},
          {"cause", removal.is_wreck ? "wreck" : "gridlock"}};
}

Json describe(const CarFigures& car) {
  return {{"id", car.name},
          {"laps", car.record.laps},
          {"max_path_error_m", rounded(car.record.max_path_error)},
          {"rms_path_error_m", rounded(car.rms_path_error())},
          {"contacts", car.record.contacts},
          {"resets", car.record.resets},
          {"distance_m", rounded(car.record.distance)},
          {"finished", car.record.finished},
          {"guest", car.is_guest}};
}

Json describe(const Totals& totals) {
  return {{"requested", totals.requested}, {"waiting_to_enter", totals.waiting_to_enter},
          {"running", totals.running},     {"arrived", totals.arrived},
          {"removed", totals.removed},     {"off_route", totals.off_route}};
}

Json describe(const WreckTotals& wrecks) {
  return {{"rammed", wrecks.rammed},
          {"taken_over", wrecks.taken_over},
          {"rejoined", wrecks.rejoined},
          {"cleared", wrecks.cleared},
          {"stopped_short", wrecks.stopped_short}};
}

Json describe(const PlayerFigures& player) {
  const Json difficulty =
      player.driver == 0 ? Json(kDifficultyNames.at(std::to_underlying(player.difficulty))) : Json();
  return {{"name", player.name},      {"car", player.car},     {"driver", player.driver}, {"model", player.model},
          {"difficulty", difficulty}, {"score", player.score}, {"hits", player.hits}};
}

Json describe(const RoundFigures& round) {
  Json players = Json::array();
  for (const PlayerFigures& player : round.players) players.push_back(describe(player));
  return {{"round", round.round}, {"seconds", round.seconds}, {"finished", round.finished}, {"players", players}};
}

template <class Item>
Json describe(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

}  // namespace

std::string summary_json(const Summary& summary) {
  const Totals& totals = summary.totals;
  Json json = {{"format", 1},
               {"simulated_s", rounded(summary.simulated_seconds, 1e6)},
               {"step_s", summary.settings.step},
               {"seed", summary.settings.seed},
               {"threads", summary.settings.threads},
               {"complete", summary.complete},
               {"state_hash", std::format("{:016x}", summary.state_hash)},
               {"vehicle_updates", totals.vehicle_updates},
               {"stepping_wall_s", rounded(summary.wall_seconds, 1e9)}};
  if (!summary.credit.empty()) json["credit"] = summary.credit;
  json["vehicles"] = describe(totals);
  json["trips"] = {{"mean_duration_s", rounded(summary.per_trip(totals.trip_seconds))},
                   {"mean_depart_delay_s", rounded(summary.per_trip(totals.depart_delay_seconds))},
                   {"mean_route_length_m", rounded(summary.per_trip(totals.route_metres))}};
  const WalkerTotals& walkers = summary.walkers;
  json["pedestrians"] = {{"requested", walkers.requested},
                         {"waiting_to_enter", walkers.waiting_to_enter},
                         {"walking", walkers.walking},
                         {"arrived", walkers.arrived},
                         {"crossings", walkers.crossings},
                         {"mean_wait_s", rounded(summary.mean_walker_wait())},
                         {"longest_wait_s", rounded(walkers.longest_wait)}};
  json["cars"] = describe(summary.cars);
  json["wrecks"] = describe(summary.wrecks);
  if (summary.rounds) json["game"]["rounds"] = describe(*summary.rounds);
  json["waiting"] = describe(summary.waiting);
  json["removals"] = describe(summary.removals);
  json["movements"] = describe(summary.movements);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace crossway
