#include "signals/sequencer.hpp"

#include <algorithm>
#include <utility>

#include "signals/cycle.hpp"

namespace crossway {
namespace {

using Interval = Ring::Interval;

bool has_run(const Ring& ring, double seconds) { return ring.elapsed >= seconds - kTimeRounding; }

}  // namespace

void Sequencer::enter() {
  const auto& phases = timing_->phases;
  state_->rings.assign(static_cast<std::size_t>(std::ranges::max(phases, {}, &TimedPhase::ring).ring) + 1, {});
  for (Lamp& lamp : state_->lamps) lamp.walk_left = 0;
  const TimedPhase& best =
      *std::ranges::max_element(phases, {}, [&](const TimedPhase& each) { return likeness(each); });
  head_for(likeness(best) > 0 ? best.side : std::max(0, next_side(-1)));
  for (int index = 0; const TimedPhase& each : phases) {
    int& next = state_->rings[each.ring].next;
    if (each.side == state_->side && (next == Ring::kNoPhase || likeness(each) > std::max(0, likeness(phase(next))))) {
      next = index;
    }
    ++index;
  }
  settle();
}

void Sequencer::advance(double seconds) {
  while (seconds > 0) seconds -= advance_to_event(seconds);
}

double Sequencer::advance_to_event(double seconds) {
  const double event = next_event();
  if (event < seconds - kTimeRounding) seconds = event;
  clock_ += seconds;
  interlock_.tick(seconds);
  const bool has_call = has_other_call();
  for (Ring& ring : state_->rings) {
    ring.elapsed += seconds;
    ring.gap_left = std::max(0.0, ring.gap_left - seconds);
    if (ring.interval != Interval::Green || has_call) continue;
    // A green that rests has its whole maximum still to run when a call comes.
    const TimedPhase& resting = phase(ring.phase);
    if (has_run(ring, ring.lead + resting.min_green) && resting.max_green > resting.min_green) {
      ring.max_at = ring.elapsed + resting.max_green;
    }
  }
  settle();
  return seconds;
}

void Sequencer::extend(int group) {
  for (Ring& ring : state_->rings) {
    if (ring.interval != Interval::Green) continue;
    const TimedPhase& running = phase(ring.phase);
    if (group < 0 || std::ranges::contains(running.extenders, group)) {
      ring.gap_left = std::max(ring.gap_left, running.max_gap);
    }
  }
}

void Sequencer::settle() {
  // The lights come first, since a green may be waiting for a flashing don't-walk to end.
  show();
  const std::uint32_t before = intervals_;
  end_greens();
  if (intervals_ != before) show();
  end_changes();
  for (Ring& ring : state_->rings) {
    if (ring.interval == Interval::Green) begin_walks(ring, false);
  }
  show();
}

void Sequencer::end_greens() {
  if (state_->crossing || !has_other_call()) return;
  bool all_at_barrier = true;
  for (Ring& ring : state_->rings) {
    if (ring.phase == Ring::kNoPhase) continue;
    const bool is_done = ring.interval == Interval::Green && may_end(ring);
    if (is_done) ring.next = next_phase(phase(ring.phase).ring, state_->side, ring.phase);
    if (is_done && ring.next != Ring::kNoPhase) begin(ring, Interval::Yellow);
    all_at_barrier = all_at_barrier && is_done && ring.next == Ring::kNoPhase;
  }
  if (all_at_barrier) cross_barrier();
}

void Sequencer::cross_barrier() {
  head_for(next_side(state_->side));
  for (Ring& ring : state_->rings) {
    if (ring.phase != Ring::kNoPhase) begin(ring, Interval::Yellow);
  }
}

void Sequencer::end_changes() {
  const auto is_over = [&](const Ring& ring) {
    return ring.phase == Ring::kNoPhase || (ring.interval == Interval::Red && has_run(ring, phase(ring.phase).all_red));
  };
  for (Ring& ring : state_->rings) {
    if (ring.interval == Interval::Yellow && has_run(ring, phase(ring.phase).yellow)) begin(ring, Interval::Red);
    if (!state_->crossing && ring.phase != Ring::kNoPhase && is_over(ring)) begin_green(ring);
  }
  if (!state_->crossing || !std::ranges::all_of(state_->rings, is_over)) return;
  if (is_entering() && !is_clear_to_enter()) return;
  state_->crossing = false;
  if (state_->side == 0) ++laps_;
  for (Ring& ring : state_->rings) begin_green(ring);
}

void Sequencer::begin(Ring& ring, Interval interval) {
  ring.interval = interval;
  ring.elapsed = 0;
  ++intervals_;
}

void Sequencer::begin_green(Ring& ring) {
  const bool takes_over = ring.phase == Ring::kNoPhase;
  ring = {.phase = ring.next};
  if (ring.phase == Ring::kNoPhase) return;
  begin(ring, Interval::Green);
  const TimedPhase& running = phase(ring.phase);
  double green_for = kForever;
  for (std::size_t group = 0; group < group_count(); ++group) {
    Lamp& lamp = state_->lamps[group];
    if (walks_in(running, group)) {
      lamp.called = lamp.called || !timing_->push_button || rehearses_ || running.all_walk ||
                    state_->shown[group] == Aspect::Green;
    } else if (is_go(running.aspects[group])) {
      green_for = std::min(green_for, is_go(state_->shown[group]) ? lamp.age : 0);
    }
  }
  if (takes_over && green_for < kForever) ring.elapsed = green_for;
  const bool is_in_step = timing_->cycle > 0;
  ring.force_off_at = is_in_step ? ring.elapsed + running.force_off - since_yield_point(running) : kForever;
  ring.gap_left = running.recall == TimedPhase::Recall::Max || (rehearses_ && is_in_step) ? kForever : 0;
  ring.max_at = running.max_green;
  begin_walks(ring, true);
}

/// A walk starts with its green. It starts later too, where that keeps nobody else waiting.
void Sequencer::begin_walks(Ring& ring, bool with_green) {
  const TimedPhase& running = phase(ring.phase);
  for (std::size_t group = 0; group < group_count(); ++group) {
    Lamp& lamp = state_->lamps[group];
    if (!lamp.called || !walks_in(running, group) || lamp.walk_left > kTimeRounding) continue;
    const double flashing = plan_->groups[group].yellow;
    const double needed = running.walk + flashing - kTimeRounding;
    if (timing_->cycle > 0 && running.force_off - since_yield_point(running) < needed) continue;
    if (with_green) {
      ring.lead = running.leading_walk;
      ring.max_at = ring.lead + running.max_green;
    } else if (state_->shown[group] != Aspect::Red || interlock_.is_clearing(group) ||
               (has_other_call() && assured_green(ring) < needed)) {
      continue;
    }
    lamp.walk_left = std::max(running.walk, assured_green(ring) - flashing);
    lamp.called = false;
  }
}

double Sequencer::next_event() const {
  double soonest = interlock_.next_event();
  const auto consider = [&](double left) {
    if (left > kTimeRounding) soonest = std::min(soonest, left);
  };
  for (const Ring& ring : state_->rings) {
    if (ring.phase == Ring::kNoPhase) continue;
    const TimedPhase& running = phase(ring.phase);
    if (ring.interval != Interval::Green) {
      consider((ring.interval == Interval::Yellow ? running.yellow : running.all_red) - ring.elapsed);
      continue;
    }
    for (const double at : {ring.lead, ring.lead + running.min_green, ring.max_at, ring.force_off_at}) {
      consider(at - ring.elapsed);
    }
    consider(ring.gap_left);
    if (timing_->cycle > 0) consider(timing_->cycle - since_yield_point(running));
  }
  return soonest;
}

}  // namespace crossway
