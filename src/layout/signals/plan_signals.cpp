#include <algorithm>
#include <optional>
#include <set>

#include "layout/draft.hpp"
#include "layout/signals/groups.hpp"
#include "layout/signals/phases.hpp"
#include "layout/signals/stages.hpp"
#include "scenario/field.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr double kMappedDetectorLength = 30;
constexpr double kMappedGap = 2.5;

SignalId signal_at(const Site& site, JunctionId junction) {
  for (const TrackId id : site.junctions[junction].movements) {
    if (site.tracks[id].signal) return site.tracks[id].signal;
  }
  return {};
}

bool depends_on_demand(const scenario::Signal& signal) {
  const auto is_open = [](const scenario::Phase& phase) { return phase.auto_green || phase.auto_max_green; };
  return std::ranges::any_of(plans_of(signal), [&](const scenario::Signal* plan) {
    return plan->phases.empty() || plan->cycle || std::ranges::any_of(plan->phases, is_open);
  });
}

/// The signal of a junction that has no plan of its own.
scenario::Signal implied_by(const Draft& draft, const scenario::Junction& junction) {
  scenario::Signal signal{.id = junction.id, .source = junction.source, .junction = junction.id};
  // A map's traffic is a guess, so its greens follow what comes. None is skipped: a lane may be too short to call it.
  if (draft.scenario->from_map) {
    signal.timing = {.auto_green = true,
                     .auto_max_green = true,
                     .auto_yellow = true,
                     .auto_all_red = true,
                     .recall = scenario::Recall::Min};
    // One further back would miss those who start, or turn in, between it and the line.
    signal.detector_setback = 0;
    signal.detector_length = kMappedDetectorLength;
    signal.max_gap = kMappedGap;
  }
  return signal;
}

/// A signal's plans may share their phases, and with them their faults.
void drop_repeats(Warnings& warnings, std::size_t first) {
  std::set<std::string> seen;
  const auto is_repeat = [&](const std::string& warning) { return !seen.insert(warning).second; };
  const auto from = warnings.begin() + static_cast<std::ptrdiff_t>(first);
  warnings.erase(std::remove_if(from, warnings.end(), is_repeat), warnings.end());
}

void plan_with(Draft& draft, JunctionId junction, SignalId id, const scenario::Signal& signal, const Volumes& volumes) {
  const std::size_t warnings = draft.site.warnings.size();
  const auto is_here = [&](const auto& log) { return log.junction == draft.site.junctions[junction].name; };
  const bool is_logged = draft.scenario->field && std::ranges::any_of(draft.scenario->field->logs, is_here);
  plan_phases(draft.site, junction, id, signal, volumes, draft.scenario->has_walkers(), is_logged);
  drop_repeats(draft.site.warnings, warnings);
}

void add_signal(Draft& draft, const scenario::Signal& signal) {
  Site& site = draft.site;
  const JunctionId junction = scenario::look_up(draft.junctions_by_name, signal.junction, "junction", signal.source);
  if (signal_at(site, junction)) {
    throw InputError(signal.source, "junction " + in_quotes(signal.junction) + " already has a signal",
                     "keep one plan for it");
  }
  if (site.junctions[junction].movements.empty()) {
    if (signal.phases.empty()) return;
    throw InputError(signal.source, "no vehicle can pass through junction " + in_quotes(signal.junction),
                     "put the signal where roads meet");
  }
  const std::size_t warnings = site.warnings.size();
  plan_with(draft, junction, site.signals.add({}), signal, {});
  // Only the plan that is kept has anything to warn of.
  if (depends_on_demand(signal)) site.warnings.resize(warnings);
}

}  // namespace

void plan_signals(Draft& draft) {
  plan_stages(draft);
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (signal.stages.empty()) add_signal(draft, signal);
  }
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    if (junction.control != scenario::Control::Signal) continue;
    const auto found = draft.junctions_by_name.find(junction.id);
    if (found != draft.junctions_by_name.end() && !signal_at(draft.site, found->second)) {
      add_signal(draft, implied_by(draft, junction));
    }
  }
}

void time_signals(Draft& draft) {
  std::optional<Volumes> volumes;
  std::set<JunctionId> done;
  const auto plan_again = [&](const scenario::Signal& signal) {
    const auto found = draft.junctions_by_name.find(signal.junction);
    if (found == draft.junctions_by_name.end() || !done.insert(found->second).second) return;
    const SignalId id = signal_at(draft.site, found->second);
    if (!id || draft.site.signals[id].timings.front().phases.empty() || !depends_on_demand(signal)) return;
    if (!volumes) volumes.emplace(draft.site);
    plan_with(draft, found->second, id, signal, *volumes);
  };
  for (const scenario::Signal& signal : draft.scenario->signals) {
    if (signal.stages.empty()) plan_again(signal);
  }
  const std::size_t warnings = draft.site.warnings.size();
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    if (junction.control == scenario::Control::Signal) plan_again(implied_by(draft, junction));
  }
  if (draft.scenario->from_map) draft.site.warnings.resize(warnings);
}

}  // namespace crossway::layout
