#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

struct Pose {
  Vec3 centre;
  Vec2 facing;
  double slope = 0;
};

/// Where the front axle is at a mile of the vehicle's legs, part of the way across if it is changing lane.
Vec3 axle_at(const Traffic& traffic, const Vehicle& vehicle, double mile);

/// The heading after going from one mile to another.
Vec2 facing_after(const Traffic& traffic, const Vehicle& vehicle, double from, double to);

Pose pose_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

}  // namespace crossway::traffic
