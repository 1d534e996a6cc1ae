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
  for (const Axle& axle : model.axles) print.add(axle.ahead, axle.track, axle.spring, axle.damper, axle.drive_share);
}

}  // namespace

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
  }
  for (const CarModel& model : physical.models) add_model(print, model);
  for (const Car& car : physical.cars) print.add(car.name, car.model, car.course, car.speed_limit);
  return print.hash();
}

}  // namespace crossway::snapshot
