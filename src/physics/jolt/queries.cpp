#include "physics/jolt/engine.hpp"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <tuple>

namespace crossway::physics {

using jolt::from_jolt;
using jolt::to_jolt;

namespace {

constexpr float kShoulder = 0.04F;
// Hits that are this near the nearest are still looked at, so that the order in which they are found changes nothing.
constexpr float kTie = 1e-4F;

class InSight final : public JPH::BroadPhaseLayerFilter {
 public:
  explicit InSight(Sight sight) : sight_(sight) {}
  [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
    if (layer.GetValue() == jolt::kCar) return sight_ != Sight::Footing;
    return layer.GetValue() != jolt::kGround || sight_ != Sight::Obstacles;
  }

 private:
  Sight sight_;
};

auto rank_of(const JPH::RayCastResult& hit) {
  return std::tuple(hit.GetEarlyOutFraction(), hit.mBodyID, hit.mSubShapeID2.GetValue());
}
auto rank_of(const JPH::ShapeCastResult& hit) {
  return std::tuple(hit.GetEarlyOutFraction(), hit.mBodyID2, hit.mSubShapeID2.GetValue());
}

/// The broad phase's order differs between threads and after a restore, so Jolt's own nearest hit might too.
template <class Collector>
class Nearest final : public Collector {
 public:
  using Result = Collector::ResultType;
  void AddHit(const Result& result) override {
    if (hit && rank_of(*hit) <= rank_of(result)) return;
    hit = result;
    this->UpdateEarlyOutFraction(
        std::min(this->GetEarlyOutFraction(), std::max(0.0F, result.GetEarlyOutFraction()) + kTie));
  }
  std::optional<Result> hit;
};

Surface surface_of(const Physical& physical, const Owner& owner, Vec3 point) {
  if (owner.ground && !owner.paving) return physical.terrain.surface_at(point.xy());
  return owner.prop && physical.props[owner.prop].kind == PropKind::Rock ? Surface::Rock : Surface::Tarmac;
}

}  // namespace

JPH::BodyID Space::Engine::id_of(BodyId body) const { return body ? bodies[body]->GetID() : JPH::BodyID(); }

Hit Space::Engine::hit_on(const JPH::Body& body, double distance, Vec3 point, JPH::Vec3Arg normal) const {
  const Label& label = labels[body.GetUserData()];
  return {.distance = distance,
          .point = point,
          .normal = from_jolt(normal),
          .owner = label.owner,
          .body = label.body,
          .velocity = from_jolt(body.GetPointVelocity(to_jolt(point))),
          .surface = surface_of(*physical, label.owner, point)};
}

std::optional<Hit> Space::cast_ray(Vec3 from, Vec3 direction, double length, Sight sight, BodyId ignored) const {
  Nearest<JPH::CastRayCollector> nearest;
  engine_->system.GetNarrowPhaseQueryNoLock().CastRay({to_jolt(from), to_jolt(direction * length)}, {}, nearest,
                                                      InSight(sight), {},
                                                      JPH::IgnoreSingleBodyFilter(engine_->id_of(ignored)));
  if (!nearest.hit) return {};
  const JPH::Body& body = *engine_->system.GetBodyLockInterfaceNoLock().TryGetBody(nearest.hit->mBodyID);
  const double distance = nearest.hit->mFraction * length;
  const Vec3 point = from + (direction * distance);
  return engine_->hit_on(body, distance, point,
                         body.GetWorldSpaceSurfaceNormal(nearest.hit->mSubShapeID2, to_jolt(point)));
}

std::optional<Hit> Space::cast_wheel(const Wheel& wheel, Vec3 direction, double length, Sight sight,
                                     BodyId ignored) const {
  const auto half_width = static_cast<float>(wheel.width / 2);
  JPH::CylinderShape tyre(half_width, static_cast<float>(wheel.radius), std::min(kShoulder, half_width / 2));
  tyre.SetEmbedded();
  const JPH::Vec3 centre = to_jolt(wheel.centre);
  const JPH::Vec3 axle = to_jolt(wheel.axle).Normalized();
  const JPH::Vec3 across = axle.GetNormalizedPerpendicular();
  const JPH::Mat44 pose({across, 0}, {axle, 0}, {across.Cross(axle), 0}, centre);
  JPH::ShapeCastSettings settings;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  settings.mReturnDeepestPoint = true;
  Nearest<JPH::CastShapeCollector> nearest;
  engine_->system.GetNarrowPhaseQueryNoLock().CastShape({&tyre, JPH::Vec3::sOne(), pose, to_jolt(direction * length)},
                                                        settings, centre, nearest, InSight(sight), {},
                                                        JPH::IgnoreSingleBodyFilter(engine_->id_of(ignored)));
  if (!nearest.hit) return {};
  const JPH::ShapeCastResult& hit = *nearest.hit;
  const JPH::Body& body = *engine_->system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID2);
  return engine_->hit_on(body, hit.mFraction > 0 ? hit.mFraction * length : -hit.mPenetrationDepth,
                         from_jolt(centre) + from_jolt(hit.mContactPointOn2),
                         -hit.mPenetrationAxis.NormalizedOr(to_jolt(direction)));
}

bool Space::is_free(Vec3 centre, const Rotation& rotation, Vec3 half_size, Sight sight, BodyId ignored) const {
  JPH::BoxShape box(to_jolt(half_size), 0);
  box.SetEmbedded();
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> any;
  engine_->system.GetNarrowPhaseQueryNoLock().CollideShape(
      &box, JPH::Vec3::sOne(), JPH::Mat44::sRotationTranslation(to_jolt(rotation), to_jolt(centre)), {},
      to_jolt(centre), any, InSight(sight), {}, JPH::IgnoreSingleBodyFilter(engine_->id_of(ignored)));
  return !any.HadHit();
}

}  // namespace crossway::physics
