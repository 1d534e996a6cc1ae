#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/vocabulary.hpp"

namespace crossway::scenario {

/// What one controller showed and detected, by its own numbers. Times are seconds from `start`, and in order.
struct EventLog {
  struct Change {
    double time = 0;
    Aspect aspect = Aspect::Red;  ///< Green, Yellow or Red. For people: walk, flashing and don't walk.
  };
  /// One set of lights.
  struct Output {
    int number = 0;
    std::vector<Change> changes;  ///< The first is at time zero.
  };
  struct Detector {
    /// Those that count vehicles best come first.
    enum class Role : std::uint8_t { Advance, Count, Entry, Presence, Unknown };

    int number = 0;
    int phase = 0;
    Role role = Role::Unknown;
    std::optional<double> setback;  ///< Metres before the stop line.
    std::vector<double> hits;       ///< When it came on.
  };
  struct Button {
    int phase = 0;
    std::vector<double> presses;
  };
  /// Of the controller's rows.
  struct Tally {
    std::uint64_t events = 0;
    std::uint64_t unpaired = 0;    ///< The event that should have come before is missing.
    std::uint64_t unknown = 0;     ///< Of codes that are not used here.
    std::uint64_t repeated = 0;    ///< The same as another row.
    std::uint64_t unreadable = 0;  ///< Rows that are no event. These are not among `events`.
  };

  double start = 0;  ///< The time of day.
  double duration = 0;
  std::string device;
  std::vector<Output> phases;  ///< These and the following are in the order of their numbers.
  std::vector<Output> walks;
  std::vector<Output> overlaps;
  std::vector<Detector> detectors;  ///< Only those that count vehicles: no vehicle passes two of them.
  std::vector<Button> buttons;
  Tally tally;
};

}  // namespace crossway::scenario
