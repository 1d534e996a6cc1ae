#pragma once

// A loop of roads locks when those who join it take its last free places. So after a gridlock, and for as long as the
// loop stays busy, they may join only where the queue leaves a gap, which then travels round and keeps the loop moving.

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Metres of free road that one who joins must leave.
constexpr double kLoopGap = 25;

/// Each of `cycle` is held by the next.
void note_loop(Traffic& traffic, std::span<const Ref> cycle);
/// Notes which links are full, and forgets those that have long not been.
void review_loops(Traffic& traffic);

/// Whether a vehicle comes into a loop from outside it, on its way to the leg `exit`.
bool joins_loop(const Traffic& traffic, const Vehicle& vehicle, std::size_t exit);
/// Whether a route has a link of a loop that was full at the last look. Its vehicle then waits outside.
bool leads_into_full_loop(const Traffic& traffic, std::span<const LinkId> route);

}  // namespace crossway::traffic
