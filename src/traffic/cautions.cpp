// What one rigid-body car means for one driver's speed.

#include <algorithm>

#include "traffic/driver.hpp"
#include "traffic/intruders.hpp"

namespace crossway::traffic {
namespace {

constexpr double kJunctionSight = 70;
// Allows for a swerve, a rider's file and the body's width.
constexpr double kBesideTrack = 8;
// A rigid-body car may stop more sharply than any vehicle.
constexpr double kIntruderBraking = 10;
constexpr double kSqueezingSpeed = 3;
constexpr double kSpeedForEachMetreOfGap = 12;
// The share of its speed that a car has along a path, from which it counts as going that way.
constexpr double kSameWay = 0.6;
constexpr double kTimeApart = 1;
// A driver who meets a car head on leaves it this long to notice, and then room to stop.
constexpr double kHeadOnSeconds = 2;

/// Follows something `metres` ahead, where the gap would be down to the elbow room.
void keep_behind(const Traffic& traffic, const Slot& slot, double metres, Caution& caution) {
  const double pace = std::max(0.0, caution.speed);
  const double braking = slot.easy_braking();
  const double room = close_behind(slot, metres) + (pace * traffic.step) + stopping_distance(pace, braking);
  caution.room = metres + stopping_distance(pace, kIntruderBraking);
  caution.wish = speed_within(room, slot.speed, braking, pace > 0 ? slot.headway : 0, traffic.step);
}

/// The speed of a car along the path, where the body would reach it at `mile`.
double speed_along(const Rehearsal& rehearsal, const Glimpse& glimpse, double mile) {
  return dot(glimpse.velocity, rehearsal.direction_at(mile + rehearsal.slot().nose + glimpse.box.half_length));
}

bool comes_from_behind(const Traffic& traffic, const Rehearsal& rehearsal, const Glimpse& car) {
  const Vec2 axle = traffic.track(rehearsal.vehicle().track).path.at(rehearsal.slot().position).xy();
  const Vec2 direction = rehearsal.direction_at(rehearsal.mile());
  return dot(unit(car.velocity), direction) > kSameWay && dot(car.box.centre - axle, direction) < rehearsal.slot().nose;
}

}  // namespace

double sight_of(const Traffic& traffic, const Slot& slot) {
  return reaction_distance(slot, slot.speed, traffic.step) + (slot.speed * slot.headway) + kJunctionSight;
}

bool is_near(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder, double metres,
             double seconds) {
  const double reach =
      metres + slot.tail + kBesideTrack + intruder.box.half_length + (seconds * norm(intruder.velocity));
  return intruder.escort != vehicle.self.serial &&
         distance(traffic.track(vehicle.track).path.at(slot.position).xy(), intruder.box.centre) < reach;
}

Caution caution_for(const Traffic& traffic, const Rehearsal& rehearsal, const Intruder& intruder,
                    const Nearing& nearing) {
  const Slot& slot = rehearsal.slot();
  const double mile = rehearsal.mile();
  Caution caution{.vehicle = slot.vehicle, .car = intruder.car, .mile = nearing.contact};
  const bool blocks = nearing.contact < kForever;
  const double where = blocks ? nearing.contact : nearing.close_from;
  if (where == kForever) return caution;
  const bool stands = is_standing(intruder);
  if (!stands) caution.speed = speed_along(rehearsal, glimpse_of(intruder), where);

  if (blocks && stands) {
    const double place = waiting_place(traffic, rehearsal.vehicle(), slot, intruder, where);
    caution.room = where - mile;
    caution.wish = speed_to_reach(slot, place - mile, 0, traffic.step);
  } else if (blocks) {
    keep_behind(traffic, slot, where - mile, caution);
    if (caution.speed < -kSameWay * norm(intruder.velocity)) {
      const double theirs = stopping_distance(caution.speed, slot.easy_braking()) - (kHeadOnSeconds * caution.speed);
      caution.wish = speed_to_reach(slot, close_behind(slot, where) - mile - theirs, 0, traffic.step);
    }
  } else if (stands || caution.speed > kSameWay * norm(intruder.velocity)) {
    const double faster = kSqueezingSpeed + (kSpeedForEachMetreOfGap * std::max(0.0, nearing.least_gap - kElbowRoom));
    caution.wish = speed_to_reach(slot, where - mile, caution.speed + faster, traffic.step);
  }
  return caution;
}

Caution caution_for(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast) {
  const Slot& slot = rehearsal.slot();
  const double mile = rehearsal.mile();
  const std::span<const Glimpse> glimpses = forecast.unavoidable();
  Caution caution{.vehicle = slot.vehicle, .is_forecast = true};
  Intent intent{.pace = slot.wish,
                .until = std::min(rehearsal.vehicle().horizon, mile + sight_of(traffic, slot)),
                .ahead_by = kTimeApart,
                .behind_by = kTimeApart};
  if (comes_from_behind(traffic, rehearsal, glimpses.front()) || !meets(rehearsal, glimpses, intent)) return caution;

  const Glimpse* first = nullptr;
  double contact = intent.until;
  for (const Glimpse& glimpse : glimpses) {
    const double each = rehearsal.march(glimpse, {.from = mile, .to = contact}, kElbowRoom).contact;
    if (each >= contact) continue;
    contact = each;
    first = &glimpse;
  }
  if (first == nullptr) return caution;
  const double along = speed_along(rehearsal, *first, contact);
  // A car that joins the path is followed as if it were on it already, unless that would put it behind.
  const double lead = contact - mile - (std::max(0.0, along) * first->seconds);
  const bool crosses = std::abs(along) < kSameWay * norm(first->velocity) || lead < -2 * first->box.half_length;
  // One that cannot stop short of a crossing car's path does better to go on, if that gets it through first.
  intent.ahead_by = intent.behind_by = traffic.step;
  if (crosses && contact - mile < stopping_distance(slot.speed) - kElbowRoom && !meets(rehearsal, glimpses, intent))
    return caution;
  caution.mile = contact;
  caution.speed = crosses ? 0 : along;
  keep_behind(traffic, slot, crosses ? contact - mile : std::max(0.0, lead), caution);
  return caution;
}

}  // namespace crossway::traffic
