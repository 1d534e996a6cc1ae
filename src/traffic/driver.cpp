#include "traffic/driver.hpp"

#include "traffic/crossings.hpp"
#include "traffic/files.hpp"
#include "traffic/intruders.hpp"

namespace crossway::traffic {
namespace {

// A driver goes on towards a zone only if the vehicle in it will be gone this long before braking hard would be due.
constexpr double kClearingMargin = 0.4;
constexpr double kLeastEffort = 0.6;
constexpr double kRoomForPullingOut = 2;

void slow_for_the_road(const Traffic& traffic, const Vehicle& vehicle, Seen me, double until, Choice& choice) {
  const bool rider = is_rider(*me.slot);
  for (std::size_t i = vehicle.at; i < vehicle.legs.size() && vehicle.legs[i].start <= until; ++i) {
    const Leg& leg = vehicle.legs[i];
    if (i > vehicle.at) {
      if (leg.wish < me.slot->wish)
        choice.prefer(speed_to_reach(*me.slot, leg.start - me.position, leg.wish, traffic.step));
    }
    if (leg.has_bends) slow_for_bends(traffic, leg.start, traffic.site->clearance.bends[leg.track], me, until, choice);
    if (rider) slow_for_bends(traffic, leg.start, files_of(traffic).tracks[leg.track].corners, me, until, choice);
  }
}

void wait_for(const Traffic& traffic, const Wait& wait, Seen me, Choice& choice) {
  const Slot& slot = *me.slot;
  const Vehicle& foe = traffic[wait.foe];
  const Slot& foe_slot = traffic.slot(foe);
  const double foe_mile = foe.origin + foe_slot.position;
  if (foe_mile > wait.foe_end) return;
  choice.room = std::min(choice.room, limit_of(wait, me.position, foe_mile, foe_slot.speed) - me.position);

  const double behind = foe_mile + wait.lead - me.position;
  const double spare = wait.start - me.position - stopping_distance(slot.speed) - (slot.speed * traffic.step);
  const double to_clear = wait.start - wait.lead - foe_mile;
  const bool clears_in_time =
      foe_slot.speed > 1 && spare > slot.speed * ((to_clear / foe_slot.speed) + kClearingMargin);
  double wish = speed_to_reach(slot, wait.start - me.position, 0, traffic.step);
  if (clears_in_time) wish = std::max(wish, slot.speed);
  if (behind >= 0) {
    const double room =
        behind + (foe_slot.speed * traffic.step) + stopping_distance(foe_slot.speed, slot.easy_braking());
    wish = std::max(wish, speed_within(room, slot.speed, slot.easy_braking(), 0.7 * slot.headway, traffic.step));
  }
  choice.prefer(wish, wait.foe);
}

/// While a vehicle changes lane it also stays behind whoever is ahead in the old one, though closely.
void follow_in_old_lane(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Choice& choice) {
  const Seen leader = leader_in_old_lane(traffic, vehicle);
  if (!leader) return;
  const Seen me{.slot = &slot, .position = vehicle.change.old_position(vehicle.leg().start + slot.position)};
  const double spacing = kLeastGap + leader.slot->slack;

  const double room = leader.rear() - me.front() - spacing + stopping_distance(leader.slot->speed);
  choice.room = std::min(choice.room, room / std::max(1.0, vehicle.change.from_scale));
  choice.prefer(following_speed(me, leader, spacing + 0.2, 0.3, traffic.step), leader.slot->vehicle);
}

/// Drops back behind a vehicle in the next lane, to let it in or to get in behind it.
void make_way(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Choice& choice) {
  if (!traffic.alive(vehicle.lets_in) || traffic.now() > vehicle.lets_in_until) return;
  const Vehicle& other = traffic[vehicle.lets_in];
  const Slot& beside = traffic.slot(other);
  Seen leader{.slot = &beside, .position = beside.position};
  const TrackState& own = traffic.tracks[vehicle.track];
  const bool is_alongside =
      other.track == own.inward || other.track == own.outward ||
      (vehicle.leg().lane && traffic.track(other.track).link == traffic.track(vehicle.track).link);
  if (!is_alongside) {
    const Track& lane = traffic.track(other.leg().track);
    const auto same_link = [&](const Leg& leg) { return leg.lane && traffic.track(leg.track).link == lane.link; };
    const auto leg = std::find_if(vehicle.legs.begin() + vehicle.at, vehicle.legs.end(), same_link);
    if (!other.leg().lane || leg == vehicle.legs.end()) return;
    leader.position += leg->start - vehicle.leg().start;
  } else if (!traffic.cautions.empty() && stopped_at(traffic, other) < kForever) {
    // It will pull out from rest, wherever that is. On a bend, that takes more room than shares of the lanes show.
    leader.position =
        traffic.track(vehicle.track).path.project(traffic.track(other.track).path.at(beside.position).xy()) -
        kRoomForPullingOut;
  } else {
    leader.position *= own.length / traffic.tracks[other.track].length;
  }
  const Seen me{.slot = &slot, .position = slot.position};
  const double wish = following_speed(me, leader, spacing_behind(traffic, slot, beside) + 1, 0.8, traffic.step);
  choice.prefer(std::max(wish, slot.speed - (slot.easy_braking() * traffic.step)), other.self);
}

}  // namespace

Seen leader_in_old_lane(const Traffic& traffic, const Vehicle& vehicle) {
  const LaneChange& change = vehicle.change;
  if (!change.from) return {};
  const Slot& ghost = traffic.slot_on(change.from, vehicle.self);
  const Seen leader = ahead_on_track(traffic, change.from, ghost);
  // Once the front has moved over, the rest of the body follows it clear of that vehicle.
  const double moved_over = change.old_position(change.start + change.swerve) + ghost.nose + kLeastGap;
  return leader && moved_over > rearmost(leader) ? leader : Seen{};
}

double wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  const VehicleType& type = traffic.site->types[vehicle.type];
  // It is seldom the limit that holds a rider back. Each cruises below the top speed, by as much as its factor strays.
  const double effort =
      is_rider(type.kind) ? std::max(kLeastEffort, 1 - std::abs(vehicle.speed_factor - type.speed_factor.mean)) : 1;
  // Every size has the same limit, and a vehicle that is being restored has no size yet.
  return std::min(type.max_speed * effort, traffic.atlas.facts(SizeId(0), track).speed_limit * vehicle.speed_factor);
}

double slowest_wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  double wish = std::min<double>(wish_on(traffic, vehicle, track), traffic.facts(vehicle, track).slowest_bend);
  if (!rides_in_files(*traffic.site, vehicle.size)) return wish;
  for (const Bend& corner : files_of(traffic).tracks[track].corners) wish = std::min(wish, corner.speed);
  return wish;
}

double limit_of(const Wait& wait, double mile, double foe_mile, double foe_speed) {
  const double abreast = foe_mile + wait.lead;
  return mile > abreast + 1e-6 ? wait.start : std::max(wait.start, abreast + stopping_distance(foe_speed));
}

void look_ahead(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Choice& choice) {
  const Seen me{.slot = &slot, .position = vehicle.leg().start + slot.position};
  const double until = me.position + reaction_distance(slot, slot.speed, traffic.step);
  const double sight = until + (slot.speed * slot.headway) + traffic.longest_shadow;
  if (slot.files != 0) {
    follow_in_files(traffic, vehicle, slot, sight, choice);
  } else {
    for_each_leader(traffic, vehicle, slot, std::min(vehicle.horizon, sight),
                    [&](Seen leader) { follow(traffic, me, leader, choice); });
  }
  for (const Wait& wait : vehicle.waits) {
    if (traffic.alive(wait.foe)) wait_for(traffic, wait, me, choice);
  }
  if (vehicle.change.from) follow_in_old_lane(traffic, vehicle, slot, choice);
  if (vehicle.lets_in) make_way(traffic, vehicle, slot, choice);
  slow_for_the_road(traffic, vehicle, me, until, choice);

  const double gate = std::min(vehicle.horizon, crossing_gate(traffic, vehicle, me.position));
  choice.room = std::min(choice.room, gate - me.position);
  const double stop = std::min(gate, vehicle.halt_at);
  if (stop <= until) choice.prefer(speed_to_reach(slot, stop - me.position, 0, traffic.step));
  if (vehicle.dwelling || traffic.now() < vehicle.resume_at) choice.prefer(0);
  if (!traffic.cautions.empty()) heed_cautions(traffic, vehicle, choice);
  if (traffic.has_escorts) choice.prefer(vehicle.most_speed);
}

}  // namespace crossway::traffic
