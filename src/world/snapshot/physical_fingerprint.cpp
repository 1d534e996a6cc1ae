#include "site/physical.hpp"
#include "world/snapshot/fingerprint.hpp"

namespace crossway::snapshot {
namespace {

void add_terrain(Fingerprint& print, const Terrain& terrain) {
  print.add(terrain.origin.x, terrain.origin.y, terrain.spacing.x, terrain.spacing.y, terrain.columns, terrain.surfaces,
            terrain.water_level.value_or(kForever));
  for (const float height : terrain.heights) print.add(height);
  for (const SurfaceFeel& feel : terrain.feels) print.add(feel.grip, feel.rolling_resistance);
}

void add_model(Fingerprint& print, const CarModel& model) {
  print.add(model.name, model.mass, model.length, model.width, model.height, model.mass_height, model.tyre.radius,
            model.tyre.friction, model.top_speed, model.strut.has_value());
  print.add(model.shape, model.clearance, model.mass_ahead, model.bump_travel, model.droop_travel, model.max_steer,
            model.steer_rate, model.yaw_inertia, model.drag, model.centre_differential, model.braking, model.abs,
            model.traction_control);
  for (const Axle& axle : model.axles) {
    print.add(axle.ahead, axle.track, axle.spring, axle.damper, axle.drive_share, axle.anti_roll, axle.steer_share,
              axle.brake_share, axle.handbrake, axle.differential);
  }
  const Tyre& tyre = model.tyre;
  print.add(tyre.width, tyre.side_share, tyre.peak_slip, tyre.peak_slip_angle, tyre.sliding_share);
  if (model.strut) print.add(model.strut->least, model.strut->most, model.strut->target, model.strut->rate);
  const CarEngine& engine = model.engine;
  print.add(engine.idle, engine.limit, engine.inertia, engine.braking, engine.intake_height);
  for (const Vec2 point : engine.torque_curve) print.add(point.x, point.y);
  const Gearbox& gearbox = model.gearbox;
  print.add(gearbox.reverse, gearbox.final_drive, gearbox.efficiency, gearbox.shift_time, gearbox.shift_share);
  for (const double ratio : gearbox.ratios) print.add(ratio);
}

}  // namespace

std::uint64_t model_fingerprint(const CarModel& model) {
  Fingerprint print;
  add_model(print, model);
  return print.hash();
}

std::uint64_t physical_fingerprint(const Site& site) {
  const Physical& physical = physical_of(site);
  Fingerprint print;
  print.add(physical.step);
  add_terrain(print, physical.terrain);
  for (const Prop& prop : physical.props)
    print.add(prop.name, prop.kind, prop.position, prop.rotation.z, prop.size, prop.mass);
  for (const Spring& spring : physical.springs) {
    print.add(spring.length, spring.stiffness, spring.damping);
    for (const Anchor& anchor : {spring.from, spring.to}) print.add(anchor.prop, anchor.car, anchor.point);
  }
  for (const Course& course : physical.courses) {
    print.add(course.loop);
    for (const Vec3& point : course.path.points()) print.add(point);
    for (const double width : course.widths) print.add(width);
  }
  for (const CarModel& model : physical.models) add_model(print, model);
  for (const Car& car : physical.cars) {
    print.add(car.name, car.model, car.course, car.speed_limit);
    if (!car.route) continue;
    for (const Vec3& point : car.route->path.points()) print.add(point);
  }
  return print.hash();
}

}  // namespace crossway::snapshot
