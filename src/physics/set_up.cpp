#include <algorithm>
#include <cmath>

#include "physics/rig.hpp"

namespace crossway::physics {
namespace {

// Wheels look for the ground from this high, so that a car starts on a ramp, and not on a roof.
constexpr double kHighestFooting = 3;

void add_loose(Rig& rig, PropId id, Bodies& bodies) {
  const Prop& prop = rig.physical->props[id];
  // A cone's weight is in its base.
  const bool cone = prop.kind == PropKind::Cone;
  const Vec3 centre{.z = prop.size.z * (cone ? 0.25 : 0.5)};
  const Vec3 squares{prop.size.x * prop.size.x, prop.size.y * prop.size.y, prop.size.z * prop.size.z};
  BodyPlan plan{.owner = {.prop = id},
                .hulls = prop.hulls,
                .mass = prop.mass,
                .inertia = Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y} * (prop.mass / 12),
                .friction = 0.6};
  for (Vec3& corner : plan.hulls | std::views::join) corner = corner - centre;
  bodies.props[id] = {.position = prop.position + prop.rotation.turn(centre), .rotation = prop.rotation};
  rig.loose.push_back({.prop = id,
                       .body = rig.space.add(plan, bodies.props[id]),
                       .centre = centre,
                       .volume = prop.size.x * prop.size.y * prop.size.z * (cone ? 0.02 : 1)});
}

void add_car(Rig& rig, CarId id, Bodies& bodies) {
  const Car& car = rig.physical->cars[id];
  const CarModel& model = rig.physical->models[car.model];
  Motion motion = standing_at(rig, model, car.position, car.heading);
  motion.velocity = motion.rotation.ahead() * car.speed;
  BodyPlan plan = body_of(model);
  plan.owner = {.car = id};
  rig.cars.add({.model = &model,
                .body = rig.space.add(plan, motion),
                .plan = car.course ? plan_driving(*rig.physical, id) : nullptr});
  bodies.cars.add({.motion = motion,
                   .state = fresh_state(model, car.speed),
                   .controls = car.controls,
                   .piloted = static_cast<bool>(car.course),
                   .levelling = car.levelling && model.strut,
                   .last_safe = motion.position});
}

std::pair<BodyId, Vec3> hold_of(const Rig& rig, const Anchor& anchor) {
  if (anchor.car) return {rig.cars[anchor.car].body, anchor.point};
  if (!anchor.prop) return {{}, anchor.point};
  const auto loose = std::ranges::find(rig.loose, anchor.prop, &Rig::Loose::prop);
  return {loose->body, anchor.point - loose->centre};
}

void add_spring(Rig& rig, Spring spring) {
  const auto [a, on_a] = hold_of(rig, spring.from);
  const auto [b, on_b] = hold_of(rig, spring.to);
  const auto place = [&](BodyId body, Vec3 point) { return body ? rig.space.motion(body).point(point) : point; };
  if (spring.length < 0) spring.length = length_of(place(a, on_a) - place(b, on_b));
  rig.space.join(a, on_a, b, on_b, spring);
}

}  // namespace

Rig::Rig(const Site& site, const RunSettings& settings)
    : physical(site.physical.get()),
      steps(static_cast<int>(std::ceil((settings.step / physical->step) - 1e-6))),
      seconds(settings.step / steps),
      space(site, settings.threads) {}

void set_up(Rig& rig, Bodies& bodies) {
  bodies.props.resize(rig.physical->props.size());
  // Cars come first, so that none stands on a crate.
  for (const CarId id : rig.physical->cars.ids()) add_car(rig, id, bodies);
  for (const PropId id : rig.physical->props.ids()) {
    if (rig.physical->props[id].is_loose()) add_loose(rig, id, bodies);
  }
  for (const Spring& spring : rig.physical->springs) add_spring(rig, spring);
}

Motion standing_at(const Rig& rig, const CarModel& model, Vec2 position, Vec2 heading, BodyId body) {
  const Terrain& terrain = rig.physical->terrain;
  const auto footing = [&](const Axle& axle, double side) {
    const Vec2 point = position + (heading * axle.ahead) + (left_of(heading) * (side * axle.track / 2));
    const double ground = terrain.height_at(point);
    const std::optional<Hit> hit = rig.space.cast_ray(at_height(point, ground + kHighestFooting), {0, 0, -1},
                                                      kHighestFooting, Sight::Footing, body);
    return at_height(point, hit && !hit->body && hit->distance > 0 ? hit->point.z : ground);
  };
  const Axle& front = model.axles.front();
  const Axle& rear = model.axles.back();
  const Vec3 normal = direction_of(cross(footing(front, -1) - footing(rear, 1), footing(front, 1) - footing(rear, -1)));
  // Its highest wheel decides, so that none starts in the ground.
  double lift = -kForever;
  const Vec3 base = at_height(position, 0);
  for (const Axle& axle : model.axles) {
    lift = std::max({lift, dot(footing(axle, 1) - base, normal), dot(footing(axle, -1) - base, normal)});
  }
  return {.position = at_height(position, (lift + model.mass_height) / normal.z),
          .rotation = Rotation::standing(heading, normal)};
}

}  // namespace crossway::physics
