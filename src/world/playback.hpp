#pragma once

#include <cstdint>

#include "signals/signals.hpp"

namespace crossway {

/// Makes the signals that have an event log show what it says at this tick. It keeps no state of its own.
void play_back(const Site& site, Signals& signals, std::uint64_t tick, double step);

}  // namespace crossway
