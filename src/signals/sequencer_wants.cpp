#include <algorithm>

#include "signals/cycle.hpp"
#include "signals/sequencer.hpp"

namespace crossway {
namespace {

/// Of two rings that serve a group, the one that lets it do more decides.
Aspect freer(Aspect a, Aspect b) {
  const auto freedom = [](Aspect aspect) {
    return static_cast<int>(is_lit(aspect)) + static_cast<int>(is_go(aspect)) +
           static_cast<int>(aspect == Aspect::Green);
  };
  return freedom(b) > freedom(a) ? b : a;
}

}  // namespace

void Sequencer::show() {
  const std::span<Want> wants = interlock_.idle_wants();
  const auto is_all_walk = [&](int index) { return index != Ring::kNoPhase && phase(index).all_walk; };
  const bool all_walk = std::ranges::any_of(
      state_->rings, [&](const Ring& ring) { return is_all_walk(ring.phase) || is_all_walk(ring.next); });
  const bool enters = is_entering();
  for (std::size_t group = 0; group < group_count(); ++group) {
    if (all_walk) wants[group].aspect = Aspect::Red;
    wants[group].keeps_going = !enters && !plan_->groups[group].arrow;
    if (enters && is_lit(state_->shown[group])) wants[group].aspect = freer(wants[group].aspect, coming(group));
  }
  for (const Ring& ring : state_->rings) {
    if (ring.phase == Ring::kNoPhase) continue;
    if (ring.interval == Ring::Interval::Green) {
      want_green(ring, wants);
    } else {
      want_change(ring, wants);
    }
  }
  avoid_yellow_traps(wants);
  interlock_.show(wants);
}

void Sequencer::want_green(const Ring& ring, std::span<Want> wants) const {
  const TimedPhase& running = phase(ring.phase);
  const bool only_walks = ring.elapsed < ring.lead - kTimeRounding;
  for (std::size_t group = 0; group < group_count(); ++group) {
    const bool waits = plan_->groups[group].walkers ? state_->lamps[group].walk_left <= kTimeRounding
                                                    : only_walks && !is_lit(state_->shown[group]);
    if (!waits) wants[group].aspect = freer(wants[group].aspect, running.aspects[group]);
  }
}

/// A group that the next phase serves too stays as it is. The others end with this phase's yellow and all-red.
void Sequencer::want_change(const Ring& ring, std::span<Want> wants) const {
  const TimedPhase& ending = phase(ring.phase);
  for (std::size_t group = 0; group < group_count(); ++group) {
    const SignalGroup& rules = plan_->groups[group];
    const Aspect own = ending.aspects[group];
    const Aspect shown = state_->shown[group];
    if (rules.walkers) continue;
    if (own != Aspect::Red || state_->rings.size() == 1 || rules.idle != Aspect::Red) {
      wants[group].yellow = ending.yellow;
      wants[group].all_red = ending.all_red;
    }
    const Aspect next = coming(group);
    if (!is_lit(own) || !is_lit(shown) || !is_lit(next)) continue;
    const bool loses_arrow = rules.arrow && own == Aspect::Green && next != Aspect::Green;
    if (!loses_arrow && (is_go(next) || own == Aspect::Advance)) wants[group].aspect = freer(wants[group].aspect, own);
  }
}

/// A driver who waits to turn takes their own yellow to mean that oncoming traffic stops too. So a turn that gives way
/// stays open for as long as that traffic runs.
void Sequencer::avoid_yellow_traps(std::span<Want> wants) const {
  for (std::size_t group = 0; group < group_count(); ++group) {
    const SignalGroup& rules = plan_->groups[group];
    const Aspect shown = state_->shown[group];
    if (!rules.arrow || !is_go(shown) || shown == Aspect::Green || is_go(wants[group].aspect)) continue;
    const auto runs_on = [&](int other) { return is_go(state_->shown[other]) && is_go(wants[other].aspect); };
    const auto allows = [&](const SignalGroup::Conflict& conflict) {
      return can_show_together(*plan_, group, shown, conflict, wants[conflict.group].aspect);
    };
    if (std::ranges::any_of(rules.oncoming, runs_on) && std::ranges::all_of(rules.conflicts, allows)) {
      wants[group].aspect = shown;
    }
  }
}

Aspect Sequencer::coming(std::size_t group) const {
  Aspect aspect = Aspect::Red;
  for (const Ring& ring : state_->rings) {
    if (ring.next != Ring::kNoPhase) aspect = freer(aspect, phase(ring.next).aspects[group]);
  }
  return aspect;
}

bool Sequencer::is_entering() const {
  return std::ranges::all_of(state_->rings, [](const Ring& ring) { return ring.phase == Ring::kNoPhase; });
}

bool Sequencer::is_clear_to_enter() const {
  for (std::size_t group = 0; group < group_count(); ++group) {
    const Aspect shown = state_->shown[group];
    const bool is_served = coming(group) != Aspect::Red;
    const SignalGroup& rules = plan_->groups[group];
    if (is_served && rules.walkers) continue;
    // `avoid_yellow_traps` keeps this turn open until the traffic that it gives way to stops, which needs the rings.
    const auto runs_on = [&](int other) { return is_go(state_->shown[other]) && is_go(coming(other)); };
    if (rules.arrow && is_go(shown) && shown != Aspect::Green && std::ranges::any_of(rules.oncoming, runs_on)) continue;
    if (interlock_.is_clearing(group) || (is_lit(shown) && !is_served && shown != rules.idle)) {
      return false;
    }
  }
  return true;
}

}  // namespace crossway
