#include "world/drawn.hpp"

#include "traffic/pose.hpp"
#include "world/indicator.hpp"

namespace crossway {

std::optional<Body> drawn_body(const traffic::Traffic& traffic, const traffic::Slot& slot, double share) {
  const traffic::Vehicle& vehicle = traffic[slot.vehicle];
  if (slot.ghost || vehicle.duty != traffic::Duty::Traffic) return std::nullopt;
  const traffic::Progress progress = progress_of(traffic, vehicle, slot, share);
  const traffic::Pose pose =
      share < 1 ? pose_at(traffic, vehicle, slot, progress.mile) : pose_of(traffic, vehicle, slot);
  return Body{.serial = vehicle.self.serial,
              .flow = vehicle.request.flow,
              .number = vehicle.request.number,
              .type = vehicle.type,
              .centre = pose.centre,
              .facing = pose.facing,
              .slope = pose.slope,
              .speed = progress.speed,
              .braking = slot.braked,
              .indicator = indicator_of(traffic, vehicle, slot)};
}

void capture_vehicles(const traffic::Traffic& traffic, double share, std::vector<Body>& bodies) {
  bodies.clear();
  // Listed first, so that each vehicle can be fetched before it is read.
  std::vector<const traffic::Slot*> slots;
  for (std::size_t block = 0; block < traffic.errands.size(); ++block) {
    slots.clear();
    traffic.for_each_occupied(block, [&](TrackId track) {
      __builtin_prefetch(traffic.track(track).path.points().data());
      __builtin_prefetch(traffic.track(track).path.stations().data());
      for (const traffic::Slot& slot : traffic.tracks[track].slots) slots.push_back(&slot);
    });
    traffic.visit_vehicles<traffic::Traffic::Reading::Plan>(
        slots, &traffic::Slot::vehicle, [&](const traffic::Slot* slot) {
          if (const std::optional<Body> body = drawn_body(traffic, *slot, share)) bodies.push_back(*body);
        });
  }
}

}  // namespace crossway
