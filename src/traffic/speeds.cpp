// The hot loop. Most vehicles need only their own slot and the one before it; the rest of a vehicle is read once it
// passes its `attention` position.

#include "traffic/driver.hpp"
#include "traffic/gates.hpp"
#include "traffic/legs.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

// A driver at rest does not set off for less than this, which is what makes a queue start in order.
constexpr double kWorthStarting = 0.8;
constexpr double kCreep = 0.2;
constexpr double kSeekInterval = 0.5;
constexpr double kOvertakeInterval = 2;
constexpr double kStopSight = 70;

void commit(Slot& slot, const Choice& choice, double step) {
  const double speed = slot.speed;
  const double eagerness = 1 - (0.65 * std::min(1.0, speed / slot.wish));
  double next = std::min({choice.wish, static_cast<double>(slot.wish), speed + (slot.acceleration * eagerness * step)});
  if (speed == 0 ? choice.wish < kWorthStarting : choice.wish < kCreep) next = 0;
  next = std::max(next, speed - (slot.braking * step));
  next = std::min(next, speed_within(choice.room, speed, kHardBraking, 0, step));
  slot.next_speed = std::max({next, speed - (kHardBraking * step), 0.0});
  slot.advance = (speed + slot.next_speed) * step / 2;
  if (slot.next_speed == 0) slot.advance = std::min(slot.advance, std::max(choice.room, stopping_distance(speed)));
}

/// The position before which nothing but the leader can matter.
double next_attention(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  if (!vehicle.waits.empty() || vehicle.change.from || vehicle.lets_in || vehicle.hurried) return -kForever;
  const Leg& leg = vehicle.leg();
  const double top = std::max<double>(slot.wish, slot.speed);
  double next = std::min({vehicle.horizon, vehicle.halt_at - kStopSight, vehicle.finish,
                          leg.end() - traffic.longest_shadow - (top * slot.headway)});
  for (const Bend& bend : traffic.site->clearance.bends[leg.track]) {
    if (bend.span.to >= slot.position) next = std::min(next, leg.start + bend.span.from);
  }
  next -= reaction_distance(slot, top, traffic.step);
  if (vehicle.at > 0) next = std::min(next, release_mile(traffic, vehicle, slot) - (top * traffic.step));
  return next - leg.start;
}

void forget_the_past(const Traffic& traffic, Vehicle& vehicle) {
  std::erase_if(vehicle.waits, [&](const Wait& wait) {
    return !traffic.alive(wait.foe) || traffic.mile(traffic[wait.foe]) > wait.foe_end;
  });
  if (traffic.now() > vehicle.lets_in_until) vehicle.lets_in = {};
}

void note_crossings(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Errands& errands) {
  const double bumper = vehicle.leg().start + slot.position + slot.nose;
  for (std::size_t i = vehicle.at + 1; i < vehicle.legs.size() && vehicle.legs[i].start < bumper + slot.advance; ++i) {
    const Leg& leg = vehicle.legs[i];
    if (leg.lane || leg.start < bumper || !traffic.track(leg.track).signal) continue;
    errands.crossed.push_back({.movement = leg.track,
                               .serial = vehicle.self.serial,
                               .on_red = is_red(traffic.signals->aspect(traffic.track(leg.track)))});
  }
}

void attend(Traffic& traffic, Slot& slot, Choice& choice, Errands& errands) {
  Vehicle& vehicle = traffic[slot.vehicle];
  forget_the_past(traffic, vehicle);
  look_ahead(traffic, vehicle, slot, choice);
  commit(slot, choice, traffic.step);
  note_crossings(traffic, vehicle, slot, errands);
  slot.attention = static_cast<float>(std::max(-1e9, next_attention(traffic, vehicle, slot)));

  const double mile = vehicle.leg().start + slot.position + slot.advance;
  if (mile >= std::min(vehicle.finish, vehicle.halt_at - kStopSight) ||
      (vehicle.at > 0 && mile > release_mile(traffic, vehicle, slot))) {
    errands.chores.push_back(vehicle.self);
  }
  if (const auto rank = rank_of_ask(traffic, vehicle, slot, mile)) {
    errands.asks.push_back({.rank = *rank, .still = slot.still, .vehicle = vehicle.self});
  }
}

bool considers_changing(const Traffic& traffic, const Slot& slot, const Slot* leader, const Choice& choice) {
  if (slot.seeking) return traffic.every(kSeekInterval, slot.vehicle.serial);
  const bool held_up = leader != nullptr && choice.held_by == leader->vehicle && leader->speed < 0.85 * slot.wish &&
                       choice.wish < 1.15 * slot.wish && (slot.speed > 0 || leader->halting);
  return held_up && traffic.every(kOvertakeInterval, slot.vehicle.serial);
}

void choose_on_track(Traffic& traffic, TrackId track, Errands& errands) {
  const Slot* leader = nullptr;
  for (Slot& slot : traffic.tracks[track].slots) {
    if (!slot.ghost) {
      Choice choice;
      if (leader != nullptr) {
        follow(traffic, {.slot = &slot, .position = slot.position}, {.slot = leader, .position = leader->position},
               choice);
      }
      const bool queued = slot.speed == 0 && choice.wish < kWorthStarting && !slot.halting;
      if (queued || slot.position < slot.attention) {
        commit(slot, choice, traffic.step);
      } else {
        attend(traffic, slot, choice, errands);
      }
      if (considers_changing(traffic, slot, leader, choice)) errands.lane_changers.push_back(slot.vehicle);
    }
    leader = &slot;
  }
}

}  // namespace

void choose_speeds(Traffic& traffic, std::size_t block) {
  traffic.for_each_occupied(block, [&](TrackId track) { choose_on_track(traffic, track, traffic.errands[block]); });
}

}  // namespace crossway::traffic
