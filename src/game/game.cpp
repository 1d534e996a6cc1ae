#include "game/game.hpp"

#include <algorithm>
#include <cmath>

#include "game/arena.hpp"

namespace crossway::game {

Game::Game(const Site& site, const RunSettings& settings, physics::Physics& physics)
    : state_(std::make_unique<State>()) {
  if (!site.game) return;
  arena_ = std::make_unique<Arena>(&site, site.game.get(), settings, &physics, Field(site));
  state_->difficulty = site.game->difficulty;
  state_->seconds = site.game->round_seconds;
  state_->opponents = site.game->opponents;
}

Game::~Game() = default;

void Game::obey(const Play& command) {
  if (!arena_) return;
  switch (command.order) {
    case Play::Order::Join:
      join(*arena_, *state_, command);
      break;
    case Play::Order::Leave:
      leave(*arena_, *state_, command.driver);
      break;
    case Play::Order::Start:
    case Play::Order::Loop:
      state_->looping = command.order == Play::Order::Loop;
      state_->opponents = std::clamp(command.opponents, 0, kMostOpponents);
      state_->difficulty = std::min(command.difficulty, Difficulty::Hard);
      if (!std::isnan(command.seconds)) state_->seconds = std::clamp(command.seconds, kShortestRound, kLongestRound);
      start_round(*arena_, *state_);
      break;
    case Play::Order::Stop:
      return_to_menu(*arena_, *state_);
      break;
  }
}

void Game::before_step() {
  if (!arena_) return;
  note_resets(*arena_, *state_);
  note_parties(*arena_, *state_);
  if (state_->phase != Phase::Playing) return;
  for (std::size_t i = 0; i < state_->players.size(); ++i) {
    if (state_->players[i].driver == 0 && state_->players[i].car) drive_computer(*arena_, *state_, i);
  }
}

void Game::after_step() {
  if (!arena_) return;
  // Once the last body has gone, the next step ends the tick, however much of it was left.
  const double step = arena_->seconds();
  state_->time = (std::floor((state_->time / step) + 1e-3) + 1) * step;
  referee(*arena_, *state_);
  wear_off_safety(*arena_, *state_);
  note_resets(*arena_, *state_);
  keep_time(*arena_, *state_);
}

bool Game::has(CarId car) const { return car && std::ranges::contains(state_->players, car, &Player::car); }

bool Game::is_on() const {
  return state_->phase == Phase::Countdown || state_->phase == Phase::Playing || state_->looping;
}

}  // namespace crossway::game
