// viewer/src/reports.ts is the mirror of these answers.

#include "serve/questions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "serve/overlays.hpp"
#include "serve/place_names.hpp"
#include "serve/protocol.hpp"
#include "world/inspect/agents.hpp"
#include "world/lookout.hpp"
#include "world/state.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

// In the order of their enums.
constexpr std::array kReasons{"redLight",   "yellowLight", "stopSign",  "queue",   "noRoom",  "crossingTraffic",
                              "givingWay",  "laneChange",  "lettingIn", "walkers", "atStop",  "noWay",
                              "walkSignal", "gap",         "crowd",     "resting", "rigidCar"};
constexpr std::array kAspects{"red",        "redYellow", "yellow", "green",  "permitted",
                              "stopThenGo", "flashing",  "dark",   "advance"};
constexpr std::array kVehicleStates{"driving", "braking", "stopped", "turning", "changingLane", "atStop"};
constexpr std::array kWalkerStates{"walking", "crossing", "waiting", "standing"};
constexpr std::array kControls{"signal", "priority", "stop", "roundabout"};

const char* word(const auto& words, auto value) { return words.at(std::to_underlying(value)); }
double rounded(double value) { return std::round(value * 1000) / 1000; }

/// Zero, which is nobody's, for nonsense.
std::uint32_t serial_in(const Json& told, std::uint32_t latest) {
  return told.is_number_unsigned() ? whole_serial(told.get<std::uint64_t>(), latest) : 0;
}

IntersectionId junction_at(const Records& records, const Json& index) {
  const bool exists = index.is_number_unsigned() && index.get<std::uint64_t>() < records.junctions.all.size();
  return exists ? IntersectionId(index.get<std::size_t>()) : IntersectionId();
}

Json describe(const Party& party) {
  return {{"kind", party.kind ? name_of(*party.kind) : "pedestrian"},
          {"serial", party.serial & kSerialMask},
          {"name", party.name}};
}

Json describe(const Site& site, const Records& records, const AgentReport& report) {
  Json json = describe(report.who);
  json["speed"] = rounded(report.speed);
  json["route"] = route_labels(site, report.route);
  Json& path = json["path"] = Json::array();
  for (const Vec3 point : report.path) path.push_back({rounded(point.x), rounded(point.y), rounded(point.z)});
  if (const auto& wait = report.wait) {
    json["wait"] = {{"reason", word(kReasons, wait->reason)}, {"seconds", rounded(wait->seconds)}};
    if (wait->by) json["wait"]["by"] = describe(*wait->by);
  }
  if (const auto& faced = report.signal) {
    json["signal"] = {{"name", junction_label(site, site.signals[faced->signal].name)},
                      {"aspect", word(kAspects, faced->aspect)},
                      {"distance", rounded(faced->distance)}};
    const IntersectionId junction = faced->junction ? records.junctions.of[faced->junction] : IntersectionId();
    if (junction) json["signal"]["junction"] = junction.index;
  }
  return json;
}

Json about_vehicle(const World& world, const Records& records, const Json& serial) {
  const auto report = inspect_vehicle(world, serial_in(serial, world.state().traffic.last_serial));
  if (!report) return nullptr;
  Json json = describe(world.site(), records, *report);
  json["state"] = word(kVehicleStates, report->state);
  json["type"] = world.site().types[report->type].name;
  return json;
}

Json about_walker(const World& world, const Records& records, const Json& serial) {
  const WalkerTotals& totals = world.walker_totals();
  const auto report =
      inspect_walker(world, serial_in(serial, static_cast<std::uint32_t>(totals.walking + totals.arrived)));
  if (!report) return nullptr;
  Json json = describe(world.site(), records, *report);
  json["state"] = word(kWalkerStates, report->state);
  return json;
}

Json about_names(const World& world, const Json& told) {
  if (!told.is_array()) return nullptr;
  std::vector<std::uint32_t> serials;
  for (const Json& each : told) serials.push_back(serial_in(each, world.state().traffic.last_serial));
  Json names = Json::array();
  for (const auto& name : names_of_vehicles(world, serials)) names.push_back(name ? Json(*name) : Json());
  return names;
}

/// One group's changes from `shown`, which becomes the last of them.
Json changes_of(const auto& changes, std::size_t group, std::optional<Aspect>& shown) {
  Json list = Json::array();
  for (const SignalChange& change : changes) {
    const Aspect aspect = change.aspects[group];
    if (std::exchange(shown, aspect) != aspect) list.push_back({rounded(change.since), word(kAspects, aspect)});
  }
  return list;
}

Json about_signal(const World& world, const Records& records, SignalId signal) {
  const SignalReport report = inspect_signal(world, signal);
  Json phases = Json::array();
  for (const SignalReport::Phase& phase : report.phases) {
    phases.push_back({{"name", group_label(world.site(), phase.name)},
                      {"green", phase.green},
                      {"least", phase.least},
                      {"most", phase.most}});
  }
  Json groups = Json::array();
  for (const SignalGroup& group : world.site().signals[signal].groups) {
    std::optional<Aspect> shown;
    Json each{{"name", group_label(world.site(), group.name)}, {"forWalkers", group.walkers}};
    each["past"] = changes_of(records.signals.of(signal), groups.size(), shown);
    each["coming"] = changes_of(report.coming, groups.size(), shown);
    groups.push_back(std::move(each));
  }
  return {{"index", signal.index},
          {"plan", report.plan},
          {"cycle", rounded(report.cycle)},
          {"actuated", report.actuated},
          {"phase", report.phase},
          {"phases", phases},
          {"groups", groups}};
}

Json about_junction(const World& world, const Records& records, const Json& index) {
  const IntersectionId id = junction_at(records, index);
  if (!id) return nullptr;
  const Intersection& junction = records.junctions.all[id];
  Json json{{"name", junction.name}, {"control", word(kControls, junction.control)}, {"time", rounded(world.time())}};
  if (junction.signal) json["signal"] = about_signal(world, records, junction.signal);
  return json;
}

Json about_measures(const Records& records, const Json& index, const Json& since) {
  const IntersectionId id = junction_at(records, index);
  if ((!id && !index.is_null()) || !(since.is_number() || since.is_null())) return nullptr;
  Json json{{"time", Json::array()}, {"flow", Json::array()}, {"delay", Json::array()}, {"queue", Json::array()}};
  // Times are sent rounded, and come back so.
  for (const Measure& each : records.meter.measures(id, since.is_null() ? -kForever : since.get<double>() + 1e-3)) {
    json["time"].push_back(rounded(each.time));
    json["flow"].push_back(rounded(each.flow));
    json["delay"].push_back(each.delay ? Json(rounded(*each.delay)) : Json());
    json["queue"].push_back(rounded(each.queue));
  }
  return json;
}

/// A digit for each link, in tens of km/h.
Json about_speeds(const World& world) {
  std::string digits;
  for (const std::optional<float> speed : link_speeds(world))
    digits += speed ? static_cast<char>('0' + std::min(9L, std::lround(0.36 * *speed))) : '-';
  return {{"time", rounded(world.time())}, {"links", digits}};
}

Json answer_to(const World& world, const Records& records, Json& question) {
  const auto topic = question["ask"].get<std::string>();
  if (topic == "vehicle") return about_vehicle(world, records, question["serial"]);
  if (topic == "walker") return about_walker(world, records, question["serial"]);
  if (topic == "names") return about_names(world, question["serials"]);
  if (topic == "junction") return about_junction(world, records, question["junction"]);
  if (topic == "measures") return about_measures(records, question["junction"], question["since"]);
  if (topic == "speeds") return about_speeds(world);
  if (topic == "probes") return describe_probes(world, question);
  return nullptr;
}

}  // namespace

std::optional<std::string> answer(const World& world, const Records& records, std::string_view text) {
  auto question = parse_json<Json>(text);
  if (!question.is_object() || !question["ask"].is_string() || !question["id"].is_number()) return std::nullopt;
  Json reply{{"id", question["id"]}};
  reply["answer"] = answer_to(world, records, question);
  return json_text(reply);
}

}  // namespace crossway::serve
