#pragma once

#include <memory>

#include "game/command.hpp"
#include "physics/physics.hpp"

namespace crossway::game {

struct Arena;
struct State;

/// The ramming game of a scenario that has one: all that a world knows of it. Its cars are guests of `physics`.
class Game {
 public:
  Game(const Site& site, const RunSettings& settings, physics::Physics& physics);
  Game(const Game&) = delete;
  Game(Game&&) = delete;
  Game& operator=(const Game&) = delete;
  Game& operator=(Game&&) = delete;
  ~Game();

  void obey(const Play& command);
  /// Around each step of the rigid bodies: computer drivers set their controls, and then hits are scored.
  void before_step();
  void after_step();

  [[nodiscard]] bool has(CarId car) const;
  /// A countdown or a round is under way, or another round is to follow.
  [[nodiscard]] bool is_on() const;
  [[nodiscard]] State& state() { return *state_; }
  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
  std::unique_ptr<Arena> arena_;  ///< What follows from the site. None without a game.
};

}  // namespace crossway::game
