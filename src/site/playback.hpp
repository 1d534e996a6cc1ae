#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace crossway {

/// The lights that event logs dictate. Times are seconds from the start of the run.
struct Playback {
  struct Change {
    double time = 0;
    std::vector<Aspect> aspects;  ///< One for each group. No two of them conflict.
  };
  /// What was in the log, for the summary.
  struct Tally {
    std::uint64_t events = 0;
    std::uint64_t unpaired = 0;
    std::uint64_t unknown = 0;
    std::uint64_t repeated = 0;
    std::uint64_t unreadable = 0;
    std::uint64_t conflicts = 0;  ///< Times that it began to show greens that conflict.
    std::uint64_t vehicles = 0;   ///< That its detectors bring in.
  };
  struct Script {
    /// Sums of steps fall just short of a round time.
    static constexpr double kRounding = 1e-4;

    SignalId signal;
    std::vector<Change> changes;  ///< In time order. None if the log has only detectors.
    double end = 0;
    std::vector<int> phases;  ///< Each group's main one, or zero.
    Tally tally;

    [[nodiscard]] bool is_playing(double time) const {
      return !changes.empty() && time + kRounding >= changes.front().time && time + kRounding < end;
    }
  };

  std::vector<Script> scripts;
};

/// None if no log is for this signal.
inline const Playback::Script* script_of(const Site& site, SignalId signal) {
  if (!site.playback) return nullptr;
  const auto found = std::ranges::find(site.playback->scripts, signal, &Playback::Script::signal);
  return found == site.playback->scripts.end() ? nullptr : &*found;
}

}  // namespace crossway
