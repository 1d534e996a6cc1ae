#include <algorithm>

#include "traffic/gridlock.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

using Mode = Ward::Mode;

constexpr double kClearedAfter = 60;
constexpr double kShock = 4;
constexpr double kDisablingHit = 12;
constexpr double kSeekInterval = 0.4;
constexpr double kRecoverAfter = 2.5;
constexpr double kGiveUpAfter = 20;
constexpr double kUpright = 0.8;
constexpr double kAtRest = 0.3;
constexpr double kWorseBerth = 1.5;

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
    reset_into_lane(state, ward.car, true);
    ward.still_for = 0;
  }
}

bool is_fit_to_go(const WorldState& state, const Ward& ward) {
  const physics::CarRun& car = run_of(state, ward.car);
  if (ward.trip.serial == 0 || car.motion.rotation.up().z < kUpright || car.state.drowned) return false;
  return ward.mode == Mode::Piloted || (ward.still_for > kShock && ward.hardest_hit < kDisablingHit);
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
  list_hosted(state);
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

}  // namespace crossway::driving
