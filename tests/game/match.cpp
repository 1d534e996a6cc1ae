#include "game/match.hpp"

#include "world/state.hpp"

namespace crossway::testing {

void Match::put(std::size_t index, Vec2 place, const Rotation& rotation, double speed, double drop) {
  auto& physics = const_cast<physics::Physics&>(world.state().physics);
  const CarId car = player(index).car;
  const CarModel& model = physics.model_of(car);
  const double ground = world.site().physical->terrain.height_at(place);
  physics.place(car, {.position = at_height(place, ground + model.mass_height + drop),
                      .rotation = rotation,
                      .velocity = rotation.ahead() * speed});
  for (physics::WheelState& wheel : physics.bodies().cars[car].state.wheels) wheel.spin = speed / model.tyre.radius;
}

}  // namespace crossway::testing
