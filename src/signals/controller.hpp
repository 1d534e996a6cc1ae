#pragma once

#include <cstdint>
#include <vector>

#include "site/network.hpp"

namespace crossway {

/// Runs one signal plan. It knows nothing of vehicles or of how lights are shown: it is told of detections, and asked
/// for aspects.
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
  [[nodiscard]] bool fits(const SignalPlan& plan) const { return stage_ < plan.stages.size(); }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("stage", self.stage_);
    visit("elapsed", self.elapsed_);
    visit("quiet", self.quiet_);
  }

 private:
  std::uint32_t stage_ = 0;
  double elapsed_ = 0;
  double quiet_ = 0;  ///< Since the last detection.
};

constexpr bool is_red(Aspect aspect) { return aspect == Aspect::Red || aspect == Aspect::RedYellow; }
constexpr bool says_stop(Aspect aspect) { return is_red(aspect) || aspect == Aspect::Yellow; }

}  // namespace crossway
