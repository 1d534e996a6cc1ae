#pragma once

// Identical junctions share one bake. Their sweeps are measured from the junction, so that equal ones can be found.

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "layout/clearance/sweep.hpp"

namespace crossway::layout {

/// For each track, the junction at it whose movements another junction has too, shifted. None for most, on most sites.
Table<TrackId, JunctionId> repeated_junctions(const Site& site);

/// Holds one copy of each list of pieces. Lists that differ only by rounding count as one.
class PieceStore {
 public:
  using Pieces = std::shared_ptr<const std::vector<Piece>>;

  /// `first`, which is null or came from here, followed by `more`.
  Pieces joined(const Pieces& first, const std::vector<Piece>& more);

 private:
  std::unordered_map<std::uint64_t, Pieces> lists_;
};

}  // namespace crossway::layout
