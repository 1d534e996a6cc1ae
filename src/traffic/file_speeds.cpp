// The order in which those in files pick their speeds, and who of them can do without a whole look.

#include "traffic/attention.hpp"
#include "traffic/files.hpp"
#include "traffic/outlook.hpp"

namespace crossway::traffic {
namespace {

constexpr double kRiderSeekInterval = 1;
constexpr double kRestingGlance = 1;
// A mark in `next_speed`, like kUndecided.
constexpr double kDeciding = -2;

void choose_in_files(Traffic& traffic, TrackId id);

/// Has those choose first whom this one could ride level with on its next tracks.
void let_leaders_choose(Traffic& traffic, const Slot& slot) {
  const Vehicle& vehicle = traffic[slot.vehicle];
  const double until = vehicle.origin + slot.position + reaction_distance(slot, slot.speed, traffic.step);
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at + 1)) {
    const std::vector<Slot>& slots = traffic.tracks[leg.track].slots;
    if (leg.start > until) break;
    if (!slots.empty() && slots.back().next_speed == kUndecided && leg.start + slots.back().position < until)
      choose_in_files(traffic, leg.track);
  }
}

/// Nobody and nothing is within its sight, so the files do not matter.
bool rides_alone(const Traffic& traffic, const TrackState& track, const Slot& slot, const Slot* leader) {
  const double sight = slot.position + reaction_distance(slot, slot.speed, traffic.step);
  const double furthest =
      sight + (slot.speed * (slot.headway + traffic.step)) + traffic.longest_shadow + slot.nose + slot.min_gap;
  return is_rider(slot) && !slot.holding && sight < slot.attention && traffic.cautions.empty() &&
         furthest < std::min<double>(slot.gate, leader == nullptr ? track.length : leader->position);
}

void choose_one_in_files(Traffic& traffic, const TrackState& track, Slot& slot, bool is_queued, Errands& errands) {
  const Slot* leader = &slot == track.slots.data() ? nullptr : &slot - 1;
  slot.doze = 0;
  if (is_queued && slot.attention > -Slot::kFar && !traffic.every(kRestingGlance, slot.vehicle.serial)) {
    slot.next_speed = slot.advance = 0;
  } else if (rides_alone(traffic, track, slot, leader)) {
    commit(slot, {}, traffic.step);
    if (slot.position + slot.advance > slot.release) errands.chores.push_back(slot.vehicle);
  } else {
    slot.next_speed = kDeciding;
    let_leaders_choose(traffic, slot);
    attend(traffic, slot, {.sees_moves = true}, errands);
  }
  const bool considers = is_rider(slot) && !slot.must_change
                             ? (track.inward || track.outward) && traffic.every(kRiderSeekInterval, slot.vehicle.serial)
                             : considers_changing(traffic, track, slot, leader, slot.next_speed);
  if (considers) errands.lane_changers.push_back(slot.vehicle);
}

void choose_in_files(Traffic& traffic, TrackId id) {
  TrackState& track = traffic.tracks[id];
  Errands& errands = traffic.errands[traffic.districts.place_of[id] / kBlock];
  // Those who stand at a red light, behind others who all do, only look up now and then.
  bool is_queued = says_stop(traffic.signals->aspect(track.slots.front().red_light));
  for (Slot& slot : track.slots) {
    is_queued = is_queued && slot.still > kRestingGlance;
    // Round a ring, the search comes back to where it began.
    if (slot.next_speed == kDeciding) return;
    if (slot.next_speed == kUndecided) choose_one_in_files(traffic, track, slot, is_queued, errands);
  }
}

}  // namespace

void choose_speeds_in_files(Traffic& traffic) {
  traffic.for_each_shared([&](TrackId id) { choose_in_files(traffic, id); });
}

}  // namespace crossway::traffic
