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
  following::Driver<double> driver = driver_of(slot);
  driver.speed = speed;
  return driver.reaction_distance(step);
}

/// The speed from which the driver can be down to `speed_there` within `metres`.
inline double speed_to_reach(const Slot& slot, double metres, double speed_there, double step) {
  const double braking = slot.easy_braking();
  return std::max(speed_there,
                  speed_within(metres + stopping_distance(speed_there, braking), slot.speed, braking, 0, step));
}

inline void follow(const Traffic& traffic, Seen me, Seen leader, Choice& choice) {
  const Slot& ahead = *leader.slot;
  const double gap = leader.rear() - me.front();
  const double spacing = spacing_behind(traffic, *me.slot, ahead);
  choice.room = std::min(choice.room, gap - kLeastGap - ahead.slack + stopping_distance(ahead.speed));
  choice.prefer(driver_of(*me.slot).wish_behind(gap, spacing, ahead.speed, traffic.step), ahead.vehicle);
}

/// For the bends of a track that starts at `start`, as far as `until`.
inline void slow_for_bends(const Traffic& traffic, double start, const std::vector<Bend>& bends, Seen me, double until,
                           Choice& choice) {
  for (const Bend& bend : bends) {
    if (start + bend.span.from > until) break;
    if (start + bend.span.to < me.position || bend.speed >= choice.wish) continue;
    choice.prefer(speed_to_reach(*me.slot, start + bend.span.from - me.position, bend.speed, traffic.step));
  }
}

/// Sets the speed and the advance of this step.
inline void commit(Slot& slot, const Choice& choice, double step) {
  const following::Motion<double> motion = driver_of(slot).move(choice.wish, choice.room, step);
  slot.next_speed = motion.speed;
  slot.advance = motion.advance;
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
