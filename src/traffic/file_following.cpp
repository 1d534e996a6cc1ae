// The three rules of files.hpp.

#include <bit>

#include "traffic/file_sight.hpp"
#include "traffic/gap.hpp"
#include "traffic/gates.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

// One that rides level stays this far back, so that rounding never changes the order.
constexpr double kHairsBreadth = 0.02;
constexpr double kNoPassingBeforeGate = 1.5;
// A gap that was just enough may have shrunk a little within a step. The least gap has that to spare.
constexpr double kNearlyBehind = 0.3;
constexpr double kCrawl = 1;
constexpr double kGapShare = 0.5;

/// How far the second of two that are apart may go without being behind the first. These are its miles.
struct Limits {
  double level = -kForever;
  double passing = -kForever;
};

double end_of_passing_place(const Traffic& traffic, const Vehicle& vehicle, double mile, SizeId size) {
  const Leg& leg = vehicle.leg();
  for (const Span place : files_of(traffic).passing_places[size][leg.track]) {
    if (leg.start + place.from <= mile && mile <= leg.start + place.to + kNearlyBehind) return leg.start + place.to;
  }
  return -kForever;
}

/// Both are placed in the second's miles.
Limits limits_beside(const Traffic& traffic, Seen me, Seen leader) {
  const Slot& second = *me.slot;
  const Slot& first = *leader.slot;
  const double mile = me.position;
  const Vehicle& vehicle = traffic[second.vehicle];
  Limits limits;
  if (is_rider(second) && is_rider(first)) {
    limits.level = next_pinch(traffic, vehicle, mile, std::bit_width(std::min(second.files, first.files)) - 1);
  } else {
    limits.level =
        end_of_passing_place(traffic, vehicle, mile, traffic[(is_rider(first) ? second : first).vehicle].size);
  }
  // Where the first may have to wait for a gap in the next lane, nobody must be beside it.
  const Vehicle& other = traffic[first.vehicle];
  const double its_last_tail = leader.rear() + other.plan_end - other.origin - first.position;
  limits.level = std::min(limits.level, its_last_tail - kLeastGap - first.slack - second.nose - kNearlyBehind);
  // The one that is passed has had no thought for the pinch, and must still be able to stop before it.
  const double notice = stopping_distance(files_of(traffic).top_speed) + 2;
  const double gate = vehicle.leg().end() - second.nose - kStopLineGap;
  if (vehicle.leg().lane) limits.passing = std::min(limits.level - notice, gate - kNoPassingBeforeGate);
  return limits;
}

/// Those in files see each other one by one, and need no cover.
Slot uncovered(const Traffic& traffic, const Slot& slot) {
  Slot plain = slot;
  if (slot.files != 0) plain.slack -= static_cast<float>(traffic[slot.vehicle].riding.cover);
  return plain;
}

/// To stay level it is not enough to allow for the worst that the other may do: that would leave a step's travel
/// between them. So the other decides first.
Choice keep_level(const Traffic& traffic, Seen me, Seen leader, bool decided) {
  const Slot& slot = *me.slot;
  const Slot& ahead = *leader.slot;
  const double step = traffic.step;
  const double gap = std::max(0.0, leader.position - me.position - kHairsBreadth);
  const double pace = decided ? ahead.next_speed : ahead.speed;
  const double reach = gap + (decided ? ahead.advance : pace * step);
  const double abreast = std::max(0.0, (2 * reach / step) - slot.speed);
  Choice choice{.room = decided ? reach + stopping_distance(std::min(pace, abreast)) : gap + stopping_distance(pace)};
  const bool sets_off_too = pace > ahead.speed && slot.speed <= pace;
  if (!sets_off_too)
    choice.wish =
        speed_within(reach + stopping_distance(pace, slot.easy_braking()), slot.speed, slot.easy_braking(), 0, step);
  return choice;
}

bool is_behind(Seen me, Seen leader) {
  return leader.rear() - me.front() - kLeastGap - leader.slot->slack > -kNearlyBehind;
}

bool holds_a_gate(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  return slot.holding && next_gate(traffic, vehicle, vehicle.origin + slot.position) < vehicle.horizon;
}

void ride_beside(const Traffic& traffic, Seen me, Seen leader, Choice& choice) {
  const Slot& slot = *me.slot;
  const Slot& ahead = *leader.slot;
  const Vehicle& other = traffic[ahead.vehicle];
  const Limits limits = limits_beside(traffic, me, leader);
  const Choice level = keep_level(traffic, me, leader, choice.sees_moves && ahead.next_speed >= 0);
  Choice behind;
  follow(traffic, me, leader, behind);
  const bool staggered = is_behind(me, leader);
  choice.room = std::min(choice.room, std::max({std::min(level.room, limits.level - me.position),
                                                limits.passing - me.position, staggered ? behind.room : 0}));

  const auto speed_to = [&](double mile) {
    return speed_to_reach(slot, std::min(mile - me.position, 1e6), 0, traffic.step);
  };
  const bool passes = !other.lets_in && !holds_a_gate(traffic, other, ahead);
  double wish = std::max(std::min(level.wish, speed_to(limits.level)), passes ? speed_to(limits.passing) : 0);
  // Whoever is about to change lane needs the whole of it. Beside one that stands, the way to give that is forwards.
  const bool gives_room = needs_next_lane(traffic[slot.vehicle], slot) ||
                          (needs_next_lane(other, ahead) && (staggered || ahead.speed > kCrawl));
  if (gives_room || (!passes && !(is_rider(slot) && is_rider(ahead))))
    wish = std::min(wish, slot.speed - (slot.easy_braking() * traffic.step));
  choice.prefer(std::max(wish, behind.wish), ahead.vehicle);
}

/// Whether the second, at its own `mile`, can keep to the rules with ease. The two are placed on one scale.
bool can_follow(const Traffic& traffic, Seen second, double mile, Seen first) {
  const Slot plain = uncovered(traffic, *first.slot);
  if (is_easy_behind(traffic, second, {.slot = &plain, .position = first.position}, kGapShare)) return true;
  if (second.slot->speed == 0 && is_behind(second, {.slot = &plain, .position = first.position})) return true;
  if (!are_apart(second.slot->files, first.slot->files)) return false;
  const Limits limits = limits_beside(traffic, {.slot = second.slot, .position = mile},
                                      {.slot = &plain, .position = mile + first.position - second.position});
  return limits.passing - mile > stopping_distance(second.slot->speed, second.slot->easy_braking());
}

/// One in another file has turned off. Up to the stop line it is not in the way, and from there a zone parts the two.
void let_turn_off(const Traffic& traffic, const Vehicle& vehicle, Seen me, Seen leader, Choice& choice) {
  const Slot& slot = *me.slot;
  const double line = std::min(vehicle.leg().end() - slot.nose, limits_beside(traffic, me, leader).level);
  Choice behind;
  follow(traffic, me, leader, behind);
  choice.room = std::min(choice.room, std::max(line - me.position, is_behind(me, leader) ? behind.room : 0));
  choice.prefer(std::max(speed_to_reach(slot, line - me.position, 0, traffic.step), behind.wish), leader.slot->vehicle);
}

}  // namespace

void follow_in_files(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until, Choice& choice) {
  const Seen me{.slot = &slot, .position = vehicle.origin + slot.position};
  for (const Seen seen :
       all_ahead(traffic, vehicle, slot, until + slot.nose + slot.min_gap, std::min(until, vehicle.horizon))) {
    const bool on_path = leg_under(traffic, vehicle, seen) != nullptr;
    const Slot plain = on_path ? uncovered(traffic, *seen.slot) : *seen.slot;
    const Seen leader{.slot = &plain, .position = seen.position};
    if (on_path && are_apart(slot.files, plain.files)) {
      ride_beside(traffic, me, leader, choice);
    } else if (are_apart(slot.files, plain.files) && plain_exit_of(traffic, vehicle.track, plain)) {
      let_turn_off(traffic, vehicle, me, leader, choice);
    } else {
      follow(traffic, me, leader, choice);
    }
  }
}

Ref in_the_way_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, std::uint8_t files) {
  Slot wider = slot;
  wider.files = files;
  const double mile = vehicle.origin + slot.position;
  const double until = mile + reaction_distance(slot, slot.speed, traffic.step) + slot.speed + traffic.longest_shadow;
  for (const Seen seen : all_ahead(traffic, vehicle, slot, until, std::min(until, vehicle.horizon))) {
    if (are_apart(slot.files, seen.slot->files) && !can_follow(traffic, {.slot = &wider, .position = mile}, mile, seen))
      return seen.slot->vehicle;
  }
  Ref bothered;
  const auto check = [&](Seen seen, const Vehicle& other) {
    if (are_apart(slot.files, seen.slot->files) &&
        !can_follow(traffic, seen, other.origin + seen.slot->position, {.slot = &wider, .position = slot.position}))
      bothered = other.self;
  };
  const std::vector<Slot>& slots = traffic.tracks[vehicle.track].slots;
  for (const Slot& each : slots | std::views::drop(&slot - slots.data() + 1)) {
    if (each.files == 0 || bothered) return bothered;
    check({.slot = &each, .position = each.position}, traffic[each.vehicle]);
  }
  for_each_inbound(traffic, vehicle.track, check);
  return bothered;
}

}  // namespace crossway::traffic
