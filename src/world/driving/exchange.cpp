#include <algorithm>
#include <utility>

#include "core/garage.hpp"
#include "traffic/demand.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

constexpr double kElbowRoom = 0.4;

void hand_back_if_in_line(WorldState& state, Ward& ward) {
  const physics::CarRun& car = run_of(state, ward.car);
  if (!car.guest.type || car.driver != 0 || !ward.trip.is_counted || !is_in_line(state, ward)) return;
  const Box box = state.physics.box_of(ward.car);
  const auto is_against = [&](CarId other) {
    return other != ward.car && overlap_depth(box, state.physics.box_of(other)) > -kElbowRoom;
  };
  if (std::ranges::any_of(state.physics.cars(), is_against)) return;
  traffic::Vehicle& vehicle = state.traffic[std::exchange(ward.escort, {})];
  vehicle.duty = traffic::Duty::Traffic;
  vehicle.most_speed = kForever;
  ++state.driving.totals.rejoined;
  dismiss(state, ward.car);
}

void embody_if_asked(WorldState& state, traffic::Vehicle& vehicle) {
  if (!vehicle.request.flow) return;
  const Garage& garage = *state.site->garage;
  const auto model = garage.flows.find(state.site->flows[vehicle.request.flow].name);
  if (model == garage.flows.end() || vehicle.duty != traffic::Duty::Traffic) return;
  const Neighbour pose = neighbour_of(state, vehicle, 1);
  const std::optional<std::size_t> index = garage.find(model->second);
  const Vec2 centre = pose.box.centre + (pose.box.axis * (index ? garage.models[*index].mass_ahead : 0));
  const CarId car =
      state.physics.add({.model = model->second}, at_height(centre, pose.ground), pose.box.axis, pose.velocity);
  if (!car) return;
  vehicle.duty = traffic::Duty::Escort;
  state.driving.wards.push_back({.car = car,
                                 .mode = Ward::Mode::Piloted,
                                 .name = traffic::name_of(*state.site, vehicle.request.flow, vehicle.request.number),
                                 .serial = vehicle.self.serial,
                                 .trip = trip_of(state.traffic, vehicle),
                                 .escort = vehicle.self,
                                 .is_close = true});
}

}  // namespace

void exchange_bodies(WorldState& state, std::uint32_t last_old_serial) {
  for_each_ward(state, [&](Ward& ward) {
    if (ward.escort) hand_back_if_in_line(state, ward);
  });
  if (!state.site->garage || state.site->garage->flows.empty() || state.traffic.last_serial == last_old_serial) return;
  for (const traffic::Ref ref : state.traffic.roll_call()) {
    if (ref.serial > last_old_serial) embody_if_asked(state, state.traffic[ref]);
  }
}

}  // namespace crossway::driving
