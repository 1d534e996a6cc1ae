#include "scenery/carriageway.hpp"

namespace crossway::scenery {

bool is_cycle_lane(const Track& lane) {
  Permissions others = lane.allowed;
  others.deny(VehicleClass::Bike);
  others.deny(VehicleClass::Moped);
  return lane.allowed.allows(VehicleClass::Bike) && !others.any();
}

std::vector<const Track*> exits_of(const Site& site, const Track& lane) {
  std::vector<const Track*> exits;
  for (const TrackId id : lane.exits) {
    if (is_built(site.tracks[id])) exits.push_back(&site.tracks[id]);
  }
  return exits;
}

Carriageway::Carriageway(const Site& site) {
  for (const Track& track : site.tracks) {
    if (is_built(track)) strips_.add(track.path, track.width);
  }
}

bool Carriageway::covers(Vec3 point, double margin) const { return strips_.covers(point, margin); }

bool Carriageway::passes_under(Vec3 point) const {
  return strips_.any_between(point.xy(), Strips::kWidestMargin, -kForever, point.z - Strips::kSameLevel);
}

bool Carriageway::passes_over(Vec3 point) const {
  return strips_.any_between(point.xy(), Strips::kWidestMargin, point.z + Strips::kSameLevel, kForever);
}

std::optional<Vec3> Carriageway::roadside(Vec3 start, Vec2 outwards) const {
  constexpr double kStride = 0.25;
  constexpr double kClearance = 0.45;
  constexpr int kStrides = 40;
  for (int i = 0; i < kStrides; ++i) {
    const Vec3 place = start + at_height(outwards * (i * kStride), 0);
    if (!covers(place, kClearance)) return place;
  }
  return std::nullopt;
}

}  // namespace crossway::scenery
