#pragma once

#include <vector>

#include "layout/clearance/sweep.hpp"
#include "layout/walks/grid.hpp"

namespace crossway::layout::walks {

/// Ground that a plain walkway keeps off: a piece of a sweep with a margin, a part of a lane, or a building.
struct Hazard {
  Box box;
  Span heights;  ///< A walkway above or below these passes it.
  TrackId track;
  const Sweep* sweep = nullptr;
  const Piece* piece = nullptr;
  const Building* building = nullptr;

  /// Any value from `limit` up stands for a gap of at least that.
  [[nodiscard]] double gap_to(const Segment& segment, double limit) const;
  [[nodiscard]] bool covers(Vec3 point) const;
};

class Hazards {
 public:
  Hazards(const Site& site, const std::vector<Sweep>& sweeps);

  /// At the segment's height, and perhaps within `reach` of it.
  [[nodiscard]] std::vector<const Hazard*> near(const Segment& segment, double reach) const;
  /// How wide a walkway could be here, up to `wanted`.
  [[nodiscard]] double room_for(const Segment& segment, double wanted) const;
  [[nodiscard]] bool is_walkable(const Segment& segment) const;
  [[nodiscard]] const Building* building_near(Vec3 point, double reach) const;
  [[nodiscard]] std::vector<const Hazard*> buildings_met(const Segment& segment) const;

  /// The directions of the lanes and movements that cover a point, whether or not any vehicle uses them.
  [[nodiscard]] std::vector<Vec2> traffic_at(Vec3 point) const;
  [[nodiscard]] bool is_carriageway(Vec3 point) const { return !traffic_at(point).empty(); }
  [[nodiscard]] bool meets_carriageway(const Segment& segment) const;

 private:
  void add(const Hazard& hazard);
  void add_sweep(const Site& site, const Sweep& sweep);
  void add_track(const Site& site, TrackId id);
  void add_building(const Building& building);
  void add_carriageway(const Segment& segment, const Box& box);

  std::vector<Hazard> hazards_;
  std::vector<Box> bundles_;  ///< Round each few hazards in a row.
  Grid hazard_grid_;
  std::vector<Hazard> carriageway_;
  Grid carriageway_grid_;
};

}  // namespace crossway::layout::walks
