#pragma once

// Jolt's own header must come before its others.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <mutex>
#include <vector>

#include "physics/space.hpp"

namespace crossway::physics {
namespace jolt {

enum Layer : JPH::ObjectLayer { kGround, kFixed, kLoose, kCar, kLayers };

inline JPH::Vec3 to_jolt(Vec3 a) { return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)}; }
inline JPH::Quat to_jolt(const Rotation& a) {
  return JPH::Quat(static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(a.w))
      .Normalized();
}
inline Vec3 from_jolt(JPH::Vec3Arg a) { return {a.GetX(), a.GetY(), a.GetZ()}; }
inline Rotation from_jolt(JPH::QuatArg a) { return {a.GetX(), a.GetY(), a.GetZ(), a.GetW()}; }

/// A fixed body, before it is added.
struct Fixture {
  JPH::ShapeRefC shape;
  JPH::Vec3 position = JPH::Vec3::sZero();
  JPH::Quat rotation = JPH::Quat::sIdentity();
  Owner owner;
};

/// Each hull's user data is its index.
JPH::ShapeRefC shape_of(const std::vector<Hull>& hulls);
/// The fixed props, the buildings and the obstacles.
std::vector<Fixture> fixtures_on_ground(const Site& site);
/// The ground, those, and the streets.
std::vector<Fixture> fixtures_of(const Site& site, const Physical& physical);

/// Sets up the library, once for all worlds.
struct Library {
  Library();
};

struct Layers {
  Layers();
  JPH::BroadPhaseLayerInterfaceTable broad{kLayers, kLayers};
  JPH::ObjectLayerPairFilterTable pairs{kLayers};
};

}  // namespace jolt

struct Space::Engine final : JPH::ContactListener {
  Engine(const Physical& the_physical, int threads);

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& /*settings*/) override {
    note(a, b, manifold);
  }
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& /*settings*/) override {
    note(a, b, manifold);
  }
  void note(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold);
  void create(BodyId id, std::uint32_t sequence, const BodyPlan& plan, const Motion& motion);
  [[nodiscard]] JPH::BodyID id_of(BodyId body) const;
  [[nodiscard]] Hit hit_on(const JPH::Body& body, double distance, Vec3 point, JPH::Vec3Arg normal) const;

  /// A body's user data indexes these, and is its index in Jolt too.
  struct Label {
    Owner owner;
    BodyId body;
  };

  jolt::Library library;
  const Physical* physical;
  jolt::Layers layers;
  JPH::ObjectVsBroadPhaseLayerFilterTable broad_pairs{layers.broad, jolt::kLayers, layers.pairs, jolt::kLayers};
  JPH::TempAllocatorImplWithMallocFallback scratch{8U << 20U};
  std::unique_ptr<JPH::JobSystem> jobs;
  JPH::PhysicsSystem system;

  std::vector<Label> labels;
  Table<BodyId, JPH::Body*> bodies;
  std::size_t fixed = 0;  ///< How many bodies are, and how many of the site's move.
  std::size_t moving = 0;
  bool has_paving = false;
  double seconds = 0;  ///< Of the step under way.
  std::mutex touching;
  std::vector<Touch> touches;
};

}  // namespace crossway::physics
