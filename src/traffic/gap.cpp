#include "traffic/gap.hpp"

namespace crossway::traffic {

Seen leader_at(const Traffic& traffic, TrackId lane, double position) {
  for (const Slot& slot : traffic.tracks[lane].slots | std::views::reverse) {
    if (slot.position >= position) return {.slot = &slot, .position = slot.position};
  }
  return leaving(traffic, lane);
}

bool is_easy_behind(const Traffic& traffic, Seen follower, Seen leader, double share) {
  if (!is_safe_behind(follower, leader)) return false;
  const Slot& slot = *follower.slot;
  // Judged over a fixed time, so that the same gaps are taken at any step.
  constexpr double kMoment = 0.5;
  const double wish = following_speed(follower, leader, kLeastGap + leader.slot->slack, share, kMoment);
  const double spare = leader.rear() - follower.front() - kLeastGap - leader.slot->slack +
                       stopping_distance(leader.slot->speed) - stopping_distance(slot.speed);
  return wish >= slot.speed - (slot.easy_braking() * kMoment) && spare >= 0.4 * slot.speed * traffic.step;
}

bool is_cleared_to_leave(const Traffic& traffic, Seen seen, TrackId lane) {
  const Vehicle& vehicle = traffic[seen.slot->vehicle];
  return !seen.slot->ghost && vehicle.horizon < kForever &&
         seen.front() + vehicle.horizon - traffic.mile(vehicle) > traffic.tracks[lane].length + 0.01;
}

Seen bothered_follower(const Traffic& traffic, TrackId lane, Seen newcomer, double share) {
  // One that is already granted the junction would have to follow a vehicle that is not.
  const auto is_bothered = [&](Seen seen) {
    return !is_easy_behind(traffic, seen, newcomer, share) || is_cleared_to_leave(traffic, seen, lane);
  };
  for (const Slot& slot : traffic.tracks[lane].slots) {
    if (slot.position > newcomer.position || slot.vehicle == newcomer.slot->vehicle) continue;
    const Seen seen{.slot = &slot, .position = slot.position};
    if (is_bothered(seen)) return seen;
    // Behind a rider there may be a faster one, in another file.
    if (slot.files == 0) return {};
  }
  Seen bothered;
  for_each_inbound(traffic, lane, [&](Seen seen, const Vehicle& other) {
    if (other.self != newcomer.slot->vehicle && is_bothered(seen)) bothered = seen;
  });
  return bothered;
}

}  // namespace crossway::traffic
