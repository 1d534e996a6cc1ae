#include "world/indicator.hpp"

#include "traffic/demand.hpp"

#include <algorithm>
#include <ranges>

namespace crossway {
namespace {

using traffic::Leg;
using traffic::Slot;
using traffic::Traffic;
using traffic::Vehicle;

constexpr double kNoticeSeconds = 3;
constexpr double kLeastNotice = 40;
constexpr double kPullingOut = 10;
/// A bus may have stopped this far short, behind another.
constexpr double kShortOfStop = 18;

Indicator towards_kerb(const Site& site, bool towards = true) {
  return (site.driving_side == DrivingSide::Right) == towards ? Indicator::Right : Indicator::Left;
}

Indicator for_movement(const Site& site, const Track& movement) {
  if (!movement.from || is_in_roundabout(site, movement.to)) return Indicator::Off;
  if (is_in_roundabout(site, movement.from)) return towards_kerb(site);
  if (movement.turn == Turn::Back) return towards_kerb(site, false);
  if (movement.turn == Turn::Straight) return Indicator::Off;
  return movement.turn == Turn::Left ? Indicator::Left : Indicator::Right;
}

/// Only the next junction counts: a signal for the one beyond would mislead.
Indicator for_next_junction(const Traffic& traffic, const Vehicle& vehicle, double until) {
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at)) {
    if (leg.start > until) break;
    if (!leg.lane) return for_movement(*traffic.site, traffic.track(leg.track));
  }
  return Indicator::Off;
}

Indicator while_dwelling(const Traffic& traffic, const Vehicle& vehicle) {
  if (vehicle.resume_at - traffic.now() < kNoticeSeconds) return towards_kerb(*traffic.site, false);
  return traffic.site->types[vehicle.type].kind == Kind::Bus ? towards_kerb(*traffic.site) : Indicator::Hazard;
}

bool is_leaving_stop(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  if (!traffic.any_stops || vehicle.resume_at <= 0) return false;
  const std::vector<Stop>& stops = flow_of(traffic, vehicle.request).stops;
  const std::size_t made = vehicle.halts.empty() ? stops.size() : vehicle.halts.front().stop;
  if (made == 0 || traffic.track(stops[made - 1].lane).link != traffic.track(vehicle.track).link) return false;
  const double beyond = slot.position + slot.nose - stops[made - 1].position;
  return beyond > -kShortOfStop && beyond < kPullingOut;
}

}  // namespace

Indicator indicator_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Site& site = *traffic.site;
  const double mile = vehicle.origin + slot.position;
  const double until = mile + std::max(kLeastNotice, kNoticeSeconds * slot.speed);
  if (vehicle.dwelling) return while_dwelling(traffic, vehicle);
  if (const traffic::LaneChange& change = vehicle.change; change.from && mile < change.start + change.swerve) {
    return towards_kerb(site, vehicle.leg().lane_index < traffic.track(change.from).index);
  }
  if (slot.must_change && vehicle.plan_end < until) return towards_kerb(site, vehicle.leg().changes < 0);
  if (is_leaving_stop(traffic, vehicle, slot)) return towards_kerb(site, false);
  if (vehicle.halt_at < std::min(until, vehicle.leg().end())) return towards_kerb(site);
  return for_next_junction(traffic, vehicle, until);
}

}  // namespace crossway
