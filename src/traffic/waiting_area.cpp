#include "traffic/rules.hpp"

namespace crossway::traffic {
namespace {

constexpr double kRounding = 1e-6;

/// Whether the area has a place left, in which the asker's front half would be over the stop line.
bool has_place(const Traffic& traffic, const Asker& asker, const Leg& leg, double area_end) {
  const Slot& slot = *asker.slot;
  const VehicleType car;
  double used = 0;
  double stands_at = area_end;
  for (const Claim& claim : traffic.tracks[leg.track].claims) {
    const Seen other = locate(traffic, claim);
    if (claim.vehicle == asker.vehicle->self || other.position > area_end + kRounding) continue;
    const double length = other.slot->nose + other.slot->tail;
    used += is_rider(traffic.site->types[traffic[claim.vehicle].type].kind) ? length / car.length : 1;
    stands_at -= length + spacing_behind(traffic, slot, *other.slot);
  }
  return used < traffic.track(leg.track).waiting_area && stands_at > (slot.tail - slot.nose) / 2;
}

}  // namespace

Refusal check_waiting_area(const Traffic& traffic, const Asker& asker, const Leg& leg) {
  const SizeClass& size = traffic.size(*asker.vehicle);
  const Track& movement = traffic.track(leg.track);
  const double area_end = traffic.passage(*asker.vehicle, leg.track).waiting_point;
  const double end = leg.start + area_end;
  if (asker.crosses_line(leg, size) && !has_place(traffic, asker, leg, area_end))
    return {.reason = Hold::Signal, .at = line_of(leg, size) - kStopLineGap, .movement = &movement};
  const bool goes_beyond = asker.stretch.from <= end + kRounding && asker.stretch.end > end + kRounding;
  return goes_beyond ? Refusal{.reason = Hold::Signal, .at = end, .movement = &movement} : Refusal{};
}

}  // namespace crossway::traffic
