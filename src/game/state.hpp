#pragma once

// All that changes in a game.

#include <cstdint>
#include <string>
#include <vector>

#include "core/game_rules.hpp"
#include "core/vec.hpp"
#include "game/mind.hpp"
#include "site/ids.hpp"

namespace crossway::game {

enum class Phase : std::uint8_t { Menu, Countdown, Playing, Results };

struct Player {
  std::uint32_t driver = 0;  ///< Zero for the computer.
  std::string name;
  std::string model;
  std::string next_model;                      ///< What a person has chosen for the next round.
  CarId car;                                   ///< None in the menu, and for one who has joined behind the results.
  Difficulty difficulty = Difficulty::Normal;  ///< Of a computer driver.
  int score = 0;
  int hits = 0;
  double safe_for = 0;       ///< Seconds for which it neither scores nor is scored on.
  double safe_again_in = 0;  ///< Seconds until a reset would make it safe.
  std::uint32_t resets = 0;  ///< Its car's count, when the game last looked.
  Mind mind;

  [[nodiscard]] bool is_safe() const { return safe_for > 0; }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("driver", self.driver);
    visit("name", self.name);
    visit("model", self.model);
    visit("next_model", self.next_model);
    visit("car", self.car);
    visit("difficulty", self.difficulty);
    visit("score", self.score);
    visit("hits", self.hits);
    visit("safe_for", self.safe_for);
    visit("safe_again_in", self.safe_again_in);
    visit("resets", self.resets);
    visit("mind", self.mind);
  }
};

/// A hit that scored.
struct Hit {
  std::uint32_t id = 0;  ///< From 1, and never used twice in a run.
  double time = 0;       ///< Of the run.
  std::uint32_t by = 0;  ///< Indices in `State::players`.
  std::uint32_t on = 0;
  int points = 0;
  Vec3 point;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("id", self.id);
    visit("time", self.time);
    visit("by", self.by);
    visit("on", self.on);
    visit("points", self.points);
    visit("point", self.point);
  }
};

/// A car has scored on another, and cannot again until they have been apart for a while.
struct Shove {
  CarId by;
  CarId on;
  double apart_for = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("by", self.by);
    visit("on", self.on);
    visit("apart_for", self.apart_for);
  }
};

constexpr std::size_t kHitsKept = 8;

struct State {
  Phase phase = Phase::Menu;
  std::uint32_t round = 0;  ///< How many have been started.
  double time = 0;          ///< Of the run.
  double seconds_left = 0;  ///< Of the countdown or of the round; in a loop, of the results too.
  // What the last round was started with. Before the first, the scenario's.
  Difficulty difficulty = Difficulty::Normal;
  double seconds = 120;
  int opponents = 3;
  bool looping = false;

  std::vector<Player> players;
  std::vector<Hit> hits;  ///< The last few of this round, the newest last.
  std::uint32_t last_hit = 0;
  std::vector<Shove> shoves;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("phase", self.phase);
    visit("round", self.round);
    visit("time", self.time);
    visit("seconds_left", self.seconds_left);
    visit("difficulty", self.difficulty);
    visit("seconds", self.seconds);
    visit("opponents", self.opponents);
    visit("looping", self.looping);
    visit("players", self.players);
    visit("hits", self.hits);
    visit("last_hit", self.last_hit);
    visit("shoves", self.shoves);
  }
};

}  // namespace crossway::game
