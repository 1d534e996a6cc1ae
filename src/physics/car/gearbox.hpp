#pragma once

// The throttle asks for a share of the best force that any gear has at the present speed, and the gearbox finds a gear
// that has it. As a shift does not change what is asked for, it gives no cause to shift back.

#include "physics/car/car.hpp"

namespace crossway::physics {

/// Each from 0 to 1.
struct Pedals {
  double throttle = 0;
  double brake = 0;
};

/// Engages reverse or first if the throttle asks for it and the car is nearly at rest. Until then the throttle brakes.
Pedals choose_direction(const CarControls& controls, double speed, CarState& state);

/// The force at the tyres that the throttle asks for.
double demand_of(const CarModel& model, int gear, double speed, double throttle);

void change_gear(const CarModel& model, const Pedals& pedals, double speed, double seconds, CarState& state);

/// For cruising at this speed.
int fitting_gear(const CarModel& model, double speed);

}  // namespace crossway::physics
