#pragma once

// All that changes in a game.

#include <cstdint>
#include <string>
#include <vector>

#include "core/game_rules.hpp"
#include "core/vec.hpp"
#include "site/ids.hpp"

namespace crossway::game {

enum class Phase : std::uint8_t { Menu, Countdown, Playing, Results };

struct Player {
  std::uint32_t driver = 0;  ///< Zero for the computer.
  std::string name;
  std::string model;
  CarId car;  ///< None between rounds.
  Difficulty difficulty = Difficulty::Normal;
  int score = 0;
  int hits = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("driver", self.driver);
    visit("name", self.name);
    visit("model", self.model);
    visit("car", self.car);
    visit("difficulty", self.difficulty);
    visit("score", self.score);
    visit("hits", self.hits);
  }
};

struct State {
  Phase phase = Phase::Menu;
  std::uint32_t round = 0;  ///< How many have been started.
  double seconds_left = 0;  ///< Of the countdown, or of the round.
  std::vector<Player> players;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("phase", self.phase);
    visit("round", self.round);
    visit("seconds_left", self.seconds_left);
    visit("players", self.players);
  }
};

}  // namespace crossway::game
