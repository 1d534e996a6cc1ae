// Each texel holds how much sky the floor sees, and how high the things that hide the rest reach. Walls, trunks and
// vehicles take the floor's shade at their feet, and lose it by that height. Neighbouring texels look in different
// directions, and a blur of just that pattern's size joins them, so that few rays leave no noise.

#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/bake/bake.hpp"
#include "scenery/bake/floors.hpp"
#include "scenery/scenery.hpp"

namespace crossway::scenery {
namespace {

constexpr int kPattern = 3;
constexpr int kRaysEach = 10;
constexpr int kDirections = kPattern * kPattern * kRaysEach;
constexpr double kReach = 10;
constexpr double kLift = 0.02;
constexpr double kGoldenAngle = 2.399963229728653;
/// Rays meet a wall all the way up, so its shade ends above their mean.
constexpr double kSpanOverMean = 1.6;
/// How high a wall is shaded at most, and how many texels from it the viewer looks that up.
constexpr double kWallSpan = 4.5;
constexpr int kBesideWall = 3;
/// Further beyond the site, the shade of a tree is too small to see.
constexpr Vec2 kMargin{150, 150};

struct Sample {
  float height = 0;
  float to_next = 0;
  float slope = 0;
  float hidden = 0;  ///< The share of the sky.
  float rise = 0;    ///< The mean height of what hides it, times `hidden`.
};

/// An even spiral over the sky, denser overhead as light from there counts for more.
std::array<Vec3, kDirections> sky_directions() {
  std::array<Vec3, kDirections> directions;
  for (int i = 0; i < kDirections; ++i) {
    const double share = (i + 0.5) / kDirections;
    directions[i] = at_height(Vec2{std::cos(kGoldenAngle * i), std::sin(kGoldenAngle * i)} * std::sqrt(share),
                              std::sqrt(1 - share));
  }
  return directions;
}

/// Turned as the vertical must be to become `normal`, which points upwards.
Vec3 tilted(Vec3 direction, Vec3 normal) {
  const Vec3 halfway = normal + Vec3{0, 0, 1};
  const Vec3 mirrored{-direction.x, -direction.y, direction.z};
  return (halfway * (dot(halfway, mirrored) / halfway.z)) - mirrored;
}

void sample_row(const Occluders& occluders, const LightMap& map, const Level& level, int row,
                std::span<Sample> samples) {
  static const std::array<Vec3, kDirections> directions = sky_directions();
  for (int first = 0; first < kPattern; ++first) {
    std::vector<Vec2> places;
    for (int column = first; column < map.side; column += kPattern) places.push_back(map.place_of(level, column, row));
    const std::vector<Floor> floors = find_floors(occluders, places);
    const auto sample_of = [&](std::size_t i) -> Sample& { return samples[first + (i * kPattern)]; };
    std::vector<Ray> rays(floors.size());
    std::vector<Hit> hits(floors.size());
    for (std::size_t i = 0; i < floors.size(); ++i) {
      const Floor& floor = floors[i];
      rays[i] = {.from = floor.point + (floor.normal * kLift), .reach = kReach};
      sample_of(i) = {.height = static_cast<float>(floor.point.z),
                      .to_next = static_cast<float>(floor.to_next),
                      .slope = static_cast<float>(norm(floor.normal.xy()) / std::max(0.3, floor.normal.z))};
    }
    for (int way = first + (kPattern * (row % kPattern)); way < kDirections; way += kPattern * kPattern) {
      for (std::size_t i = 0; i < rays.size(); ++i) rays[i].along = tilted(directions[way], floors[i].normal);
      occluders.cast(rays, hits);
      for (std::size_t i = 0; i < rays.size(); ++i) {
        if (!hits[i].found) continue;
        const double weight = (1 - (hits[i].distance * hits[i].distance / (kReach * kReach))) / kRaysEach;
        sample_of(i).hidden += static_cast<float>(weight);
        sample_of(i).rise += static_cast<float>(weight * hits[i].distance * std::max(0.0, rays[i].along.z));
      }
    }
  }
}

/// Close to a wall, rays end too soon to tell its height. The floor on top of it does.
double highest_floor_near(std::span<const Sample> samples, int side, int column, int row) {
  float highest = samples[(row * side) + column].height;
  for (int y = std::max(0, row - kBesideWall); y <= std::min(side - 1, row + kBesideWall); ++y) {
    for (int x = std::max(0, column - kBesideWall); x <= std::min(side - 1, column + kBesideWall); ++x) {
      highest = std::max(highest, samples[(y * side) + x].height);
    }
  }
  return highest;
}

/// Joins a sample with those around it that are on the same floor.
Texel blurred(const LightMap& map, const Level& level, std::span<const Sample> samples, int column, int row) {
  const Sample& own = samples[(row * map.side) + column];
  const double step = 0.1 + ((0.1 + (2 * own.slope)) * level.size / map.side);
  double count = 0;
  double hidden = 0;
  double rise = 0;
  for (int y = std::max(0, row - 1); y <= std::min(map.side - 1, row + 1); ++y) {
    for (int x = std::max(0, column - 1); x <= std::min(map.side - 1, column + 1); ++x) {
      const Sample& other = samples[(y * map.side) + x];
      if (std::abs(other.height - own.height) > step) continue;
      ++count;
      hidden += other.hidden;
      rise += other.rise;
    }
  }
  if (hidden == 0) return map.pack(own.height, 1, 0);
  const double wall = std::min(kWallSpan, highest_floor_near(samples, map.side, column, row) - own.height);
  const double span = std::max(wall, kSpanOverMean * rise / hidden);
  return map.pack(own.height, 1 - (hidden / count), std::min<double>(span, own.to_next));
}

}  // namespace

std::optional<LightMap> bake_ambient(const Scenery& scenery, const Occluders& occluders, const Progress& progress,
                                     int side) {
  const auto [low, high] = scenery.bounds;
  LightMap map{.side = side, .levels = plan_levels(scenery.focus.xy(), low.xy() - kMargin, high.xy() + kMargin)};
  map.span_heights(occluders.bottom(), occluders.top());
  std::vector<Sample> samples(static_cast<std::size_t>(side) * side);
  map.texels.reserve(samples.size() * map.levels.size());
  double rows_done = 0;
  for (const Level& level : map.levels) {
    for (int row = 0; row < side; ++row) {
      if (!progress(rows_done++ / static_cast<double>(side * map.levels.size()))) return std::nullopt;
      sample_row(occluders, map, level, row, std::span(samples).subspan(row * side, side));
    }
    for (int i = 0; i < side * side; ++i) map.texels.push_back(blurred(map, level, samples, i % side, i / side));
  }
  return map;
}

}  // namespace crossway::scenery
