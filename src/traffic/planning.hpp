#pragma once

// Turning a route of links into legs of lanes and movements, a little way ahead of the vehicle.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// How far beyond its track a vehicle plans, so that those who give way to it can see it coming.
constexpr double kPlanAhead = 100;

Leg make_leg(const Traffic& traffic, const Vehicle& vehicle, TrackId id, double start, std::size_t route_index);

/// Plans on from every lane that starts before the mile `until`, as far as that can be done without changing lane.
void extend_plan(Traffic& traffic, Vehicle& vehicle, double until);

/// Plans afresh from the first lane that nothing is granted beyond, and finds the horizon again.
void replan(Traffic& traffic, Vehicle& vehicle);

/// Likewise for one that may be at speed, and too near that lane to use all of it for a change.
void replan_under_way(Traffic& traffic, Vehicle& vehicle);

/// Chooses again among several exits to the next link, now that the queues on it can be seen.
void reconsider_exit(Traffic& traffic, Vehicle& vehicle);

/// Leaves the route at the first lane that nothing is granted beyond, by any exit or, with a link to `avoid`, by
/// another that has room.
/// False if there is no such exit.
bool divert(Traffic& traffic, Vehicle& vehicle, LinkId avoid);

/// Finds where on the route the vehicle's remaining stops lie, from `route_index` on, and drops those that it misses.
void place_halts(const Traffic& traffic, Vehicle& vehicle, std::size_t route_index);

}  // namespace crossway::traffic
