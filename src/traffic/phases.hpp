#pragma once

// The phases of a step, in the order in which World calls them. Only choose_speeds and move_vehicles run on
// several threads: each writes to nothing but the vehicles of its own block.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Drivers near rigid-body cars note what those mean for them.
void watch_intruders(Traffic& traffic);
/// Every driver picks a speed, from where everyone is now.
void choose_speeds(Traffic& traffic, std::size_t block);
void move_vehicles(Traffic& traffic, std::size_t block);
/// Vehicles that passed the end of a track go on to the next, and lane changes progress.
void cross_track_ends(Traffic& traffic);
/// Zones left behind are released, stops begin and end, and trips finish.
void do_chores(Traffic& traffic);
void detect_vehicles(const Traffic& traffic, Signals& signals);
/// Drivers who face a yellow or red light decide to stop or go.
void heed_lights(Traffic& traffic);
void change_lanes(Traffic& traffic);
void grant_gates(Traffic& traffic);
/// Vehicles at rest give up the zones that they have not reached, and gridlocks are undone.
void untangle(Traffic& traffic);
void request_vehicles(Traffic& traffic);
void admit_vehicles(Traffic& traffic);
/// The drivers' turn at a crossing ends when it is due.
void take_turns(Traffic& traffic);
/// Vehicles take and release the zones of crossings, and the crowd is told.
void heed_crossings(Traffic& traffic);

}  // namespace crossway::traffic
