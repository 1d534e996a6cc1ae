#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/game_rules.hpp"
#include "crowd/figure.hpp"
#include "measure/movement_meter.hpp"
#include "measure/results.hpp"
#include "physics/poses.hpp"
#include "site/playback.hpp"
#include "world/drive.hpp"

namespace crossway {

/// The vehicles that still wait to enter one road.
struct WaitingEntry {
  std::string road;
  std::uint64_t vehicles = 0;
  double mean_wait = 0;
};

struct Removal {
  std::string vehicle;
  double time = 0;    ///< By the scenario's clock.
  std::string place;  ///< The lane or movement.
  Vec2 position;
  bool is_wreck = false;  ///< It was a rigid body that could not rejoin the traffic. Otherwise it was in a gridlock.
};

/// What a rigid-body car did.
struct CarFigures {
  std::string name;
  CarRecord record;
  bool has_course = false;
  bool is_guest = false;  ///< It joined the run, and is not a car of the site.

  [[nodiscard]] double rms_path_error() const {
    return record.path_error_seconds > 0 ? std::sqrt(record.path_error_squares / record.path_error_seconds) : 0;
  }
};

struct PlayerFigures {
  std::string name;
  std::string car;           ///< Its id in outputs.
  std::uint32_t driver = 0;  ///< Zero for the computer.
  std::string model;
  Difficulty difficulty = Difficulty::Normal;  ///< Of a computer driver.
  int score = 0;
  int hits = 0;
};

struct RoundFigures {
  std::uint32_t round = 0;
  double seconds = 0;
  bool finished = false;               ///< It was played to its results.
  std::vector<PlayerFigures> players;  ///< The highest score first.
};

/// How far a run had got at one moment.
struct Pace {
  double simulated_seconds = 0;
  double wall_seconds = 0;
  std::uint64_t vehicle_updates = 0;
  std::uint64_t running = 0;
};

/// What a run came to.
struct Summary {
  std::string site;
  RunSettings settings;
  double simulated_seconds = 0;
  double wall_seconds = 0;
  bool complete = true;  ///< False if the run was stopped early.
  std::uint64_t state_hash = 0;
  Totals totals;
  std::vector<MovementFigures> movements;
  std::vector<WaitingEntry> waiting;  ///< The longest backlog first.
  std::vector<Removal> removals;
  WalkerTotals walkers;
  std::vector<CarFigures> cars;
  bool has_roads = true;
  WreckTotals wrecks;
  std::optional<std::vector<RoundFigures>> rounds;  ///< None unless the scenario is a game.
  std::string credit;                               ///< For the map that the site was made from, if any.
  std::vector<std::pair<std::string, Playback::Tally>> signal_logs;  ///< By the name of the signal.
  Results results;
  double vehicle_metres = 0;  ///< Driven by those that have arrived or are on the road.
  std::vector<Pace> pace;

  /// The mean of one of the sums in `totals`.
  [[nodiscard]] double per_trip(double sum) const {
    return totals.arrived > 0 ? sum / static_cast<double>(totals.arrived) : 0;
  }
  /// At the kerb, for each crossing made.
  [[nodiscard]] double mean_walker_wait() const {
    return walkers.crossings > 0 ? walkers.wait_seconds / static_cast<double>(walkers.crossings) : 0;
  }
};

std::string summary_json(const Summary& summary);
/// The same, in parts.
using TextSink = std::function<void(std::string_view)>;
void write_summary_json(const Summary& summary, const TextSink& sink);
/// For a person to read.
std::string summary_text(const Summary& summary);
/// Demand that did not fit, and vehicles that were removed.
Warnings summary_warnings(const Summary& summary);

}  // namespace crossway
