#include <algorithm>

#include "traffic/gates.hpp"
#include "traffic/phases.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {
namespace {

// A driver stops at yellow if that takes no more than this share of their hardest chosen braking.
constexpr double kWillingShare = 0.7;
// A driver who is moving and this many seconds from the line goes on, even if stopping would be easy.
constexpr double kNearlyThere = 2.2;
constexpr double kWalkingPace = 1.5;
constexpr double kRedMargin = 0.25;

void stop_or_go(Traffic& traffic, Vehicle& vehicle, const Leg& leg) {
  const Slot& slot = traffic.slot(vehicle);
  const double mile = vehicle.leg().start + slot.position;
  const double line = line_of(leg, traffic.size(vehicle));
  if (line >= vehicle.horizon || mile + stopping_distance(slot.speed) > line) return;

  const double gate = std::min(leg.gate, line - kStopLineGap);
  const double seconds_left = traffic.signals->time_to_red(traffic.track(leg.track)) - kRedMargin;
  const double to_line = time_to_cover(line - mile, slot.speed, 0.5 * slot.acceleration,
                                       std::max(0.01, slot.braked ? slot.speed : slot.wish));
  const bool makes_it = to_line < seconds_left;
  const bool stops_with_ease = mile + stopping_distance(slot.speed, kWillingShare * slot.braking) <= gate + 1e-6;
  const bool nearly_there = to_line < kNearlyThere && slot.speed > kWalkingPace;
  if (makes_it && (!stops_with_ease || nearly_there || vehicle.committed_to == line)) {
    vehicle.committed_to = line;
    return;
  }
  const bool stops_outside = mile + stopping_distance(slot.speed, slot.braking) <= gate + 1e-6;
  const double latest = std::max(line - kStopLineGap, mile + stopping_distance(slot.speed));
  vehicle.hold = Hold::Signal;
  retract(traffic, vehicle, stops_outside ? gate : latest);
}

}  // namespace

void heed_lights(Traffic& traffic) {
  const Signals& signals = *traffic.signals;
  thread_local std::vector<Claim> claims;
  for (const SignalId signal : traffic.site->signals.ids()) {
    if (!signals.just_changed(signal) && !signals.shows_yellow(signal)) continue;
    for (const TrackId movement : signals.movements(signal)) {
      if (traffic.claims_on(movement) == 0 ||
          !says_stop(signals.aspect(traffic.atlas.facts(SizeId(0), movement).light)))
        continue;
      // Stopping withdraws claims.
      claims = traffic.tracks[movement].claims;
      for (const Claim& claim : claims) {
        Vehicle& vehicle = traffic[claim.vehicle];
        if (const Leg* leg = leg_ahead_on(vehicle, movement)) stop_or_go(traffic, vehicle, Leg(*leg));
      }
    }
  }
}

}  // namespace crossway::traffic
