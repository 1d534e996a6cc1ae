#pragma once

#include <memory>
#include <vector>

#include "core/workers.hpp"
#include "crowd/crowd.hpp"
#include "game/game.hpp"
#include "physics/physics.hpp"
#include "signals/signals.hpp"
#include "traffic/traffic.hpp"
#include "world/driving/state.hpp"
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
        physics(*site, settings),
        game(*site, settings, physics) {}

  std::shared_ptr<const Site> site;
  RunSettings settings;
  Workers workers;
  Signals signals;
  traffic::Traffic traffic;
  crowd::Crowd crowd;
  physics::Physics physics;
  game::Game game;
  driving::Driving driving;
  std::uint32_t substep = 0;          ///< How many physics steps of a tick are done, whose traffic has moved already.
  std::uint32_t last_old_serial = 0;  ///< Of the vehicles that were there before it.
  double walker_scale = 1;
  std::vector<Command> commands;  ///< Still to come, in the order submitted.
  Warnings restore_warnings;

  [[nodiscard]] std::uint64_t tick() const { return traffic.tick - (substep == 0 ? 0 : 1); }
  /// Of the traffic's last move, by now.
  [[nodiscard]] double share() const { return substep == 0 ? 1 : substep * physics.seconds() / traffic.step; }
};

}  // namespace crossway
