#pragma once

// How a large site is shared among threads.
//
// A *look* is the furthest that any driver brakes, plans or searches for a gap. The junctions are peeled into *bands*,
// like the rings of an onion, so that a look, one more whole link and a hop across a zone never lead beyond the next
// band. What is done for one vehicle reads and writes within three bands of it, and the vehicle is within one of where
// the step found it. Chains of vehicles that wait for each other have no such bound, so they are cut with `are_within`.
// A *district* is eight bands or more. So the even districts cannot touch each other, nor can the odd ones.
//
// All of this follows from the site alone, so the number of threads changes nothing.

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "site/site.hpp"

namespace crossway::traffic {

/// Tracks have *places*, in the order of their bands. A block of places is one piece of work.
constexpr std::size_t kBlock = 512;

struct District {
  std::size_t first_block = 0;
  std::size_t end_block = 0;
};

struct Districts {
  explicit Districts(const Site& site);

  double look = 0;
  std::vector<District> all;  ///< Just one, with its tracks in their own order, on a site that is too small to share.
  Table<TrackId, std::int32_t> band_of;
  Table<TrackId, std::uint32_t> place_of;
  /// None at some places: a band starts a word of bits, so that two threads never write to one, and a district a block.
  std::vector<TrackId> track_at;

  [[nodiscard]] std::size_t blocks() const { return track_at.size() / kBlock; }
  [[nodiscard]] bool are_within(int bands, TrackId a, TrackId b) const {
    return all.size() == 1 || std::abs(band_of[a] - band_of[b]) <= bands;
  }
};

}  // namespace crossway::traffic
