#pragma once

#include <cstdint>
#include <string>

#include "core/game_rules.hpp"

namespace crossway {

/// What a player asks of a scenario's game. Players steer with TakeWheel, under the same `driver`.
struct Play {
  enum class Order : std::uint8_t {
    Join,  ///< With `model`. During a round, at once. Joining again between rounds changes the model.
    Leave,
    Start,  ///< A countdown and a round, for those who have joined and `opponents` computer drivers.
    Stop,   ///< Back to the menu.
    Loop    ///< As Start, and each round is followed by another.
  };

  std::uint32_t driver = 0;
  Order order = Order::Start;
  std::string model;  ///< Empty for the usual one.
  int opponents = 3;
  Difficulty difficulty = Difficulty::Normal;
  double seconds = 120;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("driver", self.driver);
    visit("order", self.order);
    visit("model", self.model);
    visit("opponents", self.opponents);
    visit("difficulty", self.difficulty);
    visit("seconds", self.seconds);
  }
};

}  // namespace crossway
