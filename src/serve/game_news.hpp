#pragma once

// The part of the protocol that is about a scenario's game.

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "world/world.hpp"

namespace crossway::serve {

/// The rules and a map, for a site that has a game.
nlohmann::json describe_game(const Site& site);

/// Writes the notice "game".
class GameNews {
 public:
  using Clock = std::chrono::steady_clock;

  /// Between two notices that differ only in the time that is left.
  static constexpr std::chrono::milliseconds kClockInterval{200};

  /// As JSON, if there is anything new to tell since the last.
  std::optional<std::string> of(const game::State& state, Clock::time_point now);

 private:
  std::string told_;  ///< But for its clock.
  double seconds_left_ = 0;
  Clock::time_point clock_due_;
};

}  // namespace crossway::serve
