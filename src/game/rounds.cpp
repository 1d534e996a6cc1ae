// Who plays, and the course of a round.

#include <algorithm>
#include <array>
#include <string_view>

#include "game/arena.hpp"
#include "physics/bodies.hpp"
#include "site/physical.hpp"

namespace crossway::game {
namespace {

constexpr std::array<std::string_view, kMostOpponents> kComputerNames{"Ada", "Bo", "Cleo", "Dex", "Eli", "Fay", "Gus"};
constexpr int kFewestWithoutPeople = 2;
constexpr double kRounding = 1e-6;

bool is_computer(const Player& player) { return player.driver == 0; }

std::string name_of_newcomer(const State& state) {
  for (int number = 1;; ++number) {
    std::string name = "Player " + std::to_string(number);
    if (!std::ranges::contains(state.players, name, &Player::name)) return name;
  }
}

void give_car(Arena& arena, const State& state, Player& player, const Start& start) {
  const physics::Guest guest{.model = player.model};
  if (!arena.physics->admits(guest)) return;
  const double ground = arena.site->physical->terrain.height_at(start.position);
  player.car = arena.physics->add(guest, at_height(start.position, ground), start.heading);
  physics::CarRun& car = arena.physics->bodies().cars[player.car];
  car.driver = player.driver;
  car.held = state.phase != Phase::Playing;
  player.resets = car.record.resets;
  player.mind = {.heading = start.heading, .anchor = start.position};
}

/// Leaves only the people, as they were when they joined.
void clear_field(Arena& arena, State& state) {
  for (Player& player : state.players) {
    if (player.car) arena.physics->remove(player.car);
    player = {
        .driver = player.driver, .name = player.name, .model = player.next_model, .next_model = player.next_model};
  }
  std::erase_if(state.players, is_computer);
  state.hits.clear();
  state.shoves.clear();
}

void add_computers(const Arena& arena, State& state) {
  const GameRules& rules = *arena.rules;
  const std::size_t count = std::max(state.opponents, state.players.empty() ? kFewestWithoutPeople : 0);
  const std::size_t first_model = Random(arena.settings.seed, Chance::Models, state.round).bits() % rules.cars.size();
  for (std::size_t i = 0; i < count; ++i) {
    state.players.push_back({.name = std::string(kComputerNames[i]),
                             .model = rules.cars[(first_model + i) % rules.cars.size()],
                             .difficulty = i < rules.lineup.size() ? rules.lineup[i] : state.difficulty});
  }
}

void enter(Arena& arena, State& state, Phase phase, double seconds) {
  state.phase = phase;
  state.seconds_left = seconds;
  for (Player& player : state.players) {
    player.safe_for = 0;
    if (player.car) arena.physics->bodies().cars[player.car].held = phase != Phase::Playing;
  }
}

}  // namespace

void join(Arena& arena, State& state, const Play& command) {
  if (command.driver == 0) return;
  const std::vector<std::string>& cars = arena.rules->cars;
  const std::string& model = std::ranges::contains(cars, command.model) ? command.model : cars.front();
  if (const auto known = std::ranges::find(state.players, command.driver, &Player::driver);
      known != state.players.end()) {
    known->next_model = model;
    if (!known->car) known->model = model;
    return;
  }
  const auto people = state.players.size() - std::ranges::count_if(state.players, is_computer);
  if (people >= kMostPeople) return;
  state.players.push_back(
      {.driver = command.driver, .name = name_of_newcomer(state), .model = model, .next_model = model});
  if (state.phase != Phase::Countdown && state.phase != Phase::Playing) return;
  const Random random(arena.settings.seed, Chance::Joining, state.round, arena.physics->bodies().last_guest);
  Player& player = state.players.back();
  give_car(arena, state, player, start_of_latecomer(arena, state, random));
  if (state.phase == Phase::Playing) make_safe(player);
}

void leave(Arena& arena, State& state, std::uint32_t driver) {
  const auto player = std::ranges::find(state.players, driver, &Player::driver);
  if (driver == 0 || player == state.players.end()) return;
  const auto index = static_cast<std::uint32_t>(player - state.players.begin());
  const CarId car = player->car;
  if (car) arena.physics->remove(car);
  state.players.erase(player);
  std::erase_if(state.shoves, [&](const Shove& shove) { return shove.by == car || shove.on == car; });
  std::erase_if(state.hits, [&](const Hit& hit) { return hit.by == index || hit.on == index; });
  for (Hit& hit : state.hits) {
    if (hit.by > index) --hit.by;
    if (hit.on > index) --hit.on;
  }
  for (Player& other : state.players) {
    if (other.mind.quarry == car) other.mind.quarry = {};
  }
  if (std::ranges::all_of(state.players, is_computer)) return_to_menu(arena, state);
}

void start_round(Arena& arena, State& state) {
  clear_field(arena, state);
  ++state.round;
  add_computers(arena, state);
  enter(arena, state, Phase::Countdown, kCountdownSeconds);
  const std::vector<Start> starts =
      starts_of_round(arena, state.players.size(), Random(arena.settings.seed, Chance::Starts, state.round));
  for (std::size_t i = 0; i < starts.size(); ++i) give_car(arena, state, state.players[i], starts[i]);
}

void return_to_menu(Arena& arena, State& state) {
  clear_field(arena, state);
  state.looping = false;
  enter(arena, state, Phase::Menu, 0);
}

void keep_time(Arena& arena, State& state) {
  if (state.phase == Phase::Menu || (state.phase == Phase::Results && !state.looping)) return;
  state.seconds_left -= arena.seconds();
  if (state.seconds_left > kRounding) return;
  if (state.phase == Phase::Countdown) {
    enter(arena, state, Phase::Playing, state.seconds);
  } else if (state.phase == Phase::Playing) {
    enter(arena, state, Phase::Results, state.looping ? kResultsSeconds : 0);
  } else {
    start_round(arena, state);
  }
}

}  // namespace crossway::game
