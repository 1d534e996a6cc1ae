#pragma once

// A rigid-body car keeps to the rules of the road by keeping with an escort: a vehicle that is not drawn, and that
// plans, takes grants and is given way to like any other. A vehicle that turns rigid has its trip suspended, and takes
// it up again as its own car's escort.

#include <optional>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// What is kept of a vehicle while it is off the tracks.
struct Trip {
  std::uint32_t serial = 0;  ///< Zero for no trip.
  bool is_counted = false;   ///< Demand asked for it. Otherwise it is a guide, and wanders.
  Request request;
  TypeId type;
  double speed_factor = 1;
  std::vector<LinkId> route;  ///< What was left of it.
  std::vector<Halt> halts;
  std::uint32_t missed_turns = 0;
  double entered_at = 0;
  double due_at = 0;
  double metres = 0;
  TrackId track;  ///< Where it left the tracks.
  double position = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("serial", self.serial);
    visit("is_counted", self.is_counted);
    visit("request", self.request);
    visit("type", self.type);
    visit("speed_factor", self.speed_factor);
    visit("route", self.route);
    visit("halts", self.halts);
    visit("missed_turns", self.missed_turns);
    visit("entered_at", self.entered_at);
    visit("due_at", self.due_at);
    visit("metres", self.metres);
    visit("track", self.track);
    visit("position", self.position);
  }
};

Trip trip_of(const Traffic& traffic, const Vehicle& vehicle);
/// Takes a vehicle off the tracks. It still counts as running.
Trip suspend(Traffic& traffic, Vehicle& vehicle);
/// For a car of this length. None where demand has no cars, since nothing is baked for them.
std::optional<Trip> guide_for(Traffic& traffic, double length);

/// A car that looks for a way into the traffic.
struct Seeker {
  Vec3 centre;  ///< On the ground.
  Vec2 facing;
  double speed = 0;
};

/// A place from which an escort could lead a car off.
struct Berth {
  TrackId lane;
  double position = 0;
  double cost = 0;
};

/// Those that the car can drive forwards to, the best first.
std::vector<Berth> berths_for(const Traffic& traffic, const Trip& trip, const Seeker& car);
/// Puts a trip's escort at a berth, if there is a safe gap there.
Ref resume(Traffic& traffic, const Trip& trip, const Berth& berth, double speed);

}  // namespace crossway::traffic
