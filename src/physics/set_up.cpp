#include <algorithm>
#include <cmath>

#include "physics/physics.hpp"
#include "physics/rig.hpp"
#include "scenery/street_solids.hpp"

namespace crossway::physics {
namespace {

// Wheels look for the ground from this high, so that a car starts on a ramp, and not on a roof.
constexpr double kHighestFooting = 3;
constexpr double kHighestKerb = 0.5;
constexpr double kSteepestRoad = 0.15;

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
  rig.present.push_back(id);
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

Vec3 footing_under(const Rig& rig, Vec3 from, BodyId ignored) {
  const double ground = rig.physical->terrain.height_at(from.xy());
  const std::optional<Hit> hit = rig.space.cast_ray(from, {0, 0, -1}, from.z - ground, Sight::Footing, ignored);
  return at_height(from.xy(), hit && !hit->body && hit->distance > 0 ? hit->point.z : ground);
}

Motion stand(const CarModel& model, Vec2 position, Vec2 heading, const auto& footing_at) {
  const auto footing = [&](const Axle& axle, double side) -> Vec3 {
    return footing_at(position + (heading * axle.ahead) + (left_of(heading) * (side * axle.track / 2)));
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

std::shared_ptr<const Physical> physical_for(const Site& site) {
  if (site.physical && (!site.physical->terrain.is_plain() || !scenery::has_streets(site))) return site.physical;
  auto plain = site.physical ? std::make_shared<Physical>(*site.physical) : std::make_shared<Physical>();
  // Props stand at height zero, unless a road is lower still.
  const double lawn = scenery::lawn_height(site);
  plain->terrain.plain_height = site.physical && lawn > -kHighestKerb ? 0 : lawn;
  return plain;
}

}  // namespace

Rig::Rig(const Site& site, const RunSettings& settings)
    : physical(physical_for(site)),
      steps(static_cast<int>(std::ceil((settings.step / physical->step) - 1e-6))),
      seconds(settings.step / steps),
      space(site, *physical, kMostGuests, settings.threads) {}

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
  return stand(model, position, heading, [&](Vec2 point) {
    return footing_under(rig, at_height(point, rig.physical->terrain.height_at(point) + kHighestFooting), body);
  });
}

Motion standing_near(const Rig& rig, const CarModel& model, Vec3 place, Vec2 heading) {
  return stand(model, place.xy(), heading, [&](Vec2 point) {
    const double road = place.z + kHighestKerb + (kSteepestRoad * distance(point, place.xy()));
    return footing_under(rig, at_height(point, std::max(road, rig.physical->terrain.height_at(point) + kHighestKerb)),
                         {});
  });
}

}  // namespace crossway::physics
