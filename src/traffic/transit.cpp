#include "traffic/transit.hpp"

#include "traffic/driver.hpp"

namespace crossway::traffic {
namespace {

void note_crossing(const Traffic& traffic, const Slot& slot, Errands& errands) {
  const Light light = traffic.atlas.facts(SizeId(0), slot.transit.next).light;
  if (light == kNoLight) return;
  errands.crossed.push_back(
      {.movement = slot.transit.next, .serial = slot.vehicle.serial, .on_red = is_red(traffic.signals->aspect(light))});
}

void drive_one_through(const Traffic& traffic, TrackId track, Slot& slot, Errands& errands) {
  const Transit& transit = slot.transit;
  const Seen me{.slot = &slot, .position = slot.position};
  const double end = traffic.tracks[track].length;
  const double until = slot.position + reaction_distance(slot, slot.speed, traffic.step);
  const double sight = until + (slot.speed * slot.headway) + traffic.longest_shadow;
  Choice choice;
  const auto follow_one = [&](Seen seen, double start) {
    if (seen && seen.slot->vehicle != slot.vehicle) follow(traffic, me, {seen.slot, start + seen.position}, choice);
  };
  follow_one(ahead_on_track(traffic, track, slot), 0);
  if (end <= sight) follow_one(rearmost_on(traffic, transit.next), end);
  if (const double beyond = end + traffic.tracks[transit.next].length; transit.after && beyond <= sight)
    follow_one(rearmost_on(traffic, transit.after), beyond);
  if (end <= until && transit.next_wish < slot.wish)
    choice.prefer(speed_to_reach(slot, end - slot.position, transit.next_wish, traffic.step));
  if (slot.nears_bends) {
    slow_for_bends(traffic, 0, traffic.site->clearance.bends[track], me, until, choice);
    if (end <= until) slow_for_bends(traffic, end, traffic.site->clearance.bends[transit.next], me, until, choice);
  }
  choice.room = std::min(choice.room, slot.gate - slot.position);
  commit(slot, choice, traffic.step);

  const double bumper = slot.position + slot.nose;
  if (transit.after && bumper <= end && end < bumper + slot.advance) note_crossing(traffic, slot, errands);
  if (slot.position + slot.advance > end) errands.overrun.push_back({track, slot.vehicle});
  if (slot.position + slot.advance > slot.release) errands.chores.push_back(slot.vehicle);
}

}  // namespace

void plan_transit(const Vehicle& vehicle, double heeds_from, Slot& slot) {
  slot.transit = {};
  const Leg& leg = vehicle.leg();
  const std::size_t lane = vehicle.at + (leg.lane ? 2 : 1);
  double until = std::min(heeds_from, vehicle.horizon);
  if (until <= leg.end() || lane >= vehicle.legs.size() || slot.files != 0 || vehicle.change.from ||
      vehicle.duty != Duty::Traffic)
    return;
  const Leg& next = vehicle.legs[vehicle.at + 1];
  const Leg& last = vehicle.legs[lane];
  const bool slows_beyond = leg.lane && (last.has_bends || last.wish < slot.wish);
  until = std::min(until, slows_beyond ? last.start : last.end() - slot.nose);
  slot.transit = {.until = static_cast<float>(until - leg.start),
                  .next_wish = next.wish,
                  .next = next.track,
                  .after = leg.lane ? last.track : TrackId()};
  slot.nears_bends = leg.has_bends || next.has_bends;
}

void drive_through(const Traffic& traffic, Errands& errands) {
  constexpr std::ptrdiff_t kAhead = 2;
  const auto count = std::ssize(errands.in_transit);
  const auto for_tracks_of = [&](std::ptrdiff_t i, auto visit) {
    if (i < 0 || i >= count) return;
    const Transit& transit = errands.in_transit[i].slot->transit;
    visit(traffic.tracks[transit.next]);
    if (transit.after) visit(traffic.tracks[transit.after]);
  };
  for (std::ptrdiff_t i = -2 * kAhead; i < count; ++i) {
    for_tracks_of(i + (2 * kAhead), [](const TrackState& track) { __builtin_prefetch(&track); });
    for_tracks_of(i + kAhead, [&](const TrackState& track) {
      __builtin_prefetch(track.slots.empty() ? static_cast<const void*>(&traffic[track.last_out.vehicle])
                                             : &track.slots.back());
    });
    if (i >= 0) drive_one_through(traffic, errands.in_transit[i].track, *errands.in_transit[i].slot, errands);
  }
  errands.in_transit.clear();
}

}  // namespace crossway::traffic
