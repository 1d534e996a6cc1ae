#pragma once

#include "signals/interlock.hpp"

namespace crossway {

/// Decides what one signal follows: its stages, its rings, flashing, or a command. All but the first go through the
/// interlock, and so does the way back to the stages.
class Supervisor {
 public:
  Supervisor(const SignalPlan& plan, Controller& controller, double clock_start)
      : plan_(&plan),
        controller_(&controller),
        state_(&controller.supervision()),
        interlock_(plan, *state_),
        clock_start_(clock_start) {}

  /// Starts a new controller in the plan that is due.
  void switch_on();
  /// Says whether anything changed.
  bool advance(double seconds);
  /// For a command that has no fault.
  void obey(const ControlSignal& command);
  /// Obeys a Mirror without waiting for the next advance. `yellows` has the seconds that each yellow will last.
  void mirror(const std::vector<Aspect>& aspects, std::span<const double> yellows);
  /// Calls a group until it is served.
  void lock_call(int group);
  /// Zero unless the time until the group's colour changes is known.
  [[nodiscard]] static double countdown(const SignalPlan& plan, const Controller& controller, int group,
                                        double clock_start);

 private:
  [[nodiscard]] const SignalTiming& timing() const { return plan_->timings[state_->timing]; }
  [[nodiscard]] int due_timing(double clock) const;
  [[nodiscard]] bool owes_an_arrow() const;
  [[nodiscard]] bool runs_plans() const;
  [[nodiscard]] bool is_served(std::size_t group) const;
  void steer();
  bool stop_all();
  void flash();
  void follow_stages();
  void enter_rings();

  const SignalPlan* plan_;
  Controller* controller_;
  Supervision* state_;
  Interlock interlock_;
  double clock_start_;
};

}  // namespace crossway
