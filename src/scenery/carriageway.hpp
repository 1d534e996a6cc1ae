#pragma once

#include <optional>
#include <vector>

#include "scenery/strips.hpp"
#include "site/site.hpp"

namespace crossway::scenery {

/// Whether a track is part of the road as built, rather than a device of the engine's.
inline bool is_built(const Track& track) {
  return track.role == Track::Role::Lane || track.role == Track::Role::Movement;
}

/// Whether a lane is kept for riders. Mopeds may share it.
bool is_cycle_lane(const Track& lane);

/// The built movements that leave a lane.
std::vector<const Track*> exits_of(const Site& site, const Track& lane);

/// 1 where the kerb is on a driver's left, -1 where it is on the right.
inline double kerb_side(const Site& site) { return site.driving_side == DrivingSide::Left ? 1 : -1; }

/// Says where vehicles drive, so that nothing is built in their way.
class Carriageway {
 public:
  explicit Carriageway(const Site& site);

  /// Whether a track passes within `margin` (at most a metre) of `point`, at about its height.
  [[nodiscard]] bool covers(Vec3 point, double margin = 0) const;
  /// Whether a track passes within a metre of the space below `point`.
  [[nodiscard]] bool passes_under(Vec3 point) const;
  /// Or of the space above it.
  [[nodiscard]] bool passes_over(Vec3 point) const;
  /// The first free place for a post within a few metres, going from `start` along the unit vector `outwards`.
  [[nodiscard]] std::optional<Vec3> roadside(Vec3 start, Vec2 outwards) const;

 private:
  Strips strips_;
};

}  // namespace crossway::scenery
