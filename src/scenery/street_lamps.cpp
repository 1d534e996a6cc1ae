#include <array>
#include <cmath>

#include "scenery/passes.hpp"
#include "scenery/room.hpp"

namespace crossway::scenery {
namespace {

constexpr std::size_t kMostLamps = 4000;
constexpr double kClearance = 0.25;
constexpr double kNearestNeighbour = 9;

/// A kind of lamp. It stands on the origin, with its street along x.
struct Lamps {
  Copies copies;
  Vec3 light;
  double spacing = 0;
};

void add_bar(Mesh& mesh, Vec3 from, Vec3 to, double half) {
  std::vector<Vec3> corners;
  for (const Vec3 end : {from, to}) {
    for (const Vec3 shift : {Vec3{0, half, half}, {0, -half, half}, {0, half, -half}, {0, -half, -half}})
      corners.push_back(end + shift);
  }
  mesh.hull(corners);
}

Lamps road_lamps() {
  Lamps lamps{.copies = {.name = "street lamp"}, .light = {2.45, 0, 7.75}, .spacing = 30};
  Mesh& metal = lamps.copies.meshes[Material::Metal];
  add_turned(metal, {}, std::array<Ring, 4>{{{0.15, 0}, {0.14, 1.1}, {0.09, 1.25}, {0.06, 7.3}}});
  add_bar(metal, {0, 0, 7.25}, {0.7, 0, 7.8}, 0.05);
  add_bar(metal, {0.7, 0, 7.8}, {2.05, 0, 7.95}, 0.045);
  metal.box(raised(lamps.light, 0.14), {1, 0}, {1, 0.38, 0.11});
  lamps.copies.meshes[Material::Lantern].box(raised(lamps.light, 0.04), {1, 0}, {0.8, 0.3, 0.1});
  return lamps;
}

Lamps path_lamps() {
  Lamps lamps{.copies = {.name = "path lamp"}, .light = {0, 0, 4}, .spacing = 36};
  Mesh& metal = lamps.copies.meshes[Material::Metal];
  add_turned(metal, {}, std::array<Ring, 4>{{{0.1, 0}, {0.09, 0.8}, {0.05, 0.9}, {0.045, 3.8}}});
  add_turned(metal, lamps.light, std::array<Ring, 3>{{{0, 0.24}, {0.34, 0.24}, {0, 0.42}}});
  add_turned(lamps.copies.meshes[Material::Lantern], lamps.light,
             std::array<Ring, 3>{{{0, -0.22}, {0.13, -0.22}, {0.22, 0.24}}});
  return lamps;
}

/// At `s`, or a little to either side of it.
std::optional<Vec3> foot_near(const Roadside& roadside, double s, const Room& room) {
  for (const double shift : {0.0, 2.0, -2.0, 4.0}) {
    const Vec3 edge = roadside.edge_at(s + shift);
    const Vec2 outwards = roadside.outwards_at(s + shift);
    const std::optional<double> depth = room.depth_of_street(edge, outwards, kClearance);
    if (!depth) continue;
    const Vec3 foot = moved(edge, outwards * *depth);
    if (room.is_free(foot, kClearance) && !room.is_taken(foot, 1)) return foot;
  }
  return std::nullopt;
}

}  // namespace

void add_street_lamps(const Site& site, Room& room, Scenery& scenery) {
  std::array kinds{road_lamps(), path_lamps()};
  Strips lit;
  for (const Roadside& roadside : roadsides_of(site, scenery.focus)) {
    if (scenery.lamps.size() >= kMostLamps) break;
    Lamps& kind = kinds.at(roadside.is_footpath ? 1 : 0);
    const double length = roadside.path->length();
    const auto count = static_cast<int>(std::round((length / kind.spacing) + 0.2));
    // The two sides of a street take turns.
    const double phase = roadside.side == kerb_side(site) ? 0.25 : 0.75;
    for (int i = 0; i < count && scenery.lamps.size() < kMostLamps; ++i) {
      const double s = length * (i + phase) / count;
      const std::optional<Vec3> foot = foot_near(roadside, s, room);
      if (!foot || lit.covers(*foot)) continue;
      const Vec2 inwards = -roadside.outwards_at(s);
      const Placement placement{.position = room.on_ground(*foot), .rotation = Rotation::facing(inwards)};
      kind.copies.placements.push_back(placement);
      scenery.lamps.push_back(placement.position + placement.rotation.turn(kind.light));
      lit.add(Path(std::array{*foot, moved(*foot, inwards * 0.1)}), 2 * kNearestNeighbour);
      room.take({.centre = foot->xy(), .axis = inwards, .half_length = 0.5, .half_width = 0.5});
    }
  }
  for (Lamps& kind : kinds) {
    if (!kind.copies.placements.empty()) scenery.copies.push_back(std::move(kind.copies));
  }
}

}  // namespace crossway::scenery
