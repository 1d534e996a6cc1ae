#include "traffic/sight.hpp"

namespace crossway::traffic {

Seen leader_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until) {
  Seen nearest;
  for_each_leader(traffic, vehicle, slot, until, [&](Seen seen) {
    if (!nearest || seen.rear() < nearest.rear()) nearest = seen;
  });
  return nearest;
}

const Leg* leg_ahead_on(const Vehicle& vehicle, TrackId track) {
  for (std::size_t i = vehicle.at; i < vehicle.legs.size(); ++i) {
    if (vehicle.legs[i].track == track) return &vehicle.legs[i];
  }
  return nullptr;
}

double room_to_pull_out(const Traffic& traffic, const Slot& follower, const Slot& leader) {
  constexpr double kSpare = 3;
  const Track& track = traffic.track(traffic[leader.vehicle].leg().track);
  const bool passable = track.is_lane() && traffic.site->links[track.link].lanes.size() > 1;
  return passable ? (kBendAllowance * traffic.size(traffic[follower.vehicle]).shortest_swerve()) + kSpare : 0;
}

bool is_safe_behind(Seen follower, Seen leader) {
  const double gap = leader.rear() - follower.front() - kLeastGap - leader.slot->slack;
  return gap >= 0 && gap + stopping_distance(leader.slot->speed) >= stopping_distance(follower.slot->speed);
}

}  // namespace crossway::traffic
