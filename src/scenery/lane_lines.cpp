#include <algorithm>
#include <array>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kInset = 0.16;
constexpr double kTaperLength = 12;

/// The line on one side of a track, where `side` is 1 for its left and -1 for its right.
Band edge(const Track& track, double side, double inset = 0) {
  return Band::around(side * ((track.width / 2) - inset), kLineWidth);
}

/// Hatches the part of a turn bay's lane that is not yet open. `side` points to the through lane.
void hatch_bay(const Painter& painter, const Track& bay, double side) {
  constexpr double kSpacing = 4;
  const double near = side * bay.width / 2;
  const double far = -side * ((bay.width / 2) - kInset);
  const double taper = std::max(0.0, bay.opens_at - kTaperLength);
  painter.line({.from = 0, .to = taper}, edge(bay, side));
  painter.stroke(std::array{Vec2{taper, near}, Vec2{bay.opens_at, far}}, kLineWidth);
  for (int i = 1; (i * kSpacing) + bay.width < taper; ++i) {
    painter.stroke(std::array{Vec2{i * kSpacing, far}, Vec2{(i * kSpacing) + bay.width, near}}, 2 * kLineWidth);
  }
}

/// Between a lane and its neighbour on the side away from the kerb.
void divide_lanes(Mesh& white, const Track& lane, const Track& neighbour, double kerb, const Strips& gaps) {
  if (is_cycle_lane(lane) && is_cycle_lane(neighbour)) return;
  const Painter painter(white, lane.path, gaps);
  const Stretch shared{.from = std::max({0.0, lane.opens_at, neighbour.opens_at}), .to = lane.length()};
  if (lane.allowed.allows(VehicleClass::Car) == neighbour.allowed.allows(VehicleClass::Car) &&
      is_cycle_lane(lane) == is_cycle_lane(neighbour)) {
    painter.dashes(shared, edge(lane, -kerb));
  } else {
    painter.line(shared, edge(lane, -kerb));
  }
  if (lane.opens_at > neighbour.opens_at) hatch_bay(painter, lane, -kerb);
  if (neighbour.opens_at > lane.opens_at) hatch_bay(Painter(white, neighbour.path, gaps), neighbour, kerb);
}

void paint_edge(Mesh& mesh, const Track& track, double side, const Strips& gaps) {
  Painter(mesh, track.path, gaps).line({.from = 0, .to = track.length()}, edge(track, side, kInset));
}

/// Carries the line around a roundabout's island on through the junctions of its ring.
void close_ring(const Site& site, const Track& inner_lane, Mesh& white) {
  for (const TrackId id : inner_lane.exits) {
    const Track& movement = site.tracks[id];
    const Link& next = site.links[site.tracks[movement.to].link];
    if (is_built(movement) && next.in_roundabout && movement.to == next.lanes.back()) {
      paint_edge(white, movement, -kerb_side(site), {});
    }
  }
}

}  // namespace

void add_lane_lines(const Site& site, Meshes& meshes) {
  const double kerb = kerb_side(site);
  Mesh& white = meshes[Material::WhitePaint];
  Strips gaps;  // The crosswalks of junctions lie beyond the ends of the lanes.
  for (const Crosswalk& crosswalk : site.road_crosswalks)
    gaps.add_rectangle(crosswalk.from, crosswalk.to, crosswalk.width);
  for (const Link& link : site.links) {
    if (link.lanes.empty()) continue;
    const Track& inner_lane = site.tracks[link.lanes.back()];
    paint_edge(white, site.tracks[link.lanes.front()], kerb, gaps);
    paint_edge(link.opposite ? meshes[Material::YellowPaint] : white, inner_lane, -kerb, gaps);
    for (std::size_t i = 1; i < link.lanes.size(); ++i) {
      divide_lanes(white, site.tracks[link.lanes[i - 1]], site.tracks[link.lanes[i]], kerb, gaps);
    }
    if (link.in_roundabout) close_ring(site, inner_lane, white);
  }
}

}  // namespace crossway::scenery
