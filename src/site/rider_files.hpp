#pragma once

// Riders share a lane's width in files, counted from the kerb. A rider's pose is that of a body on the track's line,
// moved sideways. File 0 is `reach` to the kerb side of that line, and each further file is one `pitch` further out,
// but no more than `reach` to the other side. So the files close up by themselves where a track is narrow.

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "site/site.hpp"

namespace crossway {

constexpr int kMostFiles = 3;

struct TrackFiles {
  /// At even steps from the start to the end. It changes gently, and is the same on both sides of a joint.
  /// Empty where no rider goes.
  std::vector<float> reach;
  /// By file: where it is not clear of the files beyond it, for lack of width or in a sharp bend.
  std::array<std::vector<Span>, kMostFiles - 1> pinches;
  /// Corners that a car's length rounds off, but a rider follows and so must take slowly.
  std::vector<Bend> corners;
};

struct RiderFiles {
  std::vector<bool> sizes;  ///< By size class: whether it rides in files.
  double width = 0;         ///< Of the widest rider.
  double length = 0;        ///< Of the longest.
  double pitch = 0;
  double top_speed = 0;
  Table<TrackId, TrackFiles> tracks;
  /// By size class and lane: where such a vehicle is well clear of a rider in file 0.
  Table<SizeId, Table<TrackId, std::vector<Span>>> passing_places;

  /// How far a file is from the track's line, away from the kerb.
  [[nodiscard]] double offset(double reach, int file) const { return std::min(reach, (file * pitch) - reach); }
  /// How many files are clear of each other.
  [[nodiscard]] int count(double reach) const {
    return std::min(kMostFiles, 1 + static_cast<int>((2 * reach / pitch) + 1e-4));
  }
};

inline bool rides_in_files(const Site& site, SizeId size) {
  return site.clearance.rider_files && site.clearance.rider_files->sizes[size.index];
}

double reach_at(const Site& site, const RiderFiles& files, TrackId track, double position);

/// 1 if the kerb is on the right, so that an offset is to the left; otherwise -1.
inline double away_from_kerb(const Site& site) { return site.driving_side == DrivingSide::Right ? 1 : -1; }

}  // namespace crossway
