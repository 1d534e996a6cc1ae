#pragma once

#include <cstddef>
#include <vector>

#include "core/ground_index.hpp"
#include "site/site.hpp"

namespace crossway::scenery {

/// A part of a site as a site of its own, to be drawn but not run. Its things keep their order, but not their ids.
struct Excerpt {
  Site site;
  // The ids that these have in the whole site.
  std::vector<SignalId> signals;
  std::vector<TrackId> tracks;
};

/// Cuts parts out of a site, which must outlive it. A part costs the same however large the site is.
class Excerpts {
 public:
  explicit Excerpts(const Site& site);

  /// All that touches a rectangle, whole. A junction brings its links, and a link its other direction.
  [[nodiscard]] Excerpt of(const GroundRect& rect) const;

 private:
  void copy_walks(const GroundRect& rect, Site& part) const;

  const Site* site_;
  GroundIndex<JunctionId> junctions_;
  GroundIndex<LinkId> links_;
  GroundIndex<WalkwayId> walkways_;
  GroundIndex<ObstacleId> obstacles_;
  GroundIndex<std::size_t> pavements_;
  GroundIndex<std::size_t> footpaths_;
  GroundIndex<std::size_t> paved_areas_;
  GroundIndex<std::size_t> buildings_;
  GroundIndex<std::size_t> crosswalks_;
  GroundIndex<std::size_t> bus_stops_;
};

}  // namespace crossway::scenery
