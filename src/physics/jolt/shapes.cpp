#include "physics/jolt/engine.hpp"
//
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <stdexcept>

#include "scenery/street_solids.hpp"

namespace crossway::physics::jolt {
namespace {

constexpr float kRounding = 0.01F;
constexpr float kPlainReach = 1e5;
// Jolt's height fields are square, and each is quantised over its own range, so the ground is laid in tiles.
constexpr std::size_t kTile = 128;
constexpr double kWall = 0.3;

JPH::ShapeRefC made(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) throw std::runtime_error("a solid could not be made: " + std::string(result.GetError()));
  return result.Get();
}

/// Jolt's ground has y up. This takes its x to north and its z to east, so that cells split as a Terrain's do.
JPH::Quat upright() { return {0.5F, 0.5F, 0.5F, 0.5F}; }

Fixture tile_at(const Terrain& terrain, std::size_t column, std::size_t row) {
  JPH::HeightFieldShapeSettings tile;
  tile.mSampleCount = kTile;
  tile.mScale = {static_cast<float>(terrain.spacing.y), 1, static_cast<float>(terrain.spacing.x)};
  tile.mHeightSamples.resize(kTile * kTile, JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (std::size_t east = 0; east < std::min(kTile, terrain.columns - column); ++east) {
    for (std::size_t north = 0; north < std::min(kTile, terrain.rows - row); ++north) {
      tile.mHeightSamples[(east * kTile) + north] = terrain.heights[((row + north) * terrain.columns) + column + east];
    }
  }
  const Vec2 corner{terrain.spacing.x * static_cast<double>(column), terrain.spacing.y * static_cast<double>(row)};
  return {.shape = made(tile),
          .position = to_jolt(at_height(terrain.origin + corner, 0)),
          .rotation = upright(),
          .owner = {.ground = true}};
}

void lay_ground(const Terrain& terrain, std::vector<Fixture>& fixtures) {
  if (terrain.is_plain()) {
    const JPH::PlaneShapeSettings plain(JPH::Plane(JPH::Vec3::sAxisZ(), 0), nullptr, kPlainReach);
    fixtures.push_back(
        {.shape = made(plain), .position = to_jolt(Vec3{.z = terrain.plain_height}), .owner = {.ground = true}});
    return;
  }
  for (std::size_t row = 0; row + 1 < terrain.rows; row += kTile - 1) {
    for (std::size_t column = 0; column + 1 < terrain.columns; column += kTile - 1) {
      fixtures.push_back(tile_at(terrain, column, row));
    }
  }
}

Fixture upright_box(const Box& box, double ground, double height) {
  const JPH::BoxShapeSettings shape(to_jolt(Vec3{box.half_length, box.half_width, height / 2}), 0);
  return {.shape = made(shape),
          .position = to_jolt(at_height(box.centre, ground + (height / 2))),
          .rotation = to_jolt(Rotation::facing(box.axis))};
}

void raise_walls(const Building& building, std::vector<Fixture>& fixtures) {
  for (std::size_t i = 0; i < building.outline.size(); ++i) {
    const Vec3 from = building.outline[i];
    const Vec2 along = (building.outline[(i + 1) % building.outline.size()] - from).xy();
    if (norm(along) < kWall) continue;
    const Box wall{.centre = from.xy() + (along * 0.5) + (left_of(unit(along)) * (kWall / 2)),
                   .axis = unit(along),
                   .half_length = norm(along) / 2,
                   .half_width = kWall / 2};
    fixtures.push_back(upright_box(wall, from.z, building.height));
  }
}

Fixture fixture_of(const Obstacle& obstacle) {
  Fixture fixture = upright_box(obstacle.box, obstacle.ground, obstacle.height);
  if (!is_round(obstacle.kind)) return fixture;
  fixture.shape = made(JPH::CylinderShapeSettings(static_cast<float>(obstacle.height / 2),
                                                  static_cast<float>(obstacle.box.half_width), 0));
  fixture.rotation = upright();
  return fixture;
}

void add_triangles(const std::vector<Vec3>& corners, Owner owner, std::vector<Fixture>& fixtures) {
  JPH::TriangleList triangles;
  triangles.reserve(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); i += 3)
    triangles.emplace_back(to_jolt(corners[i]), to_jolt(corners[i + 1]), to_jolt(corners[i + 2]));
  const JPH::MeshShapeSettings mesh(triangles);
  if (!mesh.mIndexedTriangles.empty()) fixtures.push_back({.shape = made(mesh), .owner = owner});
}

}  // namespace

JPH::ShapeRefC shape_of(const std::vector<Hull>& hulls) {
  JPH::StaticCompoundShapeSettings whole;
  for (std::size_t i = 0; i < hulls.size(); ++i) {
    JPH::ConvexHullShapeSettings hull;
    for (const Vec3 corner : hulls[i]) hull.mPoints.push_back(to_jolt(corner));
    hull.mMaxConvexRadius = kRounding;
    hull.mUserData = i;
    whole.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), made(hull));
  }
  return made(whole);
}

std::vector<Fixture> fixtures_on_ground(const Site& site) {
  std::vector<Fixture> fixtures;
  for (std::size_t i = 0; site.physical && i < site.physical->props.size(); ++i) {
    const PropId id(i);
    const Prop& prop = site.physical->props[id];
    if (prop.is_loose()) continue;
    fixtures.push_back({.shape = shape_of(prop.hulls),
                        .position = to_jolt(prop.position),
                        .rotation = to_jolt(prop.rotation),
                        .owner = {.prop = id}});
  }
  for (const Building& building : site.buildings) raise_walls(building, fixtures);
  for (const Obstacle& obstacle : site.obstacles) fixtures.push_back(fixture_of(obstacle));
  return fixtures;
}

std::vector<Fixture> fixtures_of(const Site& site, const Physical& physical) {
  std::vector<Fixture> fixtures;
  lay_ground(physical.terrain, fixtures);
  fixtures.append_range(fixtures_on_ground(site));
  const scenery::StreetSolids streets = scenery::street_solids(site);
  add_triangles(streets.paving, {.ground = true, .paving = true}, fixtures);
  add_triangles(streets.walls, {}, fixtures);
  return fixtures;
}

}  // namespace crossway::physics::jolt
