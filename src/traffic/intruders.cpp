// A caution only ever slows a vehicle, and never by more than kHardBraking, so the invariant between vehicles holds
// whatever a rigid-body car does.

#include "traffic/intruders.hpp"

#include <algorithm>
#include <tuple>

#include "traffic/driver.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

constexpr double kCrawl = 0.8;
constexpr double kPassingInterval = 0.5;
constexpr double kRounding = 1e-3;
// More than `is_near` adds to a distance, for any body.
constexpr double kCullingMargin = 20;

std::uint32_t serial_of(const Caution& caution) { return caution.vehicle.serial; }

/// A body that a car has come too near to may go on, if that takes it little nearer.
double least_gap_from(double gap) { return gap < kElbowRoom ? std::min(gap - kRounding, kElbowRoom / 2) : kElbowRoom; }

/// Shows one car to the drivers about it.
class Watch {
 public:
  Watch(Traffic& traffic, const Intruder& intruder) : traffic_(&traffic), intruder_(&intruder) {}

  void show_on(TrackId track) {
    const Path& path = traffic_->track(track).path;
    const double seconds = is_standing(*intruder_) ? 0 : kForecastSeconds;
    const double at_least = distance(path.at(0).xy(), intruder_->box.centre) - path.length() - kCullingMargin -
                            traffic_->longest_shadow - (seconds * norm(intruder_->velocity));
    for (Slot& slot : traffic_->tracks[track].slots) {
      const double sight = sight_of(*traffic_, slot);
      if (slot.ghost || sight < at_least) continue;
      Vehicle& vehicle = (*traffic_)[slot.vehicle];
      if (is_near(*traffic_, vehicle, slot, *intruder_, sight, seconds)) show_to(vehicle, slot, sight);
    }
  }

 private:
  void show_to(Vehicle& vehicle, Slot& slot, double sight) {
    const Rehearsal rehearsal(*traffic_, vehicle, slot);
    const Glimpse car = glimpse_of(*intruder_);
    const double mile = rehearsal.mile();
    const Nearing nearing =
        rehearsal.march(car, {.from = mile, .to = mile + sight}, least_gap_from(rehearsal.gap_at(mile, car)));
    const Caution present = caution_for(*traffic_, rehearsal, *intruder_, nearing);
    note(present, slot);
    if (is_standing(*intruder_) || (present.mile < kForever && present.speed > norm(car.velocity) / 2)) return;

    if (forecast_ == nullptr) forecast_ = &foresee(*traffic_, *intruder_);
    note(caution_for(*traffic_, rehearsal, *forecast_), slot);
    give_back(*traffic_, vehicle, gate_to_wait_at(*traffic_, rehearsal, *forecast_));
  }

  void note(Caution caution, Slot& slot) {
    if (caution.wish == kForever) return;
    caution.car = intruder_->car;
    traffic_->cautions.push_back(caution);
    slot.wake();
  }

  Traffic* traffic_;
  const Intruder* intruder_;
  const Forecast* forecast_ = nullptr;
};

}  // namespace

void watch_intruders(Traffic& traffic) {
  traffic.cautions.clear();
  for (const Intruder& intruder : traffic.intruders) {
    Watch watch(traffic, intruder);
    traffic.for_each_occupied([&](TrackId track) { watch.show_on(track); });
  }
  std::ranges::sort(traffic.cautions, {}, [](const Caution& caution) {
    return std::tuple(caution.vehicle.serial, caution.car.index, caution.is_forecast);
  });
  Ref last;
  for (const Caution& caution : traffic.cautions) {
    if (caution.vehicle == last) continue;
    last = caution.vehicle;
    Vehicle& vehicle = traffic[last];
    give_back_blocked(traffic, vehicle);
    if (traffic.every(kPassingInterval, last.serial) &&
        hindrance_of(traffic, vehicle, traffic.slot(vehicle)).contact < kForever)
      traffic.errands.front().lane_changers.push_back(last);
  }
}

std::span<const Caution> cautions_of(const Traffic& traffic, const Vehicle& vehicle) {
  const auto found = std::ranges::equal_range(traffic.cautions, vehicle.self.serial, {}, serial_of);
  return {found.begin(), found.end()};
}

void heed_cautions(const Traffic& traffic, const Vehicle& vehicle, Choice& choice) {
  for (const Caution& caution : cautions_of(traffic, vehicle)) {
    choice.prefer(caution.wish);
    choice.room = std::min(choice.room, caution.room);
  }
}

bool is_held_by_intruder(const Traffic& traffic, const Vehicle& vehicle) {
  return std::ranges::any_of(cautions_of(traffic, vehicle), [](const Caution& each) { return each.wish < kCrawl; });
}

double stopped_at(const Traffic& traffic, const Vehicle& vehicle) {
  double first = kForever;
  for_each_in_the_way(traffic, vehicle, [&](const Caution& caution, const Intruder& intruder) {
    if (!is_standing(intruder)) return;
    const double place = waiting_place(traffic, vehicle, traffic.slot(vehicle), intruder, caution.mile);
    first = std::min(first, std::max(place, traffic.mile(vehicle)));
  });
  return first;
}

}  // namespace crossway::traffic
