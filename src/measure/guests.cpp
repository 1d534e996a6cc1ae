#include "measure/guests.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "physics/bodies.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

void add_to(CarRecord& sum, const CarRecord& more) {
  sum.laps += more.laps;
  sum.finished = more.finished;
  sum.distance += more.distance;
  sum.max_path_error = std::max(sum.max_path_error, more.max_path_error);
  sum.path_error_squares += more.path_error_squares;
  sum.path_error_seconds += more.path_error_seconds;
  sum.contacts += more.contacts;
  sum.resets += more.resets;
}

}  // namespace

/// Only a frame has their names, and it costs too much to take one at every step.
void GuestBook::welcome(const World& world) {
  world.capture(frame_);
  for (const GuestPose& guest : frame_.guests) {
    here_.try_emplace(guest.number, Visit{.car = guest.pose.car,
                                          .figures = {.name = guest.name},
                                          .is_of_a_flow = guest.serial != 0 && !guest.type});
  }
}

void GuestBook::record(const World& world) {
  const physics::Bodies& bodies = world.state().physics.bodies();
  if (std::exchange(last_named_, bodies.last_guest) != bodies.last_guest) welcome(world);
  for (auto entry = here_.begin(); entry != here_.end();) {
    auto& [number, visit] = *entry;
    if (visit.car.index < bodies.cars.size() && bodies.cars[visit.car].guest.number == number) {
      visit.figures.record = world.record_of(visit.car);
      visit.is_driven = bodies.cars[visit.car].driver != 0;
      ++entry;
      continue;
    }
    // A flow's car leaves in the very step in which it arrives, so its own record of that is never seen.
    const bool was_removed =
        std::ranges::contains(world.events().removed, visit.figures.name, &Events::Removed::vehicle);
    if (visit.is_of_a_flow && !visit.is_driven && !was_removed) {
      visit.figures.record.laps = 1;
      visit.figures.record.finished = true;
    }
    gone_[number] = std::move(visit.figures);
    entry = here_.erase(entry);
  }
}

std::string GuestBook::name_of(CarId car) const {
  const auto visits = here_ | std::views::values;
  const auto visit = std::ranges::find(visits, car, &Visit::car);
  return visit == visits.end() ? "" : (*visit).figures.name;
}

bool GuestBook::is_here(std::string_view name) const {
  return std::ranges::any_of(here_ | std::views::values,
                             [&](const Visit& visit) { return visit.figures.name == name; });
}

std::vector<CarFigures> GuestBook::figures() const {
  std::map<std::uint32_t, CarFigures> all = gone_;
  for (const auto& [number, visit] : here_) all[number] = visit.figures;
  std::vector<CarFigures> cars;
  std::map<std::string_view, std::size_t> places;
  for (const CarFigures& guest : all | std::views::values) {
    const auto [place, is_new] = places.emplace(guest.name, cars.size());
    if (is_new) cars.push_back({.name = guest.name, .is_guest = true});
    CarFigures& car = cars[place->second];
    add_to(car.record, guest.record);
    car.has_course = car.record.path_error_seconds > 0;
  }
  return cars;
}

}  // namespace crossway
