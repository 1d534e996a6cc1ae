#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

struct Pose {
  Vec3 centre;
  Vec2 facing;
  double slope = 0;
};

/// Worked out from the path behind the vehicle, so a step that nobody watches pays nothing for it.
Pose pose_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

/// Likewise at another mile of its way: one that it has lately passed, or soon will.
Pose pose_at(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile);

/// Where along its way a vehicle was part of the way through the last step.
struct Progress {
  double mile = 0;
  double speed = 0;
  double acceleration = 0;
};
Progress progress_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double share);

/// Moves the oldest leg into the vehicle's wake, as driven up to the mile `until`.
void leave_behind(const Traffic& traffic, Vehicle& vehicle, double until);

}  // namespace crossway::traffic
