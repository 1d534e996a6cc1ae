#include "traffic/abreast.hpp"

#include <algorithm>

#include "traffic/driver.hpp"

namespace crossway::traffic {
namespace {

const Zone& mirror_of(const Traffic& traffic, const Vehicle& vehicle, TrackId lane, const Zone& zone) {
  return *std::ranges::find_if(traffic.site->clearance.passages[zone.other_size][zone.other].zones,
                               [&](const Zone& other) {
                                 return other.other == lane && other.other_size == vehicle.size &&
                                        other.other_start == zone.start && other.start == zone.other_start;
                               });
}

/// Both are placed by their own miles.
bool can_keep_to(const Wait& wait, Seen second, Seen first) {
  return limit_of(wait, second.position, first.position, first.slot->speed) >=
         second.position + stopping_distance(second.slot->speed, second.slot->braking);
}

}  // namespace

bool order_abreast(const Traffic& traffic, const Vehicle& vehicle, Seen newcomer, TrackId lane, double until,
                   NewWaits& waits) {
  const double mile = traffic.mile(vehicle);
  const double start = mile - newcomer.position;
  for (const Zone& zone : traffic.passage(vehicle, lane).zones) {
    if (zone.end < newcomer.position || zone.start >= until) continue;
    for (const Claim& claim : traffic.tracks[zone.other].claims) {
      const Vehicle& foe = traffic[claim.vehicle];
      const Seen seen = locate(traffic, claim);
      if (foe.self == vehicle.self || foe.size != zone.other_size || seen.position > zone.other_end ||
          claim.start + zone.other_start >= foe.horizon) {
        continue;
      }
      const Seen me{.slot = newcomer.slot, .position = mile};
      const Seen other{.slot = seen.slot, .position = claim.start + seen.position};
      const bool ahead = seen.position > traffic.slot(vehicle).position;
      // One that stands behind in the old lane follows the ghost, and only has to stay there a little longer.
      const bool queued_behind = !ahead && seen.slot->speed == 0;
      const Wait wait = ahead ? wait_in(zone, start, claim)
                              : wait_in(mirror_of(traffic, vehicle, lane, zone), claim.start,
                                        {.vehicle = vehicle.self, .start = start});
      if (!queued_behind && !(ahead ? can_keep_to(wait, me, other) : can_keep_to(wait, other, me))) return false;
      waits.emplace_back(ahead ? vehicle.self : foe.self, wait);
    }
  }
  return true;
}

}  // namespace crossway::traffic
