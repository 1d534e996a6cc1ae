// Cars that join a run and leave it.

#include <algorithm>

#include "core/garage.hpp"
#include "physics/car/fitted.hpp"
#include "physics/physics.hpp"
#include "physics/rig.hpp"

namespace crossway::physics {
namespace {

constexpr std::string_view kBaseModel = "saloon";
constexpr double kBumperRise = 0.1;

std::size_t cars_of(const Site& site) { return site.physical ? site.physical->cars.size() : 0; }

const CarModel* in_garage(const Site& site, const Guest& guest) {
  const auto index = site.garage ? site.garage->find(guest.type ? kBaseModel : guest.model) : std::nullopt;
  return index ? &site.garage->models[*index] : nullptr;
}

const CarModel& model_for(Rig& rig, const Site& site, const Guest& guest) {
  const CarModel& model = *in_garage(site, guest);
  if (!guest.type) return model;
  if (!rig.fitted.contains(guest.type)) rig.fitted[guest.type] = fitted_to(site.types[guest.type], model);
  return rig.fitted[guest.type];
}

/// A long overhang that slopes up, as a car's does, would let others drive in under it.
void lower_bumpers(const CarModel& model, BodyPlan& plan) {
  for (Hull& hull : plan.hulls) {
    const double end = std::ranges::max(hull, {}, [](Vec3 corner) { return std::abs(corner.x); }).x;
    const double height = model.clearance + kBumperRise - model.mass_height;
    for (const double side : {-0.5, 0.5}) hull.push_back({end, side * model.width, height});
  }
}

CarId first_vacancy(const Site& site, const Bodies& bodies) {
  CarId id(cars_of(site));
  while (id.index < bodies.cars.size() && bodies.cars[id].guest.number != 0) ++id.index;
  return id;
}

}  // namespace

void harness_guest(Rig& rig, const Site& site, CarId id, const CarRun& car) {
  const CarModel& model = model_for(rig, site, car.guest);
  BodyPlan plan = body_of(model);
  plan.owner = {.car = id};
  if (car.guest.type) lower_bumpers(model, plan);
  rig.cars.resize(std::max<std::size_t>(rig.cars.size(), id.index + 1));
  rig.cars[id] = {.model = &model,
                  .body = rig.space.add_guest(id.index - cars_of(site), car.guest.number, plan, car.motion)};
  rig.present.insert(std::ranges::upper_bound(rig.present, id), id);
}

bool Physics::knows(const Guest& guest) const { return in_garage(*site_, guest) != nullptr; }

bool Physics::admits(const Guest& guest) const {
  return knows(guest) && first_vacancy(*site_, *bodies_).index < cars_of(*site_) + kMostGuests;
}

CarId Physics::add(const Guest& guest, Vec3 place, Vec2 heading, Vec2 velocity) {
  if (!admits(guest)) return {};
  const CarModel& model = model_for(rig(), *site_, guest);
  Motion motion = standing_near(*rig_, model, place, heading);
  motion.velocity =
      (motion.rotation.ahead() * dot(velocity, heading)) + (motion.rotation.left() * cross(heading, velocity));

  const CarId id = first_vacancy(*site_, *bodies_);
  if (id.index == bodies_->cars.size()) bodies_->cars.add({});
  CarRun& car = bodies_->cars[id];
  car = {.motion = motion,
         .state = fresh_state(model, dot(velocity, heading)),
         .levelling = model.strut.has_value(),
         .last_safe = motion.position,
         .guest = guest};
  car.guest.number = ++bodies_->last_guest;
  harness_guest(*rig_, *site_, id, car);
  return id;
}

void Physics::remove(CarId car) {
  if (!has(car) || bodies_->cars[car].guest.number == 0) return;
  rig_->space.remove_guest(rig_->cars[car].body);
  rig_->cars[car] = {};
  std::erase(rig_->present, car);
  bodies_->cars[car] = {};
  bodies_->cars.resize(rig_->present.empty() ? 0 : rig_->present.back().index + 1);
  for (CarRun& other : bodies_->cars) std::erase_if(other.brushes, [&](const Brush& each) { return each.car == car; });
}

}  // namespace crossway::physics
