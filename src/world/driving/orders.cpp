#include <algorithm>

#include "site/physical.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

using Order = TakeWheel::Order;

constexpr double kLaneReach = 150;
constexpr double kLeftFor = 20;
constexpr CarControls kStopping{.brake = 0.5};
constexpr CarControls kParked{.brake = 0.5, .handbrake = true};

CarId car_of(const WorldState& state, std::uint32_t driver) {
  for (const CarId car : state.physics.cars()) {
    if (run_of(state, car).driver == driver) return car;
  }
  return {};
}

CarId new_car(WorldState& state, const TakeWheel& command) {
  const Terrain* terrain = state.site->physical ? &state.site->physical->terrain : nullptr;
  const bool has_hills = terrain != nullptr && !terrain->is_plain();
  const std::string usual = has_hills ? "offroader" : "saloon";
  const physics::Guest guest{.model = command.model.empty() ? usual : command.model};
  std::optional<Spot> spot = spot_in_lane(state, {.near = at_height(command.near, 0), .reach = kLaneReach});
  if (spot) return state.physics.add(guest, spot->place, spot->heading);

  Vec2 near = command.near;
  if (has_hills) {
    near = {std::clamp(near.x, terrain->origin.x, terrain->far_corner().x),
            std::clamp(near.y, terrain->origin.y, terrain->far_corner().y)};
  }
  const CarId car = state.physics.add(guest, at_height(near, -kForever), {1, 0});
  if (!car) return {};
  // A reset finds the nearest spot that is free and dry.
  state.physics.control({.car = car, .order = ControlCar::Order::Reset});
  run_of(state, car).record.resets = 0;
  return car;
}

CarId vehicle_called(WorldState& state, std::uint32_t serial) {
  for (const Ward& ward : state.driving.wards) {
    if (ward.serial == serial && serial != 0) return ward.car;
  }
  for (const traffic::Ref ref : state.traffic.roll_call()) {
    if (ref.serial != serial || state.traffic[ref].duty != traffic::Duty::Traffic) continue;
    const Neighbour vehicle = neighbour_of(state, state.traffic[ref], state.share());
    const CarId car = vehicle.is_person ? CarId() : make_rigid(state, vehicle, Ward::Mode::Driven);
    if (car) ++state.driving.totals.taken_over;
    return car;
  }
  return {};
}

CarId chosen_car(WorldState& state, const TakeWheel& command) {
  if (command.order == Order::NewCar) return new_car(state, command);
  if (command.order == Order::Vehicle) return vehicle_called(state, command.target);
  return state.physics.has(CarId(command.target)) ? CarId(command.target) : CarId();
}

void take(WorldState& state, const TakeWheel& command) {
  const CarId old = car_of(state, command.driver);
  if (state.game.is_on() || state.game.has(old)) return;
  const CarId car = chosen_car(state, command);
  if (!car || car == old || state.game.has(car)) return;
  if (ward_of(state, car) == nullptr) state.driving.wards.push_back({.car = car});
  Ward& ward = *ward_of(state, car);
  if (run_of(state, car).driver != 0 && ward.leaves_at == kForever) return;
  drop_escort(state, ward);
  ward.mode = Ward::Mode::Driven;
  ward.leaves_at = kForever;
  ward.hardest_hit = 0;
  run_of(state, car).driver = command.driver;
  set_controls(state, car, command.order == Order::NewCar ? kParked : CarControls{});
  if (old) leave(state, old);
  if (state.substep != 0) find_neighbours(state);
}

void steer(WorldState& state, CarId car, const CarControls& controls) {
  if (Ward* ward = ward_of(state, car)) {
    drop_escort(state, *ward);
    ward->mode = Ward::Mode::Driven;
    ward->leaves_at = kForever;
  }
  set_controls(state, car, controls);
}

void hand_over(WorldState& state, CarId car) {
  Ward* ward = ward_of(state, car);
  if (ward == nullptr) return;
  state.physics.control({.car = car, .order = ControlCar::Order::Autopilot});
  if (run_of(state, car).piloted || state.site->tracks.empty()) return;
  ward->mode = Ward::Mode::Piloted;
  ward->astray_for = ward->still_for = 0;
}

void release(WorldState& state, CarId car, bool for_good) {
  Ward* ward = ward_of(state, car);
  if (ward != nullptr && for_good) ward->leaves_at = state.traffic.now() + kLeftFor;
  const bool drives_itself = run_of(state, car).piloted || (ward != nullptr && ward->mode == Ward::Mode::Piloted);
  if (!drives_itself) set_controls(state, car, kStopping);
}

}  // namespace

void leave(WorldState& state, CarId car) {
  Ward* ward = ward_of(state, car);
  if (ward == nullptr) return;
  run_of(state, car).driver = 0;
  ward->leaves_at = kForever;
  if (ward->trip.is_counted) {
    ward->mode = Ward::Mode::Piloted;
    ward->astray_for = ward->hardest_hit = 0;
    return;
  }
  if (!run_of(state, car).piloted) set_controls(state, car, kParked);
  state.physics.control({.car = car, .order = ControlCar::Order::Autopilot});
  dismiss(state, car);
}

void obey(WorldState& state, const TakeWheel& command) {
  if (command.order == Order::NewCar || command.order == Order::Vehicle || command.order == Order::Car) {
    take(state, command);
    return;
  }
  const CarId car = car_of(state, command.driver);
  if (!car) return;
  if (command.order == Order::Steer) steer(state, car, command.controls);
  if (command.order == Order::Autopilot) hand_over(state, car);
  if (command.order == Order::Reset) recover(state, car);
  if (command.order == Order::Release || command.order == Order::Abandon)
    release(state, car, command.order == Order::Abandon);
  if (command.order == Order::Leave) leave(state, car);
  if (command.order == Order::Reset && state.substep != 0) find_neighbours(state);
}

}  // namespace crossway::driving
