#include "layout/clearance/lean.hpp"

#include <algorithm>
#include <cmath>
#include "core/angle.hpp"

namespace crossway::layout {
namespace {

struct Corner {
  double at = 0;
  double angle = 0;
};

std::vector<Corner> corners_of(const Site& site, const Track& track) {
  std::vector<Corner> corners;
  std::optional<Vec2> heading;
  const auto turn_to = [&](Vec2 direction, double at) {
    if (heading) corners.push_back({.at = at, .angle = std::abs(turn_between(*heading, direction))});
    heading = direction;
  };
  if (track.from) heading = site.tracks[track.from].path.direction_at(site.tracks[track.from].length());
  const std::vector<Vec3>& points = track.path.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    turn_to(unit((points[i] - points[i - 1]).xy()), track.path.stations()[i - 1]);
  }
  if (track.to) turn_to(site.tracks[track.to].path.direction_at(0), track.length());
  return corners;
}

}  // namespace

std::size_t sample_count(const Track& track) { return 2 + static_cast<std::size_t>(track.length()); }

std::vector<double> lean_along(const Site& site, TrackId id, double wheelbase) {
  const Track& track = site.tracks[id];
  const std::vector<Corner> corners = corners_of(site, track);
  std::vector<double> leans(sample_count(track));
  const double step = track.length() / static_cast<double>(leans.size() - 1);
  double lean = track.from ? lean_along(site, track.from, wheelbase).back() : 0;
  double at = 0;
  const auto go_to = [&](double position) {
    lean *= std::exp((at - position) / wheelbase);
    at = position;
  };
  auto corner = corners.begin();
  for (std::size_t i = 0; i < leans.size(); ++i) {
    const double end = std::min(track.length(), (static_cast<double>(i) + 0.5) * step);
    leans[i] = lean;
    for (; corner != corners.end() && corner->at <= end; ++corner) {
      go_to(corner->at);
      lean += corner->angle;
      leans[i] = std::max(leans[i], lean);
    }
    go_to(end);
  }
  return leans;
}

}  // namespace crossway::layout
