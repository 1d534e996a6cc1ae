#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenery/land_colours.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

// Above the ground, and below the roads.
constexpr double kYardLift = 0.015;
constexpr double kCoverLift = 0.03;

constexpr double kYardDepth = 14;
/// A building with no more floor and height than this is taken to stand in a garden.
constexpr double kHouseFloor = 300;
constexpr double kHouseHeight = 8;

struct Coat {
  Material material = Material::Meadow;
  std::uint32_t tint = Mesh::kUntinted;
};
/// In the order of the kinds.
constexpr std::array<Coat, 5> kCoats{{{.material = Material::Pond},
                                      {.material = Material::Meadow, .tint = 0x7fb25e},
                                      {.material = Material::Meadow, .tint = 0x62904f},
                                      {.material = Material::Bare, .tint = 0xdcc9a0},
                                      {.material = Material::Bare, .tint = 0x94979c}}};

/// A convex shape all round a building, counter-clockwise. None for a house.
std::vector<Vec2> yard_of(const Building& building) {
  constexpr int kSides = 16;
  std::vector<Vec2> corners(building.outline.size());
  std::ranges::transform(building.outline, corners.begin(), &Vec3::xy);
  if (shapes::signed_area(corners) <= kHouseFloor && building.height <= kHouseHeight) return {};
  std::vector<Vec2> yard;
  yard.reserve(kSides);
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    const Vec2 way{std::cos(angle), std::sin(angle)};
    yard.push_back(std::ranges::max(corners, {}, [&](Vec2 corner) { return dot(corner, way); }) + (way * kYardDepth));
  }
  return yard;
}

/// On a terrain a yard is a share of the land's surface, which costs no triangles.
void wear_away(const std::vector<Vec2>& yard, LandTile& tile) {
  constexpr Blend kWorn{.dirt = 0.35, .sand = 0.2};
  const auto [low, high] = shapes::extent_of(yard);
  const std::span<const Vec3> grid = tile.positions;
  if (high.x < grid.front().x || low.x > grid.back().x) return;
  for (std::size_t first = 0; first < grid.size() && grid[first].y <= high.y; first += tile.columns) {
    if (grid[first].y < low.y) continue;
    for (const Vec3& point :
         std::ranges::subrange(std::ranges::lower_bound(grid.subspan(first, tile.columns), low.x, {}, &Vec3::x),
                               std::ranges::upper_bound(grid.subspan(first, tile.columns), high.x, {}, &Vec3::x))) {
      const auto is_outside = [&](Vec2 from, Vec2 to) { return cross(to - from, point.xy() - from) < 0; };
      if (std::ranges::adjacent_find(yard, is_outside) != yard.end() || is_outside(yard.back(), yard.front())) continue;
      const auto index = static_cast<std::size_t>(&point - grid.data());
      tile.blends[index] = kWorn;
      tile.colours[index] = colour_of(kWorn);
    }
  }
}

/// A map seldom says what lies between a town's buildings, but it is not a lawn.
void add_yards(const Site& site, Scenery& scenery) {
  for (const Building& building : site.buildings) {
    const std::vector<Vec2> yard = yard_of(building);
    if (yard.empty()) continue;
    if (scenery.land.empty()) drape(yard, kYardLift, scenery, scenery.meshes[Material::Yard]);
    for (LandTile& tile : scenery.land) wear_away(yard, tile);
  }
}

}  // namespace

void add_map_cover(const Site& site, Scenery& scenery) {
  const MapSheet* sheet = sheet_of(site);
  if (sheet == nullptr) return;
  add_yards(site, scenery);
  const MapGround ground(*sheet);
  for (std::size_t i = 0; i < sheet->cover.size(); ++i) {
    // Only the sea reaches beyond the map. A terrain has its own, and this one would climb its banks.
    const auto [low, high] = shapes::extent_of(sheet->cover[i].outline, -1);
    const bool is_sea =
        low.x < sheet->low.x || low.y < sheet->low.y || high.x > sheet->high.x || high.y > sheet->high.y;
    if (is_sea && scenery.water_level) continue;
    const auto [material, tint] = kCoats.at(std::to_underlying(sheet->cover[i].kind));
    Mesh& mesh = scenery.meshes[material].tint(tint);
    for (const std::array<Vec2, 3>& triangle : ground.showing(i).triangles())
      drape(triangle, kCoverLift, scenery, mesh);
  }
}

}  // namespace crossway::scenery
