#include <format>

#include "world/driving/driving.hpp"

namespace crossway::driving {

void capture_guests(const WorldState& state, Frame& frame) {
  frame.guests.resize(state.physics.cars().size() - frame.cars.size());
  for (std::size_t i = 0; const CarId car : state.physics.cars()) {
    const physics::Guest& guest = run_of(state, car).guest;
    const Ward* ward = ward_of(state, car);
    const bool is_piloted = ward != nullptr && ward->mode == Ward::Mode::Piloted;
    if (guest.number == 0) {
      frame.cars[car.index].autopilot = frame.cars[car.index].autopilot || is_piloted;
      continue;
    }
    GuestPose& shown = frame.guests[i++];
    state.physics.capture(car, shown.pose);
    shown.pose.autopilot = is_piloted;
    shown.number = guest.number;
    shown.name = ward != nullptr && ward->serial != 0 ? ward->name : std::format("car#{}", guest.number);
    shown.model = &state.physics.model_of(car);
    shown.type = guest.type;
    shown.serial = ward != nullptr ? ward->serial : 0;
    shown.hazard_lights = ward != nullptr && (ward->leaves_at < kForever || (shown.pose.driver == 0 && !ward->escort));
  }
}

}  // namespace crossway::driving
