#include <algorithm>
#include <cmath>

#include "layout/clearance/steps.hpp"

namespace crossway::layout {
namespace {

constexpr double kSidewaysAcceleration = 3.8;
constexpr double kSlowest = 2.5;
// Drivers round off corners over this distance either side. Mapped roads have sharper ones than real roads do.
constexpr double kLaneSmoothing = 8;
constexpr double kMovementSmoothing = 7;
// Faster drivers than the limit must slow for a bend too.
constexpr double kKeenest = 1.3;

Vec2 point_on(const Site& site, const Track& track, double s) {
  if (s < 0 && track.from) return site.tracks[track.from].path.at(site.tracks[track.from].length() + s).xy();
  if (s > track.length() && track.to) return site.tracks[track.to].path.at(s - track.length()).xy();
  return track.path.at(s).xy();
}

std::vector<Bend> bends_of(const Site& site, const Track& track) {
  std::vector<Bend> bends;
  if (track.role == Track::Role::Entry || (track.is_lane() && track.path.points().size() < 3)) return bends;
  const double reach = track.is_lane() ? kLaneSmoothing : kMovementSmoothing;
  for (int metre = 0; metre <= track.length(); ++metre) {
    const double s = metre;
    const Vec2 here = point_on(site, track, s);
    const double turn =
        distance(unit(here - point_on(site, track, s - reach)), unit(point_on(site, track, s + reach) - here));
    const double speed = std::max(kSlowest, std::sqrt(kSidewaysAcceleration * reach / std::max(turn, 1e-9)));
    if (speed >= kKeenest * track.speed_limit) continue;
    if (bends.empty() || bends.back().span.to < s || std::abs(speed - bends.back().speed) > 0.2 * speed) {
      bends.push_back({.span = {.from = s}, .speed = speed});
    }
    bends.back().span.to = s + 1;
    bends.back().speed = std::min(bends.back().speed, speed);
  }
  return bends;
}

}  // namespace

void find_bends(Site& site) {
  for (const Track& track : site.tracks) site.clearance.bends.add(bends_of(site, track));
}

}  // namespace crossway::layout
