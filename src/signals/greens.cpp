#include "signals/greens.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "signals/sequencer.hpp"

namespace crossway {
namespace {

using Mode = SignalTiming::Mode;

constexpr double kLeastGreen = 5;
constexpr double kMostGreen = 120;

/// The shortest walk of a phase, with the longest flashing. Zero if nobody walks in it.
double time_to_walk(const SignalPlan& plan, const TimedPhase& phase) {
  double longest = 0;
  for (std::size_t group = 0; group < plan.groups.size(); ++group) {
    if (!plan.groups[group].walkers || phase.aspects[group] != Aspect::Green) continue;
    longest = std::max(longest, phase.walk + plan.groups[group].yellow);
  }
  return longest;
}

/// The stage that alone grows with a phase's green: the one before its walks start to flash.
int stage_that_grows(const SignalPlan& plan, const SignalTiming& timing, int phase) {
  SignalTiming longer = timing;
  longer.phases[phase].max_green = longer.phases[phase].min_green += 1;
  const std::vector<Stage> stages = rehearse(plan, longer);
  if (stages.size() != timing.stage_count) return Green::kNone;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const double growth = stages[i].min_duration - plan.stages[timing.first_stage + i].min_duration;
    if (std::abs(growth - 1) < 1e-6) return static_cast<int>(timing.first_stage + i);
  }
  return Green::kNone;
}

void bound_in_stages(const SignalPlan& plan, const SignalTiming& timing, Green& green) {
  green.stage = stage_that_grows(plan, timing, green.phase);
  if (green.stage == Green::kNone) {
    green.least = green.most = green.seconds;
    return;
  }
  green.stage_seconds = plan.stages[green.stage].max_duration;
  green.least = std::max(green.least, green.seconds - green.stage_seconds + kLeastGreen);
}

/// A phase may give up part of its split, to those that follow. It cannot take theirs.
void bound_in_cycle(const TimedPhase& phase, double lead, Green& green) {
  green.most = std::max(phase.min_green, phase.force_off - phase.starts_by - lead);
  green.seconds = phase.coordinated ? green.most : std::min(green.seconds, green.most);
  if (phase.coordinated) green.least = green.most;
}

Green green_of_phase(const SignalPlan& plan, int timing_index, int index) {
  const SignalTiming& timing = plan.timings[timing_index];
  const TimedPhase& phase = timing.phases[index];
  Green green{.timing = timing_index,
              .phase = index,
              .seconds = phase.max_green,
              .least = phase.min_green,
              .most = std::max(kMostGreen, phase.max_green),
              .actuated = phase.max_green > phase.min_green};
  if (!green.actuated) green.least = std::max(kLeastGreen, time_to_walk(plan, phase) - lead_of(plan, phase));
  if (timing.mode == Mode::Stages) bound_in_stages(plan, timing, green);
  if (timing.cycle > 0) bound_in_cycle(phase, lead_of(plan, phase), green);
  green.least = std::min(green.least, green.seconds);
  return green;
}

/// Nothing is changing in it, and it lets someone go who may not always.
bool is_green_stage(const Stage& stage, std::span<const Stage> cycle) {
  bool serves = false;
  for (std::size_t group = 0; const Aspect aspect : stage.aspects) {
    if (aspect == Aspect::Yellow || aspect == Aspect::RedYellow) return false;
    const auto stops = [&](const Stage& other) { return !is_go(other.aspects[group]); };
    serves = serves || (is_go(aspect) && std::ranges::any_of(cycle, stops));
    ++group;
  }
  return serves;
}

/// Any stage may be the one in which a crosswalk or the junction clears, so none is cut below the longest clearance.
std::vector<Green> greens_of_stages(const SignalPlan& plan, int timing_index) {
  const SignalTiming& timing = plan.timings[timing_index];
  const auto cycle = std::span(plan.stages).subspan(timing.first_stage, timing.stage_count);
  double least = kLeastGreen;
  for (const SignalGroup& group : plan.groups)
    least = std::max(least, group.all_red + (group.walkers ? group.yellow : 0));
  std::vector<Green> greens;
  for (const Stage& stage : cycle) {
    if (!is_green_stage(stage, cycle)) continue;
    const bool actuated = stage.max_duration > stage.min_duration;
    greens.push_back({.timing = timing_index,
                      .stage = static_cast<int>(&stage - plan.stages.data()),
                      .seconds = stage.max_duration,
                      .least = actuated ? stage.min_duration : std::min(least, stage.min_duration),
                      .most = std::max(kMostGreen, stage.max_duration),
                      .actuated = actuated,
                      .stage_seconds = stage.max_duration});
  }
  return greens;
}

}  // namespace

double lead_of(const SignalPlan& plan, const TimedPhase& phase) {
  return time_to_walk(plan, phase) > 0 ? phase.leading_walk : 0;
}

std::vector<Green> greens_of(const SignalPlan& plan, int timing) {
  if (timing < 0 || std::cmp_greater_equal(timing, plan.timings.size())) return {};
  if (plan.timings[timing].mode == Mode::Flash) return {};
  if (plan.timings[timing].phases.empty()) return greens_of_stages(plan, timing);
  std::vector<Green> greens;
  for (int phase = 0; std::cmp_less(phase, plan.timings[timing].phases.size()); ++phase) {
    greens.push_back(green_of_phase(plan, timing, phase));
  }
  return greens;
}

void change_green(SignalPlan& plan, const Green& green, double seconds) {
  seconds = std::clamp(seconds, green.least, green.most);
  if (green.phase != Green::kNone) {
    TimedPhase& phase = plan.timings[green.timing].phases[green.phase];
    phase.max_green = seconds;
    if (!green.actuated) phase.min_green = seconds;
  }
  if (green.stage != Green::kNone) {
    Stage& stage = plan.stages[green.stage];
    stage.max_duration = green.stage_seconds + (seconds - green.seconds);
    if (!green.actuated) stage.min_duration = stage.max_duration;
  }
}

void carry_over(Controller& controller, const SignalPlan& before, const SignalPlan& after) {
  Supervision state = controller.supervision();
  for (Ring& ring : state.rings) {
    if (ring.interval != Ring::Interval::Green) continue;
    const auto longest = [&](const SignalPlan& plan) {
      return plan.timings[state.timing].phases[ring.phase].max_green;
    };
    ring.max_at += longest(after) - longest(before);
  }
  const Stage& stage = controller.stage(after);
  if (controller.elapsed() > stage.max_duration) {
    controller.resume_at(after, static_cast<std::uint32_t>(&stage - after.stages.data()), stage.max_duration);
  }
  controller.supervision() = std::move(state);
}

}  // namespace crossway
