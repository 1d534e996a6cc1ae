#pragma once

// Where rigid-body cars meet traffic and walkers. A tick first moves the traffic and the crowd, who see the cars as
// they are at its start. The cars then catch up step by step, among neighbours that are wound back to each step.

#include <optional>

#include "physics/bodies.hpp"
#include "traffic/pose.hpp"
#include "world/state.hpp"

namespace crossway::driving {

inline physics::CarRun& run_of(WorldState& state, CarId car) { return state.physics.bodies().cars[car]; }
inline const physics::CarRun& run_of(const WorldState& state, CarId car) { return state.physics.bodies().cars[car]; }

inline auto* ward_of(auto& state, CarId car) {
  const auto found = std::ranges::find(state.driving.wards, car, &Ward::car);
  return found == state.driving.wards.end() ? nullptr : &*found;
}

/// `visit` may dismiss the ward that it is given.
void for_each_ward(WorldState& state, const auto& visit) {
  for (std::size_t i = state.driving.wards.size(); i-- > 0;) visit(state.driving.wards[i]);
}

inline double speed_of(const physics::CarRun& car) { return dot(car.motion.velocity, car.motion.rotation.ahead()); }

inline void set_controls(WorldState& state, CarId car, const CarControls& controls) {
  state.physics.control({.car = car, .controls = controls});
}

// orders.cpp
void obey(WorldState& state, const TakeWheel& command);
/// The driver gets out.
void leave(WorldState& state, CarId car);

// surroundings.cpp
/// Shows the cars to the traffic and the crowd, before those move.
void list_intruders(WorldState& state);
/// After they have moved.
void find_neighbours(WorldState& state);
/// `share` is how much of the tick is over.
void place_neighbours(WorldState& state, double share);
Neighbour neighbour_of(const WorldState& state, const traffic::Vehicle& vehicle, double share);
double ground_of(const WorldState& state, CarId car);
bool is_level_with(const WorldState& state, CarId car, const Neighbour& other);
/// Winds the walkers of a frame back.
void wind_back(const Driving& driving, std::vector<Figure>& walkers, double share);

// hosted.cpp
void obey(WorldState& state, const PlaceBody& command);
/// Adds a host's bodies to the intruders, and moves them on for the next tick.
void list_hosted(WorldState& state);

// ramming.cpp
/// Gives a vehicle a rigid body in its place, with its mass and speed. None if there is no room for another.
CarId make_rigid(WorldState& state, const Neighbour& vehicle, Ward::Mode mode);
/// Does so to those that a car is about to touch.
void foresee_impacts(WorldState& state);
/// Cars that have been hit give up their escorts.
void note_impacts(WorldState& state);

// guard.cpp
/// Brakes each car that is heading for someone. One that nobody is steering brakes for vehicles too.
void brake_for_neighbours(WorldState& state);
/// Where each car is before a step.
struct Stance {
  CarId car;
  physics::Motion motion;
  Box box;
  std::uint32_t resets = 0;
};
std::vector<Stance> stances_near_people(const WorldState& state);
/// Takes back the step of a car that would touch someone nonetheless.
void stop_short(WorldState& state, const std::vector<Stance>& before);

// wards.cpp
/// Before the traffic moves: wrecks are cleared, escorts wait for their cars, and cars look for berths.
void tend_wards(WorldState& state);
/// After it has moved.
void end_trips(WorldState& state);
void drop_escort(WorldState& state, Ward& ward);
/// Removes the ward, and a guest with it.
void dismiss(WorldState& state, CarId car);

// following.cpp
/// Holds an escort back for its car, or drops one that the car has overshot.
void lead(WorldState& state, Ward& ward);
void steer_wards(WorldState& state, double share);
/// So nearly where its escort is that the one can take the other's place.
bool is_in_line(const WorldState& state, const Ward& ward);

// exchange.cpp
/// At the end of a tick: cars that are back in line become vehicles, and new vehicles of some flows become cars.
void exchange_bodies(WorldState& state, std::uint32_t last_old_serial);

// spots.cpp
struct Spot {
  Vec3 place;
  Vec2 heading;
};
struct SpotWish {
  Vec3 near;
  Vec2 heading;  ///< May be zero.
  double reach = 0;
  CarId car;              ///< None for a new one.
  bool leads_on = false;  ///< Not in a lane that leaves the site.
};
/// The nearest free place in a lane.
std::optional<Spot> spot_in_lane(const WorldState& state, const SpotWish& wish);
bool reset_into_lane(WorldState& state, CarId car, bool leads_on);
/// In a lane if there is one near, and otherwise as physics resets it.
void recover(WorldState& state, CarId car);

// frames.cpp
void capture_guests(const WorldState& state, Frame& frame);

}  // namespace crossway::driving
