#include "game/game.hpp"

#include "game/state.hpp"

namespace crossway::game {

struct Arena {};

Game::Game(const Site& /*site*/, const RunSettings& /*settings*/, physics::Physics& /*physics*/)
    : state_(std::make_unique<State>()) {}
Game::~Game() = default;
void Game::obey(const Play& /*command*/) {}
void Game::before_step() {}
void Game::after_step() {}
bool Game::has(CarId /*car*/) const { return false; }
bool Game::is_on() const { return false; }

}  // namespace crossway::game
