#pragma once

#include <functional>

#include "cli/tape.hpp"
#include "world/world.hpp"

namespace crossway::cli {

/// Sets computer drivers going in a scenario's game: for one round or, with a duration, round after round.
void start_game(World& world, Tape& tape);

/// Steps until the run is complete, is interrupted, or gives up on a car. Calls `after_step` after each tick, and
/// where a replay ends inside one.
void simulate(World& world, Tape& tape, const std::function<void()>& after_step);

bool is_complete(const World& world, const Tape& tape);

}  // namespace crossway::cli
