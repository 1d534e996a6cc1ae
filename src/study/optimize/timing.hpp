#pragma once

// The times of signals as plain numbers, and the ways in which a search may change them.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/span.hpp"

namespace crossway::study {

/// A phase, or a green stage.
struct Slot {
  std::string label;
  int ring = 0;
  int side = 0;      ///< Of the barrier. With one ring, each slot is a side.
  double lost = 0;   ///< The rest of its split: leading walk, yellow and all-red.
  double least = 0;  ///< Of its green, with the time that its walks need.
  bool is_adjustable = true;
};

/// What the search leaves alone of a signal.
struct Phasing {
  std::string name;
  std::vector<Slot> slots;
  bool runs_free = false;  ///< It keeps no cycle, and its greens are maximums. All others share one cycle.
  bool has_offset = false;
};

struct Timing {
  std::vector<double> greens;  ///< By slot.
  double offset = 0;

  auto operator<=>(const Timing&) const = default;
};

/// A timing for each signal.
using Plan = std::vector<Timing>;

double cycle_of(const Phasing& phasing, const Timing& timing);
double least_cycle(const Phasing& phasing);

struct Move {
  enum class Kind : std::uint8_t {
    Cycle,      ///< Greens keep their proportions.
    Side,       ///< One side grows, and the cycle with it.
    Share,      ///< One side grows, and the others give the time.
    Pair,       ///< A slot takes time from the next in its ring.
    Offset,     ///< Of one signal.
    OffsetsOn,  ///< Of a signal and of all after it, which changes the progression on one link alone.
  };

  Kind kind = Kind::Cycle;
  std::size_t signal = 0;
  int part = 0;  ///< The side or the slot.
  double seconds = 0;
};

/// The plans that are allowed. Signals are in their order along the road.
struct PlanSpace {
  std::vector<Phasing> signals;
  Span cycles;

  /// The nearest to `plan` that is allowed, on the longest of its cycles.
  [[nodiscard]] Plan fitted(Plan plan) const;
  /// Every move of this size, both ways.
  [[nodiscard]] std::vector<Move> moves(double seconds) const;
  /// As far as the bounds allow.
  [[nodiscard]] Plan moved(Plan plan, const Move& move) const;

 private:
  /// The signals that have the same cycle as this one, itself included.
  [[nodiscard]] std::vector<std::size_t> sharing(std::size_t signal) const;
  void set_cycle(Plan& plan, std::size_t signal, double cycle) const;
  void add_moves(std::size_t signal, double seconds, std::vector<Move>& moves) const;
};

}  // namespace crossway::study
