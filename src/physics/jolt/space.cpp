#include "physics/jolt/engine.hpp"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <format>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/hex.hpp"

namespace crossway::physics {

using jolt::from_jolt;
using jolt::to_jolt;

namespace {

constexpr float kFixedFriction = 0.7F;
constexpr double kTouching = 0.002;
constexpr std::size_t kContactsForEachBody = 24;

std::unique_ptr<JPH::JobSystem> jobs_for(int threads) {
  if (threads <= 1) return std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
  return std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
}

/// The solver's memory goes by the bodies' indices, so it is of no use where more or fewer are fixed.
std::string version_tag(std::size_t fixed) {
  return std::format("{}.{}/{}:", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, fixed);
}

auto rank_of(const Touch& touch) {
  return std::tuple(touch.first.car, touch.second.car, touch.second.prop, touch.second.ground, -touch.closing_speed,
                    touch.first_hull, touch.second_hull, touch.point.x, touch.point.y, touch.point.z);
}

}  // namespace

jolt::Library::Library() {
  static std::once_flag once;
  std::call_once(once, [] {
    JPH::RegisterDefaultAllocator();
    // A host that uses Jolt too may have made one.
    if (JPH::Factory::sInstance == nullptr) JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
  });
}

jolt::Layers::Layers() {
  for (JPH::ObjectLayer layer = 0; layer < kLayers; ++layer) {
    broad.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<std::uint8_t>(layer)));
    pairs.EnableCollision(kLoose, layer);
    pairs.EnableCollision(kCar, layer);
  }
}

Space::Engine::Engine(const Physical& the_physical, int threads) : physical(&the_physical), jobs(jobs_for(threads)) {}

void Space::Engine::note(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) {
  const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(0);
  Touch touch{.first = labels[a.GetUserData()].owner,
              .second = labels[b.GetUserData()].owner,
              .first_hull = static_cast<std::uint32_t>(a.GetShape()->GetSubShapeUserData(manifold.mSubShapeID1)),
              .second_hull = static_cast<std::uint32_t>(b.GetShape()->GetSubShapeUserData(manifold.mSubShapeID2)),
              .point = from_jolt(point),
              .closing_speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal)};
  if (touch.second.car < touch.first.car) {
    std::swap(touch.first, touch.second);
    std::swap(touch.first_hull, touch.second_hull);
  }
  // Jolt also reports bodies that are merely near.
  if (!touch.first.car || manifold.mPenetrationDepth + (std::max(0.0, touch.closing_speed) * seconds) < -kTouching)
    return;
  const std::scoped_lock lock(touching);
  touches.push_back(touch);
}

Space::Space(const Site& site, const Physical& physical, std::size_t most_guests, int threads)
    : engine_(std::make_unique<Engine>(physical, threads)) {
  const std::vector<jolt::Fixture> fixtures = jolt::fixtures_of(site, physical);
  engine_->fixed = fixtures.size();
  engine_->moving = physical.cars.size() + std::ranges::count_if(physical.props, &Prop::is_loose);
  const std::size_t moving = engine_->moving + most_guests;
  JPH::PhysicsSystem& system = engine_->system;
  system.Init(fixtures.size() + moving, 0, moving * kContactsForEachBody, moving * kContactsForEachBody,
              engine_->layers.broad, engine_->broad_pairs, engine_->layers.pairs);
  system.SetGravity(to_jolt(Vec3{0, 0, -kGravity}));
  system.SetContactListener(engine_.get());
  JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
  std::vector<JPH::BodyID> ids;
  for (const jolt::Fixture& fixture : fixtures) {
    JPH::BodyCreationSettings body(fixture.shape, fixture.position, fixture.rotation, JPH::EMotionType::Static,
                                   fixture.owner.ground ? jolt::kGround : jolt::kFixed);
    body.mFriction = kFixedFriction;
    body.mUserData = engine_->labels.size();
    engine_->labels.push_back({.owner = fixture.owner});
    engine_->has_paving = engine_->has_paving || fixture.owner.paving;
    ids.push_back(bodies.CreateBody(body)->GetID());
  }
  const auto count = static_cast<int>(ids.size());
  bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                           JPH::EActivation::DontActivate);
}

Space::~Space() = default;

void Space::Engine::create(BodyId id, std::uint32_t sequence, const BodyPlan& plan, const Motion& motion) {
  const JPH::ShapeRefC hulls = jolt::shape_of(plan.hulls);
  const JPH::ShapeRefC shape = new JPH::OffsetCenterOfMassShape(hulls, -hulls->GetCenterOfMass());
  JPH::BodyCreationSettings settings(shape, to_jolt(motion.position), to_jolt(motion.rotation),
                                     JPH::EMotionType::Dynamic, plan.owner.car ? jolt::kCar : jolt::kLoose);
  settings.mLinearVelocity = to_jolt(motion.velocity);
  settings.mAngularVelocity = to_jolt(motion.spin);
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride.mMass = static_cast<float>(plan.mass);
  settings.mMassPropertiesOverride.mInertia = JPH::Mat44::sScale(to_jolt(plan.inertia));
  settings.mFriction = static_cast<float>(plan.friction);
  settings.mRestitution = static_cast<float>(plan.restitution);
  settings.mLinearDamping = settings.mAngularDamping = 0;
  settings.mApplyGyroscopicForce = true;
  settings.mAllowSleeping = !plan.owner.car;
  // At speed, a body goes further in a step than a fence is thick.
  settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
  const auto index = static_cast<std::uint32_t>(fixed + id.index);
  settings.mUserData = index;
  JPH::BodyInterface& interface = system.GetBodyInterfaceNoLock();
  JPH::Body* body = interface.CreateBodyWithID(JPH::BodyID(index, static_cast<std::uint8_t>(sequence % 128)), settings);
  if (body == nullptr) throw std::length_error("there are more rigid bodies than the site has room for");
  interface.AddBody(body->GetID(), JPH::EActivation::Activate);
  bodies.resize(std::max<std::size_t>(bodies.size(), id.index + 1));
  labels.resize(fixed + bodies.size());
  bodies[id] = body;
  labels[index] = {.owner = plan.owner, .body = id};
}

BodyId Space::add(const BodyPlan& plan, const Motion& motion) {
  const BodyId id(engine_->bodies.size());
  engine_->create(id, 1, plan, motion);
  return id;
}

BodyId Space::add_guest(std::size_t place, std::uint32_t number, const BodyPlan& plan, const Motion& motion) {
  const BodyId id(engine_->moving + place);
  engine_->create(id, number, plan, motion);
  return id;
}

void Space::remove_guest(BodyId body) {
  const JPH::BodyID id = std::exchange(engine_->bodies[body], nullptr)->GetID();
  engine_->system.GetBodyInterfaceNoLock().RemoveBody(id);
  engine_->system.GetBodyInterfaceNoLock().DestroyBody(id);
}

bool Space::has_paving() const { return engine_->has_paving; }

void Space::join(BodyId a, Vec3 on_a, BodyId b, Vec3 on_b, const Spring& spring) {
  JPH::DistanceConstraintSettings settings;
  settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  settings.mPoint1 = to_jolt(on_a);
  settings.mPoint2 = to_jolt(on_b);
  settings.mMinDistance = settings.mMaxDistance = static_cast<float>(spring.length);
  settings.mLimitsSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, static_cast<float>(spring.stiffness),
                                    static_cast<float>(spring.damping)};
  const auto body = [&](BodyId id) -> JPH::Body& { return id ? *engine_->bodies[id] : JPH::Body::sFixedToWorld; };
  // A slow swing would pass for rest at its turning point.
  for (const BodyId id : {a, b}) {
    if (id) engine_->bodies[id]->SetAllowSleeping(false);
  }
  engine_->system.AddConstraint(settings.Create(body(a), body(b)));
}

Motion Space::motion(BodyId body) const {
  const JPH::Body& it = *engine_->bodies[body];
  return {.position = from_jolt(it.GetCenterOfMassPosition()),
          .rotation = from_jolt(it.GetRotation()),
          .velocity = from_jolt(it.GetLinearVelocity()),
          .spin = from_jolt(it.GetAngularVelocity())};
}

void Space::place(BodyId body, const Motion& motion) {
  engine_->system.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
      engine_->bodies[body]->GetID(), to_jolt(motion.position), to_jolt(motion.rotation), to_jolt(motion.velocity),
      to_jolt(motion.spin));
}

void Space::push(BodyId body, Vec3 force, Vec3 torque) {
  engine_->system.GetBodyInterfaceNoLock().AddForceAndTorque(engine_->bodies[body]->GetID(), to_jolt(force),
                                                             to_jolt(torque));
}

void Space::step(double seconds) {
  engine_->touches.clear();
  engine_->seconds = seconds;
  engine_->system.Update(static_cast<float>(seconds), 1, &engine_->scratch, engine_->jobs.get());
  std::ranges::sort(engine_->touches, {}, rank_of);
}

std::span<const Touch> Space::touches() const { return engine_->touches; }

std::string Space::save() const {
  JPH::StateRecorderImpl recorder;
  engine_->system.SaveState(recorder);
  return version_tag(engine_->fixed) + to_hex(recorder.GetData());
}

bool Space::restore(const std::string& saved) {
  const std::string version = version_tag(engine_->fixed);
  if (!saved.starts_with(version)) return false;
  const std::string bytes = from_hex(std::string_view(saved).substr(version.size()));
  JPH::StateRecorderImpl recorder;
  recorder.WriteBytes(bytes.data(), bytes.size());
  return engine_->system.RestoreState(recorder);
}

}  // namespace crossway::physics
