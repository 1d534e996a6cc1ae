// A vehicle that changes lane belongs to the new lane at once, and leaves a ghost in the old one until its rear has
// followed. Its sideways motion is tied to distance, never to time, so it cannot slide.

#include <algorithm>
#include <cstdlib>

#include "traffic/abreast.hpp"
#include "traffic/attention.hpp"
#include "traffic/closures.hpp"
#include "traffic/files.hpp"
#include "traffic/gap.hpp"
#include "traffic/gates.hpp"
#include "traffic/intruders.hpp"
#include "traffic/lane_choice.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/legs.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/pose.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

constexpr double kBriskSwerveSeconds = 1.7;
constexpr double kQuickSwerveSeconds = 1.3;

constexpr double kSeekFrom = 200;
constexpr double kUrgentSeconds = 8;
constexpr double kUrgentMetres = 35;
constexpr double kCourtesySeconds = 1.6;
constexpr float kBendSlack = 0.8F;

struct Move {
  TrackId to;
  double position = 0;  ///< On the new lane.
  double room = 0;      ///< For the whole change.
  bool urgent = false;
  double longest_swerve = kForever;
};

double position_beside(const Traffic& traffic, const Vehicle& vehicle, TrackId from, double position, TrackId to) {
  if (const Facts& facts = traffic.facts(vehicle, to); facts.is_square) return std::clamp(position, 0.0, facts.length);
  return traffic.track(to).path.project(traffic.track(from).path.at(position).xy());
}

/// Has a vehicle of the other lane hold back, or drops behind the one alongside.
void ask_for_gap(Traffic& traffic, Vehicle& vehicle, Seen me, TrackId lane) {
  const auto let_in = [&](Vehicle& giver, Ref taker) {
    giver.lets_in = taker;
    giver.lets_in_until = traffic.now() + (me.slot->speed > 0 ? kCourtesySeconds : 2 * kCourtesySeconds);
    traffic.slot(giver).wake();
  };
  const Seen leader = one_to_drop_behind(traffic, me, lane);
  if (leader && !leader.slot->ghost && !leader.slot->halting && traffic[leader.slot->vehicle].track == lane) {
    let_in(vehicle, leader.slot->vehicle);
  }
  const auto helps = [&](Seen seen) {
    const double room = me.rear() - seen.front() - kLeastGap - me.slot->slack;
    if (room < 0 || seen.slot->ghost) return false;
    const double braking = seen.slot->easy_braking();
    return room + stopping_distance(me.slot->speed, braking) >= stopping_distance(seen.slot->speed, braking) &&
           !is_cleared_to_leave(traffic, seen, lane);
  };
  Seen helper;
  for (const Slot& slot : traffic.tracks[lane].slots) {
    const Seen seen{.slot = &slot, .position = slot.position};
    if (!helper && helps(seen)) helper = seen;
  }
  if (!helper) {
    for_each_inbound(traffic, lane, [&](Seen seen, const Vehicle& /*other*/) {
      if (helps(seen) && (!helper || seen.position > helper.position)) helper = seen;
    });
  }
  if (helper) let_in(traffic[helper.slot->vehicle], vehicle.self);
}

/// On a bend the two lanes' positions drift apart, and the body lies across both.
float slack_while_changing(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, TrackId to) {
  const Facts& facts = traffic.facts(vehicle, to);
  return std::max(slot.slack, facts.slack) + (facts.has_bends || facts.zones != 0 ? kBendSlack : 0);
}

LaneChange plan_change(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Move& move,
                       double swerve) {
  const double mile = vehicle.origin + slot.position;
  const double length = swerve + traffic.size(vehicle).swerve_lag();
  const double old_end = position_beside(traffic, vehicle, move.to, move.position + length, vehicle.track);
  return {.from = vehicle.track,
          .start = mile,
          .swerve = swerve,
          .end = mile + length,
          .from_position = slot.position,
          .from_scale = std::clamp((old_end - slot.position) / length, 0.8, 1.2)};
}

void begin_change(Traffic& traffic, Vehicle& vehicle, const Move& move, double swerve, double held_until) {
  while (vehicle.at > 0) release_oldest_leg(traffic, vehicle);
  for (Leg& leg : vehicle.legs) unclaim(traffic, vehicle, leg);
  const Leg old = vehicle.leg();
  Slot& ghost = traffic.slot(vehicle);
  leave_files(traffic, vehicle, ghost, move.to, move.position, swerve);
  Slot slot = ghost;
  ghost.ghost = true;
  ghost.slack = slack_while_changing(traffic, vehicle, slot, move.to);
  // Those behind must leave room to pull out round a halted vehicle before they can see it.
  const Seen ahead = ahead_on_track(traffic, old.track, ghost);
  ghost.halting = ahead && ahead.slot->halting;
  ghost.seeking = false;
  ghost.transit = {};
  const double mile = old.start + slot.position;
  vehicle.change = plan_change(traffic, vehicle, slot, move, swerve);
  leave_behind(traffic, vehicle, mile);
  vehicle.swerve = vehicle.change;

  slot.position = move.position;

  vehicle.legs.assign(1, make_leg(traffic, vehicle, move.to, mile - move.position, old.route_index));
  vehicle.stand_on(0);
  vehicle.waits.clear();
  vehicle.horizon = vehicle.leg().start + held_until;
  if (vehicle.legs.front().has_zones) claim(traffic, vehicle, vehicle.legs.front());
  vehicle.hold = Hold::None;
  vehicle.blocker = {};
  vehicle.lets_in = {};
  traffic.insert(move.to, slot);
  replan(traffic, vehicle);
}

/// The vehicle in the way of a change, if there is one.
Seen obstacle_to(const Traffic& traffic, Seen me, Seen leader, const Move& move) {
  const double share = move.urgent ? 0.3 : 0.7;
  if (leader && !is_easy_behind(traffic, me, leader, share)) return leader;
  return bothered_follower(traffic, move.to, me, share);
}

/// How far the vehicle can count on going behind a leader, without stopping across two lanes.
double run_behind(Seen me, Seen leader) {
  if (!leader) return kForever;
  const Slot& ahead = *leader.slot;
  const bool slowing = ahead.braked || ahead.halting;
  const double coasts = stopping_distance(ahead.speed, slowing ? ahead.braking : ahead.easy_braking()) +
                        (slowing ? 0 : 0.8 * ahead.speed);
  return (leader.rear() - me.front() - kLeastGap - 0.4 + coasts) / kBendAllowance;
}

bool is_last_chance(const Vehicle& vehicle, const Slot& slot) {
  return vehicle.plan_end - vehicle.leg().start - slot.position < slot.nose + slot.tail + slot.min_gap;
}

double least_swerve_seconds(const Traffic& traffic, const Vehicle& vehicle, const Move& move) {
  if (rides_in_files(*traffic.site, vehicle.size))
    return seconds_to_cross(traffic.track(vehicle.track), traffic.track(move.to));
  return move.urgent ? kQuickSwerveSeconds : kBriskSwerveSeconds;
}

void try_change(Traffic& traffic, Vehicle& vehicle, const Slot& slot, const Move& move) {
  const SizeClass& size = traffic.size(vehicle);
  Slot probe = slot;
  probe.slack = slack_while_changing(traffic, vehicle, slot, move.to);
  const Seen me{.slot = &probe, .position = move.position};
  const Seen old_leader = ahead_on_track(traffic, vehicle.leg().track, slot);
  const double old_run = run_behind({.slot = &slot, .position = slot.position}, old_leader);
  const Seen new_leader = leader_at(traffic, move.to, move.position);
  const double run = std::min(old_run + size.swerve_lag(), run_behind(me, new_leader));
  const double least = std::max(size.shortest_swerve(), least_swerve_seconds(traffic, vehicle, move) * slot.speed);
  if (move.room < least + size.swerve_lag() || move.room < stopping_distance(slot.speed, slot.braking)) return;
  const bool behind_halted = new_leader && new_leader.slot->halting && !slot.halting;
  if (behind_halted && !move.urgent &&
      new_leader.position - move.position < kUrgentMetres + (kUrgentSeconds * slot.speed))
    return;
  if (move.urgent ? old_run < least && !is_last_chance(vehicle, slot) : run < least + size.swerve_lag()) return;

  const double most = std::min(std::min(move.room, run) - size.swerve_lag(), move.longest_swerve);
  const double easy = is_rider(slot) ? least_swerve_seconds(traffic, vehicle, move) * slot.wish : 0;
  const double swerve = std::max(least, std::min(most, std::max(easy, kEasySwerveSeconds * slot.speed)));
  if (!traffic.intruders.empty() &&
      !may_change_among_intruders(traffic, vehicle, slot, plan_change(traffic, vehicle, slot, move, swerve), move.to,
                                  move.position))
    return;

  if (const Seen obstacle = obstacle_to(traffic, me, new_leader, move)) {
    if (!move.urgent) return;
    if (vehicle.horizon >= vehicle.plan_end) vehicle.blocker = obstacle.slot->vehicle;
    ask_for_gap(traffic, vehicle, me, move.to);
    return;
  }
  const double held_until = move.position + stopping_distance(slot.speed, slot.braking) + 1e-3;
  NewWaits waits;
  if (traffic.facts(vehicle, move.to).zones != 0 && !order_abreast(traffic, vehicle, me, move.to, held_until, waits))
    return;
  retract(traffic, vehicle, traffic.mile(vehicle) + stopping_distance(slot.speed));
  begin_change(traffic, vehicle, move, swerve, held_until);
  summarise(traffic, vehicle, traffic.slot(vehicle));
  for (const auto& [waiter, wait] : waits) {
    traffic[waiter].waits.push_back(wait);
    traffic.slot(traffic[waiter]).wake();
  }
}

/// The road that a change may use: up to the next place that the vehicle must be ready to stop at.
double room_for(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Move& move) {
  const Leg& leg = vehicle.leg();
  const Facts& facts = traffic.facts(vehicle, move.to);
  const auto spans_on = [&](TrackId lane) { return change_spans_on(traffic, vehicle, leg.route_index, lane); };
  const double here = spans_on(leg.track).end_around(slot.position) - slot.position;
  if (here <= 0) return 0;
  double room = std::min(here, vehicle.halt_at - leg.start - slot.position) + 1;
  room = std::min(room, facts.length - slot.nose - kStopLineGap - move.position);
  for (const Zone& zone : zones_on(traffic, vehicle, move.to)) {
    if (zone.end >= move.position && !zone.two_abreast) room = std::min(room, zone.start - move.position);
  }
  const int further = std::abs(leg.changes) - 1;
  if (further > 0) room = std::min(room, spans_on(move.to).last_chance(further) - move.position);
  return room;
}

/// Finds where a move would begin and the room for it, and says whether the lane is open there.
bool aim(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Move& move) {
  if (is_closed(traffic, move.to)) return false;
  move.position = position_beside(traffic, vehicle, vehicle.track, slot.position, move.to);
  if (move.position < opens_for(traffic, vehicle, move.to) - 1) return false;
  move.room = room_for(traffic, vehicle, slot, move);
  return true;
}

/// Whether the route can still be kept to from the other lane, once the vehicle is past a rigid-body car.
bool route_allows(Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Hindrance& hindrance,
                  const Track& other) {
  const Leg& leg = vehicle.leg();
  const LaneCosts costs(traffic, vehicle, leg.route_index);
  return costs.advise(other.index, std::min(hindrance.passed - leg.start, leg.length)).cost <
         costs.advise(leg.lane_index, slot.position).cost + kDetourRoundStop;
}

/// Says whether a change has begun.
bool go_round_intruder(Traffic& traffic, Vehicle& vehicle, const Slot& slot) {
  const Hindrance hindrance = hindrance_of(traffic, vehicle, slot);
  if (hindrance.contact == kForever || !is_alone(traffic, vehicle, slot)) return false;
  const double metres = hindrance.contact - vehicle.origin - slot.position;
  const TrackState& own = traffic.tracks[vehicle.track];
  for (const TrackId other : {own.outward, own.inward}) {
    Move move{.to = other,
              .urgent = hindrance.stands && metres < kUrgentMetres + (kEasySwerveSeconds * slot.speed),
              .longest_swerve = hindrance.stands ? metres / kBendAllowance : kForever};
    if (!other || !may_use(traffic, vehicle, other) ||
        !route_allows(traffic, vehicle, slot, hindrance, traffic.track(other)) || !aim(traffic, vehicle, slot, move))
      continue;
    try_change(traffic, vehicle, slot, move);
    if (vehicle.change.from) return true;
  }
  return false;
}

void consider_change(Traffic& traffic, Vehicle& vehicle) {
  const Slot& slot = traffic.slot(vehicle);
  const Leg& leg = vehicle.leg();
  if (!leg.lane || vehicle.change.from || vehicle.dwelling) return;
  const double mile = leg.start + slot.position;
  const bool must = slot.must_change;
  if (must && vehicle.horizon >= vehicle.plan_end) vehicle.hold = Hold::LaneChange;
  if (leg.changes == 0 && vehicle.horizon > leg.end() && vehicle.horizon < kForever) return;
  if (!traffic.cautions.empty() && go_round_intruder(traffic, vehicle, slot)) return;
  Move move{.to = wanted_lane(traffic, vehicle, slot)};
  if (!move.to || !is_alone(traffic, vehicle, slot) || !aim(traffic, vehicle, slot, move)) return;
  const double deadline = must ? vehicle.plan_end - mile : move.room;
  move.urgent =
      must && (keeps_to_kerb(traffic, vehicle) ? must_push_across(traffic, vehicle, slot) : deadline < kSeekFrom);
  try_change(traffic, vehicle, slot, move);
}

}  // namespace

void change_lanes(Traffic& traffic, District district) {
  for (Errands& errands : traffic.errands_of(district)) {
    traffic.visit_vehicles<Traffic::Reading::Plan>(errands.lane_changers, std::identity(), [&](Ref ref) {
      if (traffic.alive(ref)) consider_change(traffic, traffic[ref]);
    });
    errands.lane_changers.clear();
  }
}

}  // namespace crossway::traffic
