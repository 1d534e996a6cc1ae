#pragma once

// A gate is a place that a vehicle passes only with a grant: a stop line, or the start of a zone. A grant covers a
// stretch, from the gate to where the vehicle can next stand in nobody's way.

#include <optional>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Red lights and walkers come and go, and must not hide a gridlock. So one who has stood this long keeps its blocker.
constexpr double kLongWait = 60;

/// The mile at which the front bumper is at a movement's stop line.
inline double line_of(const Leg& movement, const SizeClass& size) { return movement.start - size.nose(); }

/// Without a look at the site if there are none.
inline std::span<const Zone> zones_on(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  if (traffic.facts(vehicle, track).zones == 0) return {};
  return traffic.passage(vehicle, track).zones;
}

/// The first gate at or after a mile, among the legs that are planned.
double next_gate(const Traffic& traffic, const Vehicle& vehicle, double from);

/// Moves the horizon to the first gate at or after a mile, planning as far as that takes.
void set_horizon(Traffic& traffic, Vehicle& vehicle, double from);

/// Whether a vehicle that stood at this mile would block a stream that goes somewhere else.
bool blocks_others_at(const Traffic& traffic, const Vehicle& vehicle, double mile);

/// Whether it would do that, or be anywhere in a junction.
bool is_inside_at(const Traffic& traffic, const Vehicle& vehicle, double mile);

struct Stretch {
  double from = 0;   ///< Gates before this were granted earlier.
  double end = 0;    ///< Gates before this are granted with it.
  double clear = 0;  ///< Where the body has left the last zone that must be kept clear.
  bool keep_clear = false;
};

/// The stretch from the gate `from`, cut short at `limit`.
Stretch stretch_from(Traffic& traffic, Vehicle& vehicle, double from, double limit = kForever);

/// Whether a vehicle that will be at `mile` asks for its next gate now and, if so, how early it is heard.
std::optional<int> rank_of_ask(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile);

/// Gives up the gates from a mile on, which the vehicle must be able to stop at. Those behind it do likewise.
void retract(Traffic& traffic, Vehicle& vehicle, double from);

/// Whether a movement's rule to give way applies under its present light.
inline bool must_give_way(const Traffic& traffic, const Track& movement) {
  return (!movement.yields_to.empty() || movement.free_turn) && traffic.signals->aspect(movement) != Aspect::Green;
}
inline bool must_give_way(const Traffic& traffic, const Leg& movement) {
  return movement.gives_way && traffic.signals->aspect(movement.light) != Aspect::Green;
}

}  // namespace crossway::traffic
