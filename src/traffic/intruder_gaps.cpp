// Joining a lane among rigid-body cars: by changing into it, by moving over in it, or by starting on it.

#include <algorithm>

#include "traffic/intruders.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/lane_costs.hpp"

namespace crossway::traffic {
namespace {

// Wider than the elbow room, so that nobody is brought to a halt across two lanes by a car that settles a little.
constexpr double kSwervingRoom = 0.55;
constexpr double kRounding = 1e-3;
// A driver looks further along the other lane, so as not to change into it and straight back.
constexpr double kFurtherSight = 30;
constexpr double kWorthwhileGain = 30;
constexpr double kMoment = 0.5;
constexpr double kJoiningSeconds = 6;
constexpr double kLeastPace = 2;
constexpr double kRoomToStart = 1;

bool is_followed(const Traffic& traffic, const Vehicle& vehicle, const Intruder& intruder) {
  return std::ranges::any_of(cautions_of(traffic, vehicle), [&](const Caution& caution) {
    return caution.car == intruder.car && !caution.is_forecast && caution.mile < kForever && caution.speed > 0;
  });
}

/// Whether a moving car would catch the vehicle up, or have it come in alongside.
bool cuts_off(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast) {
  const double pace = std::max(rehearsal.slot().speed, kLeastPace);
  const auto later = std::ranges::upper_bound(forecast.glimpses, kJoiningSeconds, {}, &Glimpse::seconds);
  return meets(rehearsal, {forecast.glimpses.begin(), later},
               {.pace = pace, .ahead_by = 1, .behind_by = 0.3, .delay = traffic.step});
}

/// Likewise, but for a car that is in line with the vehicle already.
bool swerves_into(const Traffic& traffic, const Rehearsal& rehearsal, const Intruder& intruder) {
  if (is_standing(intruder) || is_followed(traffic, rehearsal.vehicle(), intruder)) return false;
  const Forecast& forecast = foresee(traffic, intruder);
  return cuts_off(traffic, rehearsal, forecast) && !bears_down_on(rehearsal, forecast.glimpses);
}

/// Whether the route has a vehicle join the queue behind a car, as there is no room to change beyond it.
bool must_join(const Vehicle& vehicle, const Slot& slot, const Intruder& intruder, double contact) {
  return slot.must_change && vehicle.plan_end < contact + slot.nose + slot.tail + (2 * intruder.box.half_length) + 2;
}

}  // namespace

bool may_change_among_intruders(Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const LaneChange& change,
                                TrackId to, double position) {
  const double sight = sight_of(traffic, slot) + kFurtherSight;
  const auto matters = [&](const Intruder& intruder) {
    return is_near(traffic, vehicle, slot, intruder, sight, kJoiningSeconds);
  };
  if (std::ranges::none_of(traffic.intruders, matters)) return true;
  const double own = hindrance_of(traffic, vehicle, slot).contact;
  const TrackId exit =
      LaneCosts(traffic, vehicle, vehicle.leg().route_index).best_way(traffic.track(to).index).movement;
  Rehearsal rehearsal(traffic, vehicle, slot);
  rehearsal.change_lane(change, to, position, exit);
  const double mile = rehearsal.mile();

  return std::ranges::all_of(traffic.intruders, [&](const Intruder& intruder) {
    if (!matters(intruder)) return true;
    if (swerves_into(traffic, rehearsal, intruder)) return false;
    const Glimpse car = glimpse_of(intruder);
    const double room = std::min(rehearsal.gap_at(mile, car) - kRounding, kSwervingRoom);
    const Nearing nearing = rehearsal.march(car, {.from = mile, .to = mile + sight}, room);
    if (nearing.contact == kForever) return true;
    const Caution caution = caution_for(traffic, rehearsal, intruder, nearing);
    const bool with_ease = caution.wish >= slot.speed - (slot.easy_braking() * std::max(kMoment, traffic.step)) &&
                           caution.room >= stopping_distance(slot.speed);
    if (!with_ease || (caution.speed <= 0 && close_behind(slot, caution.mile) < change.end)) return false;
    return caution.mile > own + kWorthwhileGain || must_join(vehicle, slot, intruder, caution.mile) ||
           !is_worth_passing(traffic, rehearsal.vehicle(), slot, intruder, caution);
  });
}

bool may_move_over(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Riding& riding) {
  return std::ranges::none_of(traffic.intruders, [&](const Intruder& intruder) {
    if (!is_near(traffic, vehicle, slot, intruder, kJoiningSeconds * slot.wish, kJoiningSeconds)) return false;
    Rehearsal rehearsal(traffic, vehicle, slot);
    rehearsal.ride(riding);
    return swerves_into(traffic, rehearsal, intruder);
  });
}

bool is_start_blocked(const Traffic& traffic, const Vehicle& vehicle, TrackId lane, double position) {
  const Path& path = traffic.track(lane).path;
  const VehicleType& type = traffic.site->types[vehicle.type];
  const Vec3 axle = path.at(position);
  Box body = traffic.size(vehicle).box(axle.xy(), path.direction_at(position));
  body.centre = body.centre + (body.axis * (type.min_gap / 2));
  body.half_length += type.min_gap / 2;
  return std::ranges::any_of(traffic.intruders, [&](const Intruder& intruder) {
    return is_standing(intruder) && intruder.escort != vehicle.self.serial &&
           std::abs(axle.z - intruder.ground) <= Intruder::kStorey && gap_between(body, intruder.box) < kRoomToStart;
  });
}

bool may_enter_among_intruders(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const double sight = sight_of(traffic, slot);
  for (const Intruder& intruder : traffic.intruders) {
    if (!is_near(traffic, vehicle, slot, intruder, sight)) continue;
    const Rehearsal rehearsal(traffic, vehicle, slot);
    const Glimpse car = glimpse_of(intruder);
    const double mile = rehearsal.mile();
    const double room = std::min(rehearsal.gap_at(mile, car) - kRounding, kElbowRoom);
    const Nearing nearing = rehearsal.march(car, {.from = mile, .to = mile + sight}, room);
    // A vehicle that rejoins may have the car that hit it at its bumper still.
    const bool needs_room = vehicle.duty == Duty::Traffic || !is_standing(intruder);
    if ((needs_room && rehearsal.gap_at(mile, car) < kRoomToStart) || close_behind(slot, nearing.contact) < mile)
      return false;
    const Caution caution = caution_for(traffic, rehearsal, intruder, nearing);
    slot.speed =
        std::min({slot.speed, caution.wish, speed_within(caution.room, slot.speed, kHardBraking, 0, traffic.step)});
  }
  return std::ranges::none_of(traffic.intruders, [&](const Intruder& intruder) {
    return !is_standing(intruder) && is_near(traffic, vehicle, slot, intruder, sight, kJoiningSeconds) &&
           cuts_off(traffic, Rehearsal(traffic, vehicle, slot), foresee(traffic, intruder));
  });
}

}  // namespace crossway::traffic
