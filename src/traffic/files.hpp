#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// Those who share a lane's width pick their speeds after everyone else, each after the one ahead.
void choose_speeds_in_files(Traffic& traffic);

}  // namespace crossway::traffic
