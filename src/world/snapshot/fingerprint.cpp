#include "world/snapshot/fingerprint.hpp"

#include "site/playback.hpp"

namespace crossway::snapshot {
namespace {

/// Shortcuts and entries count as part of the bake, which adds them.
bool is_described(const Track& track) { return track.is_lane() || track.role == Track::Role::Movement; }

void add_track(Fingerprint& print, const Track& track) {
  print.add(track.name, track.role, track.width, track.speed_limit, track.allowed.bits, track.link, track.opens_at,
            track.from, track.to, track.must_stop, track.saturation_flow);
  for (const Vec3& point : track.path.points()) print.add(point);
}

std::uint64_t roads_of(const Site& site) {
  Fingerprint print;
  print.add(site.driving_side);
  for (const Link& link : site.links) print.add(link.name, link.lanes, link.in_roundabout);
  for (const Track& track : site.tracks) {
    if (!is_described(track)) continue;
    add_track(print, track);
    for (const TrackId other : track.yields_to) {
      if (is_described(site.tracks[other])) print.add(other);
    }
  }
  return print.hash();
}

void add_timing(Fingerprint& print, const SignalTiming& timing) {
  print.add(timing.name, timing.mode, timing.first_stage, timing.stage_count, timing.offset, timing.cycle,
            timing.push_button);
  for (const TimedPhase& phase : timing.phases) {
    print.add(phase.ring, phase.side, phase.aspects, phase.callers, phase.extenders, phase.recall, phase.all_walk,
              phase.fills_in, phase.min_green, phase.max_green, phase.max_gap, phase.yellow, phase.all_red, phase.walk,
              phase.leading_walk, phase.coordinated, phase.yield_point, phase.starts_by, phase.force_off);
  }
}

void add_plan(Fingerprint& print, const SignalPlan& plan) {
  print.add(plan.name, plan.offset, plan.max_gap, plan.detector_setback.value_or(-1), plan.detector_length);
  for (const Stage& stage : plan.stages) print.add(stage.aspects, stage.min_duration, stage.max_duration);
  for (const SignalGroup& group : plan.groups) {
    print.add(group.walkers, group.arrow, group.idle, group.flash, group.through, group.least_green, group.least_yellow,
              group.yellow, group.all_red);
  }
  for (const SignalTiming& timing : plan.timings) add_timing(print, timing);
  for (const SignalPlan::Change& change : plan.schedule) print.add(change.time_of_day, change.timing);
}

void add_playback(Fingerprint& print, const Playback& playback) {
  for (const Playback::Script& script : playback.scripts) {
    print.add(script.signal, script.end);
    for (const Playback::Change& change : script.changes) print.add(change.time, change.aspects);
  }
}

std::uint64_t signals_of(const Site& site) {
  Fingerprint print;
  for (const Track& track : site.tracks) {
    if (!track.signal || !is_described(track)) continue;
    print.add(track.name, track.signal, track.signal_group, track.free_turn, track.waiting_area);
  }
  for (const SignalPlan& plan : site.signals) add_plan(print, plan);
  if (site.playback) add_playback(print, *site.playback);
  return print.hash();
}

void add_flow(Fingerprint& print, const Site& site, const Flow& flow) {
  const Departure& start = flow.departure;
  print.add(flow.name, start.lane_choice, start.place, start.pace, start.lane, start.position, start.speed,
            start.arrival_position.value_or(kForever));
  for (const Period& period : flow.periods) print.add(period);
  for (const Journey& way : flow.journeys) {
    const VehicleType& type = site.types[way.type];
    print.add(way.share, way.route, way.follows_turning_shares, type.name, type.kind, type.vehicle_class, type.length,
              type.width, type.max_speed, type.acceleration, type.braking, type.min_gap, type.headway,
              type.speed_factor);
  }
  for (const Stop& stop : flow.stops) print.add(stop.lane, stop.position, stop.duration, stop.until);
}

std::uint64_t demand_of(const Site& site) {
  Fingerprint print;
  for (const Flow& flow : site.flows) add_flow(print, site, flow);
  for (const auto& shares : site.turning_shares) {
    print.add(shares.size());
    for (const TurningShare& turn : shares) print.add(turn.to, turn.share);
  }
  return print.hash();
}

void add_walkers(Fingerprint& print, const WalkerGroup& group) {
  print.add(group.name, group.gait.speed, group.wanderers, group.start_on);
  for (const Period& period : group.periods) print.add(period);
  for (const Surge& surge : group.surges) print.add(surge.at, surge.duration, surge.count, surge.every);
  for (const auto* places : {&group.from, &group.via, &group.to}) {
    print.add(places->size());
    for (const WalkPlace& place : *places) print.add(place.walkway, place.along, place.share, place.stay);
  }
}

std::uint64_t walks_of(const Site& site) {
  Fingerprint print;
  for (const Waypoint& point : site.waypoints) {
    print.add(point.name, point.position, point.width, point.branch_ratio, point.next, point.previous, point.branches);
  }
  for (const Walkway& way : site.walkways) {
    print.add(way.name, way.from, way.to, way.width, way.crossing);
    for (const ObstacleId id : way.obstacles) {
      const Box& box = site.obstacles[id].box;
      print.add(is_round(site.obstacles[id].kind), box.centre.x, box.centre.y, box.axis.x, box.axis.y, box.half_length,
                box.half_width);
    }
  }
  for (const Crossing& each : site.crossings) {
    print.add(each.name, each.road, each.landings, each.priority, each.marked, each.signal, each.signal_group);
  }
  for (const WalkerGroup& group : site.walker_groups) add_walkers(print, group);
  return print.hash();
}

std::uint64_t bake_of(const Site& site) {
  Fingerprint print;
  print.add(clearance_fingerprint(site));
  for (const Track& track : site.tracks) {
    if (!is_described(track)) add_track(print, track);
  }
  for (const auto& passages : site.clearance.passages) {
    for (const Passage& passage : passages) {
      for (const Span& span : passage.keep_clear) print.add(span);
      for (const CrossingZone& zone : passage.crossings) print.add(zone.start, zone.end, zone.crossing, zone.band);
    }
  }
  return print.hash();
}

}  // namespace

std::uint64_t plan_fingerprint(const SignalPlan& plan) {
  Fingerprint print;
  add_plan(print, plan);
  return print.hash();
}

const std::array<Part, 6>& parts_of_site() {
  static constexpr std::array<Part, 6> kParts{{{"roads", "roads", roads_of},
                                               {"signals", "signals", signals_of},
                                               {"demand", "vehicles or demand", demand_of},
                                               {"walks", "walkers or their ground", walks_of},
                                               {"physical", "terrain, props or cars", physical_fingerprint},
                                               {"bake", "conflict zones", bake_of}}};
  return kParts;
}

}  // namespace crossway::snapshot
