#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "import/sumo/corners.hpp"
#include "scenario/scenario.hpp"

namespace crossway::sumo {

/// A place on the footway of an edge.
struct Spot {
  EdgeId edge;
  double share = 0;  ///< Of the edge's length.
  bool operator==(const Spot&) const = default;
};

/// Where the people of a network can walk. Verges, and ways over the carriageway, are not in the network as ground of
/// their own, so only those that someone takes are laid.
class Ground {
 public:
  explicit Ground(const Network& network);

  [[nodiscard]] bool is_walkable(EdgeId edge) const { return static_cast<bool>(ways_[edge]); }
  [[nodiscard]] Vec3 point_at(Spot spot) const;
  /// The length of the shortest way, which then counts as taken. Nothing if there is none.
  std::optional<double> walk(Spot from, Spot to);

  /// Gives the scenario its walking areas and, if it has walkers, its footpaths.
  void add_to(Scenario& scenario, Skipped& skipped) const;

 private:
  /// A way between two doors: along their edge, or over a corner.
  struct Step {
    Door from;
    Door to;
    const Corner* corner = nullptr;
    double length = 0;
    bool taken = false;
  };

  void add_step(Door from, Door to, const Corner* corner);
  [[nodiscard]] double metres_to(Spot spot, Door door) const;
  [[nodiscard]] std::vector<Vec3> line_of(const Step& step) const;
  [[nodiscard]] bool needs_footpath(const Step& step, const Scenario& scenario) const;
  [[nodiscard]] scenario::Footpath footpath_of(const Step& step, Vec3 origin) const;

  const Network* network_;
  Table<EdgeId, Footway> ways_;
  std::vector<Corner> corners_;
  std::vector<Step> steps_;
  std::vector<std::vector<std::size_t>> steps_at_;  ///< For each door.
  Table<EdgeId, std::size_t> step_along_;
};

}  // namespace crossway::sumo
