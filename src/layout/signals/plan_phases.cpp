#include <algorithm>

#include "layout/signals/approaches.hpp"
#include "layout/signals/groups.hpp"
#include "layout/signals/trial.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using Turns = bool (*)(const Site&, TrackId);

/// The turns of one kind that a setting speaks of.
std::vector<TrackId> turns_named(const SignalledJunction& junction, const scenario::ApproachSetting& setting,
                                 Turns is_meant) {
  const Site& site = *junction.site;
  std::vector<TrackId> turns = setting.approach.empty()
                                   ? junction.movements()
                                   : movements_named(site, junction.id, setting.approach, setting.source);
  std::erase_if(turns, [&](TrackId id) { return !is_meant(site, id); });
  if (!turns.empty() || setting.approach.empty()) return turns;
  throw InputError(setting.source, in_quotes(setting.approach) + " has no turn that this setting is for",
                   "name another approach");
}

bool is_far_turn_for_cars(const Site& site, TrackId id) { return is_far_turn(site, id) && !is_for_riders(site, id); }

void find_special_turns(SignalledJunction& junction) {
  const scenario::Signal& signal = *junction.signal;
  for (const scenario::ApproachSetting& setting : signal.turns_on_red) {
    for (const TrackId id : turns_named(junction, setting, is_near_turn)) junction.free_turns[id] = Aspect::StopThenGo;
  }
  for (const scenario::ApproachSetting& setting : signal.free_arrows) {
    for (const TrackId id : turns_named(junction, setting, is_near_turn)) junction.free_turns[id] = Aspect::Permitted;
  }
  for (const scenario::ApproachSetting& setting : signal.waiting_areas) {
    if (setting.count == 0) continue;
    for (const TrackId id : turns_named(junction, setting, is_far_turn_for_cars))
      junction.waiting_areas[id] = setting.count;
  }
  for (const TrackId id : junction.movements()) {
    junction.site->tracks[id].free_turn = junction.free_turns.contains(id);
    junction.site->tracks[id].waiting_area = 0;
  }
}

template <class Test>
bool any_phase(const scenario::Signal& signal, Test test) {
  return std::ranges::any_of(plans_of(signal),
                             [&](const scenario::Signal* plan) { return std::ranges::any_of(plan->phases, test); });
}

/// One that no movement drives over lies behind the stop lines, where the signal cannot protect it.
void find_crosswalks(SignalledJunction& junction) {
  for (std::size_t index = 0; index < junction.site->junctions[junction.id].crosswalks.size(); ++index) {
    const SignalledCrosswalk found = survey_crosswalk(*junction.site, junction.id, index, junction.signal->walk_speed);
    if (!found.head_on.empty() || !found.turning.empty()) junction.crosswalks.push_back(found);
  }
}

bool is_basic(const SignalledJunction& junction) {
  const scenario::Signal& signal = *junction.signal;
  const auto says_more = [](const scenario::Phase& phase) {
    return !phase.protected_movements.empty() || !phase.permitted_movements.empty();
  };
  return !signal.phases.empty() && !any_phase(signal, says_more) && signal.plans.empty() && !signal.nema &&
         !signal.flashing_arrow && junction.crosswalks.empty() && junction.free_turns.empty() &&
         junction.waiting_areas.empty();
}

void flash_arrows(const Site& site, Phases& phases) {
  for (PlacedPhase& phase : phases) {
    for (auto& [id, aspect] : phase.aspects) {
      if (aspect == Aspect::Permitted && turns_across(site, id)) aspect = Aspect::Flashing;
    }
  }
}

}  // namespace

Phases make_phases(const SignalledJunction& junction, scenario::Signal plan) {
  plan.id = junction.signal->id;
  Phases phases = plan.phases.empty() ? choose_phases(junction, plan) : place_phases(*junction.site, junction.id, plan);
  arrange_rings(junction, plan, phases);
  settle_aspects(junction, plan, phases);
  place_walks(junction, plan, phases);
  open_waiting_areas(junction, phases);
  return phases;
}

SignalledJunction survey_junction(Site& site, JunctionId junction, const scenario::Signal& signal,
                                  const Volumes& volumes, bool has_walkers) {
  SignalledJunction signalled{.site = &site, .id = junction, .signal = &signal, .volumes = &volumes};
  find_special_turns(signalled);
  if (has_walkers || any_phase(signal, [](const scenario::Phase& phase) { return !phase.crosswalks.empty(); })) {
    find_crosswalks(signalled);
  }
  signalled.is_basic = is_basic(signalled);
  return signalled;
}

void plan_phases(Site& site, JunctionId junction, SignalId id, const scenario::Signal& signal, const Volumes& volumes,
                 bool has_walkers, bool is_logged) {
  SignalledJunction signalled = survey_junction(site, junction, signal, volumes, has_walkers);
  signalled.is_logged = is_logged;
  const std::vector<const scenario::Signal*> described = plans_of(signal);
  std::vector<Phases> plans;
  std::vector<SignalTiming> timings;
  for (const scenario::Signal* plan : described) {
    Phases& phases = plans.emplace_back(make_phases(signalled, *plan));
    timings.push_back(time_phases(signalled, *plan, phases));
    if (signal.flashing_arrow) flash_arrows(site, phases);
  }
  warn_of_shut_waiting_areas(signalled);

  site.signals[id] = empty_plan(signal);
  assign_groups(signalled, id, plans);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    add_timing(site.signals[id], timings[i], *described[i]);
    stage_phases(site, junction, id, plans[i]);
  }
}

}  // namespace crossway::layout
