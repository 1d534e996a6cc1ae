#pragma once

// The phases of a step, in the order in which World calls them. One that takes a block writes to nothing but the
// vehicles of that block, so all blocks can run at once. For those that take a district, see districts.hpp.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Drivers near rigid-body cars note what those mean for them.
void watch_intruders(Traffic& traffic);
/// Every driver picks a speed, from where everyone is now.
void choose_speeds(Traffic& traffic, std::size_t block);
void move_vehicles(Traffic& traffic, std::size_t block);
/// The ghosts of lane changes follow their vehicles.
void move_ghosts(Traffic& traffic, std::size_t block);
/// Lane changes end, and vehicles that passed the end of a track go on to the next.
void cross_track_ends(Traffic& traffic, District district);
/// Zones left behind are released, and stops begin and end.
void do_chores(Traffic& traffic, District district);
/// Trips finish, and the events of the blocks are gathered.
void finish_trips(Traffic& traffic);
void detect_vehicles(const Traffic& traffic, Signals& signals);
/// Drivers who face a yellow or red light decide to stop or go.
void heed_lights(Traffic& traffic);
void change_lanes(Traffic& traffic, District district);
void grant_gates(Traffic& traffic, District district);
/// Vehicles at rest give up the zones that they have not reached, and gridlocks are undone.
void untangle(Traffic& traffic);
void request_vehicles(Traffic& traffic);
void admit_vehicles(Traffic& traffic);
/// The drivers' turn at a crossing ends when it is due.
void take_turns(Traffic& traffic);
/// Vehicles take and release the zones of crossings, and the crowd is told.
void heed_crossings(Traffic& traffic);

}  // namespace crossway::traffic
