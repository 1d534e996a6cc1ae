#pragma once

#include <memory>
#include <vector>

#include "core/workers.hpp"
#include "crowd/crowd.hpp"
#include "physics/physics.hpp"
#include "signals/signals.hpp"
#include "traffic/traffic.hpp"
#include "world/world.hpp"

namespace crossway {

/// Everything that a world is. It stays at one address, as its parts point to each other.
struct WorldState {
  WorldState(std::shared_ptr<const Site> the_site, const RunSettings& the_settings)
      : site(std::move(the_site)),
        settings(the_settings),
        workers(settings.threads),
        signals(*site, settings),
        traffic(*site, signals, settings),
        crowd(*site, settings),
        physics(*site, settings) {}

  std::shared_ptr<const Site> site;
  RunSettings settings;
  Workers workers;
  Signals signals;
  traffic::Traffic traffic;
  crowd::Crowd crowd;
  physics::Physics physics;
  double walker_scale = 1;
  std::vector<Command> commands;  ///< Still to come, in the order submitted.
  Warnings restore_warnings;
};

}  // namespace crossway
