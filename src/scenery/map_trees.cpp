#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "scenery/map_ground.hpp"
#include "scenery/passes.hpp"
#include "scenery/room.hpp"
#include "scenery/trees.hpp"

namespace crossway::scenery {
namespace {

constexpr double kWoodPitch = 8;
/// More wood than holds this many is planted more thinly.
constexpr double kMostWoodTrees = 12000;
constexpr double kTrunk = 0.35;
constexpr std::array<Vec2, 8> kCompass{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7, 0.7}, {-0.7, -0.7}, {-0.7, 0.7}, {0.7, -0.7}}};

/// Streets are often drawn wider than they are, so a tree may have to step aside.
std::optional<Vec3> foot_near(Vec2 place, const Room& room) {
  for (const double step : {0.0, 0.8, 1.6, 2.4, 3.2}) {
    for (const Vec2 way : std::span(kCompass).first(step == 0 ? 1 : kCompass.size())) {
      const Vec3 foot = room.on_ground(at_height(place + (way * step), 0));
      if (room.is_free(foot, kTrunk) && !room.is_taken(foot, 1)) return foot;
    }
  }
  return std::nullopt;
}

void plant_tree(const MapTree& tree, Room& room, Scenery& scenery) {
  const std::optional<Vec3> foot = foot_near(tree.position, room);
  if (!foot) return;
  Random random(3, std::llround(tree.position.x), std::llround(tree.position.y));
  const double height = tree.height > 0 ? tree.height : random.between(7, 10);
  plant(scenery, room.hides_signal(*foot) ? Plant::Tall : Plant::Broadleaf, *foot, height);
  room.take({.centre = foot->xy(), .half_length = kTrunk, .half_width = kTrunk});
}

void plant_wood(const MapSheet& sheet, std::size_t index, double pitch, const MapGround& ground, const Room& room,
                Scenery& scenery) {
  constexpr std::array kKinds{Plant::Broadleaf, Plant::Broadleaf, Plant::Broadleaf,
                              Plant::Broadleaf, Plant::Tall,      Plant::Conifer};
  const auto [low, high] = shapes::extent_of(sheet.cover[index].outline);
  const auto line_at = [&](double place) { return static_cast<int>(std::floor(place / pitch)); };
  for (int row = line_at(low.y); row <= line_at(high.y); ++row) {
    for (int column = line_at(low.x); column <= line_at(high.x); ++column) {
      Random random(4, row, column);
      const Vec2 place = Vec2{column + random.between(0.1, 0.9), row + random.between(0.1, 0.9)} * pitch;
      if (ground.top_at(place) != index) continue;
      const Vec3 foot = room.on_ground(at_height(place, 0));
      if (!room.is_free(foot, 1) || room.hides_signal(foot)) continue;
      plant(scenery, kKinds.at(random.bits() % kKinds.size()), foot, random.between(9, 15));
    }
  }
}

}  // namespace

void add_map_trees(const MapSheet& sheet, Room& room, Scenery& scenery) {
  for (const MapTree& tree : sheet.trees) plant_tree(tree, room, scenery);
  double wooded = 0;
  for (const LandCover& cover : sheet.cover) {
    if (cover.kind == LandCover::Kind::Wood) wooded += std::abs(shapes::signed_area(cover.outline));
  }
  const double pitch = std::max(kWoodPitch, std::sqrt(wooded / kMostWoodTrees));
  const MapGround ground(sheet);
  for (std::size_t i = 0; i < sheet.cover.size(); ++i) {
    if (sheet.cover[i].kind == LandCover::Kind::Wood) plant_wood(sheet, i, pitch, ground, room, scenery);
  }
}

}  // namespace crossway::scenery
