#include "scenery/vegetation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "core/dressing.hpp"
#include "core/random.hpp"
#include "scenery/clearings.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/open_ground.hpp"
#include "scenery/passes.hpp"
#include "scenery/trees.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr double kGroveReach = 500;  ///< Beyond the bounds.
constexpr double kGrovePitch = 105;
constexpr double kMostGroves = 300;
constexpr double kCopseReach = 190;  ///< From the focus.
constexpr double kCopsePitch = 38;
constexpr double kAreaPerClump = 22;
constexpr double kMostClumps = 4000;  ///< Over the terrain, and as many again along courses.
constexpr double kLawnReach = 110;
constexpr int kLawnClumps = 500;

struct Spot {
  Vec3 foot;
  Blend blend;
};

/// On the triangles that are drawn, with the blend of the nearest corner.
std::optional<Spot> spot_on(const LandTile& tile, Vec2 point) {
  const std::vector<Vec3>& grid = tile.positions;
  if (point.x < grid.front().x || point.y < grid.front().y || point.x >= grid.back().x || point.y >= grid.back().y)
    return std::nullopt;
  const auto last_before = [&](double Vec3::* axis, double place, std::size_t count, std::size_t step) {
    const auto is_before = [&](std::size_t i) { return grid[i * step].*axis <= place; };
    return step * (*std::ranges::partition_point(std::views::iota(0UZ, count), is_before) - 1);
  };
  const std::size_t row = tile.columns;
  const std::size_t first =
      last_before(&Vec3::x, point.x, row, 1) + last_before(&Vec3::y, point.y, grid.size() / row, row);
  const Vec3 low = grid[first];
  const Vec3 high = grid[first + row + 1];
  const double east = (point.x - low.x) / (high.x - low.x);
  const double north = (point.y - low.y) / (high.y - low.y);
  const double corner = grid[first + (east >= north ? 1 : row)].z;
  const double z = low.z + (std::max(east, north) * (corner - low.z)) + (std::min(east, north) * (high.z - corner));
  return Spot{at_height(point, z), tile.blends[first + (east < 0.5 ? 0 : 1) + (north < 0.5 ? 0 : row)]};
}

Vec2 within_disc(Random& random, double radius) {
  const double angle = 2 * std::numbers::pi * random.uniform();
  return Vec2{std::cos(angle), std::sin(angle)} * (radius * std::sqrt(random.uniform()));
}

class Gardener {
 public:
  Gardener(const Site& site, Scenery& scenery) : site_(&site), scenery_(&scenery), open_(site, scenery) {}

  /// About one in each square of `pitch`, of up to `most` trees.
  void add_groves(Vec2 low, Vec2 high, double pitch, int most) {
    for (int row = 0; low.y + (row * pitch) < high.y; ++row) {
      for (int column = 0; low.x + (column * pitch) < high.x; ++column) {
        Random random(most, row, column);
        const Vec2 centre = low + (Vec2{column + random.uniform(), row + random.uniform()} * pitch);
        add_grove(centre, static_cast<int>(std::pow(random.uniform(), 1.5) * (most + 1)), random);
      }
    }
  }

  /// A few of whatever suits the surface.
  void add_clump(Vec2 centre, Random& random) {
    const bool flowers = random.uniform() < 0.12;
    const double radius = random.between(0.5, 1.8);
    for (auto left = 2 + (random.bits() % 5); left > 0; --left) {
      const std::optional<Spot> spot = free_spot(centre + within_disc(random, radius), 0.4, 0.15);
      if (!spot) continue;
      const auto [grass, dirt, sand, rock] = spot->blend;
      const double luck = random.uniform();
      if (grass > 0.8) {
        plant(*scenery_, flowers ? Plant::Flowers : Plant::Grass, spot->foot, random.between(0.22, 0.42));
      } else if (luck < (0.6 * (dirt + rock)) + (0.06 * sand)) {
        lay_stone(*scenery_, spot->foot, random.between(0.12, 0.34));
      } else if (luck > 0.8 && sand > 0.5 && spot->foot.z > scenery_->water_level.value_or(-kForever) + 0.6) {
        plant(*scenery_, Plant::Grass, spot->foot, random.between(0.3, 0.45)).tint = {4.2, 1.9, 2};
      }
    }
  }

  /// One that the scenario has scattered, on whatever ground is open.
  void add_tuft(const Tuft& tuft) {
    if (const std::optional<Spot> spot = free_spot(tuft.position, 0.4, 0.15)) {
      plant(*scenery_, Plant::Grass, spot->foot, tuft.height);
    }
  }

 private:
  /// A sunflower's spiral keeps the trees apart. Bushes and boulders stand round them.
  void add_grove(Vec2 centre, int trees, Random& random) {
    constexpr double kGoldenAngle = 2.39996;
    constexpr std::array kKinds{Plant::Broadleaf, Plant::Broadleaf, Plant::Broadleaf, Plant::Conifer, Plant::Tall};
    const Plant usual = kKinds.at(random.bits() % kKinds.size());
    const Vec2 axis = unit(within_disc(random, 1));
    const double stretch = random.between(1, 1.7);
    for (int i = 0; i < trees + std::min(trees, 4); ++i) {
      const Vec2 turned =
          (axis * (stretch * std::cos(i * kGoldenAngle))) + (left_of(axis) * std::sin(i * kGoldenAngle));
      const Vec2 point = centre + (turned * (3.6 * std::sqrt(i + 0.3))) + within_disc(random, 1.3);
      const bool is_tree = i < trees;
      const std::optional<Spot> spot = free_spot(point, is_tree ? 6 : 2.5, 0.5);
      if (!spot || can_be_driven(point)) continue;
      if (spot->blend.rock + spot->blend.dirt > 0.5 || (!is_tree && !scenery_->land.empty() && i % 3 == 0)) {
        if (spot->blend.grass + spot->blend.rock > 0.5) lay_stone(*scenery_, spot->foot, random.between(1.2, 3));
      } else if (spot->blend.grass > 0.8) {
        grow(spot->foot, random.uniform() < 0.7 ? usual : kKinds.at(random.bits() % kKinds.size()), is_tree, random);
      }
    }
  }

  void grow(Vec3 foot, Plant kind, bool is_tree, Random& random) {
    const double height = random.between(6.5, 10.5) * (kind == Plant::Broadleaf ? 1 : 1.2);
    plant(*scenery_, is_tree ? kind : Plant::Bush, foot, is_tree ? height : random.between(1, 1.9));
  }

  /// With `room` all round, and at least `freeboard` above any water.
  [[nodiscard]] std::optional<Spot> free_spot(Vec2 point, double room, double freeboard) const {
    if (open_.room_at(point) < room) return std::nullopt;
    std::optional<Spot> spot;
    if (scenery_->land.empty()) spot = {at_height(point, scenery_->bounds.low.z + kGroundHeight), {.grass = 1}};
    for (const LandTile& tile : scenery_->land) {
      if (!spot) spot = spot_on(tile, point);
    }
    return spot && spot->foot.z >= scenery_->water_level.value_or(-kForever) + freeboard ? spot : std::nullopt;
  }

  [[nodiscard]] bool can_be_driven(Vec2 point) const {
    constexpr double kOverhang = 8;
    if (!site_->physical || (site_->physical->cars.empty() && !site_->game)) return false;
    const Terrain& terrain = site_->physical->terrain;
    const Vec2 low = terrain.origin - Vec2{kOverhang, kOverhang};
    const Vec2 high = terrain.far_corner() + Vec2{kOverhang, kOverhang};
    return terrain.is_plain() || (point.x > low.x && point.y > low.y && point.x < high.x && point.y < high.y);
  }

  const Site* site_;
  Scenery* scenery_;
  OpenGround open_;
};

/// Thinly everywhere, and more thickly where the camera will be.
void cover_terrain(const Physical& physical, Gardener& gardener) {
  Random random(1);
  const Vec2 size = physical.terrain.far_corner() - physical.terrain.origin;
  for (int i = 0; i < std::min(kMostClumps, size.x * size.y / kAreaPerClump); ++i)
    gardener.add_clump(physical.terrain.origin + Vec2{size.x * random.uniform(), size.y * random.uniform()}, random);
  const double share = kMostClumps / static_cast<double>(std::max(1UZ, physical.courses.size()));
  for (const Course& course : physical.courses) {
    const double length = course.path.length();
    for (int i = 0; i < std::min(share, 2.5 * length); ++i) {
      const Vec2 point = course.path.at(length * random.uniform()).xy();
      gardener.add_clump(point + within_disc(random, 20), random);
    }
  }
}

void add_own_plants(const Site& site, const Scenery& scenery, Gardener& gardener) {
  const Vec2 focus = scenery.focus.xy();
  if (!site.dressing || site.dressing->street_trees) {
    const Vec2 low = scenery.bounds.low.xy() - Vec2{kGroveReach, kGroveReach};
    const Vec2 high = scenery.bounds.high.xy() + Vec2{kGroveReach, kGroveReach};
    gardener.add_groves(low, high, std::max(kGrovePitch, std::sqrt((high - low).x * (high - low).y / kMostGroves)), 30);
    gardener.add_groves(focus - Vec2{kCopseReach, kCopseReach}, focus + Vec2{kCopseReach, kCopseReach}, kCopsePitch, 5);
  }
  if (!scenery.land.empty()) cover_terrain(*site.physical, gardener);
  Random random(2);
  for (int i = 0; i < kLawnClumps; ++i) gardener.add_clump(focus + within_disc(random, kLawnReach), random);
}

}  // namespace

void add_vegetation(const Site& site, Scenery& scenery) {
  const bool has_tufts = site.dressing && !site.dressing->tufts.empty();
  if (scenery.land_is_endless && !has_tufts) return;
  // Nothing is made up on a map.
  const bool has_own = !scenery.land_is_endless && sheet_of(site) == nullptr;
  if (!has_own && !has_tufts) {
    clear_plants(site, scenery);
    return;
  }
  Gardener gardener(site, scenery);
  if (has_own) add_own_plants(site, scenery, gardener);
  clear_plants(site, scenery);
  if (!has_tufts) return;
  for (const Tuft& tuft : site.dressing->tufts) gardener.add_tuft(tuft);
}

}  // namespace crossway::scenery
