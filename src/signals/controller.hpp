#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "signals/supervision.hpp"
#include "site/network.hpp"

namespace crossway {

/// Runs the stages of one signal. It knows nothing of vehicles or of how lights are shown: it is told of detections,
/// and asked for aspects. Phases on call, changes of plan and commands are the work of a Supervisor.
class Controller {
 public:
  Controller() = default;
  explicit Controller(const SignalPlan& plan);

  /// Moves the clock on, and says whether the stage changed.
  bool advance(const SignalPlan& plan, double seconds);
  /// A vehicle is on its way to a green light, which an actuated stage then holds.
  void detect() { quiet_ = 0; }

  [[nodiscard]] const Stage& stage(const SignalPlan& plan) const { return plan.stages[stage_]; }
  [[nodiscard]] bool is_actuated(const SignalPlan& plan) const {
    return stage(plan).max_duration > stage(plan).min_duration;
  }
  /// The least time until a group shows red.
  [[nodiscard]] double time_to_red(const SignalPlan& plan, int group) const;
  [[nodiscard]] bool fits(const SignalPlan& plan) const;

  /// Goes over to the stages of a timing, at the point that its offset asks for.
  void join(const SignalPlan& plan, int timing);
  /// Drops all supervision, and goes on from a point in any of the signal's stages.
  void resume_at(const SignalPlan& plan, std::uint32_t stage, double elapsed);
  /// The stages that it goes round.
  [[nodiscard]] std::span<const Stage> cycle(const SignalPlan& plan) const;
  [[nodiscard]] double elapsed() const { return elapsed_; }
  /// The time since the run began.
  [[nodiscard]] double clock() const { return clock_; }
  [[nodiscard]] const std::vector<Aspect>& aspects(const SignalPlan& plan) const {
    return supervision_.active ? supervision_.shown : stage(plan).aspects;
  }
  template <class Self>
  auto& supervision(this Self& self) {
    return self.supervision_;
  }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("stage", self.stage_);
    visit("elapsed", self.elapsed_);
    visit("quiet", self.quiet_);
    visit("clock", self.clock_);
    visit("supervision", self.supervision_);
  }

 private:
  bool pass(const SignalPlan& plan, double seconds);

  std::uint32_t stage_ = 0;
  double elapsed_ = 0;
  double quiet_ = 0;  ///< Since the last detection.
  double clock_ = 0;
  Supervision supervision_;
};

constexpr bool is_red(Aspect aspect) { return aspect == Aspect::Red || aspect == Aspect::RedYellow; }
constexpr bool says_stop(Aspect aspect) { return is_red(aspect) || aspect == Aspect::Yellow; }
/// Whether a stream may pass without stopping.
constexpr bool is_go(Aspect aspect) {
  return !says_stop(aspect) && aspect != Aspect::StopThenGo && aspect != Aspect::Advance;
}

}  // namespace crossway
