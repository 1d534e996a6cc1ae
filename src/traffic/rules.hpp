#pragma once

// The rules of the road. They only decide who is granted a stretch first: safety does not rest on them.

#include "traffic/gates.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {

struct Refusal {
  Hold reason = Hold::None;
  Ref by;
  double at = -kForever;  ///< How far the vehicle could go nonetheless.
  const Track* movement = nullptr;
  double for_seconds = 0;  ///< How long it is sure to stand.
  explicit operator bool() const { return reason != Hold::None; }
};

/// A vehicle that asks for a stretch.
struct Asker {
  Vehicle* vehicle = nullptr;
  const Slot* slot = nullptr;
  double mile = 0;
  Stretch stretch;

  /// Whether a movement's stop line is part of the stretch.
  [[nodiscard]] bool crosses_line(const Leg& leg, const SizeClass& size) const {
    const double line = line_of(leg, size);
    return !leg.lane && line >= stretch.from && line - kStopLineGap < stretch.end;
  }
  /// Whether a zone is part of the stretch.
  [[nodiscard]] bool enters(const Leg& leg, const Zone& zone) const {
    const double start = leg.start + zone.start;
    return start >= stretch.from && start < stretch.end && leg.start + zone.end >= mile;
  }
};

/// One claim on the other side of one zone.
struct Encounter {
  const Leg* leg = nullptr;
  const Zone* zone = nullptr;
  Vehicle* foe = nullptr;
  Seen seen;
  double start = 0;  ///< The foe's mile at its track's start.

  [[nodiscard]] bool is_held() const { return start + zone->other_start < foe->horizon; }
};

/// After this long at rest with a grant, a vehicle is no longer counted on to move.
constexpr double kStalled = 3;

/// Lights and stop signs.
Refusal check_controls(const Traffic& traffic, const Asker& asker);
/// While a movement shows Advance, those who fit go as far as the end of its waiting area.
Refusal check_waiting_area(const Traffic& traffic, const Asker& asker, const Leg& leg);
/// Nobody is granted a gate before the vehicle ahead.
Refusal check_leader(Traffic& traffic, const Asker& asker);
/// Nobody enters a junction without room to leave it.
Refusal check_room(Traffic& traffic, const Asker& asker);
/// Nobody enters a junction to wait in it for walkers, but for a turn on green.
Refusal check_crossings(Traffic& traffic, const Asker& asker);
/// Puts the asker behind everyone who holds its zones, in `waits`.
Refusal check_zones(Traffic& traffic, const Asker& asker, bool partial, std::vector<Wait>& waits);
/// A driver who gives way does not set off towards a zone that the foe will still be in.
Refusal check_timing(const Traffic& traffic, const Asker& asker, const Encounter& met);
/// Gap acceptance, against those who have right of way and hold nothing yet.
Refusal check_gaps(const Traffic& traffic, const Asker& asker);
/// Likewise against rigid-body cars, ahead of which nobody ever pushes in.
Refusal check_gaps_in_intruders(const Traffic& traffic, const Asker& asker);

/// Has a vehicle ask for its next gate at once, however far that is.
void hurry(Traffic& traffic, Vehicle& vehicle);

/// Grants as much as the rules allow from the gate `from`. With `whole`, it is the whole stretch or nothing.
bool try_grant(Traffic& traffic, Vehicle& vehicle, double from, bool whole);

}  // namespace crossway::traffic
