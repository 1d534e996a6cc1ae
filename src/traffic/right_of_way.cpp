#include <algorithm>

#include "traffic/crossings.hpp"
#include "traffic/driver.hpp"
#include "traffic/intruders.hpp"
#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

// The time by which a driver wants to be clear of a zone before the next vehicle reaches it. It shrinks as they wait.
constexpr double kFreshMargin = 1;
constexpr double kImpatientMargin = 0.3;
constexpr double kImpatientAfter = 40;
// Oncoming vehicles in two lanes hide each other. As for queues, this is left out on imported roads.
constexpr double kSeveralLanesMargin = 1.2;
// After this long a driver pushes in ahead of anyone who can still stop in comfort.
constexpr double kPushInAfter = 90;
constexpr double kPushInAtLights = 200;
// A vehicle too long to wait between a crosswalk and the line is let in sooner.
constexpr double kPushInOffCrossing = 15;
constexpr double kSearchSeconds = 7;
// Nobody joins a roundabout just ahead of a vehicle that is slow on it, or the ring would fill.
constexpr double kCirculating = 3;
constexpr double kRingSight = 15;
constexpr double kLongestGlanceAway = 2.5;
constexpr double kAtTheLine = 1.5;
// A driver sets off this long before the vehicle that is passing has gone.
constexpr double kAnticipation = 0.3;

/// The speed that a vehicle can count on through a track.
double pace_through(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  return std::max(1.0, slowest_wish_on(traffic, vehicle, track));
}

double seconds_to(const Slot& slot, double metres, double top) {
  return time_to_cover(metres, slot.speed, 0.8 * slot.acceleration, std::max(top, (top + slot.speed) / 2));
}

/// Whether gap acceptance applies to this movement for the asker now.
bool looks_for_gap(const Traffic& traffic, const Asker& asker, const Leg& movement) {
  const Aspect aspect = traffic.signals->aspect(movement.light);
  const Facts& facts = traffic.facts(*asker.vehicle, movement.track);
  // One that is inside when its light turns red clears the junction before the next stream starts.
  if (is_red(aspect)) return false;
  if (aspect == Aspect::Dark && asker.slot->still > kPushInOffCrossing &&
      stands_in_walkers_way(traffic, *asker.vehicle))
    return false;
  const double patience = aspect == Aspect::Dark && !facts.enters_roundabout ? kPushInAfter : kPushInAtLights;
  return (must_give_way(traffic, movement) || (facts.must_stop && aspect == Aspect::Dark)) &&
         asker.slot->still < patience;
}

/// A turn on red gives way to everyone, and an always-on arrow to everyone who has a green of their own.
bool gives_way_in(const Traffic& traffic, const Asker& asker, const Leg& leg, const Zone& zone) {
  const Facts& mine = traffic.facts(*asker.vehicle, leg.track);
  const Facts& theirs = traffic.facts(*asker.vehicle, zone.other);
  if (!mine.free_turn && !theirs.free_turn) return zone.gives_way;
  const Aspect own = traffic.signals->aspect(mine.light);
  const Aspect other = traffic.signals->aspect(theirs.light);
  if (other == Aspect::StopThenGo && own != Aspect::StopThenGo) return false;
  const bool outranked = other == Aspect::Green || (own == Aspect::StopThenGo && other == Aspect::Permitted);
  return zone.gives_way || (mine.free_turn && outranked && (zone.keep_clear || zone.merges));
}

double hold_point(const Traffic& traffic, const Asker& asker, const Leg& leg) {
  const double waiting_point = traffic.passage(*asker.vehicle, leg.track).waiting_point;
  const bool may_advance = waiting_point > 0 && !traffic.track(leg.track).must_stop;
  return may_advance ? leg.start + waiting_point : line_of(leg, traffic.size(*asker.vehicle)) - kStopLineGap;
}

Refusal give_way_to(const Traffic& traffic, const Asker& asker, const Leg& leg, Ref foe, double seconds = 0) {
  return {.reason = Hold::GiveWay,
          .by = foe,
          .at = hold_point(traffic, asker, leg),
          .movement = &traffic.track(leg.track),
          .for_seconds = std::min(seconds, kLongestGlanceAway)};
}

bool crosses_several_lanes(const Traffic& traffic, const Track& movement) {
  const auto comes_straight = [&](TrackId id) {
    const Track& other = traffic.track(id);
    return other.turn == Turn::Straight && other.role == Track::Role::Movement &&
           traffic.track(other.from).allowed.allows(VehicleClass::Car) &&
           traffic.signals->aspect(other) == Aspect::Green;
  };
  return movement.turn != Turn::Straight && !movement.free_turn &&
         std::ranges::count_if(movement.yields_to, comes_straight) > 1;
}

/// Looks up a stream with right of way for a vehicle that would reach a zone before the asker has cleared it.
class GapSearch {
 public:
  GapSearch(const Traffic& traffic, const Asker& asker, const Leg& leg, const Zone& zone)
      : traffic_(&traffic),
        asker_(&asker),
        zone_(&zone),
        pace_(std::max(1.0F, leg.slowest_wish)),
        joins_ring_(traffic.facts(*asker.vehicle, leg.track).enters_roundabout),
        flowing_(traffic.claims_on(zone.other) != 0 &&
                 std::ranges::any_of(traffic.tracks[zone.other].claims,
                                     [&](const Claim& claim) { return locate(traffic, claim).slot->speed > 0; })) {
    const Slot& slot = *asker.slot;
    const double clear_at = zone.merges ? std::min<double>(zone.end, leg.length + slot.tail) : zone.end;
    const double impatience = std::min(joins_ring_ ? 0.3 : 1.0, slot.still / kImpatientAfter);
    needed_ =
        seconds_to(slot, leg.start + clear_at - asker.mile, pace_) +
        std::lerp(kFreshMargin, kImpatientMargin, impatience) +
        (slot.spacing_time > 0 && crosses_several_lanes(traffic, traffic.track(leg.track)) ? kSeveralLanesMargin : 0);
  }

  Ref find() {
    const Facts& major = traffic_->facts(*asker_->vehicle, zone_->other);
    const double range = (1.2 * major.speed_limit * std::max(needed_, kSearchSeconds)) + 20;
    search_upstream(*traffic_, zone_->other, major.length, std::min(range, 2 * traffic_->districts.look), *this);
    return found_;
  }

  /// Whether to look behind this vehicle.
  bool operator()(Seen seen) {
    const Vehicle& foe = (*traffic_)[seen.slot->vehicle];
    if (foe.self == asker_->vehicle->self || found_) return false;
    const double reach = seen.position + foe.horizon - traffic_->mile(foe);
    if (reach > 0) flowing_ = flowing_ || seen.slot->speed > 0 || traffic_->now() < foe.granted_at + kStalled;
    const auto is_coming = [&] { return leg_ahead_on(foe, zone_->other) != nullptr; };
    if (joins_ring_ && reach <= 0 && seen.slot->speed < kCirculating && seen.position > -kRingSight && is_coming()) {
      found_ = foe.self;
      return false;
    }
    const bool standing = seen.slot->speed == 0 && seen.slot->still > traffic_->step;
    if (is_held_up(foe, *seen.slot, standing)) return false;
    if (foe.size != zone_->other_size || reach > zone_->other_start || !is_coming()) return true;
    if (comes_too_soon(foe, seen)) found_ = foe.self;
    return !found_ && !standing;
  }

 private:
  [[nodiscard]] bool is_held_up(const Vehicle& foe, const Slot& slot, bool standing) const {
    if (foe.hold == Hold::Signal || foe.hold == Hold::NoRoom || foe.hold == Hold::Blocked ||
        foe.hold == Hold::Walkers || foe.hold == Hold::RigidCar || foe.dwelling)
      return true;
    // Of drivers who all wait for each other, the one who came first goes.
    const bool waits_longer =
        (foe.hold == Hold::GiveWay || foe.hold == Hold::StopSign) && slot.still > asker_->slot->still;
    return standing && !flowing_ && !waits_longer;
  }

  [[nodiscard]] bool comes_too_soon(const Vehicle& foe, Seen seen) const {
    const Zone& zone = *zone_;
    const double merge_point = traffic_->tracks[zone.other].length - seen.slot->nose;
    const double place = zone.merges ? std::max<double>(zone.other_start, merge_point) : zone.other_start;
    // Joining ahead of a faster vehicle also takes the time to get up to its speed.
    const double run_up = zone.merges ? std::max(0.0, seen.slot->speed - pace_) / (2 * asker_->slot->acceleration) : 0;
    return seconds_to(*seen.slot, place - seen.position, pace_through(*traffic_, foe, zone.other)) < needed_ + run_up;
  }

  const Traffic* traffic_;
  const Asker* asker_;
  const Zone* zone_;
  double pace_;
  bool joins_ring_;
  bool flowing_;  ///< Vehicles that stand in the stream are about to move.
  double needed_ = 0;
  Ref found_;
};

}  // namespace

Refusal check_controls(const Traffic& traffic, const Asker& asker) {
  const SizeClass& size = traffic.size(*asker.vehicle);
  bool first = true;
  for (const Leg& leg : asker.vehicle->legs) {
    if (traffic.signals->aspect(leg.light) == Aspect::Advance) {
      if (const Refusal refusal = check_waiting_area(traffic, asker, leg)) return refusal;
    }
    if (!asker.crosses_line(leg, size)) continue;
    const Track& movement = traffic.track(leg.track);
    const Facts& facts = traffic.facts(*asker.vehicle, leg.track);
    const Aspect aspect = traffic.signals->aspect(leg.light);
    const double gate = line_of(leg, size) - kStopLineGap;
    if (says_stop(aspect)) return {.reason = Hold::Signal, .at = gate, .movement = &movement};
    const bool stopped = first && asker.slot->speed == 0 && asker.stretch.from - asker.mile < kAtTheLine;
    if ((aspect == Aspect::StopThenGo || (aspect == Aspect::Dark && facts.must_stop)) && !stopped) {
      return {.reason = Hold::StopSign, .at = gate, .movement = &movement};
    }
    first = first && facts.tracks_before == 0;
  }
  return {};
}

Refusal check_timing(const Traffic& traffic, const Asker& asker, const Encounter& met) {
  const Zone& zone = *met.zone;
  if (!(zone.keep_clear || zone.merges) || met.leg->lane || !looks_for_gap(traffic, asker, *met.leg)) return {};
  const double foe_clears = seconds_to(*met.seen.slot, zone.start - zone.lead - met.seen.position,
                                       pace_through(traffic, *met.foe, zone.other));
  // Until then the asker must stay able to stop, so what counts is when it reaches its braking point.
  const Slot& slot = *asker.slot;
  const double pace = pace_through(traffic, *asker.vehicle, met.leg->track);
  const double metres = met.leg->start + zone.start - asker.mile;
  const double speed = std::min(std::max(pace, slot.speed),
                                std::sqrt((slot.speed * slot.speed) + (slot.acceleration * std::max(0.0, metres))));
  const double too_soon_by =
      foe_clears - seconds_to(slot, metres - stopping_distance(speed), pace) - traffic.step - kAnticipation;
  return too_soon_by > 0 ? give_way_to(traffic, asker, *met.leg, met.foe->self, slot.speed == 0 ? 0.8 * too_soon_by : 0)
                         : Refusal{};
}

Refusal check_gaps(const Traffic& traffic, const Asker& asker) {
  for (const Leg& leg : asker.vehicle->legs) {
    if (!leg.gives_way || line_of(leg, traffic.size(*asker.vehicle)) >= asker.stretch.end ||
        !looks_for_gap(traffic, asker, leg))
      continue;
    for (const Zone& zone : traffic.passage(*asker.vehicle, leg.track).zones) {
      if (!asker.enters(leg, zone)) continue;
      const Aspect theirs = traffic.signals->aspect(traffic.facts(*asker.vehicle, zone.other).light);
      if (says_stop(theirs) || theirs == Aspect::Advance || !gives_way_in(traffic, asker, leg, zone)) continue;
      if (const Ref foe = GapSearch(traffic, asker, leg, zone).find()) return give_way_to(traffic, asker, leg, foe);
    }
  }
  return {};
}

Refusal check_gaps_in_intruders(const Traffic& traffic, const Asker& asker) {
  for (const Leg& leg : asker.vehicle->legs) {
    if (line_of(leg, traffic.size(*asker.vehicle)) >= asker.stretch.end) break;
    if (is_intruder_coming(traffic, asker, leg))
      return {.reason = Hold::RigidCar, .at = hold_point(traffic, asker, leg), .movement = &traffic.track(leg.track)};
  }
  return {};
}

}  // namespace crossway::traffic
