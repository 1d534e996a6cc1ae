#pragma once

// What drivers do about rigid-body cars. It is all worked out afresh in each step, so none of it is state.

#include <span>

#include "traffic/forecast.hpp"

namespace crossway::traffic {

struct Asker;
struct Choice;
struct Refusal;

inline bool is_standing(const Intruder& intruder) {
  constexpr double kStirring = 0.5;
  return norm(intruder.velocity) < kStirring;
}

// Seeing them: cautions.cpp.

/// How far along its path a driver looks. That takes in the next junction, and the room beyond it.
double sight_of(const Traffic& traffic, const Slot& slot);
/// Whether a vehicle could touch a car, or its forecast of `seconds`, within `metres`. It never heeds its own.
bool is_near(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder, double metres,
             double seconds = 0);
/// For the car where it is now, given how the body nears it.
Caution caution_for(const Traffic& traffic, const Rehearsal& rehearsal, const Intruder& intruder,
                    const Nearing& nearing);
/// For where a moving car cannot help going.
Caution caution_for(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast);

// Heeding them: intruders.cpp.

std::span<const Caution> cautions_of(const Traffic& traffic, const Vehicle& vehicle);
/// Calls `visit(Caution, Intruder)` for each car that is on a vehicle's path now.
template <class Visit>
void for_each_in_the_way(const Traffic& traffic, const Vehicle& vehicle, Visit visit) {
  for (const Caution& caution : cautions_of(traffic, vehicle)) {
    if (caution.is_forecast || caution.mile == kForever) continue;
    const auto intruder = std::ranges::find(traffic.intruders, caution.car, &Intruder::car);
    if (intruder != traffic.intruders.end()) visit(caution, *intruder);
  }
}
void heed_cautions(const Traffic& traffic, const Vehicle& vehicle, Choice& choice);
bool is_held_by_intruder(const Traffic& traffic, const Vehicle& vehicle);
/// The mile at which a vehicle will wait for a standing car. Infinite if none is in its way.
double stopped_at(const Traffic& traffic, const Vehicle& vehicle);

// Junctions: intruder_gates.cpp.

/// Nobody is granted a stretch if a standing car blocks it, the way to it, or the room beyond.
Refusal check_intruders(const Traffic& traffic, const Asker& asker, bool partial);
/// Whether a moving car would be on a movement that gives way before the asker has cleared it.
bool is_intruder_coming(const Traffic& traffic, const Asker& asker, const Leg& movement);
/// Gives back the gates that a standing car keeps the vehicle from clearing, if it can stop with ease.
void give_back_blocked(Traffic& traffic, Vehicle& vehicle);
/// The gate at which a vehicle that was granted a gap should wait for a moving car after all, if it can with ease.
double gate_to_wait_at(const Traffic& traffic, const Rehearsal& rehearsal, const Forecast& forecast);
void give_back(Traffic& traffic, Vehicle& vehicle, double from);

// Going round them: intruder_passing.cpp.

/// The mile at which a vehicle waits behind a standing car that it will not go round.
double close_behind(const Slot& slot, double contact);
/// Likewise for any standing car, leaving room to pull out where that is of use.
double waiting_place(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder,
                     double contact);
/// Whether a car in the way is parked or dawdling, and not just waiting its turn.
bool is_worth_passing(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder,
                      const Caution& caution);

/// The nearest car that a vehicle would like to go round.
struct Hindrance {
  double contact = kForever;
  double passed = kForever;  ///< The mile from which it could come back.
  bool stands = false;
};
Hindrance hindrance_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot);
/// How far a rider could go in a file of its path before a standing car.
double run_in_file(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, int file);

// Joining a lane: intruder_gaps.cpp.

/// Whether a change into a lane, at a position on that, is clear of cars and not into a worse hindrance.
bool may_change_among_intruders(Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const LaneChange& change,
                                TrackId to, double position);
/// Whether a rider can move over to another file without getting in a moving car's way.
bool may_move_over(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Riding& riding);
/// Whether a car stands on the place where a vehicle would start, or just beyond it.
bool is_start_blocked(const Traffic& traffic, const Vehicle& vehicle, TrackId lane, double position);
/// Lowers the speed that a vehicle enters at to suit the cars ahead, and says whether it may enter at all.
bool may_enter_among_intruders(const Traffic& traffic, const Vehicle& vehicle, Slot& slot);

}  // namespace crossway::traffic
