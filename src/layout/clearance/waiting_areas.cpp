#include "layout/clearance/waiting_areas.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "layout/signals/approaches.hpp"

namespace crossway::layout {

void check_waiting_areas(Site& site) {
  const auto is_used_car = [&](TypeId id) { return site.types[id].kind == Kind::Car && site.clearance.size_of[id]; };
  const auto types = site.types.ids();
  const auto type = std::ranges::find_if(types, is_used_car);
  if (type == types.end()) return;
  const VehicleType& car = site.types[*type];
  const SizeId size = site.clearance.size_of[*type];
  for (const TrackId id : site.tracks.ids()) {
    const Track& movement = site.tracks[id];
    const Passage& passage = site.clearance.passages[size][id];
    if (movement.waiting_area == 0 || movement.role != Track::Role::Movement || !passage.open) continue;
    // The last car has its middle over the stop line.
    const double room = passage.waiting_point + site.clearance.sizes[size].nose() - (car.length / 2);
    const double places = std::max(0.0, std::ceil(room / (car.length + car.min_gap)));
    if (places >= movement.waiting_area) continue;
    site.warnings.push_back(std::format("the waiting area of {} has room for {} of its {} cars, clear of other traffic",
                                        describe_movement(site, id), places, movement.waiting_area));
  }
}

}  // namespace crossway::layout
