#pragma once

#include <cstdint>
#include <string>

#include "core/ground_vocabulary.hpp"
#include "core/vec.hpp"

namespace crossway {

/// What someone at the wheel does. A driver has one car at most, and gives it up on taking another.
struct TakeWheel {
  enum class Order : std::uint8_t {
    NewCar,     ///< Of `model`, in the free place nearest to `near`: in a lane, if there is one about.
    Vehicle,    ///< Take over the vehicle whose serial is `target`. Not a two-wheeler.
    Car,        ///< Take over the rigid-body car whose index is `target`, unless someone is driving it.
    Steer,      ///< Hold `controls`. This takes the car back from its autopilot.
    Autopilot,  ///< It follows its course or, without one, the roads.
    Reset,      ///< Upright, in the nearest lane or free spot.
    Release,    ///< The driver has fallen silent: the throttle shuts and the car brakes.
    Abandon,    ///< The driver is gone. Likewise, and the car is left after a while.
    Leave       ///< A new car goes, a vehicle rejoins the traffic, and a car of the site goes back to its course.
  };

  std::uint32_t driver = 1;  ///< Any number but zero, chosen by the caller.
  Order order = Order::NewCar;
  std::string model;  ///< Of the site's garage. Empty for a saloon, or on terrain an off-roader.
  std::uint32_t target = 0;
  Vec2 near;
  CarControls controls;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("driver", self.driver);
    visit("order", self.order);
    visit("model", self.model);
    visit("target", self.target);
    visit("near", self.near);
    visit("controls", self.controls);
  }
};

/// Counts of vehicles that became rigid bodies, since the start of the run.
struct WreckTotals {
  std::uint64_t rammed = 0;
  std::uint64_t taken_over = 0;
  std::uint64_t rejoined = 0;
  std::uint64_t cleared = 0;        ///< They could not rejoin. They are among the vehicles that were removed, too.
  std::uint64_t stopped_short = 0;  ///< Times that a car was stopped dead for a walker or a rider.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("rammed", self.rammed);
    visit("taken_over", self.taken_over);
    visit("rejoined", self.rejoined);
    visit("cleared", self.cleared);
    visit("stopped_short", self.stopped_short);
  }
};

}  // namespace crossway
