// Traffic has no bodies in the solver. A vehicle gets one a moment before it is touched, so that the impact is between
// two true masses.

#include <algorithm>

#include "traffic/demand.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

constexpr double kStepsAhead = 2;
constexpr double kSkin = 0.02;
/// A touch that is slower than this does not make a car give up its escort.
constexpr double kBump = 0.5;

bool is_about_to_touch(const WorldState& state, CarId car, Box box, const Neighbour& other) {
  const physics::Motion& motion = run_of(state, car).motion;
  const double seconds = kStepsAhead * state.physics.seconds();
  const Vec2 shift = (motion.velocity.xy() - other.velocity) * seconds;
  const double gap = -overlap_depth(box, other.box);
  const double swing = std::abs(motion.spin.z) * box.half_length * seconds;
  if (gap > norm(shift) + swing + kSkin || !is_level_with(state, car, other)) return false;
  box.centre = box.centre + shift;
  return std::min(gap, -overlap_depth(box, other.box)) < swing + kSkin;
}

void strike(WorldState& state, Ward& ward, double speed) {
  ward.hardest_hit = std::max(ward.hardest_hit, speed);
  if (ward.mode != Ward::Mode::Piloted || speed < kBump) return;
  drop_escort(state, ward);
  if (run_of(state, ward.car).driver != 0) return;
  ward.mode = Ward::Mode::Stricken;
  ward.still_for = 0;
}

}  // namespace

CarId make_rigid(WorldState& state, const Neighbour& vehicle, Ward::Mode mode) {
  traffic::Vehicle& it = state.traffic[vehicle.vehicle];
  const CarId car = state.physics.add({.type = it.type}, at_height(vehicle.box.centre, vehicle.ground),
                                      vehicle.box.axis, vehicle.velocity);
  if (!car) return {};
  Ward ward{.car = car,
            .mode = mode,
            .name = traffic::name_of(*state.site, it.request.flow, it.request.number),
            .serial = it.self.serial};
  ward.trip = suspend(state.traffic, it);
  state.driving.wards.push_back(std::move(ward));
  return car;
}

void foresee_impacts(WorldState& state) {
  std::vector<Neighbour>& neighbours = state.driving.neighbours;
  if (neighbours.empty()) return;
  const auto cars = state.physics.cars() | std::ranges::to<std::vector>();
  for (const CarId car : cars) {
    const Box box = state.physics.box_of(car);
    for (Neighbour& other : neighbours) {
      if (other.is_person || !state.traffic.alive(other.vehicle) || !is_about_to_touch(state, car, box, other))
        continue;
      // With no room for another body, the car is stopped short of it instead.
      other.is_person = !make_rigid(state, other, Ward::Mode::Stricken);
      state.driving.totals.rammed += other.is_person ? 0 : 1;
    }
  }
  std::erase_if(neighbours, [&](const Neighbour& each) { return each.vehicle && !state.traffic.alive(each.vehicle); });
}

void note_impacts(WorldState& state) {
  for (const CarContact& contact : state.physics.newest_contacts()) {
    if (Ward* ward = ward_of(state, contact.car)) strike(state, *ward, contact.closing_speed);
  }
}

}  // namespace crossway::driving
