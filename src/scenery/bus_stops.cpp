#include <algorithm>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"
#include "scenery/room.hpp"

namespace crossway::scenery {
namespace {

void paint_zigzag(Mesh& yellow, const Track& lane, const BusStop& stop, double kerb) {
  const double length = stop.to - stop.from;
  const int legs = 2 * std::max(1, static_cast<int>(length / 4));
  const double outer = kerb * ((lane.width / 2) - 0.4);
  std::vector<Vec2> points;
  for (int i = 0; i <= legs; ++i) points.push_back({stop.from + (length * i / legs), i % 2 == 0 ? outer : 0});
  Painter(yellow, lane.path).stroke(points, kLineWidth);
}

void add_sign(Meshes& meshes, Vec3 foot, Vec2 along) {
  meshes[Material::Metal].box(raised(foot, kGroundHeight), along, {0.08, 0.08, 2.5});
  meshes[Material::Sign].box(raised(foot, 2.4), along, {0.1, 0.6, 0.6});
}

/// Open towards the road, with glass behind a bench.
void add_shelter(Meshes& meshes, const Box& plot, double ground, Vec2 outwards) {
  constexpr double kHeight = 2.55;
  const Vec3 middle = at_height(plot.centre, ground + Footing::kPavingHeight);
  const Vec3 back = moved(middle, outwards * (plot.half_width - 0.15));
  const double length = 2 * plot.half_length;
  for (const double end : {-0.46, 0.0, 0.46})
    meshes[Material::Metal].box(moved(back, plot.axis * (end * length)), plot.axis, {0.09, 0.12, kHeight});
  meshes[Material::Wall].tint(0xbcd9e6).box(raised(back, 0.3), plot.axis, {0.92 * length, 0.03, 1.9});
  meshes[Material::Wall].tint(0xb98a58).box(raised(moved(back, outwards * -0.3), 0.42), plot.axis,
                                            {0.7 * length, 0.42, 0.07});
  meshes[Material::Sign].box(raised(middle, kHeight), plot.axis, {length, 2 * plot.half_width, 0.12});
}

}  // namespace

void add_bus_stops(const Site& site, Streetscape& streets, Scenery& scenery) {
  if (site.bus_stops.empty()) return;
  constexpr double kHalfDepth = 0.8;
  const double kerb = kerb_side(site);
  Meshes& meshes = scenery.meshes;
  Room room(site, streets, scenery);
  for (const BusStop& stop : site.bus_stops) {
    const Track& lane = site.tracks[stop.lane];
    paint_zigzag(meshes[Material::YellowPaint], lane, stop, kerb);

    const double middle = (stop.from + stop.to) / 2;
    const Vec2 along = lane.path.direction_at(middle);
    const Vec2 outwards = left_of(along) * kerb;
    if (const auto foot = streets.footways.behind(streets.carriageway, lane.path.at(stop.to), outwards)) {
      add_sign(meshes, *foot, along);
      room.take({.centre = foot->xy(), .half_length = 0.3, .half_width = 0.3});
    }
    const auto front = streets.footways.behind(streets.carriageway, lane.path.at(middle), outwards);
    if (!front) continue;
    const Box plot{front->xy() + (outwards * kHalfDepth), along, 2.1, kHalfDepth};
    const auto is_in_the_way = [&](Vec3 corner) {
      return streets.carriageway.covers(corner, kShoulder) || streets.footways.covers(corner, 0) ||
             room.is_taken(corner, 0);
    };
    if (std::ranges::any_of(corners_of(plot, front->z), is_in_the_way)) continue;
    add_shelter(meshes, plot, front->z, outwards);
    streets.raise(meshes[Material::Paving],
                  corners_of({plot.centre, along, plot.half_length + 0.3, kHalfDepth + 0.25}, front->z));
    room.take(plot);
  }
}

}  // namespace crossway::scenery
