#pragma once

#include <optional>
#include <vector>

#include "scenery/carriageway.hpp"
#include "scenery/strips.hpp"

namespace crossway::scenery {

/// The ground that they cover.
Strips crosswalk_strips(const Site& site);
Path path_of(const Site& site, const Walkway& walkway);
/// A crossing's rectangle beyond the road, at either end: where people wait.
std::vector<Pavement> landings_of(const Site& site);

/// Says where people walk, so that nothing is built in their way.
class Footways {
 public:
  explicit Footways(const Site& site);

  [[nodiscard]] bool covers(Vec3 point, double margin) const { return strips_.covers(point, margin); }
  /// Whether people cross a road within `margin`.
  [[nodiscard]] bool crosses(Vec3 point, double margin) const { return crossings_.covers(point, margin); }
  /// The first place for a post that is clear of both vehicles and walkers, going from `start` along the unit vector
  /// `outwards`. Where there is none nearby, the first that is clear of vehicles.
  [[nodiscard]] std::optional<Vec3> behind(const Carriageway& carriageway, Vec3 start, Vec2 outwards) const;

 private:
  Strips strips_;
  Strips crossings_;
};

/// Says whether a walker stands on the road, or on paving, which is drawn a kerb higher than the engine's ground.
class Footing {
 public:
  static constexpr double kPavingHeight = 0.142;

  explicit Footing(const Site& site) : carriageway_(site), crosswalks_(crosswalk_strips(site)) {}

  [[nodiscard]] bool is_paved(Vec3 point) const { return !crosswalks_.covers(point) && !carriageway_.covers(point); }

 private:
  Carriageway carriageway_;
  Strips crosswalks_;
};

}  // namespace crossway::scenery
