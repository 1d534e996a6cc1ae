#include <algorithm>
#include <cmath>

#include "signals/sequencer.hpp"

namespace crossway {
namespace {

constexpr double kLongestEvent = 1e6;
constexpr int kMostEventsInAPhase = 1000;
// Undoes the rounding errors of adding times up.
constexpr double kTicksInASecond = 1e9;

}  // namespace

std::vector<Stage> rehearse(const SignalPlan& plan, const SignalTiming& timing) {
  Supervision state{.active = true};
  state.shown.assign(plan.groups.size(), Aspect::Red);
  state.lamps.resize(plan.groups.size());
  Sequencer sequencer(plan, timing, state, timing.offset, true);
  sequencer.enter();

  // The second lap is the one to keep, as it starts with what the last phase leaves.
  std::vector<Stage> stages;
  std::uint32_t interval = 0;
  for (auto events = kMostEventsInAPhase * timing.phases.size(); events > 0 && sequencer.laps() <= 2; --events) {
    const bool is_kept = sequencer.laps() == 2;
    if (is_kept && (stages.empty() || interval != sequencer.intervals() || stages.back().aspects != state.shown)) {
      stages.push_back({.aspects = state.shown});
    }
    interval = sequencer.intervals();
    const Ring ring = state.rings.front();
    const double seconds = sequencer.advance_to_event(kLongestEvent);
    if (!is_kept) continue;
    stages.back().min_duration += seconds;
    stages.back().max_duration += seconds;
    const bool ended_green = ring.interval == Ring::Interval::Green && interval != sequencer.intervals();
    if (ended_green && state.rings.size() == 1 && timing.cycle <= 0) {
      stages.back().max_duration += std::max(0.0, ring.max_at - ring.elapsed - seconds);
    }
  }
  for (Stage& stage : stages) {
    for (double* duration : {&stage.min_duration, &stage.max_duration}) {
      *duration = std::round(*duration * kTicksInASecond) / kTicksInASecond;
    }
  }
  return stages;
}

}  // namespace crossway
