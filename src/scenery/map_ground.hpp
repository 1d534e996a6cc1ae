#pragma once

#include <optional>
#include <vector>

#include "core/map_sheet.hpp"
#include "scenery/scenery.hpp"
#include "shapes/region.hpp"

namespace crossway::scenery {

/// Null for a site that was not made from a map.
const MapSheet* sheet_of(const Site& site);

/// What a map says lies on the ground. The sheet must outlive it.
class MapGround {
 public:
  explicit MapGround(const MapSheet& sheet);

  /// The index of the cover that lies uppermost at a point.
  [[nodiscard]] std::optional<std::size_t> top_at(Vec2 point) const;
  [[nodiscard]] bool is_water(Vec2 point) const;
  /// The part of a cover that no later one hides.
  [[nodiscard]] shapes::Region showing(std::size_t index) const;

 private:
  const MapSheet* sheet_;
  std::vector<shapes::Region> regions_;
  shapes::Finder finder_;
};

/// Adds a convex shape that lies `lift` above the land as it is drawn, wherever that is dry.
void drape(std::span<const Vec2> shape, double lift, const Scenery& scenery, Mesh& mesh);

}  // namespace crossway::scenery
