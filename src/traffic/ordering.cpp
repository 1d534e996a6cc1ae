// Whoever is granted a zone first goes first. Were every grant a whole stretch, that one order could never deadlock.
// It can when a vehicle stops half way, so nobody who depends on such a vehicle may take a zone that it still needs.

#include <algorithm>

#include "traffic/dependence.hpp"
#include "traffic/driver.hpp"
#include "traffic/legs.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kIgnoreStalledInside = 10;
constexpr double kIgnoreStalledOutside = 45;

template <class Visit>
Refusal for_each_claim(Traffic& traffic, const Asker& asker, const Leg& leg, const Zone& zone, Visit& visit) {
  for (const Claim& claim : traffic.tracks[zone.other].claims) {
    Vehicle& foe = traffic[claim.vehicle];
    if (foe.size != zone.other_size || foe.self == asker.vehicle->self) continue;
    const Seen seen = locate(traffic, claim);
    if (seen.position > zone.other_end) continue;
    const Refusal refusal =
        visit(Encounter{.leg = &leg, .zone = &zone, .foe = &foe, .seen = seen, .start = claim.start});
    if (refusal) return refusal;
  }
  return {};
}

/// Stops at the first refusal that `visit` gives.
template <class Visit>
Refusal for_each_encounter(Traffic& traffic, const Asker& asker, Visit visit) {
  const Vehicle& vehicle = *asker.vehicle;
  for (const Leg& leg : vehicle.legs) {
    if (line_of(leg, traffic.size(vehicle)) >= asker.stretch.end) break;
    if (!leg.has_zones) continue;
    // Few of the other tracks have claims, so few zones need be read.
    const std::span<const TrackId> rivals = traffic.atlas.rivals(traffic.facts(vehicle, leg.track));
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      if (traffic.claims_on(rivals[i]) == 0) continue;
      const Zone& zone = traffic.passage(vehicle, leg.track).zones[i];
      if (!asker.enters(leg, zone)) continue;
      if (const Refusal refusal = for_each_claim(traffic, asker, leg, zone, visit)) return refusal;
    }
  }
  return {};
}

Refusal blocked_by(const Encounter& met) { return {.reason = Hold::Blocked, .by = met.foe->self}; }

/// Whether the asker should stay out rather than wait inside behind a foe that may not clear the zone.
bool is_blocked_by(Traffic& traffic, const Asker& asker, const Encounter& met) {
  if (!asker.stretch.keep_clear || met.zone->merges) return false;
  const Slot& foe = *met.seen.slot;
  const bool stalled = foe.still > 1 && traffic.now() > met.foe->granted_at + kStalled;
  if (!stalled && met.start + met.zone->other_end <= assured_horizon(traffic, *met.foe)) return false;
  if (foe.speed > 0) hurry(traffic, *met.foe);
  if (asker.vehicle->partial) return asker.slot->still < kIgnoreStalledInside;
  return asker.slot->still < kIgnoreStalledOutside || (met.zone->keep_clear && !met.leg->lane);
}

/// Whether the foe holds the zone but is itself waiting for the asker, and could be made to give the zone up.
bool takes_precedence(Traffic& traffic, const Asker& asker, const Encounter& met) {
  if (!met.is_held()) return false;
  if (met.seen.position + stopping_distance(met.seen.slot->speed, met.seen.slot->braking) >
      met.zone->other_start + 1e-6)
    return false;
  return depends_on(traffic, met.foe->self, asker.vehicle->self);
}

/// Withdraws the first such grant, and says whether there was one.
bool withdraw_circular_grant(Traffic& traffic, const Asker& asker) {
  return static_cast<bool>(for_each_encounter(traffic, asker, [&](const Encounter& met) {
    if (!takes_precedence(traffic, asker, met)) return Refusal{};
    met.foe->hold = Hold::Blocked;
    met.foe->blocker = asker.vehicle->self;
    retract(traffic, *met.foe, met.start + met.zone->other_start);
    return blocked_by(met);
  }));
}

Refusal order_behind(Traffic& traffic, const Asker& asker, const Encounter& met, std::vector<Wait>& waits) {
  const Wait wait = wait_in(*met.zone, met.leg->start, {.vehicle = met.foe->self, .start = met.start});
  const double stop = asker.mile + stopping_distance(asker.slot->speed);
  if (limit_of(wait, asker.mile, met.start + met.seen.position, met.seen.slot->speed) < stop - 1e-6)
    return blocked_by(met);
  if (const Refusal refusal = check_timing(traffic, asker, met)) return refusal;
  if (is_blocked_by(traffic, asker, met)) return blocked_by(met);
  waits.push_back(wait);
  return {};
}

/// Has a foe that cannot yet clear a zone claim the tracks that it needs in order to, and says whether any are new.
bool declare_intent(Traffic& traffic, const Wait& wait) {
  Vehicle& foe = traffic[wait.foe];
  bool declared = false;
  if (foe.horizon >= wait.foe_end) return declared;
  for (Leg& leg : foe.legs) {
    if (leg.claimed || leg.end() < foe.horizon || line_of(leg, traffic.size(foe)) - kStopLineGap > wait.foe_end)
      continue;
    claim(traffic, foe, leg);
    declared = true;
  }
  return declared;
}

bool would_depend_on(const Traffic& traffic, const Asker& asker, const std::vector<Wait>& proposed, Ref foe) {
  const auto leads_to_foe = [&](const Wait& wait) { return depends_on(traffic, wait.foe, foe, Dependence::Eventual); };
  if (std::ranges::any_of(proposed, leads_to_foe) || std::ranges::any_of(asker.vehicle->waits, [&](const Wait& wait) {
        return traffic.alive(wait.foe) && leads_to_foe(wait);
      }))
    return true;
  const Seen leader = leader_of(traffic, *asker.vehicle, *asker.slot, asker.stretch.end);
  return leader && depends_on(traffic, leader.slot->vehicle, foe, Dependence::Eventual);
}

}  // namespace

Refusal check_zones(Traffic& traffic, const Asker& asker, bool partial, std::vector<Wait>& waits) {
  const bool awaited = asker.vehicle->partial || asker.slot->still > kStalled;
  while (awaited && withdraw_circular_grant(traffic, asker)) {
  }
  waits.clear();
  bool any_intent = false;
  const Refusal refusal = for_each_encounter(traffic, asker, [&](const Encounter& met) {
    any_intent = any_intent || !met.is_held();
    return met.is_held() ? order_behind(traffic, asker, met, waits) : Refusal{};
  });
  if (refusal) return refusal;
  for (const Wait& wait : waits) any_intent = declare_intent(traffic, wait) || any_intent;
  if (!any_intent) return {};

  Ref harmless;
  return for_each_encounter(traffic, asker, [&](const Encounter& met) {
    if (met.is_held()) return Refusal{};
    // Two that each stop in the other's way would never part, so the later one stays out.
    if (partial && met.zone->keep_clear && met.foe->partial) return blocked_by(met);
    if (met.foe->self == harmless) return Refusal{};
    harmless = met.foe->self;
    // Two that wait for each other already can only be parted by one going on.
    if (!would_depend_on(traffic, asker, waits, harmless) || depends_on(traffic, harmless, asker.vehicle->self))
      return Refusal{};
    if (met.seen.slot->speed > 0) hurry(traffic, *met.foe);
    return blocked_by(met);
  });
}

}  // namespace crossway::traffic
