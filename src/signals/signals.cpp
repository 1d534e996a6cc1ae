#include "signals/signals.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "signals/command_check.hpp"
#include "signals/cycle.hpp"
#include "signals/greens.hpp"
#include "signals/sequencer.hpp"
#include "signals/supervisor.hpp"
#include "site/playback.hpp"

namespace crossway {
namespace {

bool is_plain(const SignalPlan& plan) {
  return plan.timings.empty() || (plan.timings.size() == 1 && plan.timings.front().mode == SignalTiming::Mode::Stages);
}

void extend(const SignalPlan& plan, Controller& controller, int group) {
  Supervision& state = controller.supervision();
  controller.detect();
  if (!state.rings.empty()) Sequencer(plan, plan.timings[state.timing], state, controller.clock()).extend(group);
}

}  // namespace

Signals::Signals(const Site& site) : Signals(site, RunSettings{}) {}

Signals::Signals(const Site& site, const RunSettings& settings)
    : site_(&site),
      movements_(site.signals.size()),
      changed_(site.signals.size()),
      yellow_(site.signals.size()),
      clock_start_(settings.clock_start) {
  for (const SignalPlan& plan : site.signals) {
    const SignalId id = controllers_.add(Controller(plan));
    plans_.add(&plan);
    plain_.push_back(is_plain(plan));
    if (!plain_.back()) Supervisor(plan, controllers_[id], clock_start_).switch_on();
    first_light_.add(static_cast<Light>(shown_.size()));
    shown_.resize(shown_.size() + plan.stages.front().aspects.size());
  }
  show_all();
  for (const TrackId id : site.tracks.ids()) {
    if (site.tracks[id].signal) movements_[site.tracks[id].signal].push_back(id);
  }
}

void Signals::advance(double seconds) {
  for (const SignalId id : controllers_.ids()) {
    Controller& controller = controllers_[id];
    const SignalPlan& plan = *plans_[id];
    const bool changed = plain_[id.index] && !controller.supervision().active
                             ? controller.advance(plan, seconds)
                             : Supervisor(plan, controller, clock_start_).advance(seconds);
    changed_[id.index] = changed;
    if (changed) show(id);
  }
}

void Signals::resume_at(SignalId signal, std::uint32_t stage, double elapsed) {
  controllers_[signal].resume_at(plan(signal), stage, elapsed);
  show(signal);
}

void Signals::detect(SignalId signal) { extend(plan(signal), controllers_[signal], -1); }

void Signals::detect(SignalId signal, int group, bool extends) {
  Controller& controller = controllers_[signal];
  Supervision& state = controller.supervision();
  if (!state.rings.empty()) state.lamps[group].called = true;
  const Aspect shown = aspects(signal)[group];
  if (extends && !says_stop(shown) && shown != Aspect::Advance) extend(plan(signal), controller, group);
}

void Signals::press_button(SignalId signal, int group) {
  Supervision& state = controllers_[signal].supervision();
  if (!state.active || group < 0 || std::cmp_greater_equal(group, state.lamps.size())) return;
  Lamp& lamp = state.lamps[group];
  const bool is_served =
      state.shown[group] == Aspect::Green || (!state.rings.empty() && lamp.walk_left > kTimeRounding);
  if (plan(signal).groups[group].walkers && !is_served) lamp.called = true;
}

void Signals::control(const ControlSignal& command) {
  if (fault_in(command).empty()) {
    Supervisor(plan(command.signal), controllers_[command.signal], clock_start_).obey(command);
  } else {
    count_ignored(command.signal);
  }
}

void Signals::trip(const TripDetector& command) {
  if (!fault_in(command).empty()) {
    count_ignored(command.signal);
    return;
  }
  const SignalPlan& own = plan(command.signal);
  if (!own.timings.empty()) Supervisor(own, controllers_[command.signal], clock_start_).lock_call(command.group);
  if (!own.groups.empty() && own.groups[command.group].walkers) {
    press_button(command.signal, command.group);
  } else {
    detect(command.signal, command.group, true);
  }
}

void Signals::mirror(SignalId signal, const std::vector<Aspect>& aspects, std::span<const double> yellows) {
  Supervisor(plan(signal), controllers_[signal], clock_start_).mirror(aspects, yellows);
  changed_[signal.index] = true;
  show(signal);
}

void Signals::end_mirror(SignalId signal) {
  Supervisor(plan(signal), controllers_[signal], clock_start_).obey({.order = ControlSignal::Order::Resume});
}

void Signals::count_ignored(SignalId signal) {
  if (controllers_.empty()) return;
  // One that names no signal is counted with the first.
  ++controllers_[signal.index < controllers_.size() ? signal : SignalId(0)].supervision().ignored_commands;
}

void Signals::set_green(SignalId signal, int phase, double seconds) {
  Controller& controller = controllers_[signal];
  const ChangedGreen green{signal, controller.supervision().timing, phase, seconds};
  if (!retime(green)) {
    ++controller.supervision().ignored_commands;
    return;
  }
  std::erase_if(changed_greens_, [&](const ChangedGreen& old) {
    return old.signal == signal && old.timing == green.timing && old.phase == phase;
  });
  changed_greens_.push_back(green);
}

bool Signals::retime_all() {
  // The controllers have had these changes already.
  const Table<SignalId, Controller> restored = controllers_;
  const bool fit = std::ranges::all_of(changed_greens_, [&](const ChangedGreen& green) { return retime(green); });
  controllers_ = restored;
  return fit;
}

bool Signals::retime(const ChangedGreen& green) {
  if (green.signal.index >= plans_.size()) return false;
  const std::vector<Green> greens = greens_of(site_->signals[green.signal], green.timing);
  if (green.phase < 0 || std::cmp_greater_equal(green.phase, greens.size())) return false;
  if (!greens[green.phase].allows(green.seconds)) return false;
  auto changed = std::make_shared<SignalPlan>(plan(green.signal));
  change_green(*changed, greens[green.phase], green.seconds);
  carry_over(controllers_[green.signal], plan(green.signal), *changed);
  plans_[green.signal] = changed.get();
  retimed_[green.signal] = std::move(changed);
  return true;
}

std::string Signals::fault_in(const ControlSignal& command) const {
  if (command.signal.index >= controllers_.size()) return crossway::fault_in(*site_, command);
  const Controller& controller = controllers_[command.signal];
  const Playback::Script* script = script_of(*site_, command.signal);
  if (script != nullptr && script->is_playing(controller.clock())) {
    return std::format("signal \"{}\" follows its event log until that ends", plan(command.signal).name);
  }
  return crossway::fault_in(*site_, command, controller.supervision().timing);
}

std::string Signals::fault_in(const TripDetector& command) const {
  if (command.signal.index >= controllers_.size()) return "the site has no such signal";
  const std::size_t groups = aspects(command.signal).size();
  if (command.group >= 0 && std::cmp_less(command.group, groups)) return {};
  return std::format("signal \"{}\" has no group {}; it has {}, counted from 0", plan(command.signal).name,
                     command.group, groups);
}

std::uint64_t Signals::ignored_commands() const {
  std::uint64_t count = 0;
  for (const Controller& controller : controllers_) count += controller.supervision().ignored_commands;
  return count;
}

double Signals::countdown(SignalId signal, int group) const {
  return Supervisor::countdown(plan(signal), controllers_[signal], group, clock_start_);
}

void Signals::show(SignalId signal) {
  std::ranges::copy(aspects(signal), shown_.begin() + first_light_[signal]);
  yellow_[signal.index] = std::ranges::contains(aspects(signal), Aspect::Yellow);
}

void Signals::show_all() {
  for (const SignalId id : controllers_.ids()) show(id);
}

}  // namespace crossway
