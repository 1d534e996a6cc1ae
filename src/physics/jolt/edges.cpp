#include "physics/edges.hpp"

#include "physics/jolt/engine.hpp"
//
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <array>
#include <cmath>
#include <map>

#include "physics/car/car.hpp"

namespace crossway::physics {
namespace {

using Triangle = std::array<Vec3, 3>;

/// The cosine of the least fold between two faces that counts as an edge.
constexpr double kFlat = 0.9995;
constexpr int kBatch = JPH::Shape::cGetTrianglesMinTrianglesRequested;

std::vector<Triangle> triangles_of(const JPH::TransformedShape& convex) {
  JPH::Shape::GetTrianglesContext context;
  convex.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::RVec3::sZero());
  std::array<JPH::Float3, 3 * std::size_t{kBatch}> corners{};
  const auto corner = [&](int i) { return jolt::from_jolt(JPH::Vec3(corners.at(static_cast<std::size_t>(i)))); };
  std::vector<Triangle> triangles;
  while (const int count = convex.GetTrianglesNext(context, kBatch, corners.data())) {
    for (int i = 0; i < 3 * count; i += 3) triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
  }
  return triangles;
}

/// Leaves out the diagonals that only split a flat face.
void add_folds(const std::vector<Triangle>& triangles, std::vector<Edge>& edges) {
  const auto key = [](Vec3 at) {
    return std::array{std::lround(at.x * 1e4), std::lround(at.y * 1e4), std::lround(at.z * 1e4)};
  };
  std::map<std::pair<decltype(key({})), decltype(key({}))>, Vec3> normals;
  for (const Triangle& corners : triangles) {
    const Vec3 normal = direction_of(cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (std::size_t i = 0; i < 3; ++i) {
      const Edge edge{.from = corners.at(i), .to = corners.at((i + 1) % 3)};
      const auto [other, is_first] = normals.try_emplace(std::minmax({key(edge.from), key(edge.to)}), normal);
      if (!is_first && dot(other->second, normal) < kFlat) edges.push_back(edge);
    }
  }
}

std::vector<Edge> edges_of(const JPH::Shape& shape) {
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> parts;
  shape.CollectTransformedShapes(JPH::AABox::sBiggest(), shape.GetCenterOfMass(), JPH::Quat::sIdentity(),
                                 JPH::Vec3::sReplicate(1), {}, parts, {});
  std::vector<Edge> edges;
  for (const JPH::TransformedShape& part : parts.mHits) add_folds(triangles_of(part), edges);
  return edges;
}

std::vector<Edge> edges_of(const std::vector<Hull>& hulls) {
  const jolt::Library library;
  return edges_of(*jolt::shape_of(hulls));
}

}  // namespace

std::vector<Edge> fixed_edges(const Site& site) {
  std::vector<Edge> edges;
  if (!site.physical) return edges;
  const jolt::Library library;
  for (const jolt::Fixture& fixture : jolt::fixtures_on_ground(site)) {
    const Motion place{.position = jolt::from_jolt(fixture.position), .rotation = jolt::from_jolt(fixture.rotation)};
    for (const Edge& own : edges_of(*fixture.shape)) edges.push_back({place.point(own.from), place.point(own.to)});
  }
  return edges;
}

std::vector<Edge> edges_of(const Prop& prop) { return edges_of(prop.hulls); }
std::vector<Edge> edges_of(const CarModel& model) { return edges_of(body_of(model).hulls); }

}  // namespace crossway::physics
