#pragma once

// From the places that a scenario names to points of walkways.

#include <map>
#include <string>
#include <vector>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {

class Places {
 public:
  explicit Places(const Work& work);

  /// The points that a place stands for, such as a building's doors. None if no walkway is near it.
  [[nodiscard]] std::vector<WalkPlace> points_of(const scenario::Place& place) const;

 private:
  /// A plot is that of a map's building which a road has left nothing of.
  enum class Kind : std::uint8_t { Waypoint, Building, Plot, BusStop, Junction, Road, Footpath };
  struct Named {
    Kind kind = Kind::Waypoint;
    std::size_t index = 0;
  };

  [[nodiscard]] std::vector<WalkPlace> named(const scenario::Place& place) const;
  [[nodiscard]] std::vector<WalkPlace> nearest(const std::vector<Vec3>& points) const;
  [[nodiscard]] std::vector<WalkPlace> doors_of(const std::vector<Vec3>& outline) const;
  [[nodiscard]] std::vector<WalkPlace> along(const std::string& footpath) const;
  [[nodiscard]] std::vector<Vec3> pavement_ends(const std::string& junction) const;
  [[nodiscard]] std::vector<Vec3> outer_ends(const scenario::Road& road, const Source& source) const;
  [[nodiscard]] Vec3 beside_road(const scenario::Place& place) const;
  [[nodiscard]] Vec3 beside_lane(TrackId lane, double position) const;

  const Work* work_;
  std::map<std::string, Named> names_;
  std::multimap<std::string, std::size_t> pavements_by_way_;
  std::map<std::string, int> roads_at_;
};

/// Such as `"library"` or `[10, 20]`.
std::string describe(const scenario::Place& place);

}  // namespace crossway::layout::walks
