// What the detectors of actuated signals see. Each movement has one, on its lane. A vehicle calls for green from the
// moment that it reaches it, and holds a green while it is over it or in the queue beyond it.

#include <algorithm>

#include "site/detectors.hpp"
#include "traffic/phases.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {
namespace {

constexpr double kCrawl = 5;
// The first of a queue is seen even where the detector is a short one at the line.
constexpr double kLeastReach = 6;
// Where junctions lie close, a driver may wait for this light before an earlier one.
constexpr double kFurthestWait = 80;

struct Detection {
  bool calls = false;
  bool extends = false;
};

Detection detect_on(const Traffic& traffic, const SignalPlan& plan, TrackId id) {
  const Track& movement = traffic.track(id);
  const auto stands = [](const Slot& slot) { return slot.speed == 0; };
  if (std::ranges::any_of(traffic.tracks[id].slots, stands)) return {.calls = true, .extends = true};

  const auto [near_end, far_end] = detector_span(plan, traffic.track(movement.from));
  const double reach = std::max(far_end, kLeastReach);
  const bool is_green = !says_stop(traffic.signals->aspect(movement));
  Detection found;
  bool flows = true;
  auto visit = [&](Seen seen) {
    const Vehicle& vehicle = traffic[seen.slot->vehicle];
    if (vehicle.dwelling) return false;
    flows = flows && vehicle.hold != Hold::NoRoom;
    const bool is_near = seen.front() >= -reach;
    const bool waits_far_back = vehicle.hold == Hold::Signal && stands(*seen.slot);
    if (!(is_near || waits_far_back) || leg_ahead_on(vehicle, id) == nullptr) return true;
    const bool over_it = seen.front() >= -far_end && seen.rear() - (seen.slot->speed * traffic.step) <= -near_end;
    found.calls = true;
    found.extends = found.extends || (flows && is_near && (over_it || seen.slot->speed < kCrawl));
    return is_green && flows && !found.extends;
  };
  search_upstream(traffic, movement.from, 0, is_green ? reach + 5 : std::max(reach + 5, kFurthestWait), visit);
  return found;
}

}  // namespace

void detect_vehicles(const Traffic& traffic, Signals& signals) {
  if (traffic.site->clearance.sizes.empty()) return;  // Then the atlas has nothing to search.
  for (const SignalId signal : traffic.site->signals.ids()) {
    if (!signals.is_actuated(signal)) continue;
    for (const TrackId movement : signals.movements(signal)) {
      const Track& track = traffic.track(movement);
      if (!track.from) continue;
      const Detection found = detect_on(traffic, traffic.site->signals[signal], movement);
      if (found.calls) signals.detect(signal, track.signal_group, found.extends);
    }
  }
}

}  // namespace crossway::traffic
