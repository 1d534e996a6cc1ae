#pragma once

#include <vector>

#include "core/vec.hpp"

namespace crossway::physics {

struct WheelState {
  double travel = 0;        ///< Of its spring, upwards from where it rests.
  double load = 0;          ///< Zero in the air.
  double strut = 0;         ///< Levelling sets this length, and the wheel hangs lower by what it is above the target.
  double strut_before = 0;  ///< In the last step.
  double spin = 0;
  double angle = 0;
  double torque = 0;  ///< From the engine.
  // Each of these is along and across the tyre.
  Vec2 tread;  ///< How far it is bent, as a share of the bend at which it lets go.
  Vec2 force;
  Vec2 slip;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("travel", self.travel);
    visit("load", self.load);
    visit("strut", self.strut);
    visit("strut_before", self.strut_before);
    visit("spin", self.spin);
    visit("angle", self.angle);
    visit("torque", self.torque);
    visit("tread", self.tread);
    visit("force", self.force);
    visit("slip", self.slip);
  }
};

struct CarState {
  std::vector<WheelState> wheels;
  double steer = 0;  ///< The angle that the steering has reached.
  int gear = 1;
  bool drowned = false;   ///< The engine is under water, and has stopped.
  double revs = 0;        ///< The engine's speed, in radians a second.
  double brake = 0;       ///< The pressure that the brakes have reached, from 0 to 1.
  double shifting = 0;    ///< Seconds until the gear is in.
  double urge = 0;        ///< For how long a higher gear has been wanted or, if negative, a lower one.
  double resistance = 0;  ///< What the slope, the ground, the air and water have lately held it back by.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("wheels", self.wheels);
    visit("steer", self.steer);
    visit("gear", self.gear);
    visit("drowned", self.drowned);
    visit("revs", self.revs);
    visit("brake", self.brake);
    visit("shifting", self.shifting);
    visit("urge", self.urge);
    visit("resistance", self.resistance);
  }
};

}  // namespace crossway::physics
