#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "signals/controller.hpp"

namespace crossway {

/// Sums of steps such as 0.1 fall just short of a round duration.
constexpr double kTimeRounding = 1e-6;

/// A point in a cycle of stages, from which to look ahead and back. An actuated stage counts at its minimum.
class CyclePoint {
 public:
  CyclePoint(const SignalPlan& plan, const Controller& controller)
      : stages_(controller.cycle(plan)),
        index_(static_cast<std::size_t>(&controller.stage(plan) - stages_.data())),
        elapsed_(controller.elapsed()) {}

  /// How long `holds(stage)` goes on being true.
  template <class Test>
  [[nodiscard]] double time_while(Test holds) const {
    double seconds = 0;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      const Stage& stage = stages_[(index_ + i) % stages_.size()];
      if (!holds(stage)) return seconds;
      seconds += std::max(0.0, stage.min_duration - (i == 0 ? elapsed_ : 0));
    }
    return kForever;
  }

  /// How long it has been true, up to a whole cycle.
  template <class Test>
  [[nodiscard]] double time_since(Test holds) const {
    double seconds = 0;
    for (std::size_t i = 0; i < stages_.size() && holds(before(i)); ++i) {
      seconds += i == 0 ? elapsed_ : before(i).min_duration;
    }
    return seconds;
  }

 private:
  [[nodiscard]] const Stage& before(std::size_t count) const {
    return stages_[(index_ + stages_.size() - count) % stages_.size()];
  }

  std::span<const Stage> stages_;
  std::size_t index_;
  double elapsed_;
};

}  // namespace crossway
