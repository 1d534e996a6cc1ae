// Taking and releasing the zones of crossings.

#include "traffic/crossings.hpp"

#include "traffic/dependence.hpp"
#include "traffic/driver.hpp"
#include "traffic/intruders.hpp"
#include "traffic/phases.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kRounding = 1e-6;
// Drivers close up to clear a junction, and the test for room counts on that. They do not for a crossing alone.
constexpr double kNoSqueeze = 1;
// A driver who is caught inside a junction for this long would rather block its crosswalk.
constexpr double kLongestInside = 30;

/// The next zone, and all that start before the vehicle would be out of it: it must not wait on one for another.
double gather_chain(const Traffic& traffic, const Vehicle& vehicle, double gate, std::vector<Pass>& chain) {
  const double mile = traffic.mile(vehicle);
  double end = gate;
  for (double before = -kForever; before < end;) {
    before = end;
    chain.clear();
    for_each_untaken(traffic, vehicle, mile, [&](const Pass& pass) {
      if (pass.start > before || pass.start >= vehicle.horizon) return;
      chain.push_back(pass);
      end = std::max(end, pass.end);
    });
  }
  return end;
}

void take(Traffic& traffic, Vehicle& vehicle, std::span<const Pass> passes) {
  if (passes.empty()) return;
  if (!std::ranges::contains(traffic.passing, vehicle.self)) traffic.passing.push_back(vehicle.self);
  vehicle.passes.append_range(passes);
  traffic.slot(vehicle).wake();
}

/// A junction's grant has seen to room beyond its crosswalks, so those are checked again only while people may use
/// them.
bool would_block(Traffic& traffic, Vehicle& vehicle, std::span<const Pass> chain, double end) {
  const auto matters = [&](const Pass& pass) {
    return traffic.track(pass.track).is_lane() ||
           traffic.signals->aspect(traffic.site->crossings[pass.crossing]) != Aspect::Red;
  };
  if (std::ranges::none_of(chain, matters)) return false;
  if (!traffic.cautions.empty() && stopped_at(traffic, vehicle) < end + kNoSqueeze) return true;
  const Asker asker{.vehicle = &vehicle,
                    .slot = &traffic.slot(vehicle),
                    .mile = traffic.mile(vehicle),
                    .stretch = {.from = end + kStopLineGap, .end = end, .clear = end + kNoSqueeze, .keep_clear = true}};
  const Refusal refusal = check_room(traffic, asker);
  // One that is bound for the same lane, but comes after this one, takes none of its room.
  if (!refusal || depends_on(traffic, refusal.by, vehicle.self)) return false;
  if (asker.slot->still > kLongestInside && is_inside_at(traffic, vehicle, asker.mile)) return false;
  if (vehicle.hold == Hold::None || asker.slot->still > kLongWait) vehicle.blocker = refusal.by;
  return true;
}

void ask(Traffic& traffic, Vehicle& vehicle) {
  thread_local std::vector<Pass> chain;
  const Slot& slot = traffic.slot(vehicle);
  const double mile = traffic.mile(vehicle);
  const double sight = mile + reaction_distance(slot, slot.speed, traffic.step);
  while (true) {
    const double gate = crossing_gate(traffic, vehicle, mile);
    if (gate > sight || gate >= vehicle.halt_at) return;
    const double end = gather_chain(traffic, vehicle, gate, chain);
    if (would_block(traffic, vehicle, chain, end)) {
      vehicle.yielding_since = traffic.now();
      return;
    }
    if (yields_to_walkers(traffic, vehicle, chain, is_sure_to_reach(traffic, vehicle, end))) return;
    take(traffic, vehicle, chain);
  }
}

/// Gives up the zones that are behind it, that it no longer goes to, or that it stands in front of.
void release(Traffic& traffic, Vehicle& vehicle) {
  Slot& slot = traffic.slot(vehicle);
  const double mile = traffic.mile(vehicle);
  const bool stalled = slot.still > 1 && traffic.now() > vehicle.granted_at + kStalled;
  std::erase_if(vehicle.passes, [&](const Pass& pass) {
    if (pass.start < mile) return pass.end < mile;
    const bool dropped =
        stalled || pass.start >= vehicle.horizon || !std::ranges::contains(vehicle.legs, pass.track, &Leg::track);
    if (dropped) slot.wake();
    return dropped;
  });
}

}  // namespace

double first_untaken(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  double gate = vehicle.horizon;
  for (const Leg& leg : vehicle.legs) {
    if (!leg.has_crossings) continue;
    for (const CrossingZone& zone : traffic.passage(vehicle, leg.track).crossings) {
      if (leg.start + zone.start >= gate) break;
      if (leg.start + zone.end >= mile && !has_taken(vehicle, leg, zone)) gate = leg.start + zone.start;
    }
  }
  return gate < vehicle.horizon ? gate : kForever;
}

bool is_sure_to_reach(const Traffic& traffic, const Vehicle& vehicle, double end) {
  if (std::min(vehicle.horizon, vehicle.halt_at) <= end + 1 || vehicle.change.from || vehicle.lets_in) return false;
  if (!traffic.cautions.empty() && stopped_at(traffic, vehicle) <= end + 1) return false;
  const auto holds_it = [&](const Wait& wait) {
    return wait.start <= end + 1 && traffic.alive(wait.foe) && traffic.mile(traffic[wait.foe]) <= wait.foe_end;
  };
  bool sure = std::ranges::none_of(vehicle.waits, holds_it);
  const Slot& slot = traffic.slot(vehicle);
  for_each_leader(traffic, vehicle, slot, end + traffic.longest_shadow + slot.nose + slot.min_gap, [&](Seen leader) {
    const double gap = spacing_behind(traffic, slot, *leader.slot) + slot.nose + 1;
    sure = sure && leader.rear() + stopping_distance(leader.slot->speed) - gap > end;
  });
  return sure;
}

bool take_crossings_underfoot(Traffic& traffic, Vehicle& vehicle) {
  if (traffic.crossing_uses.empty()) return true;
  thread_local std::vector<Pass> underfoot;
  underfoot.clear();
  const double mile = traffic.mile(vehicle);
  const double stop = mile + stopping_distance(traffic.slot(vehicle).speed);
  for_each_untaken(traffic, vehicle, mile, [&](const Pass& pass) {
    if (pass.start < stop - kRounding) underfoot.push_back(pass);
  });
  const auto is_in_use = [&](const Pass& pass) {
    const CrossingUse& use = traffic.crossing_uses[pass.crossing];
    return !use.crossers.empty() || use.waiting > 0;
  };
  if (std::ranges::any_of(underfoot, is_in_use)) return false;
  take(traffic, vehicle, underfoot);
  return true;
}

void heed_crossings(Traffic& traffic) {
  if (traffic.crossing_uses.empty()) return;
  std::erase_if(traffic.passing, [&](Ref ref) {
    if (traffic.alive(ref)) release(traffic, traffic[ref]);
    return !traffic.alive(ref) || traffic[ref].passes.empty();
  });
  for (Errands& errands : traffic.errands) {
    for (const Ref ref : errands.crossers) {
      if (traffic.alive(ref)) ask(traffic, traffic[ref]);
    }
    errands.crossers.clear();
  }
  publish_crossings(traffic);
}

}  // namespace crossway::traffic
