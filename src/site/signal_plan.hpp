#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/vocabulary.hpp"

namespace crossway {

/// Movements, or a crosswalk, that always show the same aspect. Groups are named by their index in the signal.
struct SignalGroup {
  /// Another group whose path crosses or joins this one's.
  struct Conflict {
    int group = 0;
    bool gives_way = false;  ///< This group may go, unprotected, while the other has a protected green.
  };

  std::string name;
  bool walkers = false;
  bool arrow = false;               ///< Its protected green ends through yellow, even if it may go on unprotected.
  Aspect idle = Aspect::Red;        ///< Between its greens. Anything but Red makes it a free turn.
  Aspect flash = Aspect::Flashing;  ///< While the whole signal flashes.
  int through = -1;                 ///< Its waiting area opens when this group has green.
  double least_green = 0;           ///< No command cuts a green shorter.
  double least_yellow = 0;          ///< Of all its phases.
  double yellow = 3;                ///< Where no phase gives one. For walkers, the flashing time.
  double all_red = 0;
  std::vector<Conflict> conflicts;
  std::vector<int> oncoming;  ///< The groups that it turns across.
};

/// A phase, as a controller runs it. Each ring runs one phase at a time, and all rings cross a barrier together.
struct TimedPhase {
  enum class Recall : std::uint8_t { None, Min, Max };

  int ring = 0;
  int side = 0;                 ///< How many barriers come before it.
  std::vector<Aspect> aspects;  ///< Red for the groups that it does not serve.
  std::vector<int> callers;     ///< The groups whose detectors or buttons ask for it.
  std::vector<int> extenders;   ///< Those whose detectors hold its green.
  Recall recall = Recall::None;
  bool all_walk = false;
  bool fills_in = false;  ///< It runs when only another ring has a call on its side.
  double min_green = 0;
  double max_green = 0;
  double max_gap = 3;
  double yellow = 0;
  double all_red = 0;
  double walk = 0;          ///< The least, before flashing.
  double leading_walk = 0;  ///< By which its walks start before its green.

  bool coordinated = false;
  double yield_point = 0;  ///< The time in the cycle at which its ring's coordinated green may end.
  double starts_by = 0;    ///< After the yield point.
  double force_off = 0;    ///< Likewise.

  int number = 0;  ///< What a NEMA controller calls it. Zero if the scenario gave it none.
};

/// One of the plans that a signal can run.
struct SignalTiming {
  enum class Mode : std::uint8_t {
    Stages,  ///< It shows its stages in turn.
    Rings,   ///< It serves its phases as they are called. Its stages are only a typical cycle.
    Flash
  };

  std::string name;
  Mode mode = Mode::Stages;
  std::vector<TimedPhase> phases;  ///< Within a ring and a side, in running order. None if it was given as stages.
  std::uint32_t first_stage = 0;   ///< Its cycle, among the signal's stages.
  std::uint32_t stage_count = 0;
  double offset = 0;
  double cycle = 0;          ///< Of coordinated rings. Zero if they run free.
  bool push_button = false;  ///< A walk is shown only when it is called.
};

struct SignalPlan {
  enum class Countdowns : std::uint8_t { None, Flashing, All };
  struct Change {
    double time_of_day = 0;
    int timing = 0;
  };

  std::string name;
  std::vector<Stage> stages;  ///< A cycle of each timing in turn. All have the same number of aspects.
  double offset = 0;
  double max_gap = 3;

  std::vector<SignalGroup> groups;
  std::vector<SignalTiming> timings;       ///< The first runs unless the schedule or a command names another.
  std::vector<Change> schedule;            ///< In time order. The last holds past midnight.
  std::optional<double> detector_setback;  ///< From the stop line. Two seconds at the speed limit by default.
  double detector_length = 0;
  Countdowns countdowns = Countdowns::Flashing;
};

}  // namespace crossway
