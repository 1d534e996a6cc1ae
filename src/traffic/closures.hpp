#pragma once

// Lanes that a command has closed. Nobody plans a way into one, and routes are mended round them.

#include <vector>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Whether a lane is closed, or a movement leads into one that is.
inline bool is_closed(const Traffic& traffic, TrackId track) {
  return !traffic.closed.empty() && traffic.barred[track.index];
}

/// Closes or opens a lane, and has those whom it concerns plan afresh.
void set_closed(Traffic& traffic, TrackId lane, bool closed);
/// Brings `barred` in line with `closed`, after that was set from outside.
void bar_closed_tracks(Traffic& traffic);

/// One that was too near to stop may have lost its grant since. It then plans afresh, and this says so.
bool turn_from_closure(Traffic& traffic, Vehicle& vehicle);

/// Whether a vehicle could take a movement, coming from an open lane or from `own_lane`.
bool is_way_open(const Traffic& traffic, const Vehicle& vehicle, TrackId movement, TrackId own_lane = {});
/// Whether closures leave no way from one link of a vehicle's route to the next.
bool is_cut_off(const Traffic& traffic, const Vehicle& vehicle, std::size_t route_index, TrackId own_lane = {});
/// Mends the route from one of its links on, and says whether it is then open to its end. If it is not, the vehicle
/// waits where it is cut off.
bool find_detours(const Traffic& traffic, Vehicle& vehicle, std::size_t route_index, TrackId own_lane = {});

}  // namespace crossway::traffic
