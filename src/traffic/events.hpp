#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "site/ids.hpp"

namespace crossway {

/// What happened in the last step.
struct Events {
  /// Demand asked for a vehicle that will go from one link to the next. One for each junction on its route.
  struct Asked {
    LinkId from;
    LinkId to;
    TypeId type;
  };
  /// A vehicle came to the end of a movement.
  struct Passed {
    TrackId movement;
    TypeId type;
    double delay = 0;         ///< Seconds lost since its previous movement, or since it asked to enter.
    std::uint32_t stops = 0;  ///< How often it came to rest in that time.
  };
  /// A front bumper crossed a signal's stop line.
  struct Crossed {
    TrackId movement;
    std::uint32_t serial = 0;
    bool on_red = false;
  };
  /// A vehicle was taken out of a gridlock that nothing else could undo.
  struct Removed {
    std::string vehicle;
    TrackId track;
    double position = 0;
  };
  /// Someone reached the far side of a crossing.
  struct Walked {
    CrossingId crossing;
    double wait = 0;  ///< Seconds at its kerb.
  };

  std::vector<Asked> asked;
  std::vector<Passed> passed;
  std::vector<Crossed> crossed;
  std::vector<Removed> removed;
  std::vector<Walked> walked;
};

/// Counts since the start of the run. requested = waiting_to_enter + running + arrived + removed.
struct Totals {
  std::uint64_t requested = 0;
  std::uint64_t waiting_to_enter = 0;
  std::uint64_t running = 0;
  std::uint64_t arrived = 0;
  std::uint64_t removed = 0;
  std::uint64_t off_route = 0;
  std::uint64_t vehicle_updates = 0;
  // Sums over the vehicles that arrived.
  double trip_seconds = 0;
  double depart_delay_seconds = 0;
  double route_metres = 0;
};

/// The vehicles that cannot yet enter at one link.
struct Backlog {
  LinkId link;
  std::uint64_t vehicles = 0;
  double waited_seconds = 0;  ///< So far, summed over them.
};

}  // namespace crossway
