#include "traffic/discharge.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace crossway::traffic {
namespace {

constexpr double kUsualHeadway = 3600.0 / 1900;
constexpr double kLeastTimeGap = 0.4;
constexpr double kUsualTimeGap = 1;
// The time that a car and its standing gap take to pass at 23 km/h. Above that, the spacing time decides.
constexpr double kQueuedCar = 1.08;
// Each driver who turns across traffic looks for themselves.
constexpr float kFollowUpTime = 2.5;
constexpr double kPlainReaction = 0.8;
// With the gentle start, these make the first four cars lose about 2 s at any saturation flow.
constexpr double kUsualReaction = 1.9;
constexpr double kReactionPerHeadway = 1.3;
constexpr double kReactionSpread = 0.5;

}  // namespace

void adopt_headway(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const VehicleType& type = traffic.site->types[vehicle.type];
  const Leg& leg = vehicle.leg();
  if (is_rider(type.kind)) return;
  if (!leg.lane) {
    const bool across = traffic.passage(vehicle, leg.track).waiting_point > 0;
    if (across && traffic.signals->aspect(leg.light) == Aspect::Permitted)
      slot.spacing_time = std::max(slot.spacing_time, kFollowUpTime);
  } else if (leg.saturation_headway == 0) {
    // Drivers keep the gaps of the last signal, or a slow road beyond it would hold its queue back.
    slot.spacing_time = std::min(slot.spacing_time, slot.headway + static_cast<float>(kQueuedCar));
  } else {
    const double spacing_time = leg.saturation_headway + type.headway - kUsualTimeGap;
    slot.spacing_time = static_cast<float>(std::max(spacing_time, kLeastTimeGap));
    slot.headway = static_cast<float>(std::max(spacing_time - kQueuedCar, std::min(type.headway, kLeastTimeGap)));
  }
}

double reaction_time(const Traffic& traffic, const Slot& slot) {
  if (slot.spacing_time == 0) return kPlainReaction;
  return kUsualReaction + (kReactionPerHeadway * (slot.spacing_time - kUsualHeadway)) +
         Random(traffic.seed, slot.vehicle.serial, traffic.tick).between(-kReactionSpread, kReactionSpread);
}

}  // namespace crossway::traffic
