#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "crowd/figure.hpp"
#include "measure/movement_meter.hpp"
#include "physics/poses.hpp"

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
};

/// What a rigid-body car did.
struct CarFigures {
  std::string name;
  CarRecord record;
  bool has_course = false;

  [[nodiscard]] double rms_path_error() const {
    return record.path_error_seconds > 0 ? std::sqrt(record.path_error_squares / record.path_error_seconds) : 0;
  }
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
/// For a person to read.
std::string summary_text(const Summary& summary);
/// Demand that did not fit, and vehicles that were removed.
Warnings summary_warnings(const Summary& summary);

}  // namespace crossway
