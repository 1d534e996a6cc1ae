#include <algorithm>

#include "physics/rig.hpp"

namespace crossway::physics {
namespace {

// Bodies that scrape or bounce part for a moment, and that is still one contact.
constexpr double kOneContact = 0.5;

CarEnd end_of(std::uint32_t hull) { return hull == 0 ? CarEnd::Front : CarEnd::Rear; }

void note(Rig& rig, CarRun& car, const CarContact& contact) {
  const auto is_it = [&](const Brush& brush) { return brush.car == contact.other_car && brush.prop == contact.prop; };
  const auto known = std::ranges::find_if(car.brushes, is_it);
  if (known != car.brushes.end()) {
    known->seconds_ago = 0;
    return;
  }
  car.brushes.push_back({.car = contact.other_car, .prop = contact.prop});
  ++car.record.contacts;
  rig.contacts.push_back(contact);
}

}  // namespace

void note_contacts(Rig& rig, Bodies& bodies) {
  rig.older_contacts = rig.contacts.size();
  for (CarRun& car : bodies.cars) {
    for (Brush& brush : car.brushes) brush.seconds_ago += rig.seconds;
    std::erase_if(car.brushes, [](const Brush& brush) { return brush.seconds_ago > kOneContact; });
  }
  for (const Touch& touch : rig.space.touches()) {
    if (touch.second.ground) continue;
    CarContact contact{.car = touch.first.car,
                       .end = end_of(touch.first_hull),
                       .other_car = touch.second.car,
                       .other_end = end_of(touch.second.car ? touch.second_hull : 0),
                       .prop = touch.second.prop,
                       .point = touch.point,
                       .closing_speed = touch.closing_speed};
    note(rig, bodies.cars[contact.car], contact);
    if (!contact.other_car) continue;
    std::swap(contact.car, contact.other_car);
    std::swap(contact.end, contact.other_end);
    note(rig, bodies.cars[contact.car], contact);
  }
}

}  // namespace crossway::physics
