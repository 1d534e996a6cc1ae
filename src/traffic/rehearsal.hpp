#pragma once

// Rigid-body cars keep to no track, so no zone is baked for them. Instead a vehicle's body is moved along its plan, by
// the pose function that draws it, and measured against the car's box.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// A body comes no nearer than this to a rigid-body car.
constexpr double kElbowRoom = 0.4;
/// Nearer than this, a driver passes slowly.
constexpr double kClosePass = 1.2;

/// Where a rigid-body car is, or is expected.
struct Glimpse {
  Box box;
  double ground = 0;
  Vec2 velocity;
  double seconds = 0;  ///< From the start of the tick.
};

inline Glimpse glimpse_of(const Intruder& intruder) {
  return {.box = intruder.box, .ground = intruder.ground, .velocity = intruder.velocity};
}

/// How a body nears a car, in miles.
struct Nearing {
  double contact = kForever;  ///< The last at which it is clear.
  double close_from = kForever;
  double least_gap = kForever;
};

/// The distance between two boxes; negative when they overlap.
double gap_between(const Box& a, const Box& b);

/// A copy of a vehicle, to try its path with. Only one may exist at a time.
class Rehearsal {
 public:
  Rehearsal(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);

  /// Has it begin a change into a lane, at a position on that, and leave the lane by `exit` if there is one.
  void change_lane(const LaneChange& change, TrackId to, double position, TrackId exit);
  void ride(const Riding& riding) { vehicle_->riding = riding; }

  [[nodiscard]] const Vehicle& vehicle() const { return *vehicle_; }
  [[nodiscard]] const Slot& slot() const { return slot_; }
  [[nodiscard]] double mile() const { return vehicle_->origin + slot_.position; }
  /// Of the path, not of the body.
  [[nodiscard]] Vec2 direction_at(double mile) const;
  /// Infinite on another storey.
  [[nodiscard]] double gap_at(double mile, const Glimpse& glimpse) const;
  /// Goes through `miles`, as far as it has planned, until the gap would be less than `least`.
  [[nodiscard]] Nearing march(const Glimpse& glimpse, Span miles, double least) const;

 private:
  [[nodiscard]] double rough_gap_at(double mile, const Glimpse& glimpse) const;

  const Traffic* traffic_;
  Vehicle* vehicle_;
  Slot slot_;
};

/// The index of the leg that a mile is on, among the present one and those that are planned.
std::uint32_t leg_at(const Vehicle& vehicle, double mile);

}  // namespace crossway::traffic
