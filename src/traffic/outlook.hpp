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

}  // namespace crossway::traffic
