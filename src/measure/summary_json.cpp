#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/json.hpp"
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
          {"queue95_m", movement.queue95},
          {"geh", rounded(movement.geh)},
          {"stops", rounded(movement.stops)}};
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

using Level = ResultRow::Level;

void add_figures(Json& json, const Figures& figures, Level level) {
  if (level != Level::Crosswalk) {
    json["requested"] = figures.requested;
    json["served"] = figures.served;
    json["geh"] = rounded(figures.geh);
    json["delay_s"] = rounded(figures.delay);
    json["los"] = figures.has_vehicles() ? Json(std::string(1, figures.level_of_service)) : Json();
    json["stops"] = rounded(figures.stops);
    json["mean_queue_m"] = rounded(figures.mean_queue, 10);
    json["queue95_m"] = figures.queue95;
  }
  if (level == Level::Approach || level == Level::Movement) return;
  json["pedestrians"] = figures.walkers;
  json["pedestrian_delay_s"] = rounded(figures.walker_delay);
}

Json describe(const ResultRow& row, bool with_intervals) {
  Json json = Json::object();
  if (row.level != Level::Site) json["junction"] = row.junction;
  if (!row.name.empty()) json["name"] = row.name;
  if (!row.from.empty()) json["from"] = row.from;
  if (!row.to.empty()) json["to"] = row.to;
  add_figures(json, row.whole, row.level);
  if (!with_intervals) return json;
  Json& intervals = json["intervals"] = Json::array();
  for (const Figures& figures : row.intervals) add_figures(intervals.emplace_back(), figures, row.level);
  return json;
}

/// Rows finer than `listed` are left out, as are the intervals of those finer than `timed`.
Json describe(const Results& results, Level listed, Level timed) {
  constexpr std::array kLists{"site", "junctions", "approaches", "movements", "crosswalks"};
  const auto span_of = [](Span span) { return Json{{"from_s", rounded(span.from)}, {"to_s", rounded(span.to)}}; };
  Json json = span_of(results.whole);
  json["clock_start_s"] = results.clock_start;
  json["intervals"] = Json::array();
  for (const Span span : results.intervals) json["intervals"].push_back(span_of(span));
  for (std::size_t level = 0; level <= std::to_underlying(listed); ++level) json[kLists.at(level)] = Json::array();
  for (const ResultRow& row : results.rows) {
    if (row.level == Level::Site) {
      json["site"] = describe(row, true);
    } else if (row.level <= listed && !row.is_idle()) {
      json[kLists.at(std::to_underlying(row.level))].push_back(describe(row, row.level <= timed));
    }
  }
  return json;
}

/// In as much detail as keeps a summary small.
Json describe_briefly(const Results& results) {
  const auto finest_within = [&](std::size_t each, Level coarsest) {
    constexpr std::size_t kMostFigures = 2000;
    for (const Level level : {Level::Crosswalk, Level::Approach, Level::Junction}) {
      const auto is_listed = [&](const ResultRow& row) { return row.level <= level && !row.is_idle(); };
      if (static_cast<std::size_t>(std::ranges::count_if(results.rows, is_listed)) * each <= kMostFigures) return level;
    }
    return coarsest;
  };
  return describe(results, finest_within(1, Level::Junction), finest_within(results.intervals.size(), Level::Site));
}

/// As it is printed `depth` levels down in a document.
void append_indented(std::string& text, const Json& json, std::size_t depth) {
  for (const char each : json.dump(2, ' ', false, Json::error_handler_t::replace)) {
    text += each;
    if (each == '\n') text.append(2 * depth, ' ');
  }
}

/// A city's movements would take several times the memory of their text, so they never become one document.
void write_with_movements(const Json& head, const Summary& summary, const TextSink& sink) {
  constexpr std::size_t kBatchBytes = 1U << 16U;
  std::string text;
  append_indented(text, head, 0);
  text.resize(text.rfind('\n'));
  text += ",\n  \"movements\": [";
  for (const MovementFigures& movement : summary.movements) {
    if (text.size() > kBatchBytes) sink(std::exchange(text, {}));
    text += &movement == summary.movements.data() ? "\n    " : ",\n    ";
    append_indented(text, describe(movement), 2);
  }
  text += summary.movements.empty() ? "],\n  \"results\": " : "\n  ],\n  \"results\": ";
  append_indented(text, describe_briefly(summary.results), 1);
  sink(text + "\n}\n");
}

}  // namespace

std::string results_json(const Results& results) {
  return json_text(describe(results, Level::Crosswalk, Level::Crosswalk));
}

std::string summary_json(const Summary& summary) {
  std::string text;
  write_summary_json(summary, [&](std::string_view part) { text += part; });
  return text;
}

void write_summary_json(const Summary& summary, const TextSink& sink) {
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
  json["vehicle_metres"] = rounded(summary.vehicle_metres);
  json["pace"] = Json::array();
  for (const Pace& pace : summary.pace) {
    json["pace"].push_back({{"simulated_s", rounded(pace.simulated_seconds)},
                            {"wall_s", rounded(pace.wall_seconds, 1e6)},
                            {"vehicle_updates", pace.vehicle_updates},
                            {"running", pace.running}});
  }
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
  for (const auto& [signal, tally] : summary.signal_logs) {
    json["signal_logs"].push_back({{"signal", signal},
                                   {"events", tally.events},
                                   {"unpaired", tally.unpaired},
                                   {"unknown", tally.unknown},
                                   {"repeated", tally.repeated},
                                   {"unreadable", tally.unreadable},
                                   {"conflicts", tally.conflicts},
                                   {"vehicles", tally.vehicles}});
  }
  json["waiting"] = describe(summary.waiting);
  json["removals"] = describe(summary.removals);
  write_with_movements(json, summary, sink);
}

}  // namespace crossway
