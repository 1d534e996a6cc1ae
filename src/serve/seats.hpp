#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "serve/orders.hpp"

namespace crossway::serve {

using Action = decltype(Command::action);

/// Turns what drivers and players say, and their silence, into what the world is told.
class Seats {
 public:
  using Clock = std::chrono::steady_clock;

  /// For which a throttle stays open without a word from its driver.
  static constexpr std::chrono::seconds kLongestSilence{1};

  /// For an order whose verb is Wheel, Play or Gone.
  std::vector<Action> hear(const Order& order, Clock::time_point now);
  /// Shuts the throttle, once, of each who has been silent for too long.
  std::vector<Action> release_silent(Clock::time_point now);

  /// When `release_silent` will next have something to do.
  [[nodiscard]] std::optional<Clock::time_point> next_release() const;
  [[nodiscard]] bool plays(std::uint32_t driver) const { return players_.contains(driver); }
  [[nodiscard]] bool anyone_plays() const { return !players_.empty(); }

 private:
  std::vector<Action> take(const TakeWheel& wheel, Clock::time_point now);
  std::vector<Action> take(const Play& play);
  std::vector<Action> vacate(std::uint32_t driver);

  std::map<std::uint32_t, Clock::time_point> releases_;  ///< Of the drivers whose throttles are open.
  std::set<std::uint32_t> players_;
};

/// The highest number of anyone who drives or plays in a world, or zero.
std::uint32_t last_driver_of(const World& world);

}  // namespace crossway::serve
