#pragma once

// Which lane looks faster. This reads slots alone, so that it can screen every vehicle that is held up.

#include "traffic/gap.hpp"

namespace crossway::traffic {

constexpr double kOutlookSeconds = 6;

/// How far a driver at `position` expects to get in the next few seconds.
inline double outlook(const Slot& slot, Seen leader, double position) {
  const double free = slot.wish * kOutlookSeconds;
  if (!leader) return free;
  const double pace = leader.slot->halting ? 0 : leader.slot->speed;
  return std::min(free, leader.rear() - position - slot.nose + (pace * (kOutlookSeconds - slot.headway)));
}

/// How much further a driver expects to get in the next lane, if that is worth a change; otherwise zero.
inline double gain_in(const Traffic& traffic, const TrackState& own, const Slot& slot, Seen leader, TrackId other) {
  constexpr double kWorthwhileGain = 1.3 * kOutlookSeconds;
  if (!other) return 0;
  const double limit = own.length - slot.position + slot.wish;
  const double position = slot.position * traffic.tracks[other].length / own.length;
  const double gain = std::min(limit, outlook(slot, leader_at(traffic, other, position), position)) -
                      std::min(limit, outlook(slot, leader, slot.position));
  return gain > kWorthwhileGain ? gain : 0;
}

constexpr double kSeekInterval = 0.5;
constexpr double kIdleSeekInterval = 3;
constexpr double kTooSlowToPass = 1;

/// Whether it is time for a driver to think about another lane.
inline bool considers_changing(const Traffic& traffic, const TrackState& track, const Slot& slot, const Slot* leader,
                               double wish) {
  if (slot.seeking) {
    const bool queued = slot.still > kIdleSeekInterval && leader != nullptr && leader->speed == 0;
    return traffic.every(queued || !slot.must_change ? kIdleSeekInterval : kSeekInterval, slot.vehicle.serial);
  }
  if (leader == nullptr || !driver_of(slot).is_held_up(leader->speed, wish) ||
      (slot.speed < kTooSlowToPass && !leader->halting))
    return false;
  const Seen ahead{.slot = leader, .position = leader->position};
  return traffic.every(kIdleSeekInterval, slot.vehicle.serial) &&
         (gain_in(traffic, track, slot, ahead, track.inward) > 0 ||
          gain_in(traffic, track, slot, ahead, track.outward) > 0);
}

}  // namespace crossway::traffic
