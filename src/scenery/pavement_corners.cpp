#include "scenery/pavement_corners.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "scenery/outline.hpp"
#include "scenery/ribbon.hpp"
#include "scenery/strips.hpp"

namespace crossway::scenery {
namespace {

constexpr double kTouching = 0.3;
/// Imported outlines do not always pass exactly through the ends of lanes.
constexpr double kOnOutline = 1.5;

struct End {
  Vec3 point;
  double width = 0;
  double station = 0;  ///< On an outline.
};

/// Of ends that are sorted from west to east, those that are in or near the given range of x.
std::span<const End> ends_within(std::span<const End> ends, double west, double east) {
  const auto x = [](const End& end) { return end.point.x; };
  return {std::ranges::lower_bound(ends, west - kOnOutline, {}, x),
          std::ranges::upper_bound(ends, east + kOnOutline, {}, x)};
}

/// The ends that no other pavement or paved area carries on from, from west to east.
std::vector<End> loose_ends(const Site& site) {
  std::vector<End> ends;
  for (const auto& [path, width] : site.pavements) {
    ends.push_back({.point = path.at(0), .width = width});
    if (path.length() >= kTouching) ends.push_back({.point = path.at(path.length()), .width = width});
  }
  std::ranges::stable_sort(ends, {}, [](const End& end) { return end.point.x; });
  Strips areas;
  for (const PavedArea& area : site.paved_areas) areas.add(closed(area.outline), 0);
  std::vector<End> loose;
  for (const End& end : ends) {
    const auto touches = [&](const End& other) { return distance(other.point.xy(), end.point.xy()) < kTouching; };
    if (areas.covers(end.point, Strips::kWidestMargin)) continue;
    if (std::ranges::count_if(ends_within(ends, end.point.x, end.point.x), touches) == 1) loose.push_back(end);
  }
  return loose;
}

/// Twice round an outline, counter-clockwise, so that any stretch of it is one slice.
Path twice_round(std::span<const Vec3> outline) {
  const Path once = closed(outline);
  std::vector<Vec3> points = once.points();
  points.insert(points.end(), once.points().begin(), once.points().end());
  return Path(points);
}

bool has_mouth_on(const Site& site, const Junction& junction, const Path& edge) {
  const auto any_lane = [&](const std::vector<LinkId>& links, bool arriving) {
    return std::ranges::any_of(links, [&](LinkId link) {
      return std::ranges::any_of(site.links[link].lanes, [&](TrackId id) {
        const Track& lane = site.tracks[id];
        const Vec2 mouth = lane.path.at(arriving ? lane.length() : 0).xy();
        return distance(edge.at(edge.project(mouth)).xy(), mouth) < lane.width / 4;
      });
    });
  };
  return any_lane(junction.incoming, true) || any_lane(junction.outgoing, false);
}

void add_corners(const Site& site, const Junction& junction, std::span<const End> loose,
                 std::vector<Pavement>& corners) {
  const Path ring = twice_round(junction.outline);
  const double lap = ring.length() / 2;
  const auto [west, east] = std::ranges::minmax(junction.outline, {}, &Vec3::x);
  std::vector<End> ends;
  for (End end : ends_within(loose, west.x, east.x)) {
    end.station = std::fmod(ring.project(end.point.xy()), lap);
    if (distance(ring.at(end.station).xy(), end.point.xy()) < kOnOutline) ends.push_back(end);
  }
  std::ranges::stable_sort(ends, {}, &End::station);
  for (std::size_t i = 0; ends.size() > 1 && i < ends.size(); ++i) {
    const End& from = ends[i];
    const End& to = ends[(i + 1) % ends.size()];
    const double start = from.station + (from.width / 2);
    const double finish = to.station + (i + 1 == ends.size() ? lap : 0) - (to.width / 2);
    const Path edge = ring.slice(start, std::max(start, finish));
    if (has_mouth_on(site, junction, edge)) continue;

    const double width = std::min(from.width, to.width);
    // The ends are left out of the offset line, where the outline turns sharply into the pavements' mouths.
    const double margin = std::min(width / 4, edge.length() / 2);
    std::vector<Vec3> points = offset_line(edge.slice(margin, edge.length() - margin), width / 2);
    points.insert(points.begin(), from.point);
    points.push_back(to.point);
    corners.push_back({.path = Path(points), .width = width});
  }
}

}  // namespace

std::vector<Pavement> missing_corners(const Site& site) {
  const std::vector<End> loose = loose_ends(site);
  std::vector<Pavement> corners;
  for (const Junction& junction : site.junctions) {
    if (junction.outline.size() > 2) add_corners(site, junction, loose, corners);
  }
  return corners;
}

}  // namespace crossway::scenery
