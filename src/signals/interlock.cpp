#include "signals/interlock.hpp"

#include <algorithm>
#include <utility>

#include "signals/cycle.hpp"

namespace crossway {
namespace {

Lamp lamp_at(const CyclePoint& point, const SignalGroup& group, std::size_t index, Aspect shown) {
  Lamp lamp;
  const auto lit = [&](const Stage& stage) { return is_lit(stage.aspects[index]); };
  const auto yellow = [&](const Stage& stage) { return stage.aspects[index] == Aspect::Yellow; };
  if (is_lit(shown)) {
    lamp.age = point.time_since([&](const Stage& stage) { return stage.aspects[index] == shown; });
    return lamp;
  }
  if (shown == Aspect::Yellow) lamp.yellow_left = std::min(point.time_while(yellow), group.yellow);
  const double red = point.time_since([&](const Stage& stage) { return !lit(stage) && !yellow(stage); });
  lamp.clear_left = std::max(0.0, lamp.yellow_left + group.all_red - red);
  if (group.walkers) {
    // Imported plans have no flashing, but people are still on the road after their walk.
    const double stopped = point.time_since([&](const Stage& stage) { return !lit(stage); });
    lamp.clear_left = std::max(lamp.clear_left, group.yellow - stopped);
  }
  return lamp;
}

bool must_stop_first(const SignalGroup& group, Aspect shown, const Want& want) {
  if (shown == Aspect::Advance) return want.aspect != Aspect::Green;
  if (!is_go(want.aspect)) return true;
  if (group.walkers) return true;
  return shown == Aspect::Green && !want.keeps_going && group.idle != want.aspect;
}

}  // namespace

bool can_show_together(const SignalPlan& plan, std::size_t group, Aspect own, const SignalGroup::Conflict& conflict,
                       Aspect other) {
  const auto enters = [](Aspect aspect) { return is_go(aspect) || aspect == Aspect::StopThenGo; };
  if (!enters(own) || !enters(other) || (own != Aspect::Green && other != Aspect::Green)) return true;
  if (own != Aspect::Green) return conflict.gives_way;
  const auto& theirs = plan.groups[conflict.group].conflicts;
  return other != Aspect::Green &&
         std::ranges::find(theirs, static_cast<int>(group), &SignalGroup::Conflict::group)->gives_way;
}

void Interlock::adopt(const Controller& controller) {
  const CyclePoint point(*plan_, controller);
  state_->active = true;
  state_->shown = controller.stage(*plan_).aspects;
  state_->lamps.resize(plan_->groups.size());
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    state_->lamps[group] = lamp_at(point, plan_->groups[group], group, state_->shown[group]);
  }
}

void Interlock::tick(double seconds) {
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    Lamp& lamp = state_->lamps[group];
    lamp.age += seconds;
    lamp.yellow_left = std::max(0.0, lamp.yellow_left - seconds);
    lamp.clear_left = std::max(0.0, lamp.clear_left - seconds);
    if (state_->shown[group] == Aspect::Green) lamp.walk_left = std::max(0.0, lamp.walk_left - seconds);
  }
}

std::span<Want> Interlock::idle_wants() const {
  thread_local std::vector<Want> wants;
  wants.clear();
  for (const SignalGroup& group : plan_->groups) wants.push_back({group.idle, group.yellow, group.all_red});
  return wants;
}

void Interlock::show(std::span<const Want> wants) {
  for (std::size_t group = 0; group < wants.size(); ++group) end(group, wants[group]);
  // A waiting area opens after the green that it goes with.
  for (const bool advances : {false, true}) {
    for (std::size_t group = 0; group < wants.size(); ++group) {
      if ((wants[group].aspect == Aspect::Advance) == advances) start(group, wants);
    }
  }
}

void Interlock::mirror(std::span<const Aspect> aspects) {
  for (std::size_t group = 0; group < aspects.size(); ++group) {
    const SignalGroup& rules = plan_->groups[group];
    Lamp& lamp = state_->lamps[group];
    const Aspect now = aspects[group];
    const Aspect before = std::exchange(state_->shown[group], now);
    if (now == Aspect::Yellow) {
      // Nobody says how long it will be, so drivers count on the shortest of the signal's own.
      if (before != now) lamp.yellow_left = rules.least_yellow;
      lamp.clear_left = lamp.yellow_left + rules.all_red;
      continue;
    }
    lamp.yellow_left = 0;
    if (is_lit(now)) {
      if (before != now) lamp.age = 0;
      lamp.clear_left = 0;
    } else if (is_lit(before)) {
      lamp.clear_left = rules.yellow + rules.all_red;
    } else if (before == Aspect::Yellow && !rules.walkers) {
      lamp.clear_left = rules.all_red;
    }
  }
}

void Interlock::end(std::size_t group, const Want& want) {
  const SignalGroup& rules = plan_->groups[group];
  Lamp& lamp = state_->lamps[group];
  Aspect& shown = state_->shown[group];
  if (shown == Aspect::RedYellow) shown = Aspect::Red;
  // Someone who has stopped and then set off needs a yellow too.
  bool stops = shown == Aspect::StopThenGo && want.aspect == Aspect::Red;
  if (is_lit(shown) && shown != want.aspect) {
    if (must_stop_first(rules, shown, want)) {
      stops = shown == Aspect::Advance || lamp.age >= rules.least_green - kTimeRounding;
    } else if (shown == Aspect::Green) {
      shown = want.aspect;
    }
  }
  if (stops) {
    lamp.yellow_left = std::max(want.yellow, rules.least_yellow);
    lamp.clear_left = lamp.yellow_left + want.all_red;
    shown = Aspect::Yellow;
  }
  if (shown == Aspect::Yellow && lamp.yellow_left <= kTimeRounding) shown = Aspect::Red;
}

void Interlock::start(std::size_t group, std::span<const Want> wants) {
  const SignalGroup& rules = plan_->groups[group];
  const Want& want = wants[group];
  Aspect& shown = state_->shown[group];
  if (shown == want.aspect || shown == Aspect::Yellow || want.aspect == Aspect::Red) return;
  if (is_lit(shown) && must_stop_first(rules, shown, want)) return;
  if (want.aspect == Aspect::Advance) {
    if (is_clearing(group) || rules.through < 0 || !is_go(state_->shown[rules.through])) return;
  } else if (want.aspect != Aspect::StopThenGo || rules.idle != Aspect::StopThenGo) {
    if (is_clearing(group) || is_blocked(group, wants)) return;
  }
  if (!is_go(shown) || want.aspect == Aspect::Green) state_->lamps[group].age = 0;
  shown = want.aspect;
}

bool Interlock::is_blocked(std::size_t group, std::span<const Want> wants) const {
  return std::ranges::any_of(plan_->groups[group].conflicts, [&](const SignalGroup::Conflict& conflict) {
    const auto other = static_cast<std::size_t>(conflict.group);
    const SignalGroup& theirs = plan_->groups[other];
    const Aspect shown = state_->shown[other];
    const auto goes_with = [&](Aspect aspect) {
      return can_show_together(*plan_, group, wants[group].aspect, conflict, aspect);
    };
    // A turn that gives way to people need not wait for them to finish.
    if (is_clearing(other)) return !theirs.walkers || !goes_with(Aspect::Green);
    const bool is_ending =
        is_lit(shown) && shown != wants[other].aspect && must_stop_first(theirs, shown, wants[other]);
    return !goes_with(shown) || (is_ending && !theirs.walkers);
  });
}

bool Interlock::is_clearing(std::size_t group) const { return state_->lamps[group].clear_left > kTimeRounding; }

bool Interlock::is_any_clearing() const {
  return std::ranges::any_of(state_->lamps, [](const Lamp& lamp) { return lamp.clear_left > kTimeRounding; });
}

double Interlock::next_event() const {
  double soonest = kForever;
  for (std::size_t group = 0; group < plan_->groups.size(); ++group) {
    const Lamp& lamp = state_->lamps[group];
    for (const double left :
         {lamp.yellow_left, lamp.clear_left, lamp.walk_left, plan_->groups[group].least_green - lamp.age}) {
      if (left > kTimeRounding) soonest = std::min(soonest, left);
    }
  }
  return soonest;
}

}  // namespace crossway
