#pragma once

// What a report shows in detail. It is chosen before the run, from the demand, so that only that need be watched.

#include <string>
#include <vector>

#include "measure/places.hpp"

namespace crossway::report {

/// A way along several links, for a time-space diagram. Distances are from its first stop line.
struct Course {
  struct Piece {
    TrackId track;
    double start = 0;
    double scale = 1;      ///< Lanes side by side differ in length.
    std::size_t link = 0;  ///< Its own among `links` or, of a movement, the one that it leaves.
  };
  struct StopLine {
    double at = 0;
    std::size_t link = 0;
    PlaceId approach;
    SignalId signal;
    int group = 0;
  };

  bool is_corridor = false;  ///< Otherwise it is one approach.
  std::vector<LinkId> links;
  std::vector<Piece> pieces;
  std::vector<StopLine> lines;  ///< At least one.
  Span shown;
};

struct Focus {
  static constexpr std::size_t kMostJunctions = 8;

  std::vector<IntersectionId> junctions;  ///< Those with counts or a log first, and then the busiest.
  std::vector<Course> courses;            ///< Their approaches, and one corridor each way.
};

Focus choose_focus(const World& world, const Places& places);

}  // namespace crossway::report
