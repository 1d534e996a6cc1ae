#pragma once

// All that an autopilot remembers. A station is a distance along its line, and goes on growing from lap to lap.

#include <array>
#include <cstdint>
#include <vector>

#include "core/vec.hpp"
#include "site/ids.hpp"

namespace crossway::physics {

/// Where a ray met an obstacle.
struct Sighting {
  Vec2 point;
  Vec2 velocity;
  CarId car;
  double life = 0;  ///< Seconds until it is forgotten.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("point", self.point);
    visit("velocity", self.velocity);
    visit("car", self.car);
    visit("life", self.life);
  }
};

/// How far to the left of the line the car means to be at a station, and how fast that grows.
struct Knot {
  double station = 0;
  double offset = 0;
  double slope = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("station", self.station);
    visit("offset", self.offset);
    visit("slope", self.slope);
  }
};

/// A way round obstacles: cubic curves from knot to knot, which end on the line.
struct Detour {
  std::array<Knot, 10> knots;
  std::uint32_t count = 0;
  bool tight = false;  ///< It has little room, and is driven at a crawl.

  [[nodiscard]] Knot at(double station) const;
  [[nodiscard]] bool covers(double station) const;
  void add(const Knot& knot);
  /// Drops the knots that shape nothing from this station on.
  void forget_before(double station);

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("knots", self.knots);
    visit("count", self.count);
    visit("tight", self.tight);
  }
};

/// A speed to be down to within a distance.
struct Slowing {
  double speed = 0;
  double distance = 0;
  double braking = 1;
  double drift = 0;  ///< How fast the place moves away.

  [[nodiscard]] double allows() const;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("speed", self.speed);
    visit("distance", self.distance);
    visit("braking", self.braking);
    visit("drift", self.drift);
  }
};

/// Accelerations, in the direction of travel.
struct Feet {
  double effort = 0;  ///< What the pedals are asked for.
  double trim = 0;    ///< What has been found to be needed on top of the estimate.
  double urge = 0;    ///< More still, while the car will not move.
  bool on_brake = false;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("effort", self.effort);
    visit("trim", self.trim);
    visit("urge", self.urge);
    visit("on_brake", self.on_brake);
  }
};

enum class Manoeuvre : std::uint8_t {
  Following,
  Turning,  ///< The backward leg of a three-point turn.
  Backing,  ///< Along the line, for room to try again.
  Parked
};

enum class Hindrance : std::uint8_t { None, Fixed, Car };

struct Autopilot {
  double progress = 0;  ///< Its station.
  double start = 0;     ///< The station from which laps are counted.
  bool started = false;
  bool placed = false;    ///< `progress` is where the car is.
  bool joined = false;    ///< It has reached the line since it was placed.
  double excused_to = 0;  ///< Up to this station it is rejoining after an obstacle.
  double slip = 0;        ///< How far its tail runs to the left of where it points, as a tangent.
  double understeer = 0;  ///< How much more the wheels are turned than the bend that they give.
  Feet feet;

  double next_scan = 0;  ///< In seconds from now, as is the next search for a detour.
  double next_search = 0;
  std::uint32_t scans = 0;
  std::vector<Sighting> sightings;
  Detour detour;
  Slowing slowing;
  Hindrance hindrance = Hindrance::None;
  double car_stood_for = 0;  ///< Seconds that a standing car has been in its way.

  Manoeuvre manoeuvre = Manoeuvre::Following;
  double leg = 0;        ///< Metres since the manoeuvre began.
  double leg_limit = 0;  ///< How far it may reverse.
  Vec2 last_moved;
  double stalled_for = 0;  ///< Seconds near `last_moved`, trying to move.
  double waited_for = 0;
  std::uint32_t tries = 0;  ///< Times that it has reversed to get past `trouble`, a station.
  double trouble = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("progress", self.progress);
    visit("start", self.start);
    visit("started", self.started);
    visit("placed", self.placed);
    visit("joined", self.joined);
    visit("excused_to", self.excused_to);
    visit("slip", self.slip);
    visit("understeer", self.understeer);
    visit("feet", self.feet);
    visit("next_scan", self.next_scan);
    visit("next_search", self.next_search);
    visit("scans", self.scans);
    visit("sightings", self.sightings);
    visit("detour", self.detour);
    visit("slowing", self.slowing);
    visit("hindrance", self.hindrance);
    visit("car_stood_for", self.car_stood_for);
    visit("manoeuvre", self.manoeuvre);
    visit("leg", self.leg);
    visit("leg_limit", self.leg_limit);
    visit("last_moved", self.last_moved);
    visit("stalled_for", self.stalled_for);
    visit("waited_for", self.waited_for);
    visit("tries", self.tries);
    visit("trouble", self.trouble);
  }
};

}  // namespace crossway::physics
