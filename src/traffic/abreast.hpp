#pragma once

// On a tight bend, vehicles in the two lanes of a road cannot always pass each other, so the lanes have zones. One
// that changes lane there takes its place in the order of those zones by where it is.

#include <utility>
#include <vector>

#include "traffic/sight.hpp"

namespace crossway::traffic {

/// Each is a vehicle that must wait, and its wait.
using NewWaits = std::vector<std::pair<Ref, Wait>>;

/// Orders a newcomer to `lane` among the holders of its zones that start before the position `until`. False if someone
/// could not keep to that order.
bool order_abreast(const Traffic& traffic, const Vehicle& vehicle, Seen newcomer, TrackId lane, double until,
                   NewWaits& waits);

}  // namespace crossway::traffic
