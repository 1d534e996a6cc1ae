#include "traffic/gates.hpp"

#include <algorithm>

#include "traffic/driver.hpp"
#include "traffic/legs.hpp"
#include "traffic/planning.hpp"

namespace crossway::traffic {
namespace {

// The stop line of a very short lane is passed before the lane is reached.
constexpr double kPlanBeyond = 6;
constexpr double kTiny = 1e-3;
// A driver who must give way decides this near to the line, where they can see.
constexpr double kVisibility = 14;

bool has_line(const Traffic& traffic, const Leg& leg) {
  return !leg.lane && (leg.length > 0 || traffic.track(leg.track).from);
}

/// Whether `holds` for any span of a leg that must be kept clear.
template <class Holds>
bool any_keep_clear(const Traffic& traffic, const Vehicle& vehicle, const Leg& leg, Holds holds) {
  if (!leg.has_keep_clear) return false;
  const Facts& facts = traffic.facts(vehicle, leg.track);
  if (facts.has_one_keep_clear) return holds(Span{facts.keep_clear_from, facts.keep_clear_to});
  return std::ranges::any_of(traffic.passage(vehicle, leg.track).keep_clear, holds);
}

/// Takes in whatever starts within the stretch, and says whether that made it longer.
bool grow(const Traffic& traffic, const Vehicle& vehicle, double gate, double limit, Stretch& stretch) {
  const SizeClass& size = traffic.size(vehicle);
  const double before = stretch.end;
  for (const Leg& leg : vehicle.legs) {
    const double line = line_of(leg, size);
    if (line - kStopLineGap >= stretch.end) break;
    if (leg.lane && !leg.has_keep_clear) continue;
    const double last_zone = leg.has_zones ? traffic.facts(vehicle, leg.track).last_zone + kTiny : 0;
    if (!leg.lane) stretch.end = std::max(stretch.end, leg.start + std::max(leg.length, last_zone));
    stretch.end = std::min(stretch.end, limit);
    any_keep_clear(traffic, vehicle, leg, [&](Span span) {
      const bool is_beyond = leg.start + span.from >= std::min(limit, stretch.end + kStopLineGap);
      if (is_beyond || leg.start + span.to < gate) return is_beyond;
      stretch.keep_clear = true;
      stretch.clear = std::max(stretch.clear, leg.start + span.to + kTiny);
      stretch.end = std::min(limit, std::max(stretch.end, stretch.clear));
      return false;
    });
  }
  return stretch.end > before;
}

void release_waits_on(Traffic& traffic, const Vehicle& vehicle) {
  for (const Leg& leg : vehicle.legs) {
    if (!leg.claimed) continue;
    for (const Zone& zone : traffic.passage(vehicle, leg.track).zones) {
      if (leg.start + zone.start < vehicle.horizon || traffic.claims_on(zone.other) == 0) continue;
      for (const Claim& other : traffic.tracks[zone.other].claims) {
        std::erase_if(traffic[other.vehicle].waits,
                      [&](const Wait& wait) { return wait.foe == vehicle.self && wait.foe_start >= vehicle.horizon; });
      }
    }
  }
}

bool holds_part_of(const Traffic& traffic, const Vehicle& vehicle, const Leg& leg) {
  return (!leg.lane && line_of(leg, traffic.size(vehicle)) < vehicle.horizon) ||
         (leg.has_zones && leg.start + traffic.facts(vehicle, leg.track).first_zone < vehicle.horizon);
}

bool retract_alone(Traffic& traffic, Vehicle& vehicle, double from) {
  if (next_gate(traffic, vehicle, from) >= vehicle.horizon) return false;
  set_horizon(traffic, vehicle, from);
  release_waits_on(traffic, vehicle);
  std::erase_if(vehicle.waits, [&](const Wait& wait) { return wait.start >= vehicle.horizon; });
  for (Leg& leg : vehicle.legs) {
    if (!vehicle.partial && !holds_part_of(traffic, vehicle, leg)) unclaim(traffic, vehicle, leg);
  }
  traffic.slot(vehicle).wake();
  return true;
}

}  // namespace

double next_gate(const Traffic& traffic, const Vehicle& vehicle, double from) {
  const SizeClass& size = traffic.size(vehicle);
  double gate = vehicle.plan_end;
  for (const Leg& leg : vehicle.legs) {
    const double line = line_of(leg, size);
    if (line - kStopLineGap >= gate) break;
    if (line >= from && has_line(traffic, leg)) gate = std::max(from, line - kStopLineGap);
    // A movement's zones all lie beyond its line.
    if (!leg.has_zones || gate <= line) continue;
    if (leg.start + traffic.facts(vehicle, leg.track).last_zone < from) continue;
    const std::vector<Zone>& zones = traffic.passage(vehicle, leg.track).zones;
    const auto zone = std::ranges::find_if(zones, [&](const Zone& each) { return leg.start + each.start >= from; });
    gate = std::min(gate, leg.start + zone->start);
  }
  return gate;
}

void set_horizon(Traffic& traffic, Vehicle& vehicle, double from) {
  vehicle.horizon = next_gate(traffic, vehicle, from);
  while (!vehicle.planned && vehicle.horizon + kPlanBeyond > vehicle.legs.back().start) {
    extend_plan(traffic, vehicle, vehicle.legs.back().start + kTiny);
    vehicle.horizon = next_gate(traffic, vehicle, from);
  }
  vehicle.partial = is_inside_at(traffic, vehicle, vehicle.horizon);
}

bool is_inside_at(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  const SizeClass& size = traffic.size(vehicle);
  const auto is_within = [&](const Leg& leg) { return !leg.lane && line_of(leg, size) < mile && mile < leg.end(); };
  return std::ranges::any_of(vehicle.legs, is_within) || blocks_others_at(traffic, vehicle, mile);
}

bool blocks_others_at(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  return std::ranges::any_of(vehicle.legs, [&](const Leg& leg) {
    return leg.has_keep_clear && line_of(leg, traffic.size(vehicle)) < mile &&
           any_keep_clear(
               traffic, vehicle, leg,
               [&](Span span) { return leg.start + span.from < mile && mile <= leg.start + span.to; });
  });
}

Stretch stretch_from(Traffic& traffic, Vehicle& vehicle, double from, double limit) {
  const double gate = std::max(from, traffic.mile(vehicle));
  Stretch stretch{.from = from, .end = gate + kTiny, .clear = gate};
  for (bool grew = true; grew;) {
    extend_plan(traffic, vehicle, stretch.end + kPlanBeyond);
    grew = grow(traffic, vehicle, gate, std::min(limit, vehicle.plan_end), stretch);
  }
  return stretch;
}

std::optional<int> rank_of_ask(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile) {
  const double to_gate = vehicle.horizon - mile;
  if (vehicle.horizon >= vehicle.plan_end || vehicle.horizon == kForever || vehicle.halt_at <= vehicle.horizon ||
      (to_gate > reaction_distance(slot, slot.next_speed, traffic.step) && !vehicle.hurried)) {
    return std::nullopt;
  }
  if (traffic.now() < vehicle.ask_at) return std::nullopt;
  // A driver who is letting someone in stays behind them through the junction too.
  if (vehicle.lets_in && traffic.alive(vehicle.lets_in) && !vehicle.partial) return std::nullopt;
  const auto is_next = [&](const Leg& leg) { return !leg.lane && leg.end() >= vehicle.horizon; };
  const auto next = std::find_if(vehicle.legs.begin() + vehicle.at, vehicle.legs.end(), is_next);
  if (next == vehicle.legs.end() || line_of(*next, traffic.size(vehicle)) > vehicle.horizon + 1) return 1;
  const Aspect aspect = traffic.signals->aspect(next->light);
  if (says_stop(aspect) && vehicle.hold == Hold::Signal && !vehicle.partial) return std::nullopt;
  if (says_stop(aspect)) return 0;
  if (!next->gives_way || aspect == Aspect::Green) return 1;
  if (aspect == Aspect::Dark && to_gate > kVisibility + (slot.speed * traffic.step)) return std::nullopt;
  return 2;
}

void retract(Traffic& traffic, Vehicle& vehicle, double from) {
  if (!retract_alone(traffic, vehicle, from)) return;
  const double position = vehicle.horizon - vehicle.leg().start;
  const std::vector<Slot>& slots = traffic.tracks[vehicle.leg().track].slots;
  const Slot& mine = traffic.slot(vehicle);
  for (const Slot& slot : slots) {
    if (slot.ghost || slot.position >= mine.position) continue;
    Vehicle& follower = traffic[slot.vehicle];
    const double stop = slot.position + stopping_distance(slot.speed, slot.braking);
    retract_alone(traffic, follower, follower.leg().start + std::max(stop, position - mine.tail));
  }
}

}  // namespace crossway::traffic
