#include <algorithm>
#include <cmath>
#include <utility>

#include "signals/cycle.hpp"
#include "signals/sequencer.hpp"

namespace crossway {

double Sequencer::since_yield_point(const TimedPhase& phase) const {
  const double since = clock_ - timing_->offset - phase.yield_point;
  return since - (std::floor((since + kTimeRounding) / timing_->cycle) * timing_->cycle);
}

/// How much longer a green lasts, whatever the detectors say.
double Sequencer::assured_green(const Ring& ring) const {
  const TimedPhase& running = phase(ring.phase);
  double end = ring.lead + running.min_green;
  if (running.coordinated) {
    end = std::max(end, ring.force_off_at);
  } else if (ring.gap_left == kForever) {
    end = std::max(end, std::min(ring.max_at, ring.force_off_at));
  }
  return end - ring.elapsed;
}

bool Sequencer::may_end(const Ring& ring) const {
  const TimedPhase& running = phase(ring.phase);
  if (assured_green(ring) > kTimeRounding) return false;
  for (std::size_t group = 0; group < group_count(); ++group) {
    if (!walks_in(running, group)) continue;
    if (state_->shown[group] != Aspect::Red || state_->lamps[group].walk_left > kTimeRounding) return false;
  }
  // One that has rested past its yield point must still be green for its own split.
  if (running.coordinated) return since_yield_point(running) <= running.starts_by + kTimeRounding;
  return ring.gap_left <= kTimeRounding || ring.elapsed >= std::min(ring.max_at, ring.force_off_at) - kTimeRounding;
}

/// Whether a phase that was chosen now could have its minimum before it is forced off.
bool Sequencer::has_time_for(const TimedPhase& phase) const {
  if (timing_->cycle <= 0 || phase.coordinated) return true;
  double needed = phase.min_green;
  for (std::size_t group = 0; group < group_count(); ++group) {
    if (!walks_in(phase, group) || (timing_->push_button && !state_->lamps[group].called)) continue;
    needed = std::max({needed, phase.leading_walk + phase.min_green, phase.walk + plan_->groups[group].yellow});
  }
  if (const Ring& ring = state_->rings[phase.ring]; ring.interval == Ring::Interval::Green) {
    needed += timing_->phases[ring.phase].yellow + timing_->phases[ring.phase].all_red;
  }
  return since_yield_point(phase) + needed <= phase.force_off + kTimeRounding;
}

bool Sequencer::is_called(const TimedPhase& phase) const {
  if (rehearses_) return true;
  const bool is_wanted = phase.coordinated || phase.recall != TimedPhase::Recall::None ||
                         std::ranges::any_of(phase.callers, [&](int group) { return state_->lamps[group].called; });
  return is_wanted && has_time_for(phase);
}

/// Those who were let into a waiting area must get their arrow.
bool Sequencer::is_owed(const TimedPhase& phase) const {
  for (std::size_t group = 0; group < group_count(); ++group) {
    if (state_->shown[group] == Aspect::Advance && phase.aspects[group] == Aspect::Green) return true;
  }
  return false;
}

bool Sequencer::has_other_call() const {
  for (int index = 0; const TimedPhase& each : timing_->phases) {
    if (state_->rings[each.ring].phase != index++ && is_called(each)) return true;
  }
  return rehearses_;
}

int Sequencer::next_phase(int ring, int side, int after) const {
  for (int index = after + 1; std::cmp_less(index, timing_->phases.size()); ++index) {
    const TimedPhase& each = phase(index);
    if (each.ring == ring && each.side == side && (is_called(each) || is_owed(each))) return index;
  }
  return Ring::kNoPhase;
}

/// The first side with a call, going round from `after` and back to it. -1 if there is none.
int Sequencer::next_side(int after) const {
  const int sides = std::ranges::max(timing_->phases, {}, &TimedPhase::side).side + 1;
  for (int ahead = 1; ahead <= sides; ++ahead) {
    const int side = (after + ahead) % sides;
    const auto waits = [&](const TimedPhase& each) { return each.side == side && (is_called(each) || is_owed(each)); };
    if (std::ranges::any_of(timing_->phases, waits)) return side;
  }
  return -1;
}

/// Above zero if most of what a phase shows is showing already.
int Sequencer::likeness(const TimedPhase& phase) const {
  int score = 0;
  for (std::size_t group = 0; group < group_count(); ++group) {
    if (!is_go(phase.aspects[group]) || phase.aspects[group] == plan_->groups[group].idle) continue;
    if (state_->shown[group] == phase.aspects[group]) {
      score += 2;
    } else if (!plan_->groups[group].walkers) {
      --score;
    }
  }
  return score;
}

void Sequencer::head_for(int side) {
  state_->side = side;
  state_->crossing = true;
  for (int index = 0; Ring& ring : state_->rings) ring.next = next_phase(index++, side, -1);
  for (int index = 0; const TimedPhase& each : timing_->phases) {
    int& next = state_->rings[each.ring].next;
    if (each.side == side && each.fills_in && next == Ring::kNoPhase) next = index;
    ++index;
  }
}

}  // namespace crossway
