#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "layout/draft.hpp"
#include "layout/signals/approaches.hpp"
#include "layout/signals/phases.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using scenario::in_quotes;
using scenario::look_up;
using SignalsByName = std::map<std::string, SignalId>;

std::vector<Stage> checked_stages(const scenario::Signal& signal) {
  const std::string subject = "signal " + in_quotes(signal.id);
  std::vector<Stage> stages = signal.stages;
  double cycle = 0;
  for (Stage& stage : stages) {
    if (stage.aspects.size() != stages.front().aspects.size()) {
      throw InputError(signal.source, "the stages of " + subject + " differ in their number of lights",
                       "give every stage one aspect for each signal group");
    }
    if (!std::isfinite(stage.min_duration) || stage.min_duration < 0) {
      throw InputError(signal.source, subject + " has a stage whose duration is negative or not a number",
                       "give its duration in seconds");
    }
    stage.max_duration = std::max(stage.min_duration, stage.max_duration);
    cycle += stage.min_duration;
  }
  if (cycle > 0) return stages;
  throw InputError(signal.source, "the cycle of " + subject + " takes no time", "give its stages durations");
}

bool lets_pass(Aspect aspect) {
  return aspect != Aspect::Red && aspect != Aspect::RedYellow && aspect != Aspect::Yellow;
}

/// Real plans do keep some lights red for good. Closing the movement stops anyone from waiting there for ever.
void close_if_never_green(Site& site, TrackId id) {
  Track& movement = site.tracks[id];
  const SignalPlan& plan = site.signals[movement.signal];
  const auto opens = [&](const Stage& stage) {
    return lets_pass(stage.aspects[static_cast<std::size_t>(movement.signal_group)]);
  };
  if (std::ranges::any_of(plan.stages, opens)) return;
  movement.allowed = Permissions::none();
  site.warnings.push_back("signal " + in_quotes(plan.name) + " never shows green to " + describe_movement(site, id) +
                          ", so that movement is closed");
}

void attach_movements(Draft& draft, const SignalsByName& signals) {
  for (const auto& [track, movement] : draft.signalled_movements) {
    const SignalId signal = look_up(signals, movement->signal, "signal with stages called", movement->source);
    const std::size_t groups = draft.site.signals[signal].stages.front().aspects.size();
    if (movement->signal_group < 0 || std::cmp_greater_equal(movement->signal_group, groups)) {
      throw InputError(movement->source,
                       describe_movement(draft.site, track) + " is in group " + std::to_string(movement->signal_group) +
                           " of signal " + in_quotes(movement->signal) + ", which has " + std::to_string(groups),
                       "count groups from 0, and give every stage one aspect for each");
    }
    draft.site.tracks[track].signal = signal;
    draft.site.tracks[track].signal_group = movement->signal_group;
    close_if_never_green(draft.site, track);
  }
}

bool has_signal(const Site& site, JunctionId junction) {
  return std::ranges::any_of(site.junctions[junction].movements,
                             [&](TrackId id) { return static_cast<bool>(site.tracks[id].signal); });
}

SignalId add_plan(Site& site, const scenario::Signal& signal) {
  return site.signals.add({.name = signal.id, .offset = signal.offset, .max_gap = signal.max_gap});
}

void plan_phases(Draft& draft, const scenario::Signal& signal) {
  Site& site = draft.site;
  const JunctionId junction = look_up(draft.junctions_by_name, signal.junction, "junction", signal.source);
  if (has_signal(site, junction)) {
    throw InputError(signal.source, "junction " + in_quotes(signal.junction) + " already has a signal",
                     "keep one plan for it");
  }
  if (site.junctions[junction].movements.empty()) {
    if (signal.phases.empty()) return;
    throw InputError(signal.source, "no vehicle can pass through junction " + in_quotes(signal.junction),
                     "put the signal where roads meet");
  }
  const auto phases =
      signal.phases.empty() ? default_phases(site, junction, signal.timing) : place_phases(site, junction, signal);
  stage_phases(site, junction, add_plan(site, signal), phases);
}

void plan_the_rest(Draft& draft) {
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    if (junction.control != scenario::Control::Signal) continue;
    const auto found = draft.junctions_by_name.find(junction.id);
    if (found == draft.junctions_by_name.end() || has_signal(draft.site, found->second)) continue;
    plan_phases(draft, {.id = junction.id, .source = junction.source, .junction = junction.id});
  }
}

}  // namespace

void plan_signals(Draft& draft) {
  SignalsByName staged;
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (signal.stages.empty()) continue;
    const SignalId id = add_plan(draft.site, signal);
    draft.site.signals[id].stages = checked_stages(signal);
    if (!staged.emplace(signal.id, id).second) {
      throw InputError(signal.source, "there are two signals called " + in_quotes(signal.id), "keep one of them");
    }
  }
  attach_movements(draft, staged);
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (signal.stages.empty()) plan_phases(draft, signal);
  }
  plan_the_rest(draft);
}

void time_signals(Draft& /*draft*/) {}

}  // namespace crossway::layout
