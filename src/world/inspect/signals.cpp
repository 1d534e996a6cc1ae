#include "world/inspect/signals.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "signals/greens.hpp"
#include "signals/sequencer.hpp"
#include "signals/supervisor.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

constexpr double kLeastForesight = 120;
constexpr double kMostForesight = 300;

double length_of(const SignalPlan& plan, const TimedPhase& phase) {
  return lead_of(plan, phase) + phase.max_green + phase.yellow + phase.all_red;
}

double cycle_of(const SignalPlan& plan, const Controller& controller) {
  const SignalTiming& timing = plan.timings[controller.supervision().timing];
  if (timing.mode == SignalTiming::Mode::Flash) return 0;
  if (timing.cycle > 0) return timing.cycle;
  double cycle = 0;
  if (timing.mode == SignalTiming::Mode::Stages) {
    for (const Stage& stage : controller.cycle(plan)) cycle += stage.max_duration;
    return cycle;
  }
  std::map<int, std::map<int, double>> sides;
  for (const TimedPhase& phase : timing.phases) sides[phase.side][phase.ring] += length_of(plan, phase);
  for (const auto& [side, rings] : sides) cycle += std::ranges::max(rings | std::views::values);
  return cycle;
}

int running_phase(const SignalPlan& plan, const Controller& controller, const std::vector<Green>& greens) {
  const Supervision& state = controller.supervision();
  const bool follows_plan = state.order == ControlSignal::Order::Resume || state.order == ControlSignal::Order::RunPlan;
  if (greens.empty() || !follows_plan) return -1;
  for (const Ring& ring : state.rings) {
    if (ring.phase != Ring::kNoPhase) return ring.phase;
  }
  if (!state.rings.empty()) return -1;
  const Stage* const now = &controller.stage(plan);
  const std::vector<TimedPhase>& phases = plan.timings[state.timing].phases;
  if (phases.empty()) {
    const auto begun =
        std::ranges::count_if(greens, [&](const Green& each) { return &plan.stages[each.stage] <= now; });
    return static_cast<int>(begun > 0 ? begun : std::ssize(greens)) - 1;
  }
  double into_cycle = now->min_duration / 2;
  for (const Stage* stage = controller.cycle(plan).data(); stage != now; ++stage) into_cycle += stage->min_duration;
  int index = 0;
  for (; index + 1 < std::ssize(phases) && into_cycle >= length_of(plan, phases[index]); ++index) {
    into_cycle -= length_of(plan, phases[index]);
  }
  return index;
}

/// The vehicles' groups that it lets go or, if there are none, the walkers'.
std::string name_of(const SignalPlan& plan, const std::vector<Aspect>& aspects) {
  std::string name;
  for (const bool walkers : {false, true}) {
    for (std::size_t index = 0; index < plan.groups.size(); ++index) {
      const SignalGroup& group = plan.groups[index];
      if (group.walkers != walkers || !is_go(aspects[index]) || aspects[index] == group.idle) continue;
      name += (name.empty() ? "" : ", ") + group.name;
    }
    if (!name.empty()) break;
  }
  return name;
}

double green_now(const SignalPlan& plan, const Green& green) {
  if (green.phase == Green::kNone) return plan.stages[green.stage].max_duration;
  return std::clamp(plan.timings[green.timing].phases[green.phase].max_green, green.least, green.most);
}

std::vector<SignalChange> foresee(const World& world, const SignalPlan& plan, Controller controller, double seconds) {
  const RunSettings& settings = world.settings();
  Supervision& state = controller.supervision();
  std::vector<SignalChange> coming;
  std::vector<Aspect> shown = controller.aspects(plan);
  for (std::uint64_t ahead = 1; static_cast<double>(ahead) * settings.step <= seconds; ++ahead) {
    controller.detect();
    if (!state.rings.empty()) {
      for (std::size_t group = 0; group < state.lamps.size(); ++group) {
        // As with a button, a walk that is showing is not asked for again.
        const bool is_walking = plan.groups[group].walkers && state.lamps[group].walk_left > 0;
        state.lamps[group].called = state.lamps[group].called || !is_walking;
      }
      Sequencer(plan, plan.timings[state.timing], state, controller.clock()).extend(-1);
    }
    Supervisor(plan, controller, settings.clock_start).advance(settings.step);
    if (controller.aspects(plan) == shown) continue;
    shown = controller.aspects(plan);
    coming.push_back({static_cast<double>(world.tick() + ahead) * settings.step, shown});
  }
  return coming;
}

SignalReport describe(const World& world, const Signals& signals, SignalId signal) {
  const SignalPlan& plan = signals.plan(signal);
  const Controller& controller = signals.controllers()[signal];
  if (plan.timings.empty()) return {};
  const SignalTiming& timing = plan.timings[controller.supervision().timing];
  const std::vector<Green> greens = greens_of(world.site().signals[signal], controller.supervision().timing);
  SignalReport report{
      .plan = timing.name,
      .cycle = cycle_of(plan, controller),
      .actuated = timing.mode == SignalTiming::Mode::Rings || std::ranges::any_of(greens, &Green::actuated),
      .phase = running_phase(plan, controller, greens)};
  for (const Green& green : greens) {
    const auto& aspects =
        green.phase == Green::kNone ? plan.stages[green.stage].aspects : timing.phases[green.phase].aspects;
    report.phases.push_back({name_of(plan, aspects), green_now(plan, green), green.least, green.most});
  }
  report.coming = foresee(world, plan, controller, std::clamp(report.cycle, kLeastForesight, kMostForesight));
  return report;
}

}  // namespace

SignalLog::SignalLog(const World& world) {
  for (const SignalId id : world.site().signals.ids())
    changes_.add({{world.time(), world.state().signals.aspects(id)}});
}

void SignalLog::record(const World& world) {
  const Signals& signals = world.state().signals;
  for (const SignalId id : changes_.ids()) {
    if (!signals.just_changed(id)) continue;
    std::deque<SignalChange>& changes = changes_[id];
    if (signals.aspects(id) != changes.back().aspects) changes.push_back({world.time(), signals.aspects(id)});
    while (changes.size() > 1 && changes[1].since < world.time() - kSeconds) changes.pop_front();
  }
}

SignalReport inspect_signal(const World& world, SignalId signal) {
  std::optional<Signals> retimed;
  for (const Command& command : world.state().commands) {
    const auto* green = std::get_if<SetGreen>(&command.action);
    if (green == nullptr || green->signal != signal || command.tick > world.tick()) continue;
    if (!retimed) retimed = world.state().signals;
    retimed->set_green(signal, green->phase, green->seconds);
  }
  return describe(world, retimed ? *retimed : world.state().signals, signal);
}

}  // namespace crossway
