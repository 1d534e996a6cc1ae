#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/architecture.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/outline.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "scenery/user_buildings.hpp"

namespace crossway::scenery {
namespace {

constexpr std::array<std::uint32_t, 9> kWalls{0xf3e3c3, 0xf0c3a4, 0xe3a595, 0xc5dcc6, 0xb9d2e6,
                                              0xf3d88e, 0xf1ede4, 0xd9c6dc, 0xd39478};
/// Stone, brick and render, for real places.
constexpr std::array<std::uint32_t, 9> kSoberWalls{0xf0e4cc, 0xe6c9ae, 0xcf9c86, 0xdcd9d2, 0xc7ccd1,
                                                   0xe9d5a8, 0xf1ede4, 0xd8c3a8, 0xc58f76};
constexpr std::array<std::uint32_t, 4> kAccents{0xd1584c, 0x3f8f86, 0x3e6fa8, 0xe0a23c};
constexpr std::array<std::uint32_t, 4> kTiles{0xc9755c, 0xb5614f, 0x707c8e, 0x94756a};
constexpr double kPlinth = 0.7;
constexpr double kFooting = 0.4;
constexpr double kParapet = 0.45;
/// A site with more gets plainer ones, so that it still opens promptly.
constexpr std::size_t kMostInDetail = 600;
/// In square metres, each ten of which have a window.
constexpr double kMostWallInDetail = 150'000;

std::uint32_t one_of(std::span<const std::uint32_t> colours, Random& random) {
  return colours[random.bits() % colours.size()];
}

/// Its shorter side, if it is a rectangle.
std::optional<double> span_of(std::span<const Vec3> outline) {
  if (outline.size() != 4) return std::nullopt;
  const Vec2 along = (outline[1] - outline[0]).xy();
  const Vec2 across = (outline[3] - outline[0]).xy();
  const bool is_square = std::abs(dot(unit(along), unit(across))) < 0.05;
  if (!is_square || distance(outline[0].xy() + along + across, outline[2].xy()) > 0.3) return std::nullopt;
  return std::min(norm(along), norm(across));
}

/// Where paths end at it, or else in the middle of its longest wall.
std::vector<Vec2> doors_of(const Building& building, const Cells<Vec2>& path_ends) {
  const Path ring = closed(building.outline);
  std::vector<Vec2> doors;
  for (int i = 0; 2 * i < ring.length(); ++i) {
    for (const Vec2 end : path_ends.near(ring.at(2 * i).xy())) {
      const Vec2 door = ring.at(ring.project(end)).xy();
      const bool is_new = std::ranges::none_of(doors, [&](Vec2 other) { return distance(other, door) < 4; });
      if (is_new && distance(door, end) < 3) doors.push_back(door);
    }
  }
  if (!doors.empty()) return doors;
  Stretch longest;
  for (std::size_t i = 1; i < ring.stations().size(); ++i) {
    const Stretch side{.from = ring.stations()[i - 1], .to = ring.stations()[i]};
    if (side.to - side.from > longest.to - longest.from) longest = side;
  }
  return {ring.at((longest.from + longest.to) / 2).xy()};
}

/// Whether each building is drawn in detail. On a map, whose buildings may be of any size, those round the focus are.
std::vector<bool> choose_detail(const Site& site, Vec2 focus) {
  const bool is_mapped = sheet_of(site) != nullptr;
  std::vector<bool> detailed(site.buildings.size(), !is_mapped && site.buildings.size() <= kMostInDetail);
  if (!is_mapped) return detailed;
  std::vector<std::pair<double, std::size_t>> nearest;
  nearest.reserve(site.buildings.size());
  for (std::size_t i = 0; i < site.buildings.size(); ++i)
    nearest.emplace_back(distance(site.buildings[i].outline.front().xy(), focus), i);
  std::ranges::sort(nearest);
  double wall = 0;
  for (const auto& [away, index] : nearest) {
    wall += closed(site.buildings[index].outline).length() * site.buildings[index].height;
    detailed[index] = wall <= kMostWallInDetail;
  }
  return detailed;
}

}  // namespace

std::uint32_t darker(std::uint32_t colour, double share) {
  const auto part = [&](unsigned shift) {
    return static_cast<std::uint32_t>(((colour >> shift) & 0xffU) * share) << shift;
  };
  return part(16) | part(8) | part(0);
}

Style style_for(const Building& building, Random& random) {
  const bool is_small = span_of(building.outline).value_or(kForever) <= 13 && building.height <= 11;
  const bool is_large = closed(building.outline).length() > 75 || building.height > 17;
  return {.wall = one_of(kWalls, random),
          .accent = one_of(kAccents, random),
          .tiles = one_of(kTiles, random),
          .windows = is_large && random.uniform() < 0.5 ? Style::Windows::Wide : Style::Windows::Framed,
          .is_pitched = is_small};
}

void add_building(const Building& building, const Style& style, double ground, Random& random, Meshes& meshes) {
  const std::optional<double> span = style.is_pitched ? span_of(building.outline) : std::nullopt;
  const double floor = std::ranges::min(building.outline, {}, &Vec3::z).z;
  const double crown = span ? std::min(0.3 * *span, building.height / 3) : std::min(kParapet, building.height / 4);
  const double height = building.height - crown;
  const double plinth = std::min(kPlinth, height / 4);
  std::vector<Vec3> eaves;
  for (std::size_t i = 0; i < building.outline.size(); ++i) {
    const Wall wall{.from = building.outline[i].xy(),
                    .to = building.outline[(i + 1) % building.outline.size()].xy(),
                    .floor = floor,
                    .height = height};
    Mesh& walls = meshes[Material::Wall];
    wall.add_panel(walls.tint(darker(style.wall, 0.72)), {0, ground - floor}, {wall.length(), plinth});
    wall.add_panel(walls.tint(style.wall), {0, plinth}, {wall.length(), height});
    add_facade(wall, style, random, meshes);
    eaves.push_back(wall.at(0, height));
  }
  if (span) {
    add_pitched_roof(eaves, crown, style, meshes);
  } else {
    add_flat_roof(eaves, crown, style, random, meshes);
  }
}

void add_buildings(const Site& site, Scenery& scenery) {
  Cells<Vec2> path_ends;
  for (const Pavement& footpath : site.footpaths) {
    if (footpath.path.length() == 0) continue;
    for (const Vec3 end : {footpath.path.points().front(), footpath.path.points().back()})
      path_ends.file(end.xy(), end.xy() - Vec2{4, 4}, end.xy() + Vec2{4, 4});
  }
  const std::vector<bool> detailed = choose_detail(site, scenery.focus.xy());
  for (std::size_t i = 0; i < site.buildings.size(); ++i) {
    const Building& building = site.buildings[i];
    if (building.outline.size() < 3 || has_user_model(site, building)) continue;
    Random random(1, i);
    Style style = style_for(building, random);
    style.wall = (sheet_of(site) != nullptr ? kSoberWalls : kWalls).at(i % kWalls.size());
    style.doors = doors_of(building, path_ends);
    if (!detailed[i]) style.windows = Style::Windows::Banded;
    // A map may have a tunnel below.
    const double ground = sheet_of(site) != nullptr ? std::ranges::min(building.outline, {}, &Vec3::z).z - kFooting
                                                    : scenery.bounds.low.z + kGroundHeight;
    add_building(building, style, ground, random, scenery.meshes);
  }
}

}  // namespace crossway::scenery
