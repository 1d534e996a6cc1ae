#include "layout/signals/stages.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <format>
#include <map>
#include <string>
#include <utility>

#include "layout/signals/approaches.hpp"
#include "layout/signals/groups.hpp"
#include "scenario/names.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

using scenario::look_up;
using SignalsByName = std::map<std::string, SignalId>;

std::vector<Stage> checked_stages(const scenario::Signal& signal, const scenario::Signal& main) {
  const std::string subject = "signal " + in_quotes(main.id);
  std::vector<Stage> stages = signal.stages;
  double cycle = 0;
  for (Stage& stage : stages) {
    if (stage.aspects.size() != main.stages.front().aspects.size()) {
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

SignalPlan plan_of(const scenario::Signal& signal) {
  SignalPlan plan = empty_plan(signal);
  for (const scenario::Signal* each : plans_of(signal)) {
    const std::vector<Stage> stages = checked_stages(*each, signal);
    add_timing(plan, {.offset = each->offset}, *each);
    plan.timings.back().stage_count = static_cast<std::uint32_t>(stages.size());
    plan.stages.append_range(stages);
  }
  return plan;
}

/// Real plans do keep some lights red for good. Closing the movement stops anyone from waiting there for ever.
void close_if_never_green(Site& site, TrackId id) {
  Track& movement = site.tracks[id];
  const SignalPlan& plan = site.signals[movement.signal];
  const auto opens = [&](const Stage& stage) {
    return !says_stop(stage.aspects[static_cast<std::size_t>(movement.signal_group)]);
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

/// A crosswalk whose light never says walk is left without one, so that nobody waits there for ever.
void attach_crosswalk(Draft& draft, const SignalsByName& signals, const scenario::Junction& junction,
                      std::size_t index) {
  const scenario::Crosswalk& given = junction.crosswalks[index];
  const SignalId signal = look_up(signals, given.signal, "signal with stages called", junction.source);
  const std::vector<Stage>& stages = draft.site.signals[signal].stages;
  const std::string subject =
      std::format("crosswalk {} of junction {}", given.id.empty() ? std::to_string(index) : in_quotes(given.id),
                  in_quotes(junction.id));
  if (given.signal_group < 0 || std::cmp_greater_equal(given.signal_group, stages.front().aspects.size())) {
    throw InputError(junction.source,
                     std::format("{} is in group {} of signal {}, which has {}", subject, given.signal_group,
                                 in_quotes(given.signal), stages.front().aspects.size()),
                     "count groups from 0, and give every stage one aspect for each");
  }
  if (std::ranges::any_of(stages, [&](const Stage& stage) { return is_go(stage.aspects[given.signal_group]); })) {
    Crosswalk& crosswalk = draft.site.junctions[draft.junctions_by_name.at(junction.id)].crosswalks[index];
    crosswalk.signal = signal;
    crosswalk.signal_group = given.signal_group;
  } else if (draft.scenario->has_walkers()) {
    draft.site.warnings.push_back(std::format("signal {} never shows walk to {}, so people cross there without it",
                                              in_quotes(given.signal), subject));
  }
}

Table<SignalId, std::vector<StagedJunction>> junctions_by_signal(const Site& site) {
  Table<SignalId, std::vector<StagedJunction>> all(site.signals.size());
  for (const JunctionId id : site.junctions.ids()) {
    const auto entry_for = [&](SignalId signal) -> StagedJunction& {
      if (all[signal].empty() || all[signal].back().id != id) all[signal].push_back({.id = id});
      return all[signal].back();
    };
    for (const TrackId movement : site.junctions[id].movements) {
      if (site.tracks[movement].signal) entry_for(site.tracks[movement].signal);
    }
    for (std::size_t index = 0; const Crosswalk& crosswalk : site.junctions[id].crosswalks) {
      if (crosswalk.signal) entry_for(crosswalk.signal).crosswalks.push_back(index);
      ++index;
    }
  }
  return all;
}

}  // namespace

void plan_stages(Draft& draft) {
  SignalsByName staged;
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (!signal.stages.empty() && !staged.emplace(signal.id, draft.site.signals.add(plan_of(signal))).second) {
      throw InputError(signal.source, "there are two signals called " + in_quotes(signal.id), "keep one of them");
    }
  }
  attach_movements(draft, staged);
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    for (std::size_t index = 0; index < junction.crosswalks.size(); ++index) {
      if (!junction.crosswalks[index].signal.empty()) attach_crosswalk(draft, staged, junction, index);
    }
  }
  const auto junctions = junctions_by_signal(draft.site);
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (!signal.stages.empty()) group_stages(draft, staged.at(signal.id), signal, junctions[staged.at(signal.id)]);
  }
}

}  // namespace crossway::layout
