#include "scenery/bake/floors.hpp"

#include <algorithm>
#include <array>

#include "core/rotation.hpp"

namespace crossway::scenery {
namespace {

/// A surface that is closer than this beneath another is buried, as grass is under a road.
constexpr double kLeastHeadroom = 0.35;
constexpr int kMostSurfaces = 64;

Ray down_from(const Occluders& occluders, Vec3 point) {
  return {point, {0, 0, -1}, std::max(0.0, point.z - occluders.bottom())};
}

/// Within a building, one sees the backs of its walls. Meshes need not be closed for that.
bool is_indoors(const Occluders& occluders, Vec3 point) {
  constexpr std::array<Vec3, 3> kLooksRound{{{0.96, 0.28, 0}, {-0.72, 0.69, 0}, {-0.24, -0.97, 0}}};
  const auto meets_back = [&](Vec3 along) {
    const Hit hit = occluders.cast({point + Vec3{0, 0, 0.1}, along, 200});
    return hit.found && !hit.is_copy && dot(hit.normal, along) > 0;
  };
  return std::ranges::count_if(kLooksRound, meets_back) >= 2;
}

/// Goes on down from the first thing that a ray from the sky met.
Floor descend(const Occluders& occluders, Ray ray, Hit hit) {
  Floor floor{.point = at_height(ray.from.xy(), occluders.bottom())};
  bool is_covered = false;
  for (int surfaces = 0; hit.found && surfaces < kMostSurfaces; ++surfaces) {
    const Vec3 point = ray.from + (ray.along * hit.distance);
    if (!hit.is_copy && hit.normal.z > 0) {
      if (!is_covered) {
        floor = {.point = point, .normal = direction_of(hit.normal)};
      } else if (!is_indoors(occluders, point)) {
        floor = {.point = point, .normal = direction_of(hit.normal), .to_next = floor.point.z - point.z};
      }
      is_covered = true;
    }
    // A copy may be a low thing that stands on the floor, so only a solid buries what is close beneath it.
    ray = down_from(occluders, point - Vec3{0, 0, hit.is_copy || hit.normal.z <= 0 ? 0.01 : kLeastHeadroom});
    hit = occluders.cast(ray);
  }
  return floor;
}

}  // namespace

std::vector<Floor> find_floors(const Occluders& occluders, std::span<const Vec2> places) {
  std::vector<Ray> rays;
  rays.reserve(places.size());
  for (const Vec2 place : places) rays.push_back(down_from(occluders, at_height(place, occluders.top())));
  std::vector<Hit> hits(rays.size());
  occluders.cast(rays, hits);
  std::vector<Floor> floors(rays.size());
  for (std::size_t i = 0; i < rays.size(); ++i) floors[i] = descend(occluders, rays[i], hits[i]);
  return floors;
}

}  // namespace crossway::scenery
