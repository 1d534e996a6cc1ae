#include "live/readings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "live/fields.hpp"
#include "signals/interlock.hpp"
#include "world/state.hpp"

namespace crossway::live {
namespace {

constexpr std::array kOutcomes{"accepted", "repeated", "late", "malformed", "refused"};

double rounded(double value) { return std::round(value * 1000) / 1000; }

std::string_view word_for(Aspect aspect) { return std::ranges::find(kAspects, aspect, &Choice<Aspect>::value)->name; }

Json json_of(const Tally& tally) {
  Json counts;
  for (std::size_t outcome = 0; outcome < tally.size(); ++outcome) counts[kOutcomes.at(outcome)] = tally.at(outcome);
  return counts;
}

Json time_of(const World& world) { return {{"tick", world.tick()}, {"time_s", rounded(world.time())}}; }

template <class Named>
Json names_of(const Named& all) {
  Json names = Json::array();
  for (const auto& each : all) names.push_back(each.name);
  return names;
}

Json closed_lanes(const World& world, bool with_shapes) {
  Json lanes = Json::array();
  for (const TrackId id : world.closed_lanes()) {
    const Track& track = world.site().tracks[id];
    Json& lane = lanes.emplace_back(Json{{"road", world.site().links[track.link].name}, {"lane", track.index}});
    if (!with_shapes) continue;
    lane["width"] = track.width;
    const Path open = track.path.slice(track.opens_at, track.length());
    for (const Vec3& point : open.points()) {
      lane["path"].push_back({rounded(point.x), rounded(point.y), rounded(point.z)});
    }
  }
  return lanes;
}

/// The best that any of the phase's own groups shows.
std::string_view colour_of(const std::vector<int>& groups, const std::vector<Aspect>& aspects, const Directory& names,
                           SignalId signal, int phase) {
  std::string_view colour = "red";
  for (const int group : groups) {
    const std::vector<nema::Wire>& wires = names.wiring(signal)[group];
    const auto wire = std::ranges::find(wires, phase, &nema::Wire::phase);
    if (aspects[group] == Aspect::Green || (wire != wires.end() && aspects[group] == wire->aspect)) return "green";
    // A turn that is protected elsewhere gives way to the people beside it.
    if (aspects[group] == Aspect::Permitted && !names.site().signals[signal].groups[group].arrow) return "green";
    if (aspects[group] == Aspect::Yellow) colour = "yellow";
  }
  return colour;
}

Json lights_of(const Feeds& feeds, SignalId signal) {
  const Directory& names = feeds.directory();
  const SignalPlan& plan = names.site().signals[signal];
  const std::vector<Aspect>& aspects = feeds.world().state().signals.aspects(signal);
  Json lights{{"junction", names.name_of(signal)}, {"feed", nullptr}, {"groups", Json::object()}};
  const auto held = feeds.holds().find(names.name_of(signal));
  if (held != feeds.holds().end() && held->second.in_force) lights["feed"] = held->second.feed;
  for (std::size_t group = 0; group < aspects.size(); ++group) {
    const std::string name = group < plan.groups.size() ? plan.groups[group].name : "";
    const bool is_usable = !name.empty() && !lights["groups"].contains(name);
    lights["groups"][is_usable ? name : std::to_string(group)] = word_for(aspects[group]);
  }
  for (const bool walkers : {false, true}) {
    Json& phases = lights[walkers ? "walks" : "phases"] = Json::object();
    for (const int phase : nema::phases_in(plan, names.wiring(signal), walkers)) {
      const std::vector<int> groups = nema::groups_of(plan, names.wiring(signal), phase, walkers);
      phases[std::to_string(phase)] = colour_of(groups, aspects, names, signal, phase);
    }
  }
  return lights;
}

Json junction_json(const Directory& names, JunctionId id) {
  const Site& site = names.site();
  Json junction{{"id", site.junctions[id].name}, {"movements", Json::array()}, {"signal", nullptr}};
  for (const Movement& movement : names.movements(id)) {
    junction["movements"].push_back(
        {{"name", movement.name}, {"from", site.links[movement.from].name}, {"to", site.links[movement.to].name}});
  }
  for (const char* key : {"groups", "phases", "walks", "plans"}) junction[key] = Json::array();
  if (const SignalId signal = names.signal_of(id)) {
    const SignalPlan& plan = site.signals[signal];
    junction["signal"] = names.name_of(signal);
    junction["groups"] = names_of(plan.groups);
    junction["phases"] = nema::phases_in(plan, names.wiring(signal));
    junction["walks"] = nema::phases_in(plan, names.wiring(signal), true);
    junction["plans"] = names_of(plan.timings);
  }
  return junction;
}

}  // namespace

std::string receipt_json(const World& world, std::span<const Message> messages, std::span<const Verdict> verdicts) {
  Json receipts = Json::array();
  Tally tally{};
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Envelope& envelope = messages[i].envelope;
    const auto outcome = std::to_underlying(verdicts[i].outcome);
    ++tally.at(outcome);
    Json& receipt = receipts.emplace_back(Json{{"feed", envelope.feed}, {"outcome", kOutcomes.at(outcome)}});
    if (!envelope.id.empty()) receipt["id"] = Json::parse(envelope.id);
    if (envelope.seq) receipt["seq"] = *envelope.seq;
    if (!envelope.session.empty()) receipt["session"] = envelope.session;
    if (!verdicts[i].cause.empty()) receipt["cause"] = verdicts[i].cause;
  }
  Json whole = json_of(tally);
  whole.update(time_of(world));
  whole["receipts"] = std::move(receipts);
  return text_of(whole);
}

std::string error_json(const std::string& cause, const std::string& fix) {
  return text_of({{"cause", cause}, {"fix", fix}});
}

std::string status_json(const Feeds& feeds, const std::optional<BrokerStatus>& broker, double now) {
  Json status{{"feeds", Json::array()},
              {"totals", json_of(feeds.totals())},
              {"broker", nullptr},
              {"closed_lanes", closed_lanes(feeds.world(), true)}};
  std::map<std::string, std::vector<std::string>> junctions;
  std::map<std::string, std::vector<std::string>> fallen_back;
  for (const auto& [name, hold] : feeds.holds()) {
    junctions[hold.feed].push_back(name);
    if (!hold.in_force) fallen_back[hold.feed].push_back(name);
  }
  for (const auto& [name, feed] : feeds.all()) {
    Json& entry = status["feeds"].emplace_back(json_of(feed.tally));
    entry["name"] = name;
    entry["state"] = feed.is_live ? "live" : "stale";
    entry["silent_s"] = rounded(std::max(0.0, now - feed.heard));
    entry["stale_after_s"] = feeds.patience_with(name);
    entry["junctions"] = junctions[name];
    entry["fallen_back"] = fallen_back[name];
    entry["last_fault"] = feed.last_fault;
  }
  if (broker) {
    status["broker"] = {{"address", broker->address},
                        {"connected", broker->connected},
                        {"connections", broker->connections},
                        {"error", broker->error}};
  }
  return text_of(status);
}

std::string site_json(const Directory& directory) {
  const Site& site = directory.site();
  Json all{{"name", site.name},
           {"junctions", Json::array()},
           {"roads", Json::array()},
           {"flows", names_of(site.flows)},
           {"classes", names_of(site.types)}};
  for (const JunctionId id : site.junctions.ids()) {
    if (!directory.movements(id).empty()) all["junctions"].push_back(junction_json(directory, id));
  }
  for (const Link& link : site.links) all["roads"].push_back({{"id", link.name}, {"lanes", link.lanes.size()}});
  return text_of(all);
}

std::string state_json(const Feeds& feeds, const Pace& pace) {
  const World& world = feeds.world();
  const Totals& totals = world.totals();
  Json state = time_of(world);
  state["clock_s"] = rounded(world.settings().clock_start + world.time());
  state["paused"] = pace.paused;
  state["speed"] = pace.speed;
  state["finished"] = pace.finished;
  state["demand_scale"] = world.demand_scale();
  state["totals"] = {{"requested", totals.requested},
                     {"waiting_to_enter", totals.waiting_to_enter},
                     {"running", totals.running},
                     {"arrived", totals.arrived},
                     {"removed", totals.removed}};
  state["signals"] = Json::array();
  for (const SignalId signal : world.site().signals.ids()) state["signals"].push_back(lights_of(feeds, signal));
  state["closed_lanes"] = closed_lanes(world, false);
  return text_of(state);
}

std::string vehicles_json(const World& world) {
  Frame frame;
  world.capture(frame);
  Json all = time_of(world);
  Json& vehicles = all["vehicles"] = Json::array();
  for (const Body& body : frame.bodies) {
    const VehicleType& type = world.site().types[body.type];
    vehicles.push_back({{"id", world.name_of(body)},
                        {"kind", crossway::name_of(type.kind)},
                        {"x", rounded(body.centre.x)},
                        {"y", rounded(body.centre.y)},
                        {"z", rounded(body.centre.z)},
                        {"heading", rounded(std::atan2(body.facing.y, body.facing.x))},
                        {"speed", rounded(body.speed)},
                        {"length", type.length},
                        {"width", type.width}});
  }
  return text_of(all);
}

}  // namespace crossway::live
