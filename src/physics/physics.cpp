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
  const bool is_stopped = car.held || car.checked;
  drive(step, is_stopped ? CarControls{.steer = car.controls.steer, .brake = 1} : car.controls, car.state,
        harness.pushes);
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

void advance(Rig& rig, Bodies& bodies, const Workers& workers) {
  const std::size_t count = rig.present.size();
  workers.parallel_for((count + kCarsInBatch - 1) / kCarsInBatch, [&](std::size_t batch) {
    for (std::size_t i = batch * kCarsInBatch; i < std::min(count, (batch + 1) * kCarsInBatch); ++i) {
      drive_car(rig, rig.present[i], bodies.cars[rig.present[i]]);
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
  for (const CarId id : rig.present) {
    CarRun& car = bodies.cars[id];
    car.motion = rig.space.motion(rig.cars[id].body);
    car.record.distance += norm(car.motion.velocity.xy()) * rig.seconds;
    rescue_if_due(rig, id, car);
  }
}

double within(double value, double low) { return std::isnan(value) ? 0 : std::clamp(value, low, 1.0); }

double ground_under(const Rig& rig, Vec3 point) {
  const double terrain = rig.physical->terrain.height_at(point.xy());
  if (!rig.space.has_paving() || point.z <= terrain) return terrain;
  const std::optional<Hit> hit = rig.space.cast_ray(point, {0, 0, -1}, point.z - terrain, Sight::Footing);
  return hit && hit->owner.paving ? hit->point.z : terrain;
}

}  // namespace

Physics::Physics(const Site& site, const RunSettings& settings)
    : site_(&site), settings_(settings), bodies_(std::make_unique<Bodies>()) {
  if (site.physical && (!site.physical->cars.empty() || std::ranges::any_of(site.physical->props, &Prop::is_loose)))
    set_up(rig(), *bodies_);
}

Physics::~Physics() = default;

Rig& Physics::rig() {
  if (!rig_) rig_ = std::make_unique<Rig>(*site_, settings_);
  return *rig_;
}

void Physics::step(const Workers& workers) {
  begin_tick();
  for (std::uint32_t i = 0; i < steps(); ++i) step_once(workers);
}

void Physics::begin_tick() {
  if (!rig_) return;
  rig_->contacts.clear();
  rig_->older_contacts = 0;
}

void Physics::step_once(const Workers& workers) {
  if (rig_ && !rig_->is_idle()) advance(*rig_, *bodies_, workers);
}

std::uint32_t Physics::steps() const { return rig_ && !rig_->is_idle() ? rig_->steps : 1; }
double Physics::seconds() const { return rig_ ? rig_->seconds : settings_.step; }
bool Physics::has(CarId car) const { return std::ranges::binary_search(cars(), car); }
std::span<const CarId> Physics::cars() const { return rig_ ? rig_->present : std::span<const CarId>(); }
const CarModel& Physics::model_of(CarId car) const { return *rig_->cars[car].model; }
const Space& Physics::space() const { return rig_->space; }
BodyId Physics::body_of(CarId car) const { return rig_->cars[car].body; }

Box Physics::box_of(CarId car) const {
  const CarModel& model = model_of(car);
  const Motion& motion = bodies_->cars[car].motion;
  const Rotation& turn = motion.rotation;
  const Vec2 axis = unit(turn.ahead().xy());
  const auto reach = [&](Vec2 way) {
    return ((std::abs(dot(turn.ahead().xy(), way)) * model.length) +
            (std::abs(dot(turn.left().xy(), way)) * model.width) +
            (std::abs(dot(turn.up().xy(), way)) * model.height)) /
           2;
  };
  return {.centre = motion.point({-model.mass_ahead, 0, (model.height / 2) - model.mass_height}).xy(),
          .axis = axis,
          .half_length = reach(axis),
          .half_width = reach(left_of(axis))};
}

void Physics::reset_to(CarId car, Vec3 place, Vec2 heading) {
  restart(*rig_, car, bodies_->cars[car], standing_near(*rig_, model_of(car), place, heading));
}

void Physics::place(CarId car, const Motion& motion) {
  rig_->space.place(body_of(car), motion);
  bodies_->cars[car].motion = rig_->space.motion(body_of(car));
}

void Physics::control(const ControlCar& command) {
  if (!has(command.car)) return;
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

void Physics::capture(CarId car, CarPose& pose) const {
  const CarRun& run = bodies_->cars[car];
  pose = {.car = car,
          .position = run.motion.position,
          .rotation = run.motion.rotation,
          .velocity = run.motion.velocity,
          .ground = ground_under(*rig_, run.motion.position),
          .speed = dot(run.motion.velocity, run.motion.rotation.ahead()),
          .controls = run.controls,
          .braking = run.controls.brake > kBrakeLight || run.held || run.checked,
          .levelling = run.levelling,
          .autopilot = run.piloted,
          .wheels = std::move(pose.wheels),
          .driver = run.driver};
  show(model_of(car), run.state, pose);
}

void Physics::capture(std::vector<CarPose>& cars, std::vector<PropPose>& props) const {
  cars.resize(rig_ ? rig_->physical->cars.size() : 0);
  props.clear();
  if (!rig_) return;
  for (std::size_t i = 0; i < cars.size(); ++i) capture(CarId(i), cars[i]);
  for (const Rig::Loose& loose : rig_->loose) {
    const Motion& motion = bodies_->props[loose.prop];
    props.push_back({.prop = loose.prop, .position = motion.point(-loose.centre), .rotation = motion.rotation});
  }
}

const CarRecord& Physics::record(CarId car) const { return bodies_->cars[car].record; }

std::span<const CarContact> Physics::contacts() const { return rig_ ? rig_->contacts : std::span<const CarContact>(); }

std::span<const CarContact> Physics::newest_contacts() const {
  return rig_ ? contacts().subspan(rig_->older_contacts) : contacts();
}

// The scan is rehearsed on a copy, so that a run that nobody watches records nothing.
std::vector<SensorRay> Physics::rays_of(CarId id) const {
  std::vector<SensorRay> rays;
  if (!has(id) || !bodies_->cars[id].piloted) return rays;
  CarRun car = bodies_->cars[id];
  CarStep step = step_of(*rig_, id, car);
  step.rays = &rays;
  car.pilot.next_scan = 0;
  steer(*rig_->cars[id].plan, step, car.state, car.pilot, car.record);
  return rays;
}

bool Physics::is_over() const {
  if (rig_ && rig_->physical->cars.empty()) return rig_->loose.empty();
  return std::ranges::all_of(cars(), [&](CarId id) {
    const CarRun& car = bodies_->cars[id];
    return car.guest.number != 0 || (car.piloted && car.record.finished);
  });
}

std::string Physics::solver_memory() const { return rig_ && !rig_->is_idle() ? rig_->space.save() : ""; }

void Physics::restored() {
  const std::string memory = std::exchange(bodies_->solver_memory, {});
  for (const CarId id : bodies_->cars.ids()) {
    if (bodies_->cars[id].guest.number != 0) harness_guest(rig(), *site_, id, bodies_->cars[id]);
  }
  if (!rig_ || rig_->space.restore(memory)) return;
  for (const CarId id : rig_->present) rig_->space.place(rig_->cars[id].body, bodies_->cars[id].motion);
  for (const Rig::Loose& loose : rig_->loose) rig_->space.place(loose.body, bodies_->props[loose.prop]);
}

}  // namespace crossway::physics
