#include <algorithm>

#include "core/car_model.hpp"
#include "traffic/kinematics.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

// A neighbour is within a car's braking distance, what the two can go in a tick, and this much for their lengths.
constexpr double kAllowance = 30;
constexpr double kSureBraking = 5;
constexpr double kFastestTraffic = 40;
constexpr double kPersonHeight = 2;
constexpr double kUnderfoot = 0.5;

const Figure* earlier_figure(const Driving& driving, std::uint32_t serial) {
  const auto found = std::ranges::lower_bound(driving.walkers_before, serial, {}, &Figure::serial);
  return found != driving.walkers_before.end() && found->serial == serial ? &*found : nullptr;
}

Neighbour neighbour_of(const Driving& driving, const Figure& walker, double step) {
  const Figure* before = earlier_figure(driving, walker.serial);
  const Vec2 move = before ? (walker.centre - before->centre).xy() : Vec2{};
  return {.box = {.centre = walker.centre.xy() - (move * 0.5),
                  .axis = unit(move),
                  .half_length = (Figure::kDiameter + norm(move)) / 2,
                  .half_width = Figure::kDiameter / 2},
          .ground = walker.centre.z,
          .height = kPersonHeight,
          .velocity = move * (1 / step),
          .is_person = true};
}

}  // namespace

double ground_of(const WorldState& state, CarId car) {
  return run_of(state, car).motion.position.z - state.physics.model_of(car).mass_height;
}

bool is_level_with(const WorldState& state, CarId car, const Neighbour& other) {
  const double ground = ground_of(state, car);
  return ground < other.ground + other.height + kUnderfoot &&
         ground + state.physics.model_of(car).height + kUnderfoot > other.ground;
}

void list_intruders(WorldState& state) {
  std::vector<Intruder>& intruders = state.traffic.intruders;
  intruders.clear();
  state.traffic.cautions.clear();
  state.driving.walkers_before.clear();
  if (state.physics.cars().empty() || (state.site->tracks.empty() && state.site->walker_groups.empty())) return;
  for (const CarId car : state.physics.cars()) {
    const Ward* ward = ward_of(state, car);
    if (ward != nullptr && ward->is_close) continue;
    const physics::Motion& motion = run_of(state, car).motion;
    intruders.push_back({.car = car,
                         .box = state.physics.box_of(car),
                         .ground = ground_of(state, car),
                         .velocity = motion.velocity.xy(),
                         .turn_rate = motion.spin.z,
                         .escort = ward != nullptr ? ward->trip.serial : 0});
  }
  state.crowd.capture(state.driving.walkers_before);
  std::ranges::sort(state.driving.walkers_before, {}, &Figure::serial);
}

void find_neighbours(WorldState& state) {
  Driving& driving = state.driving;
  const traffic::Traffic& traffic = state.traffic;
  driving.near_vehicles.clear();
  driving.near_walkers.clear();
  if (state.physics.cars().empty()) return;
  const auto is_near = [&](Vec2 point, double its_speed) {
    return std::ranges::any_of(state.physics.cars(), [&](CarId car) {
      const physics::Motion& motion = run_of(state, car).motion;
      const double speed = norm(motion.velocity.xy());
      const double reach = traffic::stopping_distance(speed, kSureBraking) + ((speed + its_speed) * traffic.step);
      return distance(point, motion.position.xy()) < reach + kAllowance;
    });
  };
  traffic.for_each_occupied([&](TrackId track) {
    for (const traffic::Slot& slot : traffic.tracks[track].slots) {
      if (!slot.ghost && is_near(traffic.track(track).path.at(slot.position).xy(), kFastestTraffic))
        driving.near_vehicles.push_back(slot.vehicle);
    }
  });
  state.crowd.capture(driving.walkers);
  for (const Figure& walker : driving.walkers) {
    if (is_near(walker.centre.xy(), 0)) driving.near_walkers.push_back(neighbour_of(driving, walker, traffic.step));
  }
}

Neighbour neighbour_of(const WorldState& state, const traffic::Vehicle& vehicle, double share) {
  const traffic::Traffic& traffic = state.traffic;
  const traffic::Slot& slot = traffic.slot(vehicle);
  const VehicleType& type = state.site->types[vehicle.type];
  const traffic::Progress progress = progress_of(traffic, vehicle, slot, share);
  const traffic::Pose pose = pose_at(traffic, vehicle, slot, progress.mile);
  return {.box = {pose.centre.xy(), pose.facing, type.length / 2, type.width / 2},
          .ground = pose.centre.z,
          .height = type.height,
          .velocity = pose.facing * progress.speed,
          .vehicle = vehicle.self,
          .is_person = is_rider(type.kind) || type.kind == Kind::Motorcycle,
          .to_stop = traffic.mile(vehicle) - progress.mile + traffic::stopping_distance(slot.speed)};
}

void place_neighbours(WorldState& state, double share) {
  Driving& driving = state.driving;
  driving.neighbours = driving.near_walkers;
  for (const traffic::Ref ref : driving.near_vehicles) {
    if (state.traffic.alive(ref) && state.traffic[ref].duty == traffic::Duty::Traffic)
      driving.neighbours.push_back(neighbour_of(state, state.traffic[ref], share));
  }
}

void wind_back(const Driving& driving, std::vector<Figure>& walkers, double share) {
  for (Figure& walker : walkers) {
    const Figure* before = earlier_figure(driving, walker.serial);
    if (before == nullptr) continue;
    walker.centre = mix(before->centre, walker.centre, share);
    walker.facing = unit((before->facing * (1 - share)) + (walker.facing * share));
  }
}

}  // namespace crossway::driving
