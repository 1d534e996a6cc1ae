#include <algorithm>
#include <set>
#include <tuple>

#include "layout/signals/groups.hpp"
#include "layout/signals/phases.hpp"
#include "signals/sequencer.hpp"

namespace crossway::layout {
namespace {

constexpr double kLongGreen = 60;

const PlacedPhase& phase_after(const Phases& phases, std::size_t index) {
  std::size_t next = (index + 1) % phases.size();
  while (phases[next].timed.ring != phases[index].timed.ring) next = (next + 1) % phases.size();
  return phases[next];
}

TimedPhase with_groups(const Site& site, JunctionId junction, const SignalPlan& plan, const PlacedPhase& phase,
                       const PlacedPhase& next) {
  const auto group_of = [&](const SignalledCrosswalk* walk) {
    return site.junctions[junction].crosswalks[walk->index].signal_group;
  };
  TimedPhase timed = phase.timed;
  timed.aspects.assign(plan.groups.size(), Aspect::Red);
  std::set<int> callers;
  std::set<int> extenders;
  for (const auto& [id, aspect] : phase.aspects) {
    const int group = site.tracks[id].signal_group;
    timed.aspects[group] = aspect;
    if (!is_go(aspect) || is_go(plan.groups[group].idle)) continue;
    // A phase that is nobody's main one serves whoever it can.
    const bool is_own = phase.own.empty() || std::ranges::contains(phase.own, id);
    if (is_own) callers.insert(group);
    if (is_own || !is_go(next.aspect(id))) extenders.insert(group);
  }
  for (const SignalledCrosswalk* walk : phase.walks) timed.aspects[group_of(walk)] = Aspect::Green;
  for (const SignalledCrosswalk* walk : phase.called_by) callers.insert(group_of(walk));
  timed.callers.assign(callers.begin(), callers.end());
  timed.extenders.assign(extenders.begin(), extenders.end());
  return timed;
}

using Sight = std::tuple<std::size_t, Aspect, std::size_t>;

/// Each group's aspects while each other group goes.
std::set<Sight> sights_in(const std::vector<Stage>& stages) {
  std::set<Sight> sights;
  for (const Stage& stage : stages) {
    for (std::size_t a = 0; a < stage.aspects.size(); ++a) {
      for (std::size_t b = 0; b < stage.aspects.size(); ++b) {
        if (is_go(stage.aspects[a]) && is_go(stage.aspects[b])) sights.emplace(a, stage.aspects[a], b);
      }
    }
  }
  return sights;
}

/// Where one ring may run ahead of another, a cycle in which it does shows what else can go together.
void add_uneven_cycles(SignalPlan& plan, const SignalTiming& timing) {
  const int last_ring = std::ranges::max(timing.phases, {}, &TimedPhase::ring).ring;
  for (int slow = 0; last_ring > 0 && slow <= last_ring; ++slow) {
    SignalTiming uneven = timing;
    uneven.cycle = 0;
    for (TimedPhase& phase : uneven.phases) {
      phase.coordinated = false;
      phase.recall = TimedPhase::Recall::Min;
      if (phase.ring == slow) phase.min_green = phase.max_green = std::max(phase.max_green, kLongGreen);
    }
    const std::vector<Stage> stages = rehearse(plan, uneven);
    if (!std::ranges::includes(sights_in(plan.stages), sights_in(stages))) plan.stages.append_range(stages);
  }
}

}  // namespace

void stage_phases(Site& site, JunctionId junction, SignalId signal, const std::vector<PlacedPhase>& phases) {
  SignalPlan& plan = site.signals[signal];
  SignalTiming& timing = plan.timings.back();
  for (std::size_t i = 0; i < phases.size(); ++i) {
    timing.phases.push_back(with_groups(site, junction, plan, phases[i], phase_after(phases, i)));
    for (std::size_t j = 0; j <= i; ++j) {
      if (phases[i].runs_with(phases[j])) allow_together(plan, timing.phases[i].aspects, timing.phases[j].aspects);
    }
  }
  if (timing.mode == SignalTiming::Mode::Flash && !plan.stages.empty()) return;
  const std::vector<Stage> stages = rehearse(plan, timing);
  timing.stage_count = static_cast<std::uint32_t>(stages.size());
  plan.stages.append_range(stages);
  add_uneven_cycles(plan, timing);
}

}  // namespace crossway::layout
