#pragma once

// Ring-and-barrier control. A plain list of phases is the case of one ring, with a barrier after every phase.
//
// Time moves from one timer's end to the next, so what is shown does not depend on the step.

#include <cstddef>
#include <cstdint>
#include <span>

#include "signals/interlock.hpp"

namespace crossway {

/// Chooses the phases of one timing, and asks the interlock to show them.
class Sequencer {
 public:
  /// In a rehearsal every phase is called. Each runs for its minimum or, in a coordinated cycle, for its split.
  Sequencer(const SignalPlan& plan, const SignalTiming& timing, Supervision& state, double clock,
            bool rehearses = false)
      : plan_(&plan), timing_(&timing), state_(&state), interlock_(plan, state), clock_(clock), rehearses_(rehearses) {}

  /// Starts with the phases that best fit what is showing.
  void enter();
  void advance(double seconds);
  /// Goes as far as the next event, but at most `seconds`, and says how far that was.
  double advance_to_event(double seconds);
  /// Holds the greens that a group's vehicles extend, or all of them if it is negative.
  void extend(int group);

  /// How many times a ring has begun an interval, and the first side has begun, since this was made.
  [[nodiscard]] std::uint32_t intervals() const { return intervals_; }
  [[nodiscard]] std::uint32_t laps() const { return laps_; }

 private:
  // sequencer.cpp: the intervals.
  void settle();
  void end_greens();
  void cross_barrier();
  void end_changes();
  void begin_green(Ring& ring);
  void begin(Ring& ring, Ring::Interval interval);
  void begin_walks(Ring& ring, bool with_green);
  [[nodiscard]] double next_event() const;

  // sequencer_calls.cpp: which phase runs when.
  [[nodiscard]] double since_yield_point(const TimedPhase& phase) const;
  [[nodiscard]] double assured_green(const Ring& ring) const;
  [[nodiscard]] bool may_end(const Ring& ring) const;
  [[nodiscard]] bool has_time_for(const TimedPhase& phase) const;
  [[nodiscard]] bool is_called(const TimedPhase& phase) const;
  [[nodiscard]] bool is_owed(const TimedPhase& phase) const;
  [[nodiscard]] bool has_other_call() const;
  [[nodiscard]] int next_phase(int ring, int side, int after) const;
  [[nodiscard]] int next_side(int after) const;
  [[nodiscard]] int likeness(const TimedPhase& phase) const;
  void head_for(int side);

  // sequencer_wants.cpp: what the phases show.
  void show();
  void want_green(const Ring& ring, std::span<Want> wants) const;
  void want_change(const Ring& ring, std::span<Want> wants) const;
  void avoid_yellow_traps(std::span<Want> wants) const;
  [[nodiscard]] Aspect coming(std::size_t group) const;
  [[nodiscard]] bool is_entering() const;
  [[nodiscard]] bool is_clear_to_enter() const;

  [[nodiscard]] const TimedPhase& phase(int index) const { return timing_->phases[index]; }
  [[nodiscard]] bool walks_in(const TimedPhase& with, std::size_t group) const {
    return plan_->groups[group].walkers && with.aspects[group] == Aspect::Green;
  }
  [[nodiscard]] std::size_t group_count() const { return plan_->groups.size(); }

  const SignalPlan* plan_;
  const SignalTiming* timing_;
  Supervision* state_;
  Interlock interlock_;
  double clock_;
  bool rehearses_;
  std::uint32_t intervals_ = 0;
  std::uint32_t laps_ = 0;
};

/// The stages of one cycle in which every phase is called.
std::vector<Stage> rehearse(const SignalPlan& plan, const SignalTiming& timing);

}  // namespace crossway
