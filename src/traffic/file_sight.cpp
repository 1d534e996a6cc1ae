#include "traffic/file_sight.hpp"

#include <cmath>

namespace crossway::traffic {
namespace {

/// Adds those of a leg's first `count` slots, from the rearmost, and says whether any beyond them could matter.
bool add_slots(const Traffic& traffic, const Leg& leg, std::size_t count, double until, std::vector<Seen>& found) {
  for (const Slot& slot : traffic.tracks[leg.track].slots | std::views::take(count) | std::views::reverse) {
    if (leg.start + slot.position > until) return false;
    found.push_back({.slot = &slot, .position = leg.start + slot.position});
    if (slot.files == 0) return false;
  }
  return true;
}

}  // namespace

const Leg* leg_under(const Traffic& traffic, const Vehicle& vehicle, Seen leaver) {
  const Leg* leg = leg_ahead_on(vehicle, traffic[leaver.slot->vehicle].track);
  return leg != nullptr && std::abs(leg->start + leaver.slot->position - leaver.position) < 0.01 ? leg : nullptr;
}

TrackId plain_exit_of(const Traffic& traffic, TrackId lane, const Slot& slot) {
  const TrackId track = traffic[slot.vehicle].track;
  const bool plain = is_rider(slot) && traffic.track(track).from == lane &&
                     traffic.tracks[track].length > 2 * files_of(traffic).length;
  return plain ? track : TrackId{};
}

double next_pinch(const Traffic& traffic, const Vehicle& vehicle, double mile, int file) {
  double first = kForever;
  for (const Leg& leg : vehicle.legs) {
    for (const Span pinch : files_of(traffic).tracks[leg.track].pinches.at(file)) {
      if (leg.start + pinch.to >= mile) first = std::min(first, leg.start + pinch.from);
    }
  }
  return first;
}

const std::vector<Seen>& all_ahead(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until,
                                   double last_leg) {
  thread_local std::vector<Seen> found;
  found.clear();
  for (std::size_t i = vehicle.at; i < vehicle.legs.size(); ++i) {
    const Leg& leg = vehicle.legs[i];
    const std::vector<Slot>& slots = traffic.tracks[leg.track].slots;
    if (i > vehicle.at && leg.start > last_leg) break;
    const std::size_t count = i == vehicle.at ? static_cast<std::size_t>(&slot - slots.data()) : slots.size();
    Seen leaver = add_slots(traffic, leg, count, until, found) ? leaving(traffic, leg.track) : Seen{};
    if (!leaver) continue;
    leaver.position += leg.start;
    if (const Leg* onward = leg_under(traffic, vehicle, leaver)) {
      last_leg = std::max(last_leg, onward->start);
    } else if (const TrackId exit = plain_exit_of(traffic, leg.track, *leaver.slot)) {
      const std::size_t all = traffic.tracks[exit].slots.size();
      add_slots(traffic, {.track = exit, .start = leg.end()}, all, leg.end() + traffic.longest_shadow, found);
    } else {
      found.push_back(leaver);
    }
  }
  std::erase_if(found, [&](Seen seen) { return seen.slot->vehicle == vehicle.self; });
  return found;
}

}  // namespace crossway::traffic
