#pragma once

#include <cstdint>

#include "core/ground_vocabulary.hpp"
#include "site/ids.hpp"

namespace crossway {

/// Controls one rigid-body car from outside.
struct ControlCar {
  enum class Order : std::uint8_t {
    Drive,      ///< Take it from its autopilot, and hold `controls`.
    Autopilot,  ///< Hand it back, if it has a course.
    LevellingOn,
    LevellingOff,
    Reset
  };

  CarId car;
  Order order = Order::Drive;
  CarControls controls;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("car", self.car);
    visit("order", self.order);
    visit("controls", self.controls);
  }
};

}  // namespace crossway
