#pragma once

// What a viewer asks of the engine.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "world/world.hpp"

namespace crossway::serve {

struct Order {
  enum class Verb : std::uint8_t {
    Pause,
    Resume,
    Step,
    Speed,
    Demand,
    Car,
    Adjust,
    TimeOfDay,
    Open,
    Wheel,
    Play,
    Gone  ///< No viewer says this: the connection of `driver` has closed.
  };

  Verb verb = Verb::Pause;
  double value = 0;
  ControlCar control;
  decltype(Command::action) adjustment;
  std::string scenario;
  TakeWheel wheel;  ///< A vehicle's serial is as the viewer was told it.
  Play play;
  std::uint32_t driver = 0;  ///< The sender's number, if it has one. That of `wheel` and of `play` does not count.

  /// It asks for a car, or for a place in the game.
  [[nodiscard]] bool takes_seat() const;
  /// It changes how a run is shown, and not the run.
  [[nodiscard]] bool only_watches() const;
};

/// Nothing for text that is not an order, or whose value is out of range. Without a site, nobody can drive or play.
std::optional<Order> parse_order(std::string_view text, const Site* site = nullptr);

}  // namespace crossway::serve
