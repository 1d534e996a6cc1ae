#include <algorithm>

#include "traffic/phases.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {
namespace {

constexpr double kDetectorSeconds = 2;
constexpr double kCrawl = 5;

bool is_detected(const Traffic& traffic, TrackId id) {
  const Track& movement = traffic.track(id);
  const double detector = kDetectorSeconds * traffic.track(movement.from).speed_limit;
  bool detected = false;
  auto visit = [&](Seen seen) {
    const Vehicle& vehicle = traffic[seen.slot->vehicle];
    if (vehicle.hold == Hold::NoRoom || vehicle.dwelling) return false;
    const bool over_it = seen.front() >= -detector && seen.rear() - (seen.slot->speed * traffic.step) <= -detector;
    const bool queued = seen.front() >= -detector && seen.slot->speed < kCrawl;
    detected = detected || ((over_it || queued) && leg_ahead_on(vehicle, id) != nullptr);
    return !detected;
  };
  search_upstream(traffic, movement.from, 0, detector + 5, visit);
  return detected;
}

}  // namespace

void detect_vehicles(const Traffic& traffic, Signals& signals) {
  for (const SignalId signal : traffic.site->signals.ids()) {
    if (!signals.is_actuated(signal)) continue;
    const auto calls = [&](TrackId movement) {
      return !says_stop(signals.aspect(traffic.track(movement))) && is_detected(traffic, movement);
    };
    if (std::ranges::any_of(signals.movements(signal), calls)) signals.detect(signal);
  }
}

}  // namespace crossway::traffic
