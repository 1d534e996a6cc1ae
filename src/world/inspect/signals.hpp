#pragma once

// A signal's timing diagram: what it has shown, what it will show, and the greens that a command may set.

#include <deque>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace crossway {

/// What all the groups of a signal show, from a time of the run.
struct SignalChange {
  double since = 0;
  std::vector<Aspect> aspects;
};

/// Remembers the last minutes of every signal of one world.
class SignalLog {
 public:
  static constexpr double kSeconds = 300;

  explicit SignalLog(const World& world);
  /// Call it after every step.
  void record(const World& world);
  /// The first may be older than kSeconds, and was still showing then.
  [[nodiscard]] const std::deque<SignalChange>& of(SignalId signal) const { return changes_[signal]; }

 private:
  Table<SignalId, std::deque<SignalChange>> changes_;
};

struct SignalReport {
  struct Phase {
    std::string name;  ///< Of the groups that it serves.
    double green = 0;  ///< The longest, if it is actuated.
    double least = 0;
    double most = 0;
  };

  std::string plan;
  double cycle = 0;  ///< With every green at its longest.
  bool actuated = false;
  int phase = -1;  ///< The one that is green or clearing; of several rings, the first's. -1 if none is.
  std::vector<Phase> phases;
  /// Of an actuated signal, as if every phase were called and ran to its longest.
  std::vector<SignalChange> coming;
};

/// Greens that have been submitted for the next step count as set.
SignalReport inspect_signal(const World& world, SignalId signal);

}  // namespace crossway
