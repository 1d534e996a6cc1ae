#include "site/rider_files.hpp"

#include <cmath>

namespace crossway {

double reach_at(const Site& site, const RiderFiles& files, TrackId track, double position) {
  const std::vector<float>& reach = files.tracks[track].reach;
  const double length = site.tracks[track].length();
  if (reach.empty()) return 0;
  if (position <= 0) return reach.front();
  if (position >= length) return reach.back();
  const double steps = position / length * static_cast<double>(reach.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(steps), reach.size() - 2);
  return std::lerp(double{reach[before]}, double{reach[before + 1]}, steps - static_cast<double>(before));
}

}  // namespace crossway
