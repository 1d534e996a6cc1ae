#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "site/site.hpp"

namespace crossway::scenery {

/// Whether a track is part of the road as built, rather than a device of the engine's.
inline bool is_built(const Track& track) {
  return track.role == Track::Role::Lane || track.role == Track::Role::Movement;
}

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
  /// The first free place for a post within a few metres, going from `start` along the unit vector `outwards`.
  [[nodiscard]] std::optional<Vec3> roadside(Vec3 start, Vec2 outwards) const;

 private:
  struct Piece {
    Vec3 from;
    Vec3 to;
    double half_width = 0;
  };
  using Cell = std::pair<std::int64_t, std::int64_t>;

  void add(const Piece& piece);
  [[nodiscard]] bool any_between(Vec2 point, double margin, double low, double high) const;

  std::map<Cell, std::vector<Piece>> cells_;
};

}  // namespace crossway::scenery
