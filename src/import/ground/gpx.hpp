#pragma once

#include <vector>

#include "import/ground/globe.hpp"
#include "scenario/physical.hpp"

namespace crossway::ground {

/// The points of a course's track, with its segments joined. A file with no track gives a route, or else its waypoints.
std::vector<Place> read_gpx(const scenario::Course& course, Warnings& warnings);

/// A recorded line without the jitter of a standing receiver, and without the shunts of parking.
std::vector<Vec2> tidy_track(const std::vector<Vec2>& fixes);

}  // namespace crossway::ground
