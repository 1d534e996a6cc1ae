#include "signals/controller.hpp"

#include <algorithm>
#include <cmath>

namespace crossway {
namespace {
// Sums of steps such as 0.1 fall just short of a round duration.
constexpr double kRounding = 1e-6;
}  // namespace

Controller::Controller(const SignalPlan& plan) : quiet_(plan.max_gap) {
  double cycle = 0;
  for (const Stage& each : plan.stages) cycle += each.min_duration;
  if (cycle > 0) advance(plan, (std::ceil(plan.offset / cycle) * cycle) - plan.offset);
}

bool Controller::advance(const SignalPlan& plan, double seconds) {
  elapsed_ += seconds;
  quiet_ += seconds;
  bool changed = false;
  for (std::size_t passed = 0; passed < plan.stages.size(); ++passed) {
    const Stage& now = stage(plan);
    const double gap_out = elapsed_ - quiet_ + plan.max_gap;
    const double end = std::clamp(gap_out, now.min_duration, std::max(now.min_duration, now.max_duration));
    if (elapsed_ < end - kRounding) break;
    // The time left over goes to the next stage, so that a cycle is as long at any step.
    elapsed_ -= end;
    quiet_ = plan.max_gap + elapsed_;
    stage_ = static_cast<std::uint32_t>((stage_ + 1) % plan.stages.size());
    changed = true;
  }
  return changed;
}

void Controller::resume_at(const SignalPlan& plan, std::uint32_t stage, double elapsed) {
  stage_ = stage;
  elapsed_ = elapsed;
  quiet_ = plan.max_gap;
}

bool Controller::fits(const SignalPlan& plan) const { return stage_ < plan.stages.size(); }

double Controller::time_to_red(const SignalPlan& plan, int group) const {
  double seconds = 0;
  for (std::size_t i = 0; i < plan.stages.size(); ++i) {
    const Stage& next = plan.stages[(stage_ + i) % plan.stages.size()];
    if (is_red(next.aspects[group])) return seconds;
    seconds += std::max(0.0, next.min_duration - (i == 0 ? elapsed_ : 0));
  }
  return kForever;
}

}  // namespace crossway
