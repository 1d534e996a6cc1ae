#include "signals/supervisor.hpp"

#include <algorithm>

#include "signals/command_check.hpp"
#include "signals/schedule.hpp"
#include "signals/sequencer.hpp"

namespace crossway {
namespace {

using Mode = SignalTiming::Mode;
using Order = ControlSignal::Order;

/// The interlock makes its own yellows.
Aspect as_wanted(Aspect aspect) { return says_stop(aspect) ? Aspect::Red : aspect; }

/// Aspects that a road user does not tell apart when counting down.
Aspect colour_of(Aspect aspect) {
  if (aspect == Aspect::Permitted) return Aspect::Green;
  return is_go(aspect) || aspect == Aspect::Yellow ? aspect : Aspect::Red;
}

}  // namespace

void Supervisor::switch_on() {
  controller_->join(*plan_, due_timing(0));
  const bool has_walkers = std::ranges::any_of(plan_->groups, &SignalGroup::walkers);
  if (timing().mode == Mode::Stages || (timing().mode == Mode::Rings && !has_walkers)) return;
  interlock_.adopt(*controller_);
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    if (timing().mode != Mode::Flash && !(plan_->groups[group].walkers && timing().push_button)) continue;
    state_->shown[group] = Aspect::Red;
    state_->lamps[group] = {};
  }
  steer();
}

bool Supervisor::advance(double seconds) {
  const double clock = controller_->clock();
  const bool keeps_timing = state_->order == Order::Resume ? owes_an_arrow() : state_->order != Order::RunPlan;
  const int due = keeps_timing ? state_->timing : due_timing(clock + seconds);
  if (!state_->active) {
    if (due == state_->timing && timing().mode == Mode::Stages) return controller_->advance(*plan_, seconds);
    interlock_.adopt(*controller_);
  }
  thread_local std::vector<Aspect> before;
  before = state_->shown;
  controller_->advance(*plan_, seconds);
  if (due != state_->timing) {
    state_->rings.clear();
    controller_->join(*plan_, due);
  }
  if (state_->rings.empty()) {
    interlock_.tick(seconds);
    steer();
  } else {
    Sequencer(*plan_, timing(), *state_, clock).advance(seconds);
  }
  // A button is remembered, and so is a real detector. A vehicle calls for as long as it is there.
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    if (plan_->groups[group].walkers) continue;
    Lamp& lamp = state_->lamps[group];
    lamp.locked = lamp.locked && !is_served(group);
    lamp.called = lamp.locked;
  }
  return before != state_->shown;
}

void Supervisor::obey(const ControlSignal& command) {
  if (!state_->active) interlock_.adopt(*controller_);
  state_->order = command.order;
  if (!runs_plans()) state_->rings.clear();
  if (command.order == Order::RunPlan) state_->ordered_timing = timing_called(*plan_, command.plan);
  if (command.order == Order::Show || command.order == Order::Mirror) state_->held = command.aspects;
  if (command.order != Order::HoldPhase) return;
  if (timing().phases.empty()) {
    state_->held = controller_->cycle(*plan_)[command.phase].aspects;
    return;
  }
  const TimedPhase& phase = timing().phases[command.phase];
  state_->held = phase.aspects;
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    // No arrow is coming, so the waiting area stays shut.
    if (!is_go(phase.aspects[group])) state_->held[group] = phase.all_walk ? Aspect::Red : plan_->groups[group].idle;
  }
}

void Supervisor::mirror(const std::vector<Aspect>& aspects, std::span<const double> yellows) {
  obey({.order = Order::Mirror, .aspects = aspects});
  steer();
  for (std::size_t group = 0; group < aspects.size(); ++group) {
    if (aspects[group] == Aspect::Yellow) state_->lamps[group].yellow_left = yellows[group];
  }
}

void Supervisor::lock_call(int group) {
  // Stages are never skipped, so they need no call.
  if (!state_->active && timing().mode != Mode::Rings) return;
  if (!state_->active) interlock_.adopt(*controller_);
  const auto index = static_cast<std::size_t>(group);
  if (plan_->groups[index].walkers || is_served(index)) return;
  state_->lamps[index].locked = state_->lamps[index].called = true;
}

/// A turn that is permitted in another phase still waits for its own.
bool Supervisor::is_served(std::size_t group) const {
  if (!is_go(state_->shown[group])) return false;
  return state_->rings.empty() || std::ranges::any_of(state_->rings, [&](const Ring& ring) {
           return ring.interval == Ring::Interval::Green &&
                  std::ranges::contains(timing().phases[ring.phase].callers, static_cast<int>(group));
         });
}

int Supervisor::due_timing(double clock) const {
  return state_->order == Order::RunPlan ? state_->ordered_timing : scheduled_at(*plan_, clock_start_ + clock).timing;
}

/// The schedule waits for the arrow of an open waiting area, unless that is known to be empty.
bool Supervisor::owes_an_arrow() const {
  const std::vector<Aspect>& shown = controller_->aspects(*plan_);
  for (std::size_t group = 0; group < shown.size(); ++group) {
    if (shown[group] == Aspect::Advance && (state_->rings.empty() || state_->lamps[group].called)) return true;
  }
  return false;
}

bool Supervisor::runs_plans() const { return state_->order == Order::Resume || state_->order == Order::RunPlan; }

void Supervisor::steer() {
  if (state_->order == Order::Mirror) {
    state_->flashing = state_->stopping_all = false;
    interlock_.mirror(state_->held);
    return;
  }
  const bool flashes = runs_plans() ? timing().mode == Mode::Flash : state_->order == Order::Flash;
  if (flashes != state_->flashing) state_->stopping_all = true;
  state_->flashing = flashes;
  if (state_->stopping_all && !stop_all()) return;
  if (flashes) {
    flash();
  } else if (!runs_plans()) {
    const std::span<Want> wants = interlock_.idle_wants();
    for (std::size_t group = 0; group < wants.size(); ++group) wants[group].aspect = as_wanted(state_->held[group]);
    interlock_.show(wants);
  } else if (timing().mode == Mode::Rings) {
    enter_rings();
  } else {
    follow_stages();
  }
}

/// Says whether everything has stopped and cleared.
bool Supervisor::stop_all() {
  const std::span<Want> wants = interlock_.idle_wants();
  for (Want& want : wants) want.aspect = Aspect::Red;
  interlock_.show(wants);
  state_->stopping_all = interlock_.is_any_clearing() || !std::ranges::all_of(state_->shown, is_red);
  return !state_->stopping_all;
}

void Supervisor::flash() {
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    if (state_->shown[group] != plan_->groups[group].flash) state_->lamps[group].age = 0;
    state_->shown[group] = plan_->groups[group].flash;
  }
}

void Supervisor::enter_rings() { Sequencer(*plan_, timing(), *state_, controller_->clock()).enter(); }

/// The stages keep their own time, and the lights catch up with them, so an offset holds from the first cycle.
void Supervisor::follow_stages() {
  const std::vector<Aspect>& planned = controller_->stage(*plan_).aspects;
  const CyclePoint point(*plan_, *controller_);
  const std::span<Want> wants = interlock_.idle_wants();
  for (std::size_t group = 0; group < wants.size(); ++group) {
    const double left = point.time_while([&](const Stage& stage) { return is_lit(stage.aspects[group]); });
    const bool too_late =
        is_lit(planned[group]) && !is_lit(state_->shown[group]) && left < plan_->groups[group].least_green;
    wants[group].aspect = as_wanted(too_late ? state_->shown[group] : planned[group]);
  }
  interlock_.show(wants);
  if (state_->shown != planned || interlock_.is_any_clearing()) return;
  for (std::size_t group = 0; group < wants.size(); ++group) {
    // The stages must not cut short a green that has only just begun.
    const double left = point.time_while([&](const Stage& stage) { return is_lit(stage.aspects[group]); });
    if (is_lit(planned[group]) && state_->lamps[group].age + left < plan_->groups[group].least_green) return;
  }
  state_->active = false;
}

double Supervisor::countdown(const SignalPlan& plan, const Controller& controller, int group, double clock_start) {
  using Countdowns = SignalPlan::Countdowns;
  if (plan.groups.empty() || plan.countdowns == Countdowns::None) return 0;
  const Aspect colour = colour_of(controller.aspects(plan)[group]);
  if (plan.countdowns != Countdowns::All && (!plan.groups[group].walkers || colour != Aspect::Yellow)) return 0;
  const Supervision& state = controller.supervision();
  if (state.active) {
    if (colour == Aspect::Yellow) return state.lamps[group].yellow_left;
    return colour == Aspect::Green && !state.rings.empty() ? state.lamps[group].walk_left : 0;
  }
  bool is_known = true;
  const double seconds = CyclePoint(plan, controller).time_while([&](const Stage& stage) {
    if (colour_of(stage.aspects[group]) != colour) return false;
    is_known = is_known && stage.max_duration <= stage.min_duration;
    return true;
  });
  if (colour != Aspect::Yellow && state.order == Order::Resume) {
    const ScheduleEntry entry = scheduled_at(plan, clock_start + controller.clock());
    is_known = is_known && entry.timing == state.timing && seconds <= entry.seconds_left;
  }
  return is_known && seconds < kForever ? seconds : 0;
}

}  // namespace crossway
