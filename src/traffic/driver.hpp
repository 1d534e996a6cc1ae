#pragma once

// The driver model. A comfortable wish is proposed, and the safety invariant caps it: a vehicle can always stop before
// its horizon, before each zone that another takes first, and behind wherever its leaders could stop.

#include "traffic/discharge.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {

struct Choice {
  double wish = kForever;   ///< The speed that the driver would like after this step.
  double room = kForever;   ///< The distance within which the vehicle must remain able to stop.
  Ref held_by;              ///< The vehicle that sets the wish, if one does.
  bool sees_moves = false;  ///< Those in files whose next speed is not negative have chosen it for this step.

  void prefer(double speed, Ref cause = {}) {
    if (speed >= wish) return;
    wish = speed;
    held_by = cause;
  }
};

/// The distance within which a driver may have to react in this step.
inline double reaction_distance(const Slot& slot, double speed, double step) {
  const double soon = std::max<double>(speed, std::min<double>(slot.wish, speed + (slot.acceleration * step)));
  return stopping_distance(soon, slot.easy_braking()) + (soon * (step + 0.2)) + 3;
}

/// The speed from which the driver can be down to `speed_there` within `metres`.
inline double speed_to_reach(const Slot& slot, double metres, double speed_there, double step) {
  const double braking = slot.easy_braking();
  return std::max(speed_there,
                  speed_within(metres + stopping_distance(speed_there, braking), slot.speed, braking, 0, step));
}

/// `spacing` is the gap that the driver leaves at rest.
inline void follow_at(double spacing, Seen me, Seen leader, double step, Choice& choice) {
  const Slot& ahead = *leader.slot;
  choice.room =
      std::min(choice.room, leader.rear() - me.front() - kLeastGap - ahead.slack + stopping_distance(ahead.speed));
  const double paced = me.slot->spacing_time > 0 ? pacing_speed(me, leader, step) : kForever;
  choice.prefer(std::min(following_speed(me, leader, spacing, 1, step), paced), ahead.vehicle);
}

inline void follow(const Traffic& traffic, Seen me, Seen leader, Choice& choice) {
  follow_at(spacing_behind(traffic, *me.slot, *leader.slot), me, leader, traffic.step, choice);
}

/// A driver at rest does not set off for less than this, which is what makes a queue start in order.
constexpr double kWorthStarting = 0.8;

/// Sets the speed and the advance of this step. It only chooses between numbers, so that it can be vectorised.
inline void commit(Slot& slot, const Choice& choice, double step) {
  constexpr double kCreep = 0.2;
  const double speed = slot.speed;
  const double usual = 1 - (0.55 * std::min(1.0, speed / slot.wish));
  const double eagerness =
      slot.spacing_time > 0 && choice.wish > slot.wish ? std::min(usual, moving_off(slot, step)) : usual;
  double next = std::min(std::min<double>(choice.wish, slot.wish), speed + (slot.acceleration * eagerness * step));
  next = choice.wish < (speed == 0 ? kWorthStarting : kCreep) ? 0 : next;
  next = std::max(next, speed - (slot.braking * step));
  const bool overshoots = ((speed + next) * step / 2) + stopping_distance(next) > choice.room;
  next = overshoots ? std::min(next, speed_within(choice.room, speed, kHardBraking, 0, step)) : next;
  next = std::max(std::max(next, speed - (kHardBraking * step)), 0.0);
  const double advance = (speed + next) * step / 2;
  slot.next_speed = next;
  slot.advance = next == 0 ? std::min(advance, std::max(choice.room, stopping_distance(speed))) : advance;
}

/// Everything beyond the vehicle ahead on the same track: gates, bends, stops, zones and further leaders.
void look_ahead(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Choice& choice);

/// The vehicle that a lane changer could still run into in the lane that it is leaving.
Seen leader_in_old_lane(const Traffic& traffic, const Vehicle& vehicle);

/// The wait, in a zone of a track that starts at the mile `start`, for the holder of its other side.
inline Wait wait_in(const Zone& zone, double start, const Claim& holder) {
  return {.foe = holder.vehicle,
          .start = start + zone.start,
          .foe_start = holder.start + zone.other_start,
          .foe_end = holder.start + zone.other_end,
          .lead = start + zone.lead - holder.start};
}

/// The mile before which a vehicle that is now at `mile` must be able to stop, for the sake of one zone.
double limit_of(const Wait& wait, double mile, double foe_mile, double foe_speed);

/// The speed that a driver would like on a track, bends aside.
double wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track);
/// Likewise, in the track's tightest bend.
double slowest_wish_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track);

}  // namespace crossway::traffic
