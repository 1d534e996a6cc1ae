#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Puts a vehicle that has its type and route on the route's first link, at mile 0 and at no more than `speed`, and
/// says whether it may stay. If not, it must be taken off. With no limit on its speed, its flow decides.
bool place(Traffic& traffic, Vehicle& vehicle, TrackId lane, double position, double speed);

}  // namespace crossway::traffic
