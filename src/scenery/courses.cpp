#include <algorithm>

#include "scenery/passes.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

constexpr double kLift = 0.03;
constexpr double kLineWidth = 0.16;
constexpr double kDash = 0.8;
constexpr double kDashPitch = 2;
/// A longer course gets wider gaps, so that its cost is bounded.
constexpr double kMostDashes = 20'000;
constexpr int kSquaresEachSide = 4;
constexpr double kSquare = 0.5;

/// A small rectangle that lies on the ground.
void add_patch(Mesh& mesh, const Terrain& terrain, Vec2 from, Vec2 to, double width) {
  const Vec2 side = left_of(unit(to - from)) * (width / 2);
  const auto on_ground = [&](Vec2 point) { return at_height(point, terrain.height_at(point) + kLift); };
  mesh.floor(std::array{on_ground(from - side), on_ground(to - side), on_ground(to + side), on_ground(from + side)});
}

/// Two chequered rows across the end of a course.
void add_finish(Mesh& mesh, const Terrain& terrain, const Path& path) {
  const Vec2 ahead = path.direction_at(path.length()) * kSquare;
  for (int square = -kSquaresEachSide; square < kSquaresEachSide; ++square) {
    const Vec2 from = path.points().back().xy() + (left_of(ahead) * (square + 0.5));
    add_patch(mesh, terrain, from, square % 2 == 0 ? from + ahead : from - ahead, kSquare);
  }
}

}  // namespace

void add_courses(const Physical& physical, Meshes& meshes) {
  Mesh& mesh = meshes[Material::Course];
  for (const Course& course : physical.courses) {
    const Path& path = course.path;
    if (path.length() == 0) continue;
    const double pitch = std::max(kDashPitch, path.length() / kMostDashes);
    for (int dash = 0; (dash + 1) * pitch <= path.length(); ++dash) {
      const double start = (dash + 0.3) * pitch;
      add_patch(mesh, physical.terrain, path.at(start).xy(), path.at(start + kDash).xy(), kLineWidth);
    }
    if (!course.leads_on) add_finish(mesh, physical.terrain, path);
  }
}

}  // namespace crossway::scenery
