// Format 1 was written by version 0.1. Its fingerprint is of the site as that version laid it out, so this file holds
// what is needed to see a site of today in that way.

#include "world/snapshot/format1.hpp"

#include <algorithm>

#include "world/snapshot/fingerprint.hpp"
#include "world/snapshot/format1_signals.hpp"
#include "world/snapshot/lights.hpp"
#include "world/snapshot/whole.hpp"

namespace crossway::snapshot {
namespace {

using format1::has_phases;
using format1::old_stages;
using format1::Times;

/// The built-in bike had a car's gaps and spread of speeds.
VehicleType old_type(VehicleType type) {
  if (!is_rider(type.kind)) return type;
  const VehicleType car;
  if (type.min_gap == 1) type.min_gap = car.min_gap;
  if (type.headway == 0.8) type.headway = car.headway;
  if (type.speed_factor.deviation == 0.15) type.speed_factor.deviation = car.speed_factor.deviation;
  return type;
}

void add_demand(Fingerprint& print, const Site& site) {
  for (const VehicleType& type : site.types | std::views::transform(old_type)) {
    print.add(type.name, type.vehicle_class, type.length, type.width, type.max_speed, type.acceleration, type.braking,
              type.min_gap, type.headway, type.speed_factor);
  }
  for (const Flow& flow : site.flows) {
    const Departure& start = flow.departure;
    print.add(flow.name, start.lane_choice, start.place, start.pace, start.lane, start.position, start.speed,
              start.arrival_position.value_or(kForever));
    for (const Period& period : flow.periods) print.add(period);
    for (const Journey& way : flow.journeys) print.add(way.share, way.type, way.route, way.follows_turning_shares);
    for (const Stop& stop : flow.stops) print.add(stop.lane, stop.position, stop.duration, stop.until);
  }
}

std::uint64_t old_fingerprint(const Site& site, Times times) {
  Table<TrackId, int> groups;
  for (const Track& track : site.tracks) groups.add(track.signal_group);
  Table<SignalId, std::vector<Stage>> stages;
  for (const SignalId id : site.signals.ids()) stages.add(old_stages(site, id, times, groups));

  Fingerprint print;
  print.add(site.driving_side);
  for (const TrackId id : site.tracks.ids()) {
    const Track& track = site.tracks[id];
    print.add(track.name, track.role, track.width, track.speed_limit, track.allowed.bits, track.link, track.opens_at,
              track.from, track.to, track.yields_to, track.must_stop, track.signal, groups[id]);
    for (const Vec3& point : track.path.points()) print.add(point);
  }
  for (const SignalId id : site.signals.ids()) {
    print.add(site.signals[id].name, site.signals[id].offset, site.signals[id].max_gap);
    for (const Stage& stage : stages[id]) {
      print.add(stage.aspects, stage.min_duration, stage.max_duration);
    }
  }
  add_demand(print, site);
  for (const Link& link : site.links) print.add(link.name, link.lanes, link.in_roundabout);
  for (const auto& shares : site.turning_shares) {
    print.add(shares.size());
    for (const TurningShare& turn : shares) print.add(turn.to, turn.share);
  }
  return print.hash();
}

/// Signals that are planned from phases, and riders, are what today's layout may treat in other ways.
bool is_laid_out_as_then(const Site& site) {
  return std::ranges::none_of(site.signals, has_phases) &&
         std::ranges::none_of(site.types, is_rider, &VehicleType::kind);
}

void upgrade_fingerprints(Json& document, const Site& site, const Source& source) {
  Json& saved = document.at("site");
  const auto matches = [&](Times times) { return saved.at("fingerprint") == hex(old_fingerprint(site, times)); };
  const bool is_same = matches(Times::AsWritten) || matches(Times::Default);
  if (!is_same && is_laid_out_as_then(site)) {
    throw another_site(document, source, "its roads, signals, vehicles or demand differ");
  }
  const bool has_same_zones = saved.at("clearance") == hex(clearance_fingerprint(site));
  for (const Part& part : parts_of_site()) {
    const std::string_view key = part.key;
    if ((key == "roads" && (is_same || has_same_zones)) || (key == "demand" && is_same)) {
      saved[part.key] = hex(part.fingerprint(site));
    }
  }
}

/// A plan that is given as stages still has the same ones, so its controller can be read as it is.
void upgrade_signals(Json& document, const Site& site) {
  Json& world = document.at("world");
  document["lights"] = Json::object();
  for (const SignalId id : site.signals.ids()) {
    const SignalPlan& plan = site.signals[id];
    Json& controller = world.at("signals")[plan.name];
    controller["clock"] = world.at("tick").get<double>() * document.at("step").get<double>();
    if (!has_phases(plan) || !controller.contains("stage")) continue;
    const std::vector<Stage> stages = old_stages(site, id, Times::AsWritten);
    const std::size_t stage = whole_in<std::size_t>(controller.at("stage"), "stage") % stages.size();
    document["lights"][plan.name] =
        write_showing({.aspects = stages[stage].aspects,
                       .elapsed = controller.at("elapsed").get<double>(),
                       .progress = static_cast<double>(stage) / static_cast<double>(stages.size())});
  }
}

}  // namespace

std::uint64_t clearance_fingerprint(const Site& site) {
  Fingerprint print;
  for (const SizeClass& size : site.clearance.sizes) print.add(size.length, size.width, size.nose());
  for (const auto& passages : site.clearance.passages) {
    for (const Passage& passage : passages) {
      print.add(passage.open, passage.slack, passage.settled_at, passage.waiting_point);
      for (const Zone& zone : passage.zones) print.add(zone.start, zone.end, zone.other, zone.other_size, zone.lead);
    }
  }
  return print.hash();
}

void upgrade_from_format_1(Json& document, const Site& site, const Source& source) {
  document["format"] = 2;
  document["version"] = "0.1";
  upgrade_fingerprints(document, site, source);
  upgrade_signals(document, site);
  // Walkers that the scenario has gained since set off at the time of the snapshot.
  document["world"]["people"] = {{"tick", document.at("world").at("tick")}};
}

}  // namespace crossway::snapshot
