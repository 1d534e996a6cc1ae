#pragma once

#include "import/sumo/config.hpp"
#include "import/sumo/network.hpp"
#include "import/sumo/skipped.hpp"

namespace crossway::sumo {

/// What every reader of route and additional files needs.
struct Context {
  const Config* config = nullptr;
  const Network* network = nullptr;
  Skipped* skipped = nullptr;
};

}  // namespace crossway::sumo
