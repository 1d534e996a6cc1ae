#include "physics/physics.hpp"

#include <algorithm>
#include <cmath>

#include "physics/levelling/levelling.hpp"
#include "physics/rig.hpp"

namespace crossway::physics {
namespace {

constexpr std::size_t kCarsInBatch = 16;
constexpr double kBrakeLight = 0.03;
constexpr double kWaterDensity = 1000;
constexpr double kWaterDamping = 2;

CarStep step_of(const Rig& rig, CarId id, const CarRun& car) {
  return {.model = rig.cars[id].model,
          .terrain = &rig.physical->terrain,
          .space = &rig.space,
          .body = rig.cars[id].body,
          .motion = car.motion,
          .seconds = rig.seconds,
          .props = &rig.physical->props};
}

void drive_car(Rig& rig, CarId id, CarRun& car) {
  Rig::Harness& harness = rig.cars[id];
  const CarStep step = step_of(rig, id, car);
  if (car.piloted) car.controls = steer(*harness.plan, step, car.state, car.pilot, car.record);
  if (harness.model->strut) level(step, car.levelling, car.state, car.leveller);
  harness.pushes.clear();
  drive(step, car.controls, car.state, harness.pushes);
}

void float_prop(Rig& rig, const Rig::Loose& loose, const Motion& motion) {
  const Prop& prop = rig.physical->props[loose.prop];
  const double wet = std::min(1.0, ((*rig.physical->terrain.water_level - motion.position.z) / prop.size.z) + 0.5);
  if (wet <= 0) return;
  // The cap keeps a very light prop from being shot out of the water within one step.
  const double lift = std::min(kWaterDensity * loose.volume, 4 * prop.mass) * wet * kGravity;
  const double least_size = std::min({prop.size.x, prop.size.y, prop.size.z});
  rig.space.push(loose.body, Vec3{.z = lift} - (motion.velocity * (kWaterDamping * prop.mass)),
                 motion.spin * (-kWaterDamping * prop.mass * least_size * least_size / 6));
}

void step_once(Rig& rig, Bodies& bodies, const Workers& workers) {
  const std::size_t count = bodies.cars.size();
  workers.parallel_for((count + kCarsInBatch - 1) / kCarsInBatch, [&](std::size_t batch) {
    for (std::size_t i = batch * kCarsInBatch; i < std::min(count, (batch + 1) * kCarsInBatch); ++i) {
      drive_car(rig, CarId(i), bodies.cars[CarId(i)]);
    }
  });
  for (const Rig::Harness& car : rig.cars) {
    for (const Push& push : car.pushes) rig.space.push(push.body, push.force, push.torque);
  }
  for (const Rig::Loose& loose : rig.loose) {
    if (rig.physical->terrain.water_level) float_prop(rig, loose, bodies.props[loose.prop]);
  }

  rig.space.step(rig.seconds);

  for (const Rig::Loose& loose : rig.loose) bodies.props[loose.prop] = rig.space.motion(loose.body);
  note_contacts(rig, bodies);
  for (const CarId id : bodies.cars.ids()) {
    CarRun& car = bodies.cars[id];
    car.motion = rig.space.motion(rig.cars[id].body);
    car.record.distance += norm(car.motion.velocity.xy()) * rig.seconds;
    rescue_if_due(rig, id, car);
  }
}

double within(double value, double low) { return std::isnan(value) ? 0 : std::clamp(value, low, 1.0); }

}  // namespace

Physics::Physics(const Site& site, const RunSettings& settings) : bodies_(std::make_unique<Bodies>()) {
  if (!site.physical || (site.physical->cars.empty() && std::ranges::none_of(site.physical->props, &Prop::is_loose)))
    return;
  rig_ = std::make_unique<Rig>(site, settings);
  set_up(*rig_, *bodies_);
}

Physics::~Physics() = default;

void Physics::step(const Workers& workers) {
  if (!rig_) return;
  rig_->contacts.clear();
  for (int i = 0; i < rig_->steps; ++i) step_once(*rig_, *bodies_, workers);
}

bool Physics::has(CarId car) const { return car.index < bodies_->cars.size(); }

void Physics::control(const ControlCar& command) {
  CarRun& car = bodies_->cars[command.car];
  switch (command.order) {
    case ControlCar::Order::Drive:
      car.piloted = false;
      car.controls = {.steer = within(command.controls.steer, -1),
                      .throttle = within(command.controls.throttle, -1),
                      .brake = within(command.controls.brake, 0),
                      .handbrake = command.controls.handbrake};
      break;
    case ControlCar::Order::Autopilot:
      if (!car.piloted) lose_place(car.pilot);
      car.piloted = rig_->cars[command.car].plan != nullptr;
      break;
    case ControlCar::Order::LevellingOn:
    case ControlCar::Order::LevellingOff:
      car.levelling = command.order == ControlCar::Order::LevellingOn && rig_->cars[command.car].model->strut;
      break;
    case ControlCar::Order::Reset:
      reset(*rig_, command.car, car);
      break;
  }
}

void Physics::capture(std::vector<CarPose>& cars, std::vector<PropPose>& props) const {
  cars.resize(bodies_->cars.size());
  props.clear();
  if (!rig_) return;
  for (const CarId id : bodies_->cars.ids()) {
    const CarRun& car = bodies_->cars[id];
    CarPose& pose = cars[id.index];
    pose = {.car = id,
            .position = car.motion.position,
            .rotation = car.motion.rotation,
            .velocity = car.motion.velocity,
            .ground = rig_->physical->terrain.height_at(car.motion.position.xy()),
            .speed = dot(car.motion.velocity, car.motion.rotation.ahead()),
            .controls = car.controls,
            .braking = car.controls.brake > kBrakeLight,
            .levelling = car.levelling,
            .autopilot = car.piloted,
            .wheels = std::move(pose.wheels)};
    show(*rig_->cars[id].model, car.state, pose);
  }
  for (const Rig::Loose& loose : rig_->loose) {
    const Motion& motion = bodies_->props[loose.prop];
    props.push_back({.prop = loose.prop, .position = motion.point(-loose.centre), .rotation = motion.rotation});
  }
}

const CarRecord& Physics::record(CarId car) const { return bodies_->cars[car].record; }

std::span<const CarContact> Physics::contacts() const { return rig_ ? rig_->contacts : std::span<const CarContact>(); }

// The scan is rehearsed on a copy, so that a run that nobody watches records nothing.
std::vector<SensorRay> Physics::rays_of(CarId id) const {
  std::vector<SensorRay> rays;
  if (!bodies_->cars[id].piloted) return rays;
  CarRun car = bodies_->cars[id];
  CarStep step = step_of(*rig_, id, car);
  step.rays = &rays;
  car.pilot.next_scan = 0;
  steer(*rig_->cars[id].plan, step, car.state, car.pilot, car.record);
  return rays;
}

bool Physics::is_over() const {
  if (rig_ && bodies_->cars.empty()) return false;
  return std::ranges::all_of(bodies_->cars, [](const CarRun& car) { return car.piloted && car.record.finished; });
}

std::string Physics::solver_memory() const { return rig_ ? rig_->space.save() : ""; }

void Physics::restored() {
  const std::string memory = std::exchange(bodies_->solver_memory, {});
  if (!rig_ || rig_->space.restore(memory)) return;
  for (const CarId id : bodies_->cars.ids()) rig_->space.place(rig_->cars[id].body, bodies_->cars[id].motion);
  for (const Rig::Loose& loose : rig_->loose) rig_->space.place(loose.body, bodies_->props[loose.prop]);
}

}  // namespace crossway::physics
