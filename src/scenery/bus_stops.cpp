#include <algorithm>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"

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

void add_shelter(Meshes& meshes, Vec3 back, Vec2 along, Vec2 outwards) {
  meshes[Material::Metal].box(raised(back, kGroundHeight), along, {3.6, 0.08, 2.5});
  meshes[Material::Concrete].box(raised(moved(back, outwards * -0.3), 0.45), along, {2.6, 0.4, 0.08});
  meshes[Material::Sign].box(raised(moved(back, outwards * -0.6), 2.4), along, {4, 1.5, 0.12});
}

}  // namespace

void add_bus_stops(const Site& site, const Carriageway& carriageway, Meshes& meshes) {
  constexpr double kShelterDepth = 1.6;
  const double kerb = kerb_side(site);
  for (const BusStop& stop : site.bus_stops) {
    const Track& lane = site.tracks[stop.lane];
    paint_zigzag(meshes[Material::YellowPaint], lane, stop, kerb);

    const double middle = (stop.from + stop.to) / 2;
    const Vec2 along = lane.path.direction_at(middle);
    const Vec2 outwards = left_of(along) * kerb;
    if (const auto foot = carriageway.roadside(lane.path.at(stop.to), outwards)) add_sign(meshes, *foot, along);
    if (const auto front = carriageway.roadside(lane.path.at(middle), outwards)) {
      const Vec3 back = moved(*front, outwards * kShelterDepth);
      if (!carriageway.covers(back, 0.5)) add_shelter(meshes, back, along, outwards);
    }
  }
}

}  // namespace crossway::scenery
