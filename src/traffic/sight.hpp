#pragma once

// What a driver sees of others: who is ahead, who is behind, and who is coming.

#include <optional>

#include "traffic/kinematics.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Another vehicle, placed on the observer's own scale of positions or miles.
struct Seen {
  const Slot* slot = nullptr;
  double position = 0;
  explicit operator bool() const { return slot != nullptr; }
  [[nodiscard]] double rear() const { return position - slot->tail; }
  [[nodiscard]] double front() const { return position + slot->nose; }
};

/// The holder of a claim, along the claimed track.
inline Seen locate(const Traffic& traffic, const Claim& claim) {
  const Vehicle& vehicle = traffic[claim.vehicle];
  const Slot& slot = traffic.slot(vehicle);
  return {.slot = &slot, .position = vehicle.origin + slot.position - claim.start};
}

/// The vehicle that has left a track and may have its tail on it still.
inline Seen leaving(const Traffic& traffic, TrackId track) {
  const Claim& last = traffic.tracks[track].last_out;
  return last.vehicle ? locate(traffic, last) : Seen{};
}

/// The vehicle ahead of a slot on its own track, or else leaving it.
inline Seen ahead_on_track(const Traffic& traffic, TrackId track, const Slot& slot) {
  if (&slot == traffic.tracks[track].slots.data()) return leaving(traffic, track);
  const Slot* const ahead = std::prev(&slot);
  return {.slot = ahead, .position = ahead->position};
}

/// The last vehicle on a track, or else leaving it.
inline Seen rearmost_on(const Traffic& traffic, TrackId track) {
  const std::vector<Slot>& slots = traffic.tracks[track].slots;
  return slots.empty() ? leaving(traffic, track) : Seen{.slot = &slots.back(), .position = slots.back().position};
}

/// Calls `visit(Seen)`, in miles, with the rearmost vehicle of each leg that starts before `until`. The nearest is not
/// enough: it may turn off, and leave one that stands just beyond.
template <class Visit>
void for_each_leader(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until, Visit visit) {
  for (std::size_t i = vehicle.at; i < vehicle.legs.size() && (i == vehicle.at || vehicle.legs[i].start <= until);
       ++i) {
    const Leg& leg = vehicle.legs[i];
    const Seen seen = i == vehicle.at ? ahead_on_track(traffic, leg.track, slot) : rearmost_on(traffic, leg.track);
    if (seen && seen.slot->vehicle != vehicle.self)
      visit(Seen{.slot = seen.slot, .position = leg.start + seen.position});
  }
}

/// The nearest vehicle ahead, in miles.
Seen leader_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until);

/// Calls `visit(Seen, Vehicle)`, along the lane, for each vehicle that has been granted its way into it and is not yet
/// on it.
template <class Visit>
void for_each_inbound(const Traffic& traffic, TrackId lane, Visit visit) {
  for (const TrackId entry : traffic.atlas.tracks_before(lane)) {
    if (traffic.claims_on(entry) == 0) continue;
    for (const Claim& claim : traffic.tracks[entry].claims) {
      const double length = traffic.tracks[entry].length;
      const Vehicle& vehicle = traffic[claim.vehicle];
      const Seen seen = locate(traffic, claim);
      const double reach = vehicle.horizon - claim.start + seen.slot->nose + (2 * kStopLineGap);
      if (seen.position < length && reach >= length)
        visit(Seen{.slot = seen.slot, .position = seen.position - length}, vehicle);
    }
  }
}

/// Calls `visit(Seen)`, along the movement, with the vehicles up to `range` before `end_of`'s end, nearest first on
/// each track. `visit` returns whether to look behind that vehicle.
template <class Visit>
void search_upstream(const Traffic& traffic, TrackId end_of, double end, double range, Visit& visit, int depth = 0) {
  const double start = end - traffic.tracks[end_of].length;
  for (const Slot& slot : traffic.tracks[end_of].slots) {
    if (start + slot.position < -range) return;
    if (!slot.ghost && !visit(Seen{.slot = &slot, .position = start + slot.position})) return;
  }
  if (start < -range || depth > 12) return;
  for (const TrackId before : traffic.atlas.tracks_before(end_of))
    search_upstream(traffic, before, start, range, visit, depth + 1);
}

/// The leg by which a vehicle plans to take a track, or nothing.
const Leg* leg_ahead_on(const Vehicle& vehicle, TrackId track);

/// Whether `follower`, at its own position, could stop behind `leader` whatever that does.
bool is_safe_behind(Seen follower, Seen leader);

inline following::Driver<double> driver_of(const Slot& slot) {
  return {slot.speed, slot.wish, slot.headway, slot.acceleration, slot.braking, slot.spacing_time};
}

/// The speed that a driver would choose behind another, keeping `share` of the usual time gap.
inline double following_speed(Seen follower, Seen leader, double spacing, double share, double step) {
  return driver_of(*follower.slot)
      .speed_behind(leader.rear() - follower.front() - spacing, leader.slot->speed, share, step);
}

/// On a bend, a swerve can take this much more of the old lane than of the new.
constexpr double kBendAllowance = 1.15;

/// The gap that a driver leaves behind a halted vehicle so as to pull out round it; zero if there is no other lane.
double room_to_pull_out(const Traffic& traffic, const Slot& follower, const Slot& leader);

template <class Number>
[[gnu::always_inline]] inline Number least_spacing(Number slack) {
  return kLeastGap + slack + 0.1;
}

/// The gap that a driver leaves when standing behind another.
inline double spacing_behind(const Traffic& traffic, const Slot& follower, const Slot& leader) {
  const double usual = std::max<double>(follower.squeezing ? 0 : follower.min_gap, least_spacing<double>(leader.slack));
  return leader.halting && !follower.halting ? std::max(usual, room_to_pull_out(traffic, follower, leader)) : usual;
}

}  // namespace crossway::traffic
