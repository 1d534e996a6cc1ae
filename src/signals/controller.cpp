#include "signals/controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "signals/cycle.hpp"

namespace crossway {
namespace {

bool ring_fits(const Ring& ring, const SignalTiming& timing) {
  const auto is_phase = [&](int phase) {
    return phase >= Ring::kNoPhase && std::cmp_less(phase, timing.phases.size());
  };
  return is_phase(ring.phase) && is_phase(ring.next) &&
         (ring.phase != Ring::kNoPhase || ring.interval == Ring::Interval::Red);
}

bool supervision_fits(const Supervision& state, const SignalPlan& plan) {
  using Order = ControlSignal::Order;
  const auto is_timing = [&](int timing) { return timing >= 0 && std::cmp_less(timing, plan.timings.size()); };
  if (plan.timings.empty()) return !state.active && state.timing == 0 && state.order == Order::Resume;
  if (!is_timing(state.timing) || !is_timing(state.ordered_timing)) return false;
  if (!state.active) return state.rings.empty();
  const std::size_t groups = plan.groups.size();
  const SignalTiming& timing = plan.timings[state.timing];
  const bool holds = state.order == Order::HoldPhase || state.order == Order::Show || state.order == Order::Mirror;
  const auto has_ring = [&](const TimedPhase& phase) { return std::cmp_less(phase.ring, state.rings.size()); };
  return state.shown.size() == groups && state.lamps.size() == groups && (!holds || state.held.size() == groups) &&
         (state.rings.empty() || (!timing.phases.empty() && std::ranges::all_of(timing.phases, has_ring))) &&
         std::ranges::all_of(state.rings, [&](const Ring& ring) { return ring_fits(ring, timing); });
}

}  // namespace

Controller::Controller(const SignalPlan& plan) { join(plan, 0); }

std::span<const Stage> Controller::cycle(const SignalPlan& plan) const {
  if (plan.timings.empty() || plan.timings[supervision_.timing].stage_count == 0) return plan.stages;
  const SignalTiming& timing = plan.timings[supervision_.timing];
  return std::span(plan.stages).subspan(timing.first_stage, timing.stage_count);
}

void Controller::join(const SignalPlan& plan, int timing) {
  supervision_.timing = timing;
  const std::span<const Stage> stages = cycle(plan);
  stage_ = static_cast<std::uint32_t>(stages.data() - plan.stages.data());
  elapsed_ = 0;
  quiet_ = plan.max_gap;
  double length = 0;
  for (const Stage& each : stages) length += each.min_duration;
  const double offset = (plan.timings.empty() ? plan.offset : plan.timings[timing].offset) - clock_;
  if (length > 0) pass(plan, (std::ceil(offset / length) * length) - offset);
}

void Controller::resume_at(const SignalPlan& plan, std::uint32_t stage, double elapsed) {
  supervision_ = {.ignored_commands = supervision_.ignored_commands};
  for (int index = 0; const SignalTiming& timing : plan.timings) {
    if (timing.stage_count > 0 && timing.first_stage <= stage) supervision_.timing = index;
    ++index;
  }
  const std::span<const Stage> stages = cycle(plan);
  const auto first = static_cast<std::uint32_t>(stages.data() - plan.stages.data());
  stage_ = first + static_cast<std::uint32_t>((stage - first) % stages.size());
  elapsed_ = elapsed;
  quiet_ = plan.max_gap;
}

bool Controller::advance(const SignalPlan& plan, double seconds) {
  clock_ += seconds;
  return pass(plan, seconds);
}

bool Controller::pass(const SignalPlan& plan, double seconds) {
  elapsed_ += seconds;
  quiet_ += seconds;
  bool changed = false;
  for (std::size_t passed = 0; passed < plan.stages.size(); ++passed) {
    const Stage& now = stage(plan);
    const double gap_out = elapsed_ - quiet_ + plan.max_gap;
    const double end = std::clamp(gap_out, now.min_duration, std::max(now.min_duration, now.max_duration));
    if (elapsed_ < end - kTimeRounding) break;
    // The time left over goes to the next stage, so that a cycle is as long at any step.
    elapsed_ -= end;
    quiet_ = plan.max_gap + elapsed_;
    const std::span<const Stage> stages = cycle(plan);
    stage_ = &now == &stages.back() ? static_cast<std::uint32_t>(stages.data() - plan.stages.data()) : stage_ + 1;
    changed = true;
  }
  return changed;
}

bool Controller::fits(const SignalPlan& plan) const {
  if (stage_ >= plan.stages.size() || !supervision_fits(supervision_, plan)) return false;
  return &stage(plan) >= &cycle(plan).front() && &stage(plan) <= &cycle(plan).back();
}

double Controller::time_to_red(const SignalPlan& plan, int group) const {
  const auto halts = [](Aspect aspect) { return is_red(aspect) || aspect == Aspect::StopThenGo; };
  const Aspect shown = aspects(plan)[group];
  if (halts(shown)) return 0;
  if (supervision_.active) {
    return shown == Aspect::Yellow ? std::max(0.0, supervision_.lamps[group].yellow_left)
                                   : plan.groups[group].least_yellow;
  }
  const CyclePoint point(plan, *this);
  const double planned = point.time_while([&](const Stage& stage) { return !halts(stage.aspects[group]); });
  if (plan.groups.empty()) return planned;
  // A command or a change of plan may end a green at any moment, but never cuts a yellow short.
  if (shown != Aspect::Yellow) return std::min(planned, plan.groups[group].least_yellow);
  return point.time_while([&](const Stage& stage) { return stage.aspects[group] == Aspect::Yellow; });
}

}  // namespace crossway
