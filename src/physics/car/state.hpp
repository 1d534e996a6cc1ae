#pragma once

#include <vector>

namespace crossway::physics {

struct WheelState {
  double travel = 0;  ///< Of its spring, upwards from where it rests.
  double load = 0;    ///< Zero in the air.
  double strut = 0;   ///< Levelling sets this length, and the wheel hangs lower by what it is above the target.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("travel", self.travel);
    visit("load", self.load);
    visit("strut", self.strut);
  }
};

struct CarState {
  std::vector<WheelState> wheels;
  double steer = 0;  ///< The angle that the steering has reached.
  int gear = 1;
  bool drowned = false;  ///< The engine is under water, and has stopped.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("wheels", self.wheels);
    visit("steer", self.steer);
    visit("gear", self.gear);
    visit("drowned", self.drowned);
  }
};

}  // namespace crossway::physics
