#include <algorithm>
#include <cmath>

#include "core/garage.hpp"
#include "physics/autopilot/pursuit.hpp"
#include "traffic/demand.hpp"
#include "traffic/gridlock.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

using Mode = Ward::Mode;
using physics::Pursuit;

constexpr double kClearedAfter = 60;
constexpr double kShock = 4;
constexpr double kDisablingHit = 12;
constexpr double kReaction = 0.7;
constexpr double kSeekInterval = 0.4;
constexpr double kRecoverAfter = 2.5;
constexpr double kGiveUpAfter = 20;
constexpr double kUpright = 0.8;
constexpr double kAtRest = 0.3;
constexpr double kWorseBerth = 1.5;
constexpr double kPreview = 0.12;
constexpr double kElbowRoom = 0.4;
constexpr double kLongestDrop = 20;
// An escort may be this much faster than its car, and less for each metre by which it leads.
constexpr double kLeeway = 0.85;
constexpr double kHoldBack = 0.8;
constexpr double kBriskest = 1.8;

struct Tolerance {
  double lag = 0;
  double aside = 0;
  double turn = 0;

  [[nodiscard]] bool admits(const Pursuit& mark) const {
    return std::abs(mark.lag) < lag && std::abs(mark.aside) < aside && std::abs(mark.turn) < turn;
  }
};
constexpr Tolerance kInLine{.lag = 0.15, .aside = 0.06, .turn = 0.025};
constexpr Tolerance kClose{.lag = 1, .aside = 0.4, .turn = 0.15};
constexpr double kFarBehind = 2;
constexpr double kOvershot = -3;

double speed_of(const physics::CarRun& car) { return dot(car.motion.velocity, car.motion.rotation.ahead()); }

Pursuit pursuit_of(const WorldState& state, const Ward& ward, double share) {
  const traffic::Traffic& traffic = state.traffic;
  const traffic::Vehicle& escort = traffic[ward.escort];
  const traffic::Slot& slot = traffic.slot(escort);
  const traffic::Progress progress = progress_of(traffic, escort, slot, share);
  const auto pose = [&](double mile) { return pose_at(traffic, escort, slot, mile); };
  const Box car = state.physics.box_of(ward.car);
  const traffic::Pose there = pose(progress.mile);
  const double lag = dot(there.centre.xy() - car.centre, there.facing);

  // The car steers by the part of the escort's way that it is abreast of.
  const double mile = progress.mile - lag;
  const traffic::Pose abreast = pose(mile);
  const SizeClass& size = traffic.size(escort);
  const double to_rear = size.nose() + size.wheelbase() - (size.length / 2);
  const Vec2 error = abreast.centre.xy() - car.centre - ((abreast.facing - car.axis) * to_rear);
  const double soon = mile + (kPreview * progress.speed);
  const double swing = cross(pose(soon - 0.5).facing, pose(soon + 0.5).facing);
  const double sine = std::clamp(swing * size.wheelbase(), -0.8, 0.8);
  const double turn = cross(car.axis, abreast.facing);
  // Its speed is that of its front axle.
  const double shorter = std::sqrt(1 - (sine * sine));
  return {.lag = lag,
          .aside = cross(abreast.facing, error),
          .turn = dot(car.axis, abreast.facing) > 0 ? turn : std::copysign(1.0, turn),
          .speed = progress.speed * shorter,
          .acceleration = progress.acceleration,
          .bend = swing / shorter};
}

void seek_berth(WorldState& state, Ward& ward) {
  const physics::CarRun& car = run_of(state, ward.car);
  const Box box = state.physics.box_of(ward.car);
  const traffic::Seeker seeker{at_height(box.centre, ground_of(state, ward.car)), box.axis,
                               std::max(0.0, speed_of(car))};
  const std::vector<traffic::Berth> berths = berths_for(state.traffic, ward.trip, seeker);
  for (const traffic::Berth& berth : berths) {
    if (ward.escort || berth.cost > berths.front().cost + kWorseBerth) break;
    ward.escort = resume(state.traffic, ward.trip, berth, seeker.speed);
  }
  if (ward.escort) ward.mode = Mode::Piloted;
  // Off the road, or at the edge of the site.
  if (berths.empty() && car.driver != 0 && ward.still_for > kRecoverAfter / 2) {
    recover(state, ward.car);
    ward.still_for = 0;
  }
}

bool is_off_the_land(const WorldState& state, const physics::CarRun& car) {
  if (!state.site->physical) return false;
  const Terrain& terrain = state.site->physical->terrain;
  const Vec3 place = car.motion.position;
  // A road may run on beyond it.
  return !terrain.contains(place.xy()) &&
         !state.physics.space().cast_ray(place, {0, 0, -1}, kLongestDrop, physics::Sight::Footing);
}

bool is_fit_to_go(const WorldState& state, const Ward& ward) {
  const physics::CarRun& car = run_of(state, ward.car);
  if (ward.trip.serial == 0 || car.motion.rotation.up().z < kUpright || car.state.drowned) return false;
  return ward.mode == Mode::Piloted || (ward.still_for > kShock && ward.hardest_hit < kDisablingHit);
}

void lead(WorldState& state, Ward& ward) {
  const Pursuit mark = pursuit_of(state, ward, 1);
  if (mark.lag < kOvershot) {
    drop_escort(state, ward);
    return;
  }
  traffic::Vehicle& escort = state.traffic[ward.escort];
  const double lead = std::max(0.0, mark.lag - kInLine.lag);
  const double most =
      speed_of(run_of(state, ward.car)) + (kBriskest * state.traffic.step) + kLeeway - (kHoldBack * lead);
  escort.most_speed = std::max(0.0, most);
  state.traffic.slot(escort).wake();
  ward.is_close = kClose.admits(mark);
  if (mark.lag < kFarBehind) ward.astray_for = 0;
}

/// Says whether its car stays.
bool tend(WorldState& state, Ward& ward) {
  physics::CarRun& car = run_of(state, ward.car);
  const double step = state.traffic.step;
  ward.still_for = length_of(car.motion.velocity) < kAtRest ? ward.still_for + step : 0;
  if (car.driver != 0 && car.in_trouble_for + step > kRecoverAfter) recover(state, ward.car);
  if (ward.mode == Mode::Driven) return true;

  ward.astray_for += step;
  if (ward.escort) lead(state, ward);
  if (car.driver != 0 && ward.trip.serial == 0) {
    ward.trip = guide_for(state.traffic, state.physics.model_of(ward.car).length).value_or(traffic::Trip{});
  }
  if (car.driver != 0 && (ward.trip.serial == 0 || ward.astray_for > kGiveUpAfter)) {
    drop_escort(state, ward);
    ward.mode = Mode::Driven;
    set_controls(state, ward.car, {.brake = 0.5});
  }
  return car.driver != 0 || ward.astray_for < kClearedAfter;
}

void clear_away(WorldState& state, Ward& ward) {
  drop_escort(state, ward);
  count_removal(state.traffic, ward.trip.request, ward.trip.track, ward.trip.position);
  ++state.driving.totals.cleared;
  dismiss(state, ward.car);
}

/// Its escort has arrived, or was removed from a gridlock.
void end_trip(WorldState& state, Ward& ward) {
  ward.escort = {};
  ward.trip = {};
  ward.is_close = false;
  if (run_of(state, ward.car).driver != 0) return;
  run_of(state, ward.car).record.laps = 1;
  dismiss(state, ward.car);
}

void hand_back_if_in_line(WorldState& state, Ward& ward) {
  const physics::CarRun& car = run_of(state, ward.car);
  if (!car.guest.type || car.driver != 0 || !ward.trip.is_counted) return;
  const Pursuit mark = pursuit_of(state, ward, 1);
  if (!kInLine.admits(mark) || std::abs(mark.speed - speed_of(car)) > kAtRest) return;
  const Box box = state.physics.box_of(ward.car);
  const auto is_against = [&](CarId other) {
    return other != ward.car && overlap_depth(box, state.physics.box_of(other)) > -kElbowRoom;
  };
  if (std::ranges::any_of(state.physics.cars(), is_against)) return;
  traffic::Vehicle& vehicle = state.traffic[std::exchange(ward.escort, {})];
  vehicle.duty = traffic::Duty::Traffic;
  vehicle.most_speed = kForever;
  ++state.driving.totals.rejoined;
  dismiss(state, ward.car);
}

void embody_if_asked(WorldState& state, traffic::Vehicle& vehicle) {
  const Garage& garage = *state.site->garage;
  const auto model = garage.flows.find(state.site->flows[vehicle.request.flow].name);
  if (model == garage.flows.end() || vehicle.duty != traffic::Duty::Traffic) return;
  const Neighbour pose = neighbour_of(state, vehicle, 1);
  const std::optional<std::size_t> index = garage.find(model->second);
  const Vec2 centre = pose.box.centre + (pose.box.axis * (index ? garage.models[*index].mass_ahead : 0));
  const CarId car =
      state.physics.add({.model = model->second}, at_height(centre, pose.ground), pose.box.axis, pose.velocity);
  if (!car) return;
  vehicle.duty = traffic::Duty::Escort;
  state.driving.wards.push_back({.car = car,
                                 .mode = Mode::Piloted,
                                 .name = traffic::name_of(*state.site, vehicle.request.flow, vehicle.request.number),
                                 .serial = vehicle.self.serial,
                                 .trip = trip_of(state.traffic, vehicle),
                                 .escort = vehicle.self,
                                 .is_close = true});
}

/// `visit` may dismiss the ward that it is given.
void for_each_ward(WorldState& state, const auto& visit) {
  for (std::size_t i = state.driving.wards.size(); i-- > 0;) visit(state.driving.wards[i]);
}

}  // namespace

void drop_escort(WorldState& state, Ward& ward) {
  if (!ward.escort) return;
  ward.trip = state.traffic.alive(ward.escort) ? suspend(state.traffic, state.traffic[ward.escort]) : traffic::Trip{};
  ward.escort = {};
  ward.is_close = false;
}

void dismiss(WorldState& state, CarId car) {
  drop_escort(state, *ward_of(state, car));
  std::erase_if(state.driving.wards, [&](const Ward& ward) { return ward.car == car; });
  state.physics.remove(car);
}

void tend_wards(WorldState& state) {
  for_each_ward(state, [&](Ward& ward) {
    if (state.traffic.now() >= ward.leaves_at) {
      leave(state, ward.car);
    } else if (!tend(state, ward)) {
      clear_away(state, ward);
    }
  });
  list_intruders(state);
  for (Ward& ward : state.driving.wards) {
    const bool is_due = ward.astray_for <= state.traffic.step || state.traffic.every(kSeekInterval);
    if (ward.mode != Mode::Driven && !ward.escort && is_due && is_fit_to_go(state, ward)) seek_berth(state, ward);
  }
  state.traffic.has_escorts = !state.driving.wards.empty();
}

void end_trips(WorldState& state) {
  for_each_ward(state, [&](Ward& ward) {
    if (ward.escort && !state.traffic.alive(ward.escort)) end_trip(state, ward);
  });
}

void steer_wards(WorldState& state, double share) {
  for (Ward& ward : state.driving.wards) {
    physics::CarRun& car = run_of(state, ward.car);
    // A wreck lies as it is, until it is cleared.
    if (car.driver == 0) car.in_trouble_for = 0;
    // Land is drawn beyond the terrain's edge, and a driver should not be seen to fall through it.
    if (car.driver != 0 && is_off_the_land(state, car)) recover(state, ward.car);
    if (ward.escort) {
      const Pursuit mark = pursuit_of(state, ward, share);
      set_controls(state, ward.car,
                   pursue(state.physics.model_of(ward.car), speed_of(car), car.motion.rotation.ahead().z, mark));
      if (!ward.is_close) continue;
      car.record.max_path_error = std::max(car.record.max_path_error, std::abs(mark.aside));
      car.record.path_error_squares += mark.aside * mark.aside * state.physics.seconds();
      car.record.path_error_seconds += state.physics.seconds();
    } else if (ward.mode != Mode::Driven) {
      const bool has_reacted = ward.mode == Mode::Piloted || ward.astray_for > kReaction;
      set_controls(state, ward.car, {.brake = has_reacted ? 0.5 : 0});
    }
  }
}

void exchange_bodies(WorldState& state, std::uint32_t last_old_serial) {
  for_each_ward(state, [&](Ward& ward) {
    if (ward.escort) hand_back_if_in_line(state, ward);
  });
  if (!state.site->garage || state.site->garage->flows.empty() || state.traffic.last_serial == last_old_serial) return;
  for (const traffic::Ref ref : state.traffic.roll_call()) {
    if (ref.serial > last_old_serial) embody_if_asked(state, state.traffic[ref]);
  }
}

}  // namespace crossway::driving
