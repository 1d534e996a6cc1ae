#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/outline.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr std::array kWalls{Material::Sandstone, Material::Brick, Material::Plaster, Material::Stone};
constexpr double kStorey = 3.3;
constexpr double kBay = 3.2;
constexpr double kParapet = 0.35;
constexpr double kRelief = 0.03;
/// A larger wall gets larger windows, so that its cost is bounded.
constexpr int kMostWindows = 60;

void add_panel(Mesh& mesh, Vec2 from, Vec2 to, double low, double high) {
  mesh.face(std::array{at_height(from, low), at_height(to, low), at_height(to, high), at_height(from, high)});
}

void add_building(const Building& building, Material wall, double ground, Meshes& meshes) {
  const double floor = std::ranges::min(building.outline, {}, &Vec3::z).z;
  const double top = floor + building.height;
  const double roof = top - std::min(kParapet, building.height / 4);
  Mesh& walls = meshes[wall];
  std::vector<Vec3> deck;
  for (std::size_t i = 0; i < building.outline.size(); ++i) {
    const Vec2 corner = building.outline[i].xy();
    const Vec2 next = building.outline[(i + 1) % building.outline.size()].xy();
    add_panel(walls, corner, next, ground, top);
    add_panel(walls, next, corner, roof, top);
    add_windows(meshes[Material::Window], corner, next, floor, roof - floor);
    deck.push_back(at_height(corner, roof));
  }
  fill_outline(meshes[Material::Roof], deck);
}

}  // namespace

void add_windows(Mesh& glass, Vec2 from, Vec2 to, double floor, double height) {
  const Vec2 start = from - (left_of(unit(to - from)) * kRelief);
  const int bays = std::min(kMostWindows, static_cast<int>(distance(from, to) / kBay));
  const int storeys = std::min(kMostWindows, static_cast<int>(std::round(height / kStorey)));
  const auto along = [&](double bay) { return start + ((to - from) * (bay / bays)); };
  const auto up = [&](double storey) { return floor + (height * storey / storeys); };
  for (int storey = 0; storey < storeys; ++storey) {
    for (int bay = 0; bay < bays; ++bay)
      add_panel(glass, along(bay + 0.22), along(bay + 0.78), up(storey + 0.3), up(storey + 0.78));
  }
}

void add_buildings(const Site& site, Scenery& scenery) {
  for (std::size_t i = 0; const Building& building : site.buildings) {
    if (building.outline.size() < 3) continue;
    add_building(building, kWalls.at(i++ % kWalls.size()), scenery.bounds.low.z + kGroundHeight, scenery.meshes);
  }
}

}  // namespace crossway::scenery
