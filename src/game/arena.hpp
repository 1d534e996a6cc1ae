#pragma once

// The parts of a game, and what they work with.

#include <optional>
#include <vector>

#include "core/random.hpp"
#include "game/command.hpp"
#include "game/field.hpp"
#include "game/scoring.hpp"
#include "game/state.hpp"
#include "physics/physics.hpp"

namespace crossway::game {

constexpr double kCountdownSeconds = 3;
constexpr double kResultsSeconds = 5;  ///< In a loop.
constexpr double kSafeSeconds = 3;
/// A reset this soon after a car was safe does not make it safe again, or its driver could hide for a whole round.
constexpr double kSafetyGap = 3;
/// Two cars must be apart for this long before one scores on the other again.
constexpr double kShoveSeconds = 1.5;
constexpr std::size_t kMostPeople = 8;

/// What follows from the site, and what lasts for one step.
struct Arena {
  const Site* site;
  const GameRules* rules;
  RunSettings settings;
  physics::Physics* physics;
  Field field;
  std::vector<Party> parties;  ///< Each player's car, as it was before this step.

  /// Of a step.
  [[nodiscard]] double seconds() const { return settings.step / physics->steps(); }
};

/// What a random number is for.
enum class Chance : std::uint8_t { Starts, Joining, Models, Driving };

struct Start {
  Vec2 position;
  Vec2 heading;
};

/// Evenly round a ring and facing inwards, so that nobody begins on another's tail.
std::vector<Start> starts_of_round(const Arena& arena, std::size_t count, Random random);
/// As far from the others as they began from each other.
Start start_of_latecomer(const Arena& arena, const State& state, Random random);

/// Where a car that has just been reset goes instead, if it could not drive away from where it is.
std::optional<Start> better_restart(const Arena& arena, CarId car);

void join(Arena& arena, State& state, const Play& command);
void leave(Arena& arena, State& state, std::uint32_t driver);
/// With the state's settings.
void start_round(Arena& arena, State& state);
void return_to_menu(Arena& arena, State& state);
/// Runs the clock, and moves on from one phase to the next.
void keep_time(Arena& arena, State& state);

void note_parties(Arena& arena, const State& state);
/// Scores the collisions of the last step.
void referee(const Arena& arena, State& state);
void make_safe(Player& player);
/// Makes safe the cars that have been reset.
void note_resets(const Arena& arena, State& state);
void wear_off_safety(const Arena& arena, State& state);

/// Works the controls of a computer driver's car.
void drive_computer(const Arena& arena, State& state, std::size_t player);

}  // namespace crossway::game
